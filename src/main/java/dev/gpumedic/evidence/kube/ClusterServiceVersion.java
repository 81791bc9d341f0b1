package dev.gpumedic.evidence.kube;

import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Malformed;
import dev.gpumedic.support.document.Tree;
import java.util.Optional;

/** An operator's release, as the Operator Lifecycle Manager installs it. */
public record ClusterServiceVersion(Meta metadata) implements ApiObject {
  /** The publisher's example of this kind. Their order differs between releases. */
  public Optional<Tree> example(String kind) {
    try {
      return Documents.read(metadata.annotations().getOrDefault("alm-examples", "[]"), Tree.class)
          .items()
          .stream()
          .filter(example -> example.at("kind").text().equals(kind))
          .findFirst();
    } catch (Malformed malformed) {
      return Optional.empty();
    }
  }
}
