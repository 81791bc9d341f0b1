package dev.gpumedic.facts.fabric;

import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.facts.driver.Driver;
import dev.gpumedic.facts.model.LikeNodes;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.Lazy;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Quantity;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** A node's RDMA ports, and the links between its devices. */
public final class NodeFabric {
  private static final String MODULES = "/proc/modules";
  private static final int TWINS_COMPARED = 15;
  private static final int TWINS_PROBED = 2;

  private final NodeFacts node;
  private final Lazy<List<RdmaPort>> ports;
  private final Lazy<Optional<DeviceLinks>> links;
  private final Lazy<String> hardware;

  private NodeFabric(NodeFacts node) {
    this.node = node;
    this.ports = new Lazy<>(() -> RdmaPort.of(node.host()));
    this.links = new Lazy<>(() -> linkTable().map(table -> DeviceLinks.of(node, table)));
    this.hardware = new Lazy<>(() -> LikeNodes.hardware(node));
  }

  public static NodeFabric of(NodeFacts node) {
    return node.analysis(NodeFabric.class, () -> new NodeFabric(node));
  }

  @Fact("The RDMA resources in its Allocatable, such as rdma/hca_shared_devices_a")
  public List<String> resources() {
    return registered().stream()
        .filter(
            name ->
                node.object().status().allocatable().getOrDefault(name, Quantity.ZERO).whole() > 0)
        .toList();
  }

  @Fact(
      "Whether it advertises an RDMA resource or is known to have an active InfiniBand port. It asks for no probe")
  public boolean offersRdma() {
    return !resources().isEmpty()
        || knownPorts().stream().anyMatch(port -> port.active() && port.infiniBand());
  }

  @Fact("Its RDMA ports that are down, missing or slow, where like nodes have them up")
  public List<Quote> portFaults() {
    if (registered().isEmpty()
        && loadedModules().noneMatch(FabricTable.of(node.cluster()).modules()::matches)
        && knownPorts().isEmpty()) {
      return List.of();
    }
    List<RdmaPort> own = ports.get();
    if (own.isEmpty() && registered().isEmpty()) {
      return List.of();
    }
    List<RdmaPort> unmanaged = own.stream().filter(RdmaPort::awaitsSubnetManager).toList();
    if (!unmanaged.isEmpty()
        && !registered().isEmpty()
        && own.stream().noneMatch(port -> port.active() && port.infiniBand())) {
      return unmanaged.stream().map(port -> port.quote("no subnet manager has set it up")).toList();
    }
    List<List<RdmaPort>> twins = twins(twin -> twin.ports.get());
    if (twins.isEmpty() && !own.stream().allMatch(RdmaPort::active)) {
      throw lacksTwins();
    }
    return new PortComparison(own, twins).faults(node.host().source(RdmaPort.FOLDER));
  }

  @Fact("The error counters of its RDMA ports that are far above those of like nodes")
  public List<Quote> portErrors() {
    List<Quote> errors = new ArrayList<>();
    new TreeMap<>(FabricTable.of(node.cluster()).errorCounters())
        .forEach(
            (name, least) ->
                PortCounter.of(node.host(), name).stream()
                    .filter(counter -> counter.count() >= least)
                    .filter(
                        counter ->
                            counter.standsOut(
                                twins(twin -> PortCounter.of(twin.node.host(), name))))
                    .forEach(counter -> errors.add(counter.quote())));
    return errors;
  }

  @Fact("Its devices that have fewer links to each other up, such as NVLinks, than they should")
  public List<Quote> linkFaults() {
    boolean listed =
        linkTable()
            .filter(table -> node.host().evidence().commands().containsKey(table.command()))
            .isPresent();
    // One device has nothing to link to, and without switches nothing says that several have.
    if (Driver.of(node).switches().isEmpty() && (!listed || node.capacityDevices() == 1)) {
      return List.of();
    }
    List<DeviceLinks> twins =
        twins(twin -> twin.links.get()).stream().flatMap(Optional::stream).toList();
    return links.get().map(own -> own.faults(twins)).orElse(List.of());
  }

  @Fact("Why its RDMA cards cannot reach its devices' memory directly; empty if they can")
  public List<Quote> peerMemoryObstacles() {
    Optional<FabricTable.PeerMemory> known = vendorTable(FabricTable.PeerMemory.class);
    if (known.isEmpty()
        || known.get().exemptModels().finds(node.model())
        || registered().stream().anyMatch(known.get().exemptResources()::finds)) {
      return List.of();
    }
    FabricTable.PeerMemory table = known.get();
    String driver = node.host().file(table.versionFile()).text();
    boolean oldKernel = table.kernelsWithoutDmaBuf().finds(node.kernel());
    if (driver.isEmpty()
        || (table.dmaBufDriver().finds(driver) && !oldKernel)
        || node.host().file(MODULES).text().isEmpty()
        || loadedModules().anyMatch(table.modules()::contains)) {
      return List.of();
    }
    return List.of(
        new Quote(node.host().source(MODULES), "it is missing " + Words.list(table.modules())),
        oldKernel
            ? new Quote(
                node.ref().toString(), "kernel " + node.kernel() + " is too old for DMA-BUF")
            : new Quote(
                node.host().source(table.versionFile()),
                "this module has no DMA-BUF: " + driver.lines().findFirst().orElse("")));
  }

  private List<String> registered() {
    FabricTable table = FabricTable.of(node.cluster());
    return node.object().status().capacity().keySet().stream()
        .filter(name -> table.isRdma(node.cluster(), name))
        .sorted()
        .toList();
  }

  private List<RdmaPort> knownPorts() {
    return node.probed() ? Unknown.ifKnown(ports::get).orElse(List.of()) : List.of();
  }

  private Stream<String> loadedModules() {
    return node.host()
        .evidence()
        .files()
        .getOrDefault(MODULES, "")
        .lines()
        .map(line -> line.split(" ", 2)[0]);
  }

  /** What is known of the like nodes whose hosts have been read. */
  private <T> List<T> twins(Function<NodeFabric, T> read) {
    return others()
        .filter(twin -> twin.node.probed() && twin.hardware.get().equals(hardware.get()))
        .flatMap(twin -> Unknown.ifKnown(() -> read.apply(twin)).stream())
        .limit(TWINS_COMPARED)
        .toList();
  }

  private Stream<NodeFabric> others() {
    List<String> resources = registered();
    return LikeNodes.of(node).nodes().stream()
        .filter(other -> !other.equals(node))
        .filter(other -> other.capacityDevices() == node.capacityDevices())
        .map(NodeFabric::of)
        .filter(other -> other.registered().equals(resources));
  }

  private Unknown lacksTwins() {
    node.cluster().askFor(node.cluster()::nodes);
    List<Unknown> hosts =
        others()
            .map(twin -> twin.node)
            .filter(NodeFacts::ready)
            .limit(TWINS_PROBED)
            .filter(twin -> !twin.probed())
            .map(twin -> Unknown.needing(new Need.OnHost(twin.name())))
            .toList();
    return hosts.isEmpty()
        ? Unknown.because(
            "the RDMA ports of " + node.ref() + " that are down",
            "no similar node shows whether they are meant to have a cable")
        : Unknown.ofAll(hosts);
  }

  private Optional<FabricTable.Links> linkTable() {
    return vendorTable(FabricTable.Links.class);
  }

  private <T> Optional<T> vendorTable(Class<T> type) {
    return node.vendor()
        .flatMap(vendor -> node.cluster().vendors().tables().find(type, vendor.id()));
  }
}
