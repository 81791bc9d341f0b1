package dev.gpumedic.evidence.kube;

import dev.gpumedic.evidence.redaction.Redaction;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A condition of a node, a pod, a controller or a custom resource. */
public record Condition(
    String type, String status, String reason, String message, Instant lastTransitionTime) {

  public Condition {
    message = Redaction.text(message);
  }

  public static Optional<Condition> find(List<Condition> conditions, String type) {
    for (Condition condition : conditions) {
      if (condition.type.equals(type)) {
        return Optional.of(condition);
      }
    }
    return Optional.empty();
  }

  public boolean holds() {
    return status.equals("True");
  }
}
