package dev.gpumedic.facts.model;

import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.kube.Affinity;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Node;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.evidence.kube.PodSpec;
import dev.gpumedic.evidence.kube.ResourceSlice;
import dev.gpumedic.evidence.kube.Taint;
import dev.gpumedic.evidence.kube.Toleration;
import dev.gpumedic.support.Lazy;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** What is worked out once for all nodes, so that a question about each stays cheap. */
public final class NodeIndex {
  /** What waiting pods have in common as far as the choice of a node goes. */
  private record Demand(
      Vendor vendor,
      Map<String, String> selector,
      Affinity affinity,
      List<Toleration> tolerations) {
    boolean selects(Node node) {
      return node.labels().entrySet().containsAll(selector.entrySet())
          && affinity.nodeAffinity().required().map(terms -> terms.matches(node)).orElse(true);
    }

    boolean admits(Node node) {
      return selects(node) && NodeIndex.untolerated(node, tolerations).isEmpty();
    }

    boolean selectsNodes() {
      return affinity.nodeAffinity().required().isPresent()
          || selector.keySet().stream()
              .anyMatch(key -> !key.matches("(beta\\.)?kubernetes\\.io/(os|arch)"));
    }
  }

  private final ClusterFacts cluster;
  private final Lazy<List<Demand>> demands = new Lazy<>(this::findDemands);
  private final Lazy<Set<Vendor>> marked = new Lazy<>(this::findMarked);
  private final Lazy<Map<String, Set<String>>> draDrivers = new Lazy<>(this::findDraDrivers);
  private final Map<Vendor, List<Taint>> taints = new ConcurrentHashMap<>();
  private final Map<Vendor, List<NodeFacts>> unlabelled = new ConcurrentHashMap<>();
  private final Lazy<Set<String>> resources = new Lazy<>(this::findResources);

  public NodeIndex(ClusterFacts cluster) {
    this.cluster = cluster;
  }

  /** Whether some node bears a mark of this vendor. */
  boolean has(Vendor vendor) {
    return marked.get().contains(vendor);
  }

  /** Whether a device plugin has registered one of this vendor's resources on some node. */
  public boolean isRegistered(Vendor vendor) {
    return resources.get().stream().anyMatch(vendor::owns);
  }

  public boolean podsWait() {
    return !demands.get().isEmpty();
  }

  /** The vendors whose devices a waiting pod would take from this node. */
  public List<Vendor> awaitedOn(Node node) {
    return demands.get().stream()
        .filter(demand -> demand.admits(node))
        .map(Demand::vendor)
        .distinct()
        .toList();
  }

  /** The same, of the pods that pick their nodes. */
  List<Vendor> pickedFor(Node node) {
    return demands.get().stream()
        .filter(demand -> demand.selectsNodes() && demand.admits(node))
        .map(Demand::vendor)
        .distinct()
        .toList();
  }

  /** Whether the vendor's DRA driver publishes devices there, as far as slices have been read. */
  public boolean publishes(Vendor vendor, String node) {
    return draDrivers.get().getOrDefault(node, Set.of()).contains(vendor.draDriver());
  }

  /** The taints that a device plugin for all of this vendor's nodes must tolerate. */
  public List<Taint> taintsOf(Vendor vendor) {
    return taints.computeIfAbsent(
        vendor,
        unused ->
            cluster.snapshot().seen(Kinds.NODE).stream()
                .filter(node -> cluster.node(node).vendor().equals(Optional.of(vendor)))
                .flatMap(node -> NodeIndex.untolerated(node, List.of()).stream())
                .distinct()
                .toList());
  }

  /** This vendor's nodes that its plugin's manifest would not select yet. */
  public List<NodeFacts> unlabelled(Vendor vendor) {
    return unlabelled.computeIfAbsent(
        vendor,
        unused ->
            cluster.acceleratorNodes().stream()
                .filter(
                    node ->
                        node.vendor().equals(Optional.of(vendor))
                            && !"true".equals(node.labels().get(vendor.plugin().nodeLabel())))
                .toList());
  }

  private List<Demand> findDemands() {
    Set<Demand> found = new LinkedHashSet<>();
    for (Pod pod : cluster.snapshot().inventory(Kinds.POD).within(Scope.UNBOUND)) {
      PodFacts facts = cluster.pod(pod);
      if (facts.waiting() && facts.workload()) {
        PodSpec spec = pod.spec();
        facts.devices().keySet().stream()
            .flatMap(resource -> cluster.vendors().ofResource(resource).stream())
            .forEach(
                vendor ->
                    found.add(
                        new Demand(
                            vendor, spec.nodeSelector(), spec.affinity(), spec.tolerations())));
      }
    }
    return List.copyOf(found);
  }

  private Set<String> findResources() {
    return cluster.snapshot().seen(Kinds.NODE).stream()
        .flatMap(node -> node.status().capacity().keySet().stream())
        .collect(Collectors.toSet());
  }

  private Set<Vendor> findMarked() {
    Set<Vendor> found = Collections.newSetFromMap(new IdentityHashMap<>());
    cluster
        .snapshot()
        .seen(Kinds.NODE)
        .forEach(
            node ->
                cluster.node(node).hints().certain().ifPresent(mark -> found.add(mark.vendor())));
    return found;
  }

  private Map<String, Set<String>> findDraDrivers() {
    return cluster.snapshot().seen(Kinds.RESOURCE_SLICE).stream()
        .map(ResourceSlice::spec)
        .filter(slice -> !slice.devices().isEmpty())
        .collect(
            Collectors.groupingBy(
                ResourceSlice.Spec::nodeName,
                Collectors.mapping(ResourceSlice.Spec::driver, Collectors.toSet())));
  }

  /** The taints that keep such a DaemonSet off the node. */
  public static List<Taint> untolerated(Node node, List<Toleration> tolerations) {
    return node.spec().taints().stream()
        // The DaemonSet controller adds tolerations for the taints that Kubernetes sets itself.
        .filter(
            taint ->
                taint.repels()
                    && !taint
                        .key()
                        .matches(
                            "node\\.kubernetes\\.io/(not-ready|unreachable|unschedulable|\\w+-pressure|network-unavailable)"))
        .filter(taint -> tolerations.stream().noneMatch(each -> each.tolerates(taint)))
        .toList();
  }
}
