package dev.gpumedic.remedy.select;

import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.playbook.Trace;
import dev.gpumedic.playbook.Verdict;
import dev.gpumedic.playbook.spec.Severity;
import dev.gpumedic.support.Words;
import java.util.List;
import java.util.Optional;

/**
 * There is no finding with the cause that was asked for, which need not mean that the fault is
 * gone.
 */
public record NoFinding(String cause, Reason reason, String sentence) implements FindingSearch {
  /** Decides the exit code. */
  public enum Reason {
    GONE,
    /** The named subject is broken in another way. */
    OTHER_CAUSE,
    /** A node is still starting, so a fault may be about to show. */
    STARTING,
    /** It takes more evidence to tell. */
    UNDECIDED,
    /** A read that the diagnosis needed failed. */
    UNREAD
  }

  static NoFinding of(Diagnosis diagnosis, String cause, Optional<Ref> target) {
    List<Finding> others =
        diagnosis.findings().stream()
            .filter(
                finding -> !finding.id().equals(cause) && target.map(finding::names).orElse(true))
            .toList();
    String names = Words.list(others.stream().map(Finding::id).distinct().toList());
    String none = "There is no " + cause + " finding" + target.map(ref -> " for " + ref).orElse("");
    if (others.stream().anyMatch(finding -> finding.alternatives().contains(cause))) {
      return new NoFinding(
          cause,
          Reason.UNDECIDED,
          none + ", though it is one of the possible causes; --probe shows which it is.");
    } else if (diagnosis.isIncomplete()) {
      return new NoFinding(
          cause,
          Reason.UNREAD,
          none
              + ", but a read that the diagnosis needed failed; \"gpumedic diagnose\" says which.");
    } else if (others.stream().anyMatch(finding -> finding.id().equals("node.starting"))) {
      return new NoFinding(
          cause,
          Reason.STARTING,
          none
              + ", but a node or its plugin is still starting, so it is too early to tell; try again in a minute.");
    } else if (target.isPresent()
        && others.stream().anyMatch(finding -> finding.severity() == Severity.ERROR)) {
      return new NoFinding(cause, Reason.OTHER_CAUSE, none + "; there is " + names + ".");
    } else if (diagnosis.traces().stream()
        .anyMatch(
            trace -> isOpen(trace, cause) && target.map(trace.subject()::equals).orElse(true))) {
      return new NoFinding(
          cause,
          Reason.UNDECIDED,
          none
              + ", but it could not be ruled out; \"gpumedic diagnose\" says what was not checked.");
    }
    return new NoFinding(
        cause,
        Reason.GONE,
        none
            + ", so there is nothing to fix."
            + (others.isEmpty() ? "" : " There is " + names + "."));
  }

  /** A symptom that is there, and that nothing else explains. */
  private static boolean isOpen(Trace trace, String cause) {
    return trace.symptom() == Verdict.FAILED
        && trace.leads().isEmpty()
        && trace.open().contains(cause);
  }
}
