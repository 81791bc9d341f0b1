package dev.gpumedic.evidence;

import java.util.Set;

/** Where evidence comes from: a live cluster, saved files, or a recording. */
public interface EvidenceSource extends AutoCloseable {
  /** Says where the evidence is from. */
  record Origin(Sort sort, String name) {
    /** {@code name} is the context for a live cluster, and the paths for saved evidence. */
    public enum Sort {
      LIVE,
      SAVED,
      RECORDING
    }
  }

  Origin origin();

  /** The namespace of a name that is given without one. */
  default String defaultNamespace() {
    return "default";
  }

  /** Whether it can find {@link Scope#TROUBLED} pods without reading all the others. */
  default boolean findsTroubledPods() {
    return false;
  }

  /** What is there before anything is asked: nothing for a live cluster, all of an archive. */
  Snapshot start();

  /**
   * Returns {@code known} with each need either met or marked unread. The caller has already
   * decided that the needs are allowed.
   *
   * @throws Failure if the source cannot be reached at all
   */
  Snapshot fetch(Snapshot known, Set<Need> needs);

  @Override
  default void close() {}
}
