package dev.gpumedic.playbook;

import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.playbook.spec.Playbook;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One run of one playbook on one subject. It ends at the step that found a cause.
 *
 * @param symptom FAILED if the playbook's symptom is there, PASSED if it is not, or UNKNOWN
 * @param leads the causes that it found, itself or through the playbooks that it followed
 * @param ruledOut the causes whose steps all passed or did not apply
 * @param open the causes with a step that is unknown
 */
public record Trace(
    Playbook playbook,
    Ref subject,
    Verdict symptom,
    List<StepResult> steps,
    List<Lead> leads,
    Set<String> ruledOut,
    Set<String> open) {
  /** A conclusion, and what was passed on the way to it and so suffers from it. */
  public record Lead(Conclusion conclusion, List<Ref> affected) {
    Lead through(List<Ref> more) {
      return more.isEmpty()
          ? this
          : new Lead(conclusion, Stream.concat(affected.stream(), more.stream()).toList());
    }
  }

  /** Its steps and those of the playbooks that it followed, in the order in which they ran. */
  public Stream<StepResult> allSteps() {
    return steps.stream()
        .flatMap(
            step ->
                Stream.concat(Stream.of(step), step.followed().stream().flatMap(Trace::allSteps)));
  }
}
