package dev.gpumedic.facts.scheduling;

import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.CardSharing;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.ResourceNames;
import dev.gpumedic.support.document.Quantity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;

/** Per node and resource: what is advertised, what is held and by whom, and what is free. */
public record DeviceTable(List<Row> rows) {
  /**
   * One resource of one node.
   *
   * @param resource a resource's name, or a DRA driver's
   * @param sharing what one unit is, such as "MIG slices"; empty for whole devices
   * @param holders empty if the node's pods could not be read
   * @param largest the most that one container can ask for now; more than is free where cards are
   *     shared
   * @param notes what is left of each shared card, and the taints of DRA devices
   */
  public record Row(
      NodeFacts node,
      String resource,
      String model,
      String sharing,
      long capacity,
      long allocatable,
      Optional<List<NodeUsage.Holder>> holders,
      Optional<Long> held,
      Optional<Long> largest,
      List<String> notes) {
    public Optional<Long> free() {
      return held.map(count -> Math.max(0, allocatable - count));
    }

    /** Whether the node takes new pods at all. */
    public boolean schedulable() {
      return node.ready() && !node.cordoned();
    }

    /** What a reader should know before counting on its free devices. */
    public List<String> remarks() {
      List<String> remarks = new ArrayList<>();
      if (!schedulable()) {
        remarks.add(node.ready() ? "cordoned" : "not Ready");
      }
      if (allocatable < capacity || capacity == 0) {
        remarks.add(capacity == 0 ? "advertises nothing" : (capacity - allocatable) + " unhealthy");
      }
      node.taints().stream()
          .filter(
              taint ->
                  taint.repels()
                      && (schedulable() || !taint.key().startsWith("node.kubernetes.io/")))
          .forEach(taint -> remarks.add("taint " + taint));
      remarks.addAll(notes);
      return remarks;
    }
  }

  /** It asks for what it lacks, and leaves unknown what cannot be read. */
  public static DeviceTable of(ClusterFacts cluster, List<NodeFacts> nodes) {
    Capacity capacity = Capacity.of(cluster);
    List<NodeFacts> accelerated =
        nodes.stream()
            .filter(node -> node.accelerated() || !capacity.deviceNames(node).isEmpty())
            .toList();
    capacity.cluster().askFor(() -> capacity.usage(accelerated));
    Optional<DraDevices> dra = capacity.cluster().askFor(capacity::draDevices);
    List<Row> rows = new ArrayList<>();
    for (NodeFacts node : nodes) {
      List<Row> published =
          dra.map(devices -> published(node, devices, capacity.names())).orElse(List.of());
      rows.addAll(published);
      capacity.deviceNames(node).stream()
          .filter(
              resource ->
                  capacity.deviceNames(node).size() == 1 || !CardSharing.isPart(cluster, resource))
          .map(resource -> SharedRows.of(advertised(node, resource, capacity)))
          .filter(row -> published.isEmpty() || row.capacity() > 0)
          .forEach(rows::add);
    }
    return new DeviceTable(List.copyOf(rows));
  }

  /** By resource, the row with the most free on a node that takes pods. */
  public Map<String, Row> roomiest() {
    Map<String, Row> roomiest = new TreeMap<>();
    rows.stream()
        .filter(row -> row.schedulable() && row.largest().orElse(0L) > 0)
        .forEach(
            row ->
                roomiest.merge(
                    row.resource(),
                    row,
                    BinaryOperator.maxBy(Comparator.comparing(each -> each.largest().orElse(0L)))));
    return roomiest;
  }

  /** Whether every row's holders are known. */
  public boolean isComplete() {
    return rows.stream().allMatch(row -> row.held().isPresent());
  }

  private static Row advertised(NodeFacts node, String resource, Capacity capacity) {
    Optional<NodeUsage> usage = Unknown.ifKnown(() -> capacity.usage(node));
    return new Row(
        node,
        resource,
        node.model(),
        Sharing.of(node, resource).describe(),
        node.object().status().capacity().getOrDefault(resource, Quantity.ZERO).whole(),
        NodeUsage.allocatable(node, resource).whole(),
        usage.map(each -> each.holders(resource)),
        usage.map(each -> each.used(resource).whole()),
        usage.map(each -> each.free(resource).whole()),
        List.of());
  }

  private static List<Row> published(NodeFacts node, DraDevices dra, ResourceNames names) {
    Map<String, List<DraDevices.Device>> byDriver =
        dra.on(node.name()).stream()
            .filter(device -> names.isAcceleratorDriver(device.driver()))
            .collect(
                Collectors.groupingBy(
                    DraDevices.Device::driver, TreeMap::new, Collectors.toList()));
    return byDriver.entrySet().stream()
        .map(
            entry -> {
              List<DraDevices.Device> devices = entry.getValue();
              Map<Ref, Long> counts =
                  devices.stream()
                      .flatMap(device -> device.holders().stream())
                      .collect(
                          Collectors.groupingBy(each -> each, TreeMap::new, Collectors.counting()));
              List<DraDevices.Device> sound =
                  devices.stream()
                      .filter(device -> device.untolerated(List.of()).isEmpty())
                      .toList();
              long free = sound.stream().filter(device -> device.holders().isEmpty()).count();
              String product = devices.get(0).published().attribute("productName");
              return new Row(
                  node,
                  entry.getKey(),
                  product.isEmpty() ? node.model() : product,
                  "DRA",
                  devices.size(),
                  sound.size(),
                  Optional.of(
                      counts.entrySet().stream()
                          .map(
                              each ->
                                  new NodeUsage.Holder(
                                      each.getKey(),
                                      each.getKey(),
                                      Quantity.of(each.getValue()),
                                      false))
                          .toList()),
                  Optional.of(sound.size() - free),
                  Optional.of(free),
                  devices.stream()
                      .flatMap(
                          device ->
                              device.untolerated(List.of()).stream()
                                  .map(taint -> device.id().device() + " has the taint " + taint))
                      .toList());
            })
        .toList();
  }
}
