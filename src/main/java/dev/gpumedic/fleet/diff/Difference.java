package dev.gpumedic.fleet.diff;

import dev.gpumedic.evidence.kube.Ref;

/**
 * One thing that changed between two looks at a cluster.
 *
 * @param diff unified, for a file; otherwise empty
 */
public record Difference(
    Topic topic, Ref subject, String what, String before, String after, String diff) {
  /** The sections of a report, in order. */
  public enum Topic {
    NODES,
    DEVICES,
    VERSIONS,
    CONFIGURATION,
    RESTARTS
  }
}
