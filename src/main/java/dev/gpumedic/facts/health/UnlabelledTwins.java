package dev.gpumedic.facts.health;

import dev.gpumedic.evidence.kube.Taint;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.support.Lazy;
import dev.gpumedic.support.document.Quantity;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Finds the nodes that show no accelerator, and are otherwise just like one that serves some. */
public final class UnlabelledTwins {
  /** Machines of one size report slightly different amounts of memory. */
  private static final double SAME_MEMORY = 0.02;

  private record Make(long cpu, Map<String, String> labels, List<Taint> taints) {}

  private final Lazy<Map<Make, List<NodeFacts>>> byMake;

  private UnlabelledTwins(ClusterFacts cluster) {
    byMake =
        new Lazy<>(
            () ->
                cluster.nodes().stream()
                    .filter(node -> !node.accelerated() && node.ready() && !node.cordoned())
                    .filter(node -> !node.probed() && !node.platform().cpuMachine())
                    .collect(Collectors.groupingBy(UnlabelledTwins::make)));
  }

  public static List<NodeFacts> of(NodeFacts serving) {
    ClusterFacts cluster = serving.cluster();
    long memory = capacity(serving, "memory");
    return cluster
        .analysis(UnlabelledTwins.class, () -> new UnlabelledTwins(cluster))
        .byMake
        .get()
        .getOrDefault(make(serving), List.of())
        .stream()
        .filter(node -> Math.abs(capacity(node, "memory") - memory) <= memory * SAME_MEMORY)
        .toList();
  }

  private static Make make(NodeFacts node) {
    Map<String, String> labels = new HashMap<>(node.labels());
    labels.remove("kubernetes.io/hostname");
    labels.values().removeIf(node.name()::equals);
    return new Make(capacity(node, "cpu"), labels, node.taints());
  }

  private static long capacity(NodeFacts node, String resource) {
    return node.object().status().capacity().getOrDefault(resource, Quantity.ZERO).whole();
  }
}
