package dev.gpumedic.source.cluster.write;

import java.util.Optional;

/** A file on a node, before and after a change. Empty is no file. Both are raw. */
public record HostFile(String path, Optional<String> before, Optional<String> after) {
  public HostFile reversed() {
    return new HostFile(path, after, before);
  }
}
