package dev.gpumedic.facts.scheduling;

import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.support.document.Quantity;
import java.util.List;
import java.util.Map;

/**
 * What one unit of a resource is on a node: a whole device, a MIG slice, or a turn on a shared one.
 */
public record Sharing(Sort sort, long replicas) {
  /** How the device is divided. */
  public enum Sort {
    WHOLE,
    MIG,
    TIME_SLICING,
    MPS
  }

  /** The other pods that may share the memory of this pod's device. */
  public static List<Ref> sharers(PodFacts pod) {
    return pod.node().stream()
        .flatMap(
            node ->
                pod.devices().keySet().stream()
                    .filter(resource -> of(node, resource).sharesMemory())
                    .flatMap(resource -> NodeUsage.of(node).holders(resource).stream()))
        .map(NodeUsage.Holder::pod)
        .filter(other -> !other.equals(pod.ref()))
        .toList();
  }

  public static Sharing of(NodeFacts node, String resource) {
    Map<String, String> labels = node.labels();
    String product = labels.getOrDefault("nvidia.com/gpu.product", "");
    String strategy =
        labels.getOrDefault(
            "nvidia.com/gpu.sharing-strategy",
            labels.getOrDefault("cloud.google.com/gke-gpu-sharing-strategy", "none"));
    long replicas =
        Quantity.parse(
                labels.getOrDefault(
                    resource.replace(".shared", "") + ".replicas",
                    labels.getOrDefault("cloud.google.com/gke-max-shared-clients-per-gpu", "1")))
            .map(Quantity::whole)
            .orElse(1L);
    if (!resource.startsWith("nvidia.com/")) {
      return new Sharing(Sort.WHOLE, 1);
    }
    if (replicas > 1 || resource.endsWith(".shared") || product.endsWith("-SHARED")) {
      return new Sharing(strategy.equals("mps") ? Sort.MPS : Sort.TIME_SLICING, replicas);
    }
    boolean sliced =
        resource.contains("/mig-")
            || product.contains("-MIG-")
            || labels.containsKey("cloud.google.com/gke-gpu-partition-size");
    return new Sharing(sliced ? Sort.MIG : Sort.WHOLE, 1);
  }

  public boolean sharesMemory() {
    return sort == Sort.TIME_SLICING || sort == Sort.MPS;
  }

  /** Empty for whole devices. */
  public String describe() {
    String each = replicas > 1 ? ", " + replicas + " per GPU" : "";
    return switch (sort) {
      case WHOLE -> "";
      case MIG -> "MIG slices";
      case TIME_SLICING -> "time-sliced" + each;
      case MPS -> "MPS shares" + each;
    };
  }
}
