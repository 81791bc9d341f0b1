package dev.gpumedic.source.cluster.connect;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/**
 * How the user asked to reach a cluster: kubectl's flags, and the environment.
 *
 * @param interactive whether a credential plugin may talk to a person
 */
public record ConnectionFlags(
    Map<String, String> environment,
    Path home,
    Optional<Path> kubeconfig,
    Optional<String> context,
    Optional<String> impersonate,
    Optional<Duration> requestTimeout,
    boolean interactive) {

  /** What kubectl would use with no flags. */
  public static ConnectionFlags of(Map<String, String> environment, Path home) {
    return new ConnectionFlags(
        environment,
        home,
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        false);
  }

  Optional<String> variable(String name) {
    return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
  }
}
