package dev.gpumedic.onboard;

import dev.gpumedic.diagnosis.FailOnPolicy;
import java.time.Duration;
import java.util.Optional;

/**
 * What the user asked for.
 *
 * @param taint empty if they have not said, and likewise {@code monitoring}
 * @param gate has the findings that the user accepts
 * @param patience how long to wait for what is being installed or started
 */
public record OnboardingOptions(
    Leave leave,
    boolean allowDisruption,
    int devices,
    Optional<Boolean> taint,
    Optional<Boolean> monitoring,
    Images images,
    Duration patience,
    FailOnPolicy gate) {

  /** Who allows a change. */
  public enum Leave {
    DRY_RUN,
    /** {@code --yes}. */
    GIVEN,
    ASK,
    /** There is no terminal and no {@code --yes}. */
    NOBODY
  }

  /** For a private registry. */
  public record Images(Optional<String> test, Optional<String> plugin, Optional<String> exporter) {}

  boolean dryRun() {
    return leave == Leave.DRY_RUN;
  }
}
