package dev.gpumedic.evidence.kube;

import dev.gpumedic.support.document.Key;
import java.util.Optional;

/** An entry of {@code managedFields}, as far as it tells who set a cordon or a quota's limits. */
public record FieldManager(String manager, Fields fieldsV1) {
  /** The fields that it wrote. */
  public record Fields(@Key("f:spec") Spec spec) {}

  /** Those of the spec. */
  public record Spec(
      @Key("f:unschedulable") Optional<Written> unschedulable,
      @Key("f:hard") Optional<Written> hard) {}

  /** Only its presence counts. */
  public record Written() {}

  boolean wrote(String field) {
    return switch (field) {
      case "unschedulable" -> fieldsV1.spec().unschedulable().isPresent();
      case "hard" -> fieldsV1.spec().hard().isPresent();
      default -> false;
    };
  }

  boolean matters() {
    return wrote("unschedulable") || wrote("hard");
  }
}
