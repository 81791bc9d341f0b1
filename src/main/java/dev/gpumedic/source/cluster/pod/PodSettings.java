package dev.gpumedic.source.cluster.pod;

import java.time.Duration;
import java.util.Optional;

/**
 * How diagnostic pods run.
 *
 * @param limit for a pod to start, and again for the host script to end
 */
public record PodSettings(
    String image, String namespace, Optional<String> pullSecret, Duration limit) {
  public static final Duration DEFAULT_LIMIT = Duration.ofSeconds(60);
}
