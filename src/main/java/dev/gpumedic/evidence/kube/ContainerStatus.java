package dev.gpumedic.evidence.kube;

import dev.gpumedic.evidence.redaction.Redaction;
import java.time.Instant;
import java.util.Optional;

/** What the kubelet reports of one container. */
public record ContainerStatus(
    String name, boolean ready, int restartCount, State state, State lastState) {

  /** At most one is present. */
  public record State(
      Optional<Waiting> waiting, Optional<Running> running, Optional<Terminated> terminated) {}

  /** Not started, or between restarts. */
  public record Waiting(String reason, String message) {
    public Waiting {
      message = Redaction.text(message);
    }
  }

  /** Started. */
  public record Running(Instant startedAt) {}

  /** Ended, or failed to start. */
  public record Terminated(
      int exitCode, String reason, String message, Instant startedAt, Instant finishedAt) {
    public Terminated {
      message = Redaction.text(message);
    }
  }

  /** How it last ended. Between restarts that can be its current state. */
  public Optional<Terminated> lastEnd() {
    return state.terminated().or(lastState::terminated);
  }

  /** The runtime reports Unknown for the containers that a reboot ended. */
  public boolean endedByReboot() {
    return lastEnd().filter(end -> end.reason().equals("Unknown")).isPresent();
  }
}
