package dev.gpumedic.facts.model;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Node;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.evidence.kube.Taint;
import dev.gpumedic.facts.driver.Devices;
import dev.gpumedic.facts.driver.Driver;
import dev.gpumedic.facts.driver.Mig;
import dev.gpumedic.facts.intent.OutOfService;
import dev.gpumedic.facts.operator.Operands;
import dev.gpumedic.facts.runtime.ContainerRuntime;
import dev.gpumedic.facts.runtime.Toolkit;
import dev.gpumedic.facts.scheduling.NodeUsage;
import dev.gpumedic.facts.stack.ComponentPlacement;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.Lazy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** A node, as the API shows it. Its host is behind {@link #host}. */
public final class NodeFacts implements Subject {
  private final ClusterFacts cluster;
  private final Node node;
  private final Lazy<AcceleratorHints> marks = new Lazy<>(() -> new AcceleratorHints(this));

  private final DeviceSupply supply = new DeviceSupply(this);
  private final Lazy<Long> expected = new Lazy<>(supply::expected);
  private final Lazy<Driver> driver = new Lazy<>(() -> new Driver(this));
  private final Lazy<Devices> devices = new Lazy<>(() -> new Devices(this));
  private final Lazy<List<PodFacts>> stackPods = new Lazy<>(this::findStackPods);
  private final Lazy<HostFacts> host =
      new Lazy<>(() -> new HostFacts(cluster().snapshot().host(name())));
  private final Lazy<ContainerRuntime> runtime = new Lazy<>(() -> new ContainerRuntime(this));
  private final Lazy<Toolkit> toolkit = new Lazy<>(() -> new Toolkit(this));
  private final Lazy<Operands> operands = new Lazy<>(() -> new Operands(this));
  private final Map<Role, ComponentPlacement> placements = new ConcurrentHashMap<>();

  NodeFacts(ClusterFacts cluster, Node node) {
    this.cluster = cluster;
    this.node = node;
  }

  public ClusterFacts cluster() {
    return cluster;
  }

  public Node object() {
    return node;
  }

  @Override
  @Fact("node/NAME")
  public Ref ref() {
    return Ref.node(name());
  }

  @Override
  public boolean canBeAffected() {
    return true;
  }

  @Override
  public String kin() {
    return "";
  }

  @Override
  public List<String> differences() {
    return cluster.fleet().siblings().differences(this);
  }

  AcceleratorHints marks() {
    return marks.get();
  }

  @Fact("Its name")
  public String name() {
    return node.name();
  }

  @Fact("Its labels")
  public Map<String, String> labels() {
    return node.labels();
  }

  @Fact("Its annotations")
  public Map<String, String> annotations() {
    return node.metadata().annotations();
  }

  @Fact("Its taints")
  public List<Taint> taints() {
    return node.spec().taints();
  }

  @Fact("Whether it is Ready")
  public boolean ready() {
    return node.isReady();
  }

  @Fact("Whether it is cordoned")
  public boolean cordoned() {
    return node.spec().unschedulable();
  }

  @Fact("Who took it out of service and why, if a mark or a health agent says so; or empty")
  public String outOfService() {
    return OutOfService.of(node).orElse("");
  }

  @Fact("How long ago it joined")
  public Duration age() {
    return Duration.between(node.metadata().creationTimestamp(), cluster.now());
  }

  @Fact("Its kernel's release")
  public String kernel() {
    return node.status().nodeInfo().kernelVersion();
  }

  @Fact("Its operating system, such as Ubuntu 22.04.5 LTS")
  public String osImage() {
    return node.status().nodeInfo().osImage();
  }

  @Fact("Its cloud, distribution and kind of operating system")
  public Platform platform() {
    return new Platform(node);
  }

  @Fact("Whether it has, or is meant to have, an accelerator")
  public boolean accelerated() {
    return vendor().isPresent();
  }

  @Fact("The vendor of its accelerators")
  public Optional<Vendor> vendor() {
    return marks().best().map(AcceleratorHints.Mark::vendor);
  }

  @Fact("What marks it as an accelerator node, such as its labels; or empty")
  public String markedBy() {
    return marks().best().map(AcceleratorHints.Mark::reason).orElse("");
  }

  @Fact("Whether it is known to have no accelerator, from its machine type or else from its host")
  public boolean cpuOnly() {
    return !accelerated()
        && (platform().cpuMachine()
            || host().pci().stream()
                .noneMatch(
                    device ->
                        cluster.vendors().all().stream()
                            .anyMatch(vendor -> cluster.vendors().makes(vendor, device))));
  }

  @Fact("What its Ready condition says, and the conditions that report a problem")
  public List<Quote> conditions() {
    return node.status().conditions().stream()
        .filter(
            each -> each.type().equals("Ready") || (each.holds() && !each.type().endsWith("Ready")))
        .map(
            each ->
                new Quote(
                    ref() + " condition " + each.type(),
                    each.status() + (each.message().isEmpty() ? "" : ": " + each.message())))
        .toList();
  }

  @Fact("The model of its accelerators, or empty")
  public String model() {
    return vendor().map(each -> labels().get(each.modelLabel())).orElse("");
  }

  @Fact("The devices in its Capacity")
  public long capacityDevices() {
    return supply.capacity();
  }

  @Fact("The devices in its Allocatable, those that pods hold included")
  public long allocatableDevices() {
    return supply.allocatable();
  }

  @Fact("The devices that it should advertise, at the least; none under DRA or where it opts out")
  public long expectedDevices() {
    return expected.get();
  }

  @Fact("Whether it advertises fewer devices than it should")
  public boolean lacksDevices() {
    return allocatableDevices() < expectedDevices();
  }

  @Fact("Whether it cannot serve all of its devices: not Ready, or some are missing")
  public boolean impaired() {
    return accelerated() && !leaving() && (!ready() || lacksDevices());
  }

  @Fact("Whether it is being removed, by hand or by an autoscaler")
  public boolean leaving() {
    return node.metadata().deletionTimestamp().isPresent() || NodeStartup.isLeaving(taints());
  }

  @Fact("Whether it or its stack has only just started")
  public NodeStartup startup() {
    return new NodeStartup(this);
  }

  @Fact("Whether a DRA driver, and no device plugin, serves its devices")
  public boolean usesDra() {
    return supply.usesDra();
  }

  @Fact("Whether all that it advertises is for virtual machines")
  public boolean servesVirtualMachines() {
    return supply.servesVirtualMachines();
  }

  @Fact(
      "Whether nothing that was read rules out that DRA serves it: no node or pod shows a device plugin's resource")
  public boolean mayUseDra() {
    return supply.mayUseDra();
  }

  @Fact("The nodes of its size and labels that show no accelerator, and have not been probed")
  public List<NodeFacts> unlabelledTwins() {
    return cluster.twins().of(this);
  }

  @Fact("What its pods hold")
  public NodeUsage usage() {
    return cluster.capacity().usage(this);
  }

  @Fact("Its kernel driver and the driver's libraries")
  public Driver driver() {
    return driver.get();
  }

  @Fact("How its GPUs are cut into MIG instances")
  public Mig mig() {
    return new Mig(this);
  }

  @Fact("Its accelerators, and their errors")
  public Devices devices() {
    return devices.get();
  }

  @Fact("The stack's pods on it that a fault of the node would explain")
  public List<PodFacts> blockedPods() {
    return stackPods().stream()
        .filter(
            pod ->
                pod.stalled()
                    ? !ready() || !pod.trouble().ownFault()
                    : pod.role() == Role.PLUGIN && allocatableDevices() == 0)
        .filter(pod -> !ready() || allocatableDevices() == 0)
        .toList();
  }

  @Fact("The accelerator stack's pods on it")
  public List<PodFacts> stackPods() {
    return stackPods.get();
  }

  @Fact("The device plugin's place on it")
  public ComponentPlacement plugin() {
    return placement(Role.PLUGIN);
  }

  @Fact("The metrics exporter's place on it")
  public ComponentPlacement exporter() {
    return placement(Role.EXPORTER);
  }

  public ComponentPlacement placement(Role role) {
    return placements.computeIfAbsent(role, unused -> new ComponentPlacement(this, role));
  }

  @Fact("Whether its host has been looked at. Unlike host, this asks for no probe")
  public boolean probed() {
    return cluster.snapshot().hosts().containsKey(name());
  }

  @Fact("What a diagnostic pod or the host script read on it")
  public HostFacts host() {
    return host.get();
  }

  @Fact("The container runtime that its kubelet uses")
  public ContainerRuntime runtime() {
    return runtime.get();
  }

  @Fact("The vendor's container toolkit")
  public Toolkit toolkit() {
    return toolkit.get();
  }

  @Fact("What an operator runs on it")
  public Operands operands() {
    return operands.get();
  }

  /** A role or a dump that covers only some namespaces will do if the plugin's is among them. */
  private List<PodFacts> findStackPods() {
    Scope scope = new Scope.OnNode(name());
    List<Pod> seen = cluster.snapshot().inventory(Kinds.POD).within(scope);
    Supplier<List<Pod>> all = () -> cluster.snapshot().list(Kinds.POD, scope);
    List<Pod> read =
        stackOf(seen).stream().anyMatch(pod -> pod.role() == Role.PLUGIN)
            ? Tolerant.list(cluster, all)
            : all.get();
    return stackOf(read.isEmpty() ? seen : read);
  }

  private List<PodFacts> stackOf(List<Pod> pods) {
    return pods.stream()
        .filter(pod -> cluster.vendors().recognise(pod.spec()).role() != Role.NONE)
        .map(cluster::pod)
        .toList();
  }
}
