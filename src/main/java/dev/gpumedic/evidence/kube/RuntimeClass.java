package dev.gpumedic.evidence.kube;

import dev.gpumedic.support.document.Quantity;
import java.util.List;
import java.util.Map;

/** A RuntimeClass. Admission adds its overhead and scheduling to the pods that name it. */
public record RuntimeClass(Meta metadata, String handler, Overhead overhead, Scheduling scheduling)
    implements ApiObject {
  /** What each pod costs beyond its containers. */
  public record Overhead(Map<String, Quantity> podFixed) {}

  /** Where its pods may run. */
  public record Scheduling(Map<String, String> nodeSelector, List<Toleration> tolerations) {}
}
