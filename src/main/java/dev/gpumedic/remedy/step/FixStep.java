package dev.gpumedic.remedy.step;

import dev.gpumedic.source.cluster.write.Permission;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A change that has met its target: it knows exactly what is there and what will be. Its methods
 * throw {@link FixHalted} where they cannot go on.
 */
public sealed interface FixStep permits FixStep.Recorded, ObjectDeletion, HostRestore {
  /** A step of a fix, which the journal keeps. The others are only ever part of an undo. */
  sealed interface Recorded extends FixStep
      permits ObjectEdit, ObjectCreation, HostEdit, PodRestart {
    @Override
    Recorded perform(ApplyContext applyContext, Consumer<FixProgress> progress);

    /** What takes it back from where things stand now; nothing if they are as before it. */
    List<FixStep> reversal(ApplyContext applyContext);

    boolean isReversible();
  }

  String describe();

  /** Redacted. */
  default String diff() {
    return "";
  }

  default List<Permission> permissions() {
    return List.of();
  }

  /** The node whose host it changes. */
  default Optional<String> host() {
    return Optional.empty();
  }

  /** Halts if its target is no longer as it found it. */
  default void recheck(ApplyContext applyContext) {}

  /** Returns itself as it really happened. */
  FixStep perform(ApplyContext applyContext, Consumer<FixProgress> progress);
}
