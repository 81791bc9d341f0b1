package dev.gpumedic.remedy.step;

import dev.gpumedic.diagnosis.Finding;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * How a fix or an undo ended.
 *
 * @param summary what happened and what to do next
 * @param entry the journal entry's id; empty if nothing was begun
 * @param diff for a target that changed after the preview, the difference
 * @param uncovered the next faults, which the mended one was hiding
 */
public record FixOutcome(
    Status status, String summary, Optional<String> entry, String diff, List<Finding> uncovered) {

  /** From the best to the worst. */
  public enum Status {
    /** The symptom is gone. */
    VERIFIED,
    /** It is in place, and has no symptom to watch. */
    APPLIED,
    UNDONE,
    /** It is in place, and the symptom has stayed; or a fix or an undo has made something worse. */
    NOT_VERIFIED,
    /** Nothing was changed. */
    REFUSED,
    /** A node did not take the change, and put its files back. */
    RESTORED,
    /** It stopped part of the way. */
    FAILED
  }

  /** For a preview that has an obstacle. */
  public static FixOutcome refused(List<FixObstacle> obstacles) {
    return new FixOutcome(
        Status.REFUSED,
        obstacles.stream().map(FixObstacle::sentence).collect(Collectors.joining(" ")),
        Optional.empty(),
        "",
        List.of());
  }

  public boolean succeeded() {
    return status.compareTo(Status.UNDONE) <= 0;
  }
}
