package dev.gpumedic.remedy;

import dev.gpumedic.remedy.journal.History;
import dev.gpumedic.remedy.preview.Preview;
import dev.gpumedic.remedy.select.Proposal;
import dev.gpumedic.remedy.step.FixOutcome;
import dev.gpumedic.remedy.step.FixProgress;
import dev.gpumedic.remedy.verify.Verification;
import dev.gpumedic.support.Failure;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The one flow by which anything is changed: preview, confirm, journal, apply, verify, and undo.
 * Every method but {@link #history} may wait on the cluster.
 */
public interface Remedy {
  /** What applying it would do, and whether it can be applied. Changes nothing. */
  Preview preview(Proposal proposal);

  /**
   * What undoing a journal entry would do. It is applied like any other preview.
   *
   * @param id empty for this cluster's latest entry that can be undone
   * @throws Failure if there is no such entry
   */
  Preview previewUndo(Optional<String> id);

  /**
   * Carries out a preview that the user has confirmed, if its targets are still as it showed them.
   * What goes wrong on the way is told in the outcome.
   */
  FixOutcome apply(Preview preview, Verification verification, Consumer<FixProgress> progress);

  /** What was applied from this machine, to any cluster, the latest first. */
  History history();
}
