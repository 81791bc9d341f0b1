package dev.gpumedic.remedy;

import dev.gpumedic.cluster.HostScript;
import dev.gpumedic.cluster.PodSettings;
import dev.gpumedic.cluster.connect.Background;
import dev.gpumedic.cluster.write.HostShell;
import dev.gpumedic.cluster.write.NodeJob;
import dev.gpumedic.cluster.write.NodeScript;
import dev.gpumedic.evidence.Failure;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * Ends an interrupted change to a node, and brings the journal up to date. It does only what the
 * confirmed fix had set going: it hastens the restore, and recreates the pods that the fix would
 * have.
 */
public final class Settlement {
  /** The runtime may still be restarting. */
  private static final Duration POD_TRIALS = Duration.ofSeconds(15);

  private static final Duration NEW_PODS_WITHIN = Duration.ofSeconds(20);

  private final Bench bench;
  private final Journal journal;
  private final PendingRestore pending;
  private final Consumer<String> tell;
  private Entry entry;

  /** {@code flags} lays what the user has asked for over the settings that the fix recorded. */
  public Settlement(
      Bench bench,
      Journal journal,
      UnaryOperator<PodSettings> flags,
      PendingRestore pending,
      Consumer<String> tell) {
    this.entry = pending.entry();
    this.bench = entry.pods().map(flags).map(bench::startingPodsAs).orElse(bench);
    this.journal = journal;
    this.pending = pending;
    this.tell = tell;
  }

  /** Returns whether the node was reached, and so has no restore ahead of it any more. */
  public boolean settle() {
    NodeJob job = pending.job();
    tell.accept("A change to " + job.node() + " (" + entry.id() + ") was interrupted; settling it");
    NodeScript.Status end;
    try {
      end = Halt.during(Outcome.Status.FAILED, () -> new Recall(job).end(bench, shell(job)));
    } catch (Halt unreachable) {
      tell.accept(unreachable.sentence());
      return false;
    }
    switch (end.state()) {
      case KEPT -> {
        tell.accept("The change had been confirmed, and stays.");
        mark(pending.step(), Entry.Stage.DONE);
        recreatePods(Entry.Stage.DONE);
      }
      case RESTORED -> {
        tell.accept(job.node() + " has put its files back.");
        mark(pending.step(), Entry.Stage.PLANNED);
        recreatePods(Entry.Stage.PLANNED);
      }
      case STRANDED, DEAD -> tell.accept(ManualRestore.unfinished(job, end).sentence());
      default -> {
        tell.accept("It had changed nothing.");
        mark(pending.step(), Entry.Stage.PLANNED);
      }
    }
    journal.save(entry.in(state()));
    return true;
  }

  private HostShell shell(NodeJob job) {
    Instant end = Instant.now().plus(POD_TRIALS);
    while (true) {
      try {
        return bench.shells().toTakeBack(job.node());
      } catch (Failure refused) {
        if (Instant.now().isAfter(end) || !pending.mayBeDue()) {
          throw Halt.refused(
              HostScript.withoutOffer(refused.sentence(), job.node())
                  + " "
                  + ManualRestore.outlook(job));
        }
        Background.pause(Duration.ofSeconds(2));
      }
    }
  }

  /** After a restore too: a container that started meanwhile keeps the runtime that it got. */
  private void recreatePods(Entry.Stage afterwards) {
    for (int at = pending.step() + 1; at < entry.steps().size(); at++) {
      if (entry.steps().get(at).deed() instanceof Restart restart
          && restart.node().equals(pending.node())
          && !restart.reloadsDriver(bench)) {
        tell.accept(restart.describe());
        restart
            .perform(bench, progress -> {})
            .awaitNewPods(bench, Instant.now().plus(NEW_PODS_WITHIN));
        mark(at, afterwards);
      }
    }
  }

  private void mark(int step, Entry.Stage stage) {
    entry = entry.with(step, entry.steps().get(step).deed(), stage);
  }

  private History.State state() {
    if (!entry.hasBegun()) {
      return History.State.RESTORED;
    }
    return entry.steps().stream().allMatch(step -> step.stage() == Entry.Stage.DONE)
        ? History.State.APPLIED
        : History.State.FAILED;
  }
}
