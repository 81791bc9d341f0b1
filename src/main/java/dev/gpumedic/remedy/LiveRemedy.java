package dev.gpumedic.remedy;

import dev.gpumedic.change.Risk;
import dev.gpumedic.cluster.PodSettings;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Changes a live cluster. */
public final class LiveRemedy implements Remedy {
  private final Bench bench;
  private final Journal journal;
  private final UnaryOperator<PodSettings> flags;

  /** {@code flags} lays what the user has asked for over the settings that a fix recorded. */
  public LiveRemedy(Bench bench, Journal journal, UnaryOperator<PodSettings> flags) {
    this.flags = flags;
    this.bench = bench;
    this.journal = journal;
  }

  @Override
  public Preview preview(Proposal proposal) {
    return proposal.fix().risk() == Risk.MANUAL
        ? Outline.preview(proposal.fix(), bench.cluster().context(), Outline.MANUAL)
        : Planner.preview(bench, proposal);
  }

  @Override
  public Preview previewUndo(Optional<String> id) {
    Entry.Place here = Entry.Place.of(bench.cluster());
    Journal.Contents contents = journal.read();
    Entry entry = UndoPlanner.choose(contents, id, here);
    return UndoPlanner.preview(
        benchFor(entry),
        entry,
        here,
        id.isEmpty() ? UndoPlanner.doubt(contents, entry) : Optional.empty());
  }

  /** Where the default image cannot be pulled, an undo must not need the flags of its fix again. */
  private Bench benchFor(Entry entry) {
    return entry.pods().map(flags).map(bench::startingPodsAs).orElse(bench);
  }

  @Override
  public Outcome apply(Preview preview, Verification verification, Consumer<Progress> progress) {
    Optional<Entry> entry = preview.plan().entry();
    if (entry.isEmpty()) {
      return Outcome.refused(preview);
    }
    if (preview.plan().reversal().isPresent()) {
      return new Application(benchFor(entry.get()), journal, entry.get(), progress)
          .undo(preview.plan().reversal().get());
    }
    // A second run would overwrite the entry that can undo the first.
    return history().items().stream().anyMatch(item -> item.id().equals(entry.get().id()))
        ? new Outcome(
            Outcome.Status.REFUSED,
            "This preview has been applied already; preview the fix again.",
            Optional.empty(),
            "",
            List.of())
        : new Application(bench, journal, entry.get(), progress)
            .apply(
                new HarmWatch(
                    bench,
                    entry.get().steps().stream().map(Entry.Step::deed).toList(),
                    preview.reach(),
                    verification));
  }

  @Override
  public History history() {
    return journal.history();
  }
}
