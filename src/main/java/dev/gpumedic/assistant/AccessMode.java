package dev.gpumedic.assistant;

import java.util.Optional;

/** What may be done from here. */
public enum AccessMode {
  LIVE,
  /** A live cluster under {@code --read-only}. */
  READ_ONLY,
  SAVED,
  RECORDING;

  public boolean isLive() {
    return this == LIVE || this == READ_ONLY;
  }

  /** Why no diagnostic pod may run. A recording plays its probes back. */
  public Optional<String> whyNoProbe() {
    return this == RECORDING ? Optional.empty() : whyNoPod();
  }

  /** Why no node may be quarantined, tested or released. */
  public Optional<String> whyNoCare() {
    return this == READ_ONLY
        ? Optional.of("--read-only forbids quarantining, testing and releasing nodes.")
        : whyNoPod();
  }

  /** Why no pod may be started, as for a shell. */
  public Optional<String> whyNoPod() {
    return switch (this) {
      case LIVE -> Optional.empty();
      case READ_ONLY ->
          Optional.of("--read-only forbids pods on nodes; \"gpumedic host-script\" needs none.");
      case SAVED -> Optional.of("This is saved evidence, so there is no node to reach.");
      case RECORDING -> Optional.of("This is a recording, so there is no node to reach.");
    };
  }
}
