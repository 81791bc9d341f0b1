package dev.gpumedic.remedy;

import dev.gpumedic.change.Risk;
import dev.gpumedic.remedy.apply.FixApplier;
import dev.gpumedic.remedy.journal.History;
import dev.gpumedic.remedy.journal.Journal;
import dev.gpumedic.remedy.journal.JournalEntry;
import dev.gpumedic.remedy.preview.FixPlanner;
import dev.gpumedic.remedy.preview.OfflinePreview;
import dev.gpumedic.remedy.preview.Preview;
import dev.gpumedic.remedy.preview.UncordonGuard;
import dev.gpumedic.remedy.preview.UndoPlanner;
import dev.gpumedic.remedy.select.Proposal;
import dev.gpumedic.remedy.step.ApplyContext;
import dev.gpumedic.remedy.step.FixObstacle;
import dev.gpumedic.remedy.step.FixOutcome;
import dev.gpumedic.remedy.step.FixProgress;
import dev.gpumedic.remedy.step.FixStep;
import dev.gpumedic.remedy.verify.RegressionCheck;
import dev.gpumedic.remedy.verify.Verification;
import dev.gpumedic.source.cluster.pod.PodSettings;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Changes a live cluster. */
public final class LiveRemedy implements Remedy {
  private final ApplyContext applyContext;
  private final Journal journal;
  private final UnaryOperator<PodSettings> flags;

  /** {@code flags} lays what the user has asked for over the settings that a fix recorded. */
  public LiveRemedy(ApplyContext applyContext, Journal journal, UnaryOperator<PodSettings> flags) {
    this.flags = flags;
    this.applyContext = applyContext;
    this.journal = journal;
  }

  @Override
  public Preview preview(Proposal proposal) {
    return proposal.fix().risk() == Risk.MANUAL
        ? OfflinePreview.preview(
            proposal.fix(), applyContext.cluster().context(), OfflinePreview.MANUAL)
        : FixPlanner.preview(applyContext, proposal);
  }

  @Override
  public Preview previewUndo(Optional<String> id) {
    JournalEntry.Place here = JournalEntry.Place.of(applyContext.cluster());
    Journal.Contents contents = journal.read();
    JournalEntry entry = UndoPlanner.choose(contents, id, here);
    return UndoPlanner.preview(
        benchFor(entry),
        entry,
        here,
        id.isEmpty() ? UndoPlanner.doubt(contents, entry) : Optional.empty());
  }

  /** Where the default image cannot be pulled, an undo must not need the flags of its fix again. */
  private ApplyContext benchFor(JournalEntry entry) {
    return entry.pods().map(flags).map(applyContext::startingPodsAs).orElse(applyContext);
  }

  @Override
  public FixOutcome apply(
      Preview preview, Verification verification, Consumer<FixProgress> progress) {
    Optional<JournalEntry> entry = preview.plan().entry();
    if (entry.isEmpty()) {
      return FixOutcome.refused(preview.obstacles());
    }
    if (preview.plan().reversal().isPresent()) {
      ApplyContext undoing = benchFor(entry.get());
      List<FixStep> reversal = preview.plan().reversal().get();
      // An agent may have taken the node over while the user read the preview.
      List<FixObstacle> obstacles = UncordonGuard.obstacles(undoing, reversal);
      if (!obstacles.isEmpty()) {
        return FixOutcome.refused(obstacles);
      }
      return new FixApplier(undoing, journal, entry.get(), progress)
          .undo(
              reversal, new RegressionCheck(undoing, reversal, preview.reach(), Verification.NONE));
    }
    // A second run would overwrite the entry that can undo the first.
    return history().items().stream().anyMatch(item -> item.id().equals(entry.get().id()))
        ? new FixOutcome(
            FixOutcome.Status.REFUSED,
            "This preview has been applied already; preview the fix again.",
            Optional.empty(),
            "",
            List.of())
        : new FixApplier(applyContext, journal, entry.get(), progress)
            .apply(
                new RegressionCheck(
                    applyContext,
                    entry.get().steps().stream().map(JournalEntry.Step::action).toList(),
                    preview.reach(),
                    verification));
  }

  @Override
  public History history() {
    return journal.history();
  }
}
