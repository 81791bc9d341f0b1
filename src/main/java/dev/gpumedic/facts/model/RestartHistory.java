package dev.gpumedic.facts.model;

import dev.gpumedic.evidence.kube.ContainerStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/** Tells restarts that go on from restarts that are history. */
public final class RestartHistory {
  private static final int SEVERAL = 3;
  private static final int MANY = 10;

  /** The kubelet's longest back-off, and as long again for two short runs. */
  private static final Duration CRASH_LOOP = Duration.ofMinutes(10);

  private static final Duration AFTER_MANY = Duration.ofHours(1);
  private static final Duration SOUND_RUN = Duration.ofDays(1);

  private RestartHistory() {}

  /** It has restarted several times, and has not yet clearly outlived the run that last failed. */
  public static boolean goOn(ContainerStatus status, Instant now) {
    if (status.restartCount() < SEVERAL || status.endedByReboot() || status.lastEnd().isEmpty()) {
      return false;
    }
    ContainerStatus.Terminated end = status.lastEnd().get();
    Instant ended = Collections.max(List.of(end.startedAt(), end.finishedAt()));
    Duration since = Duration.between(ended, now);
    Duration run =
        end.startedAt().isAfter(Instant.EPOCH)
            ? Duration.between(end.startedAt(), ended)
            : Duration.ZERO;
    if (end.exitCode() == 0) {
      return run.plus(since).compareTo(CRASH_LOOP) < 0;
    }
    Duration calm = status.restartCount() < MANY ? CRASH_LOOP : AFTER_MANY;
    return run.compareTo(SOUND_RUN) < 0
        && (since.compareTo(calm) < 0 || since.compareTo(run.multipliedBy(2)) < 0);
  }
}
