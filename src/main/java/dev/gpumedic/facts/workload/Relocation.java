package dev.gpumedic.facts.workload;

import dev.gpumedic.evidence.kube.Taint;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.document.Quantity;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Other nodes that would suit a failing pod better. */
public record Relocation(
    @Fact("A few of their names") List<String> nodes,
    @Fact("A node selector for the first of them and its like; empty if there is none")
        Map<String, String> selector,
    @Fact("That node's taints which the pod does not tolerate") List<Taint> taints) {
  private static final int NAMED = 5;

  /** The selector uses the first of these labels that the node has. */
  static Relocation to(PodFacts pod, List<String> labels, Predicate<NodeFacts> better) {
    List<NodeFacts> found =
        pod.cluster().acceleratorNodes().stream()
            .filter(
                node ->
                    !node.name().equals(pod.nodeName())
                        && better.test(node)
                        && node.ready()
                        && !node.cordoned()
                        && offers(node, pod))
            .limit(NAMED)
            .toList();
    if (found.isEmpty()) {
      return new Relocation(List.of(), Map.of(), List.of());
    }
    NodeFacts first = found.get(0);
    String key =
        labels.stream()
            .filter(first.labels()::containsKey)
            .findFirst()
            .orElse("kubernetes.io/hostname");
    return new Relocation(
        found.stream().map(NodeFacts::name).toList(),
        Map.of(key, first.labels().getOrDefault(key, first.name())),
        first.taints().stream()
            .filter(
                taint ->
                    taint.repels()
                        && pod.spec().tolerations().stream()
                            .noneMatch(each -> each.tolerates(taint)))
            .toList());
  }

  private static boolean offers(NodeFacts node, PodFacts pod) {
    return pod.devices().entrySet().stream()
        .allMatch(
            wanted ->
                node.object()
                        .status()
                        .allocatable()
                        .getOrDefault(wanted.getKey(), Quantity.ZERO)
                        .whole()
                    >= wanted.getValue());
  }
}
