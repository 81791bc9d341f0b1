package dev.gpumedic.evidence.kube;

import dev.gpumedic.evidence.Redaction;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An object's metadata. */
public record Meta(
    String name,
    String namespace,
    String uid,
    Map<String, String> labels,
    Map<String, String> annotations,
    List<Owner> ownerReferences,
    List<String> finalizers,
    Instant creationTimestamp,
    Optional<Instant> deletionTimestamp) {

  private static final String LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

  public Meta {
    if (annotations.containsKey(LAST_APPLIED)) {
      Map<String, String> kept = new LinkedHashMap<>(annotations);
      kept.put(LAST_APPLIED, Redaction.MASK);
      annotations = Collections.unmodifiableMap(kept);
    }
  }

  /** An owner reference. */
  public record Owner(String apiVersion, String kind, String name, boolean controller) {}

  public Optional<Owner> controller() {
    for (Owner owner : ownerReferences) {
      if (owner.controller()) {
        return Optional.of(owner);
      }
    }
    return Optional.empty();
  }
}
