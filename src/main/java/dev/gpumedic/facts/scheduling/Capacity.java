package dev.gpumedic.facts.scheduling;

import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Taint;
import dev.gpumedic.facts.driver.DeviceSupply;
import dev.gpumedic.facts.model.CardInventory;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.ResourceNames;
import dev.gpumedic.facts.model.Vendor;
import dev.gpumedic.facts.stack.Dra;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.Lazy;
import dev.gpumedic.support.document.Quantity;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What the nodes offer, and who holds it. */
public final class Capacity {

  /** Device classes serve plain requests by default from this minor version of Kubernetes. */
  private static final Pattern SERVES_PLAIN_REQUESTS = Pattern.compile("^v1\\.(3[6-9]|[4-9]\\d)");

  /** What the standing filters read of a node. */
  private record Likeness(
      List<Optional<String>> labels,
      List<Taint> taints,
      boolean cordoned,
      boolean ready,
      boolean impaired,
      Optional<String> vendor,
      long labelledDevices,
      Map<String, Quantity> capacity,
      Map<String, Quantity> allocatable) {}

  private final ClusterFacts cluster;
  private final Map<String, NodeUsage> usage = new ConcurrentHashMap<>();
  private final Map<Set<String>, Lazy<List<NodeGroup>>> groups = new ConcurrentHashMap<>();
  private final Map<PodShape, NodeAssessment> assessments = new ConcurrentHashMap<>();
  private final Map<NodeSelection, Boolean> onlyAccelerators = new ConcurrentHashMap<>();
  private final Lazy<Boolean> hasOrdinaryNodes = new Lazy<>(this::findOrdinaryNodes);
  private final Lazy<List<String>> advertised = new Lazy<>(this::findAdvertised);
  private final Lazy<Boolean> hasDraNodes =
      new Lazy<>(() -> Unknown.mapAll(cluster().acceleratorNodes(), Dra::serves).contains(true));
  private final Lazy<Boolean> sharesCards =
      new Lazy<>(
          () -> cluster().nodes().stream().anyMatch(node -> CardInventory.of(node).inForce()));
  private final Lazy<DraDevices> draDevices;
  private final Lazy<Autoscaler> autoscaler;

  private Capacity(ClusterFacts cluster) {
    this.cluster = cluster;

    this.draDevices = new Lazy<>(() -> new DraDevices(cluster));
    this.autoscaler = new Lazy<>(() -> new Autoscaler(cluster));
  }

  public static Capacity of(ClusterFacts cluster) {
    return cluster.analysis(Capacity.class, () -> new Capacity(cluster));
  }

  public ResourceNames names() {
    return cluster.resourceNames();
  }

  public NodeUsage usage(NodeFacts node) {
    return usage.computeIfAbsent(
        node.name(),
        name -> new NodeUsage(node, cluster.snapshot().list(Kinds.POD, new Scope.OnNode(name))));
  }

  /** Asks for all that is unread in one round. */
  public List<NodeUsage> usage(List<NodeFacts> nodes) {

    return Unknown.mapAll(nodes, this::usage);
  }

  @Fact("The accelerator resources that any node advertises")
  public List<String> advertised() {
    return advertised.get();
  }

  private List<String> findAdvertised() {
    return groups(Set.of()).stream()
        .flatMap(
            group -> devicesIn(group.sample().object().status().allocatable()).keySet().stream())
        .distinct()
        .sorted()
        .toList();
  }

  @Fact("Whether an untainted node without accelerators is there for ordinary pods")
  public boolean hasOrdinaryNodes() {
    return hasOrdinaryNodes.get();
  }

  private boolean findOrdinaryNodes() {
    return groups(Set.of()).stream()
        .map(NodeGroup::sample)
        .anyMatch(node -> !node.accelerated() && node.taints().stream().noneMatch(Taint::repels));
  }

  ClusterFacts cluster() {
    return cluster;
  }

  DraDevices draDevices() {
    return draDevices.get();
  }

  /** Whether it is worth a request to see if a device class serves the resource. */
  boolean mayServeByClass(String resource) {
    return hasDraNodes.get()
        || (!advertised().contains(resource)
            && cluster.nodes().stream()
                .limit(1)
                .anyMatch(
                    node ->
                        SERVES_PLAIN_REQUESTS
                            .matcher(node.object().status().nodeInfo().kubeletVersion())
                            .find()));
  }

  /** Whether some node's plugin offers its cards to a sharing scheduler. */
  boolean sharesCards() {
    return sharesCards.get();
  }

  Autoscaler autoscaler() {
    return autoscaler.get();
  }

  NodeAssessment assess(PodShape shape) {
    return assessments.computeIfAbsent(shape, unused -> new NodeAssessment(shape, this));
  }

  /** The nodes, grouped so that those of a group also agree in these labels. */
  List<NodeGroup> groups(Set<String> keys) {
    return groups
        .computeIfAbsent(
            keys,
            unused ->
                new Lazy<>(
                    () ->
                        cluster.nodes().stream()
                            .collect(
                                Collectors.groupingBy(
                                    node -> likeness(node, keys),
                                    LinkedHashMap::new,
                                    Collectors.toList()))
                            .values()
                            .stream()
                            .map(nodes -> new NodeGroup(nodes, this))
                            .toList()))
        .get();
  }

  /**
   * Whether it picks accelerator nodes out of a mixed cluster, as a pool's label does. Asks for
   * nothing.
   */
  public boolean admitsOnlyAccelerators(NodeSelection selection) {
    return onlyAccelerators.computeIfAbsent(
        selection,
        unused ->
            Unknown.ifKnown(
                    () -> {
                      List<NodeFacts> samples =
                          groups(selection.keys()).stream().map(NodeGroup::sample).toList();
                      List<NodeFacts> admitted =
                          samples.stream()
                              .filter(node -> selection.unmet(node.object()).isEmpty())
                              .toList();
                      return !admitted.isEmpty()
                          && admitted.stream().allMatch(NodeFacts::accelerated)
                          && !samples.stream().allMatch(NodeFacts::accelerated);
                    })
                .orElse(false));
  }

  /** Whether it is known to be impaired. Its own playbook asks for what would settle a doubt. */
  static boolean isImpaired(NodeFacts node) {
    return Unknown.ifKnown(() -> DeviceSupply.impaired(node)).orElse(false);
  }

  /** The names under which it has, or when sound would have, accelerators. */
  Set<String> deviceNames(NodeFacts node) {
    Set<String> registered = devicesIn(node.object().status().capacity()).keySet();
    return registered.isEmpty() && isImpaired(node)
        ? node.vendor().map(vendor -> Set.of(vendor.resource())).orElse(Set.of())
        : registered;
  }

  /**
   * How many it would advertise were it sound. Empty if it would have some, and nothing says how
   * many.
   */
  Optional<Quantity> whenSound(NodeFacts node, String resource) {
    Quantity offered = NodeUsage.allocatable(node, resource);
    Optional<Vendor> vendor =
        isImpaired(node) ? node.vendor().filter(each -> each.owns(resource)) : Optional.empty();
    if (vendor.isEmpty()) {
      return Optional.of(offered);
    }
    Map<String, Quantity> registered = devicesIn(node.object().status().capacity());
    Quantity known = registered.get(resource);
    if (known != null) {
      return Optional.of(
          registered.size() == 1 ? known.max(Quantity.of(DeviceSupply.expected(node))) : known);
    }
    if (!registered.isEmpty() || ResourceNames.misspells(resource, vendor.get())) {
      return Optional.of(offered);
    }
    long labelled = resource.equals(vendor.get().resource()) ? labelledDevices(node) : 0;
    return labelled > 0 ? Optional.of(Quantity.of(labelled)) : Optional.empty();
  }

  private static long labelledDevices(NodeFacts node) {
    return node.vendor()
        .map(vendor -> node.labels().get(vendor.countLabel()))
        .flatMap(Quantity::parse)
        .map(Quantity::whole)
        .orElse(0L);
  }

  private Map<String, Quantity> devicesIn(Map<String, Quantity> resources) {
    Map<String, Quantity> devices = new TreeMap<>(resources);
    devices
        .entrySet()
        .removeIf(
            entry -> !names().isAccelerator(entry.getKey()) || entry.getValue().millis() <= 0);
    return devices;
  }

  private Likeness likeness(NodeFacts node, Set<String> keys) {
    return new Likeness(
        keys.stream()
            .map(
                key ->
                    Optional.ofNullable(
                        key.equals(NodeSelection.NODE_NAME) ? node.name() : node.labels().get(key)))
            .toList(),
        node.taints(),
        node.cordoned(),
        node.ready(),
        isImpaired(node),
        node.vendor().map(Vendor::id),
        labelledDevices(node),
        devicesIn(node.object().status().capacity()),
        devicesIn(node.object().status().allocatable()));
  }
}
