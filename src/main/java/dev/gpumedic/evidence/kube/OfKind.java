package dev.gpumedic.evidence.kube;

/** Names a kind. The name is text, since a cluster may have kinds that nobody declared. */
public interface OfKind {
  String kind();

  default boolean is(Kind<?> known) {
    return kind().equalsIgnoreCase(known.name());
  }
}
