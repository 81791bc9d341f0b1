package dev.gpumedic.facts.model;

import dev.gpumedic.evidence.kube.ContainerStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Tells restarts that go on from restarts that are history. */
public final class RestartHistory {
  private static final int SEVERAL = 3;
  private static final int MANY = 10;

  /** The kubelet's longest back-off, and as long again for two short runs. */
  private static final Duration CRASH_LOOP = Duration.ofMinutes(10);

  private static final Duration AFTER_MANY = Duration.ofHours(1);
  private static final Duration SOUND_RUN = Duration.ofDays(1);

  /** A program that ends well by itself after this long works in rounds. */
  private static final Duration SOUND_ROUND = Duration.ofHours(1);

  private RestartHistory() {}

  /** The first container, or else the first sidecar, whose restarts go on. */
  public static Optional<ContainerStatus> restarting(PodFacts pod) {
    for (ContainerStatus status : pod.object().status().containerStatuses()) {
      if (goOn(pod, status)) {
        return Optional.of(status);
      }
    }
    for (ContainerStatus status : pod.object().status().initContainerStatuses()) {
      if (status.state().running().isPresent() && goOn(pod, status)) {
        return Optional.of(status);
      }
    }
    return Optional.empty();
  }

  /** It has restarted several times, and has not yet clearly outlived the run that last failed. */
  static boolean goOn(PodFacts pod, ContainerStatus status) {
    if (status.restartCount() < SEVERAL || status.endedByReboot() || status.lastEnd().isEmpty()) {
      return false;
    }
    ContainerStatus.Terminated end = status.lastEnd().get();
    Instant ended = Collections.max(List.of(end.startedAt(), end.finishedAt()));
    Duration since = Duration.between(ended, pod.cluster().now());
    Duration run =
        end.startedAt().isAfter(Instant.EPOCH)
            ? Duration.between(end.startedAt(), ended)
            : Duration.ZERO;
    // A server that its liveness probe stops exits with 0 too.
    boolean endedItself = end.exitCode() == 0 && !hasLivenessProbe(pod, status);
    if (endedItself && status.restartCount() < MANY) {
      return run.plus(since).compareTo(CRASH_LOOP) < 0;
    }
    Duration calm = status.restartCount() < MANY ? CRASH_LOOP : AFTER_MANY;
    return run.compareTo(endedItself ? SOUND_ROUND : SOUND_RUN) < 0
        && (since.compareTo(calm) < 0 || since.compareTo(run.multipliedBy(2)) < 0);
  }

  private static boolean hasLivenessProbe(PodFacts pod, ContainerStatus status) {
    return pod.spec().allContainers().stream()
        .anyMatch(each -> each.name().equals(status.name()) && each.livenessProbe().isPresent());
  }
}
