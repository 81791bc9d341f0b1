package dev.gpumedic.evidence.kube;

import dev.gpumedic.support.document.Tree;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** A pod's toleration. */
public record Toleration(
    String key, String operator, String value, String effect, Optional<Long> tolerationSeconds) {
  public static Toleration of(Taint taint) {
    return new Toleration(
        taint.key(),
        taint.value().isEmpty() ? "Exists" : "Equal",
        taint.value(),
        taint.effect(),
        Optional.empty());
  }

  /** As it stands in a manifest. */
  public Tree tree() {
    Map<String, Tree> fields = new LinkedHashMap<>();
    fields.put("key", Tree.of(key));
    fields.put("operator", Tree.of(operator));
    fields.put("value", Tree.of(value));
    fields.put("effect", Tree.of(effect));
    fields.values().removeIf(Tree.of("")::equals);
    tolerationSeconds.ifPresent(seconds -> fields.put("tolerationSeconds", Tree.of(seconds)));
    return new Tree.Fields(fields);
  }

  public boolean tolerates(Taint taint) {
    return (effect.isEmpty() || effect.equals(taint.effect()))
        && (key.isEmpty() || key.equals(taint.key()))
        && switch (operator) {
          case "Exists" -> true;
          case "", "Equal" -> value.equals(taint.value());
          default -> false;
        };
  }
}
