package dev.gpumedic.assistant;

import java.util.List;
import java.util.Optional;

/** The clusters that the assistant can be pointed at. Empty means the one that the flags name. */
public interface KubeContexts {
  /** As far as the flags tell; a context's configuration may make it read-only. */
  AccessMode mode();

  List<String> names();

  /** Contacts nothing yet. */
  Backend open(Optional<String> context);
}
