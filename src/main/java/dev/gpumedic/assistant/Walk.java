package dev.gpumedic.assistant;

import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.playbook.Verdict;
import dev.gpumedic.playbook.spec.Playbook;
import dev.gpumedic.support.Words;
import java.util.List;

/**
 * One playbook on one target, as a flat list of steps.
 *
 * @param symptom FAILED if the playbook's symptom is there
 */
public record Walk(
    Playbook playbook, Ref target, Verdict symptom, List<WalkStep> checks, Diagnosis diagnosis) {
  /** How it came out, where it found no cause. Unknown steps never pass for health. */
  public String withoutCause() {
    long unknown =
        checks.stream()
            .filter(check -> !check.heading() && check.verdict() == Verdict.UNKNOWN)
            .count();
    if (unknown > 0 || symptom == Verdict.UNKNOWN) {
      return "No cause found, but "
          + (unknown > 0 ? Words.count(unknown, "step") : "the symptom")
          + " could not be checked.";
    }
    return checks.stream().anyMatch(check -> check.verdict() == Verdict.PASSED)
        ? "No step of this playbook fails on " + target + "."
        : "No step of this playbook applies to " + target + ".";
  }
}
