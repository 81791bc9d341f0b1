package dev.gpumedic.remedy.apply;

import dev.gpumedic.remedy.journal.History;
import dev.gpumedic.remedy.journal.Journal;
import dev.gpumedic.remedy.journal.JournalEntry;
import dev.gpumedic.remedy.step.ApplyContext;
import dev.gpumedic.remedy.step.FixHalted;
import dev.gpumedic.remedy.step.FixOutcome;
import dev.gpumedic.remedy.step.HostRestore;
import dev.gpumedic.remedy.step.ManualRestore;
import dev.gpumedic.remedy.step.PodRestart;
import dev.gpumedic.source.cluster.pod.HostScript;
import dev.gpumedic.source.cluster.pod.PodSettings;
import dev.gpumedic.source.cluster.write.HostShell;
import dev.gpumedic.source.cluster.write.NodeJob;
import dev.gpumedic.source.cluster.write.NodeScript;
import dev.gpumedic.support.Background;
import dev.gpumedic.support.Failure;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * Ends an interrupted change to a node, and brings the journal up to date. It does only what the
 * confirmed fix had set going: it hastens the restore, and recreates the pods that the fix would
 * have.
 */
public final class RestoreSettlement {
  /** The runtime may still be restarting. */
  private static final Duration POD_TRIALS = Duration.ofSeconds(15);

  private static final Duration NEW_PODS_WITHIN = Duration.ofSeconds(20);

  private final ApplyContext applyContext;
  private final Journal journal;
  private final PendingRestore pending;
  private final Consumer<String> tell;
  private JournalEntry entry;

  /** {@code flags} lays what the user has asked for over the settings that the fix recorded. */
  public RestoreSettlement(
      ApplyContext applyContext,
      Journal journal,
      UnaryOperator<PodSettings> flags,
      PendingRestore pending,
      Consumer<String> tell) {
    this.entry = pending.entry();
    this.applyContext =
        entry.pods().map(flags).map(applyContext::startingPodsAs).orElse(applyContext);
    this.journal = journal;
    this.pending = pending;
    this.tell = tell;
  }

  /** Returns whether the node was reached, and so has no restore ahead of it any more. */
  public boolean settle() {
    NodeJob job = pending.job();
    tell.accept(
        "A change to " + job.node() + " (" + entry.id() + ") was interrupted; resolving it");
    NodeScript.Status end;
    try {
      end =
          FixHalted.during(
              FixOutcome.Status.FAILED, () -> new HostRestore(job).end(applyContext, shell(job)));
    } catch (FixHalted unreachable) {
      tell.accept(unreachable.sentence());
      return false;
    }
    switch (end.state()) {
      case KEPT -> {
        tell.accept("The change had been confirmed, and stays.");
        mark(pending.step(), JournalEntry.Stage.DONE);
        recreatePods(JournalEntry.Stage.DONE);
      }
      case RESTORED -> {
        tell.accept(job.node() + " has restored its files.");
        mark(pending.step(), JournalEntry.Stage.PLANNED);
        recreatePods(JournalEntry.Stage.PLANNED);
      }
      case STRANDED, DEAD -> tell.accept(ManualRestore.unfinished(job, end).sentence());
      default -> {
        tell.accept("It had changed nothing.");
        mark(pending.step(), JournalEntry.Stage.PLANNED);
      }
    }
    journal.save(entry.in(state()));
    return true;
  }

  private HostShell shell(NodeJob job) {
    Instant end = Instant.now().plus(POD_TRIALS);
    while (true) {
      try {
        return applyContext.shells().toTakeBack(job.node());
      } catch (Failure refused) {
        if (Instant.now().isAfter(end) || !pending.mayBeDue()) {
          throw FixHalted.refused(
              HostScript.withoutOffer(refused.sentence(), job.node())
                  + " "
                  + ManualRestore.outlook(job));
        }
        Background.pause(Duration.ofSeconds(2));
      }
    }
  }

  /** After a restore too: a container that started meanwhile keeps the runtime that it got. */
  private void recreatePods(JournalEntry.Stage afterwards) {
    for (int at = pending.step() + 1; at < entry.steps().size(); at++) {
      if (entry.steps().get(at).action() instanceof PodRestart restart
          && restart.node().equals(pending.node())
          && !restart.reloadsDriver(applyContext)) {
        tell.accept(restart.describe());
        restart
            .perform(applyContext, progress -> {})
            .awaitNewPods(applyContext, Instant.now().plus(NEW_PODS_WITHIN));
        mark(at, afterwards);
      }
    }
  }

  private void mark(int step, JournalEntry.Stage stage) {
    entry = entry.with(step, entry.steps().get(step).action(), stage);
  }

  private History.State state() {
    if (!entry.hasBegun()) {
      return History.State.RESTORED;
    }
    return entry.steps().stream().allMatch(step -> step.stage() == JournalEntry.Stage.DONE)
        ? History.State.APPLIED
        : History.State.FAILED;
  }
}
