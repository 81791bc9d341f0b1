package dev.gpumedic.assistant;

import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.FailOnPolicy;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.kube.Ref;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * The story so far: what was wrong, what was done about it, and how it stands.
 *
 * @param past the findings that are there no longer
 * @param acts the oldest first
 */
public record Incident(List<Past> past, List<Act> acts, Diagnosis now, FailOnPolicy gate) {
  /**
   * A finding as it was.
   *
   * @param arrived empty if it was there when the screen opened
   * @param resolved empty if it went without being seen to resolve, as when another took its place
   */
  public record Past(Finding finding, Optional<Instant> arrived, Optional<Instant> resolved) {}

  /**
   * A change to the cluster, or a check of a node.
   *
   * @param check whether it only tested or diagnosed
   * @param purpose the cause that it was for, or the command that made it; empty for an undo
   * @param outcome how it ended, and how that was seen
   */
  public record Act(
      boolean check,
      Instant time,
      String title,
      String purpose,
      List<Ref> subjects,
      List<String> steps,
      String diff,
      String outcome,
      Optional<String> entry) {}
}
