package dev.gpumedic.facts.scheduling;

import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.support.document.Quantity;
import dev.gpumedic.support.document.Regex;
import dev.gpumedic.support.document.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What one unit of a resource is on a node: a whole device, a slice, or a turn on a shared one.
 *
 * @param describe empty for whole devices
 */
public record Sharing(String describe, boolean sharesMemory) {
  /** {@code shared} and {@code sliced} are searched in the resource, a space, and the model. */
  @Table("sharing")
  record Signs(
      String modelLabel,
      Regex shared,
      List<String> replicaLabels,
      List<String> strategyLabels,
      Map<String, String> strategies,
      Regex sliced,
      List<String> sliceLabels,
      String slices) {}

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
    return node.cluster()
        .vendors()
        .ofResource(resource)
        .flatMap(vendor -> node.cluster().vendors().tables().find(Signs.class, vendor.id()))
        .map(signs -> of(node, resource, signs))
        .orElse(new Sharing("", false));
  }

  private static Sharing of(NodeFacts node, String resource, Signs signs) {
    String unit = resource + " " + node.labels().getOrDefault(signs.modelLabel(), "");
    long replicas =
        node.firstLabel(List.of(resource.replace(".shared", "") + ".replicas"))
            .or(() -> node.firstLabel(signs.replicaLabels()))
            .flatMap(Quantity::parse)
            .map(Quantity::whole)
            .orElse(1L);
    if (replicas > 1 || signs.shared().finds(unit)) {
      Optional<String> strategy =
          node.firstLabel(signs.strategyLabels()).map(signs.strategies()::get);
      return new Sharing(
          strategy.orElse("time-sliced") + (replicas > 1 ? ", " + replicas + " per GPU" : ""),
          true);
    }
    boolean sliced = signs.sliced().finds(unit) || node.firstLabel(signs.sliceLabels()).isPresent();
    return new Sharing(sliced ? signs.slices() : "", false);
  }
}
