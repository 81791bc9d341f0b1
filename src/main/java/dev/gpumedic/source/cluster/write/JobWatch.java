package dev.gpumedic.source.cluster.write;

import dev.gpumedic.source.cluster.connect.ApiError;
import dev.gpumedic.source.cluster.pod.HostScript;
import dev.gpumedic.support.Background;
import dev.gpumedic.support.Failure;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Sees a node's job through to its end. The job needs nothing from here to be safe: all that this
 * can add is the word that a new pod has started.
 */
public final class JobWatch implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(500);

  /** Just after a restart a sound runtime may refuse a pod too, so a refusal is tried again. */
  private static final Duration TRIALS = Duration.ofSeconds(30);

  /** The restart, the confirmation and the restoring may each take a whole window. */
  private static final int WINDOWS = 4;

  private final HostShell.Opener opener;
  private final String node;
  private final String id;
  private final Duration window;
  private final Consumer<NodeScript.State> progress;
  private HostShell shell;
  private String podFailure = "";

  /**
   * Takes over a shell on the job's node, and closes it.
   *
   * @param window how long the node waits for a confirmation
   * @param progress hears of each new state
   */
  public JobWatch(
      HostShell.Opener opener,
      HostShell shell,
      String node,
      String id,
      Duration window,
      Consumer<NodeScript.State> progress) {
    this.opener = opener;
    this.node = node;
    this.id = id;
    this.window = window;
    this.progress = progress;
    this.shell = shell;
  }

  /** Empty if the node could not be reached to learn the end. */
  public Optional<NodeScript.Status> run(NodeJob job) {
    // The runtime may stop before the answer is back. Starting again is harmless, and tells the
    // state.
    return follow(() -> NodeScript.start(shell, job, window), true);
  }

  /** Tells a job that still waits to put the node back now. */
  public Optional<NodeScript.Status> recall() {
    return follow(() -> NodeScript.decide(shell, id, false), false);
  }

  /** Why the pod that should have proved the change did not start; empty if it did. */
  public String podFailure() {
    return podFailure;
  }

  private Optional<NodeScript.Status> follow(Supplier<NodeScript.Status> first, boolean prove) {
    Instant began = Instant.now();
    Instant end = began.plus(window.multipliedBy(WINDOWS));
    Optional<NodeScript.State> last = Optional.empty();
    boolean undecided = prove;
    while (Instant.now().isBefore(end)) {
      try {
        NodeScript.Status status = last.isEmpty() ? first.get() : NodeScript.status(shell, id);
        if (status.state().isEnd()) {
          return Optional.of(status);
        }
        if (!last.equals(Optional.of(status.state()))) {
          progress.accept(status.state());
        }
        last = Optional.of(status.state());
        if (status.state() == NodeScript.State.STAGED
            && Instant.now().isAfter(began.plus(window))) {
          // Its pod was deleted before the job could leave it.
          NodeScript.decide(shell, id, false);
        } else if (undecided && status.state() == NodeScript.State.WAITING) {
          boolean started = podFailure.isEmpty() && startsNewPod();
          NodeScript.decide(shell, id, started);
          undecided = false;
        }
      } catch (Failure | ApiError unreachable) {
        // Expected while the runtime, or an API server on this node, is down.
        replaceLostPod();
      }
      Background.pause(POLL);
    }
    return Optional.empty();
  }

  /** Only a pod that starts after the restart proves the runtime: a broken one still answers. */
  private boolean startsNewPod() {
    Instant end = Instant.now().plus(Collections.min(List.of(TRIALS, window.dividedBy(2))));
    while (true) {
      try {
        replacePod();
        return true;
      } catch (Failure refused) {
        if (Instant.now().isAfter(end)) {
          podFailure = HostScript.withoutOffer(refused.sentence(), node);
          return false;
        }
        Background.pause(POLL.multipliedBy(4));
      }
    }
  }

  private void replaceLostPod() {
    try {
      if (shell.isGone()) {
        replacePod();
      }
    } catch (Failure | ApiError stillDown) {
      // The next round tries again.
    }
  }

  private void replacePod() {
    HostShell old = shell;
    shell = opener.toChange(node, window.dividedBy(2));
    old.close();
  }

  @Override
  public void close() {
    shell.close();
  }
}
