package dev.gpumedic.source.cluster;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes kubeconfigs for tests. */
public final class Kubeconfigs {
  private Kubeconfigs() {}

  /** {@code cluster} and {@code user} are the insides of YAML flow mappings. */
  public static Path write(Path file, String cluster, String user) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.writeString(
        file,
        """
        current-context: test
        clusters: [{name: test, cluster: {%s}}]
        users: [{name: test, user: {%s}}]
        contexts: [{name: test, context: {cluster: test, user: test}}]
        """
            .formatted(cluster, user));
  }
}
