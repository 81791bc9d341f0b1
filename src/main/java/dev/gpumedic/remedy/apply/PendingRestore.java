package dev.gpumedic.remedy.apply;

import dev.gpumedic.remedy.journal.History;
import dev.gpumedic.remedy.journal.Journal;
import dev.gpumedic.remedy.journal.JournalEntry;
import dev.gpumedic.remedy.step.HostEdit;
import dev.gpumedic.source.cluster.ClusterApi;
import dev.gpumedic.source.cluster.write.NodeJob;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;

/** A change to a node that gpumedic began and never saw end. Only the node knows how it stands. */
public final class PendingRestore {
  /** The restart and the confirmation may each take the longest --restore-after. */
  private static final Duration DECIDED_WITHIN = Duration.ofMinutes(10);

  private final JournalEntry entry;
  private final int step;
  private final Instant began;

  private PendingRestore(JournalEntry entry, int step, Instant began) {
    this.entry = entry;
    this.step = step;
    this.began = began;
  }

  /** The cluster is asked who it is only if the journal has any. */
  public static List<PendingRestore> in(ClusterApi cluster, Journal journal) {
    List<PendingRestore> all = in(journal);
    if (all.isEmpty()) {
      return all;
    }
    JournalEntry.Place here = JournalEntry.Place.of(cluster);
    return all.stream().filter(each -> each.entry.cluster().is(here)).toList();
  }

  public static List<PendingRestore> in(Journal journal) {
    return journal.read().entries().stream()
        .filter(entry -> entry.stateNow() == History.State.INTERRUPTED)
        .flatMap(
            entry ->
                IntStream.range(0, entry.steps().size())
                    .filter(at -> isOpen(entry, entry.steps().get(at)))
                    .mapToObj(at -> new PendingRestore(entry, at, journal.written(entry))))
        .toList();
  }

  public String node() {
    return job().node();
  }

  /** The cause that the fix was for. */
  public String purpose() {
    return entry.purpose();
  }

  /** Whether the node may not have put its files back yet. */
  public boolean mayBeDue() {
    return Instant.now().isBefore(began.plus(DECIDED_WITHIN));
  }

  /** Whether it was an undo that was interrupted, which only another undo can go on with. */
  public boolean isOfUndo() {
    return entry.steps().get(step).stage() == JournalEntry.Stage.DONE;
  }

  public String warning() {
    String outlook =
        mayBeDue()
            ? "the node restores its files within minutes, so what it shows now may not last"
            : "the node has restored its files, and its pods may not show that yet";
    return "%s to %s (%s) was interrupted. Unless it was confirmed, %s. %s"
        .formatted(
            isOfUndo() ? "An undo of a change" : "A change",
            node(),
            entry.id(),
            outlook,
            isOfUndo()
                ? entry.undoCommand() + " continues it."
                : "\"gpumedic cleanup\" resolves it now.");
  }

  JournalEntry entry() {
    return entry;
  }

  int step() {
    return step;
  }

  NodeJob job() {
    return ((HostEdit) entry.steps().get(step).action()).job();
  }

  /** A fix whose steps are all done is in progress again only while it is being undone. */
  private static boolean isOpen(JournalEntry entry, JournalEntry.Step step) {
    return step.action() instanceof HostEdit
        && (step.stage() == JournalEntry.Stage.BEGUN
            || entry.steps().stream().allMatch(each -> each.stage() == JournalEntry.Stage.DONE));
  }
}
