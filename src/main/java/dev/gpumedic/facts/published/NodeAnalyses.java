package dev.gpumedic.facts.published;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.facts.drift.Drift;
import dev.gpumedic.facts.driver.DeviceSupply;
import dev.gpumedic.facts.driver.Devices;
import dev.gpumedic.facts.driver.Driver;
import dev.gpumedic.facts.fabric.NodeFabric;
import dev.gpumedic.facts.health.NodeStartup;
import dev.gpumedic.facts.health.UnlabelledTwins;
import dev.gpumedic.facts.intent.HealthAgents;
import dev.gpumedic.facts.intent.OutOfService;
import dev.gpumedic.facts.intent.Quarantine;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.Role;
import dev.gpumedic.facts.operator.Operands;
import dev.gpumedic.facts.runtime.ContainerRuntime;
import dev.gpumedic.facts.runtime.Toolkit;
import dev.gpumedic.facts.scheduling.NodeUsage;
import dev.gpumedic.facts.stack.ComponentPlacement;
import dev.gpumedic.facts.stack.Dra;
import dev.gpumedic.facts.stack.RivalPlugins;
import dev.gpumedic.support.Fact;
import dev.gpumedic.vendor.nvidia.Mig;
import java.util.List;
import java.util.Optional;

/** The facts of a node that an analysis works out. */
public final class NodeAnalyses {
  private NodeAnalyses() {}

  @Fact("Who took it out of service and why, if a mark or a health agent says so; or empty")
  public static String outOfService(NodeFacts node) {
    return OutOfService.reason(node);
  }

  @Fact("Who keeps new pods off it on purpose, and the marks that say so")
  public static Optional<Quarantine> quarantine(NodeFacts node) {
    return Quarantine.of(node.object());
  }

  @Fact("The conditions in which health agents report a fault of its accelerators")
  public static List<Quote> agentReports(NodeFacts node) {
    return HealthAgents.reports(node.object());
  }

  @Fact("The versions in which it differs from most of its pool, unless an upgrade is under way")
  public static List<Quote> drift(NodeFacts node) {
    return Drift.of(node);
  }

  @Fact("Its RDMA ports, and the links between its devices")
  public static NodeFabric fabric(NodeFacts node) {
    return NodeFabric.of(node);
  }

  @Fact("The devices that it should advertise, at the least; none under DRA or where it opts out")
  public static long expectedDevices(NodeFacts node) {
    return DeviceSupply.expected(node);
  }

  @Fact("Whether it advertises fewer devices than it should")
  public static boolean lacksDevices(NodeFacts node) {
    return DeviceSupply.lacksDevices(node);
  }

  @Fact("Whether it cannot serve all of its devices: not Ready, or some are missing")
  public static boolean impaired(NodeFacts node) {
    return DeviceSupply.impaired(node);
  }

  @Fact("Whether it or its stack has only just started")
  public static NodeStartup startup(NodeFacts node) {
    return new NodeStartup(node);
  }

  @Fact("Whether a DRA driver, and no device plugin, serves its devices")
  public static boolean usesDra(NodeFacts node) {
    return Dra.serves(node);
  }

  @Fact(
      "Whether nothing that was read rules out that DRA serves it: no node or pod shows a device plugin's resource")
  public static boolean mayUseDra(NodeFacts node) {
    return Dra.mayServe(node);
  }

  @Fact("Whether all that it advertises is for virtual machines")
  public static boolean servesVirtualMachines(NodeFacts node) {
    return DeviceSupply.servesVirtualMachines(node);
  }

  @Fact("The nodes of its size and labels that show no accelerator, and have not been probed")
  public static List<NodeFacts> unlabelledTwins(NodeFacts node) {
    return UnlabelledTwins.of(node);
  }

  @Fact("What its pods hold")
  public static NodeUsage usage(NodeFacts node) {
    return NodeUsage.of(node);
  }

  @Fact("Its kernel driver and the driver's libraries")
  public static Driver driver(NodeFacts node) {
    return Driver.of(node);
  }

  @Fact("How its GPUs are cut into MIG instances")
  public static Mig mig(NodeFacts node) {
    return new Mig(node);
  }

  @Fact("Its accelerators, and their errors")
  public static Devices devices(NodeFacts node) {
    return Devices.of(node);
  }

  @Fact("The device plugin's place on it")
  public static ComponentPlacement plugin(NodeFacts node) {
    return ComponentPlacement.plugin(node);
  }

  @Fact("The metrics exporter's place on it")
  public static ComponentPlacement exporter(NodeFacts node) {
    return ComponentPlacement.exporter(node);
  }

  @Fact("The container runtime that its kubelet uses")
  public static ContainerRuntime runtime(NodeFacts node) {
    return ContainerRuntime.of(node);
  }

  @Fact("The vendor's container toolkit")
  public static Toolkit toolkit(NodeFacts node) {
    return Toolkit.of(node);
  }

  @Fact("What an operator runs on it")
  public static Operands operands(NodeFacts node) {
    return Operands.of(node);
  }

  @Fact("The DRA driver's place on it, even where a device plugin serves its devices")
  public static ComponentPlacement draPlugin(NodeFacts node) {
    return ComponentPlacement.of(node, Role.DRA_DRIVER);
  }

  @Fact("The DRA driver's place on it, if that and no device plugin is meant to serve its devices")
  public static Optional<ComponentPlacement> draDriver(NodeFacts node) {
    return Dra.placement(node);
  }

  @Fact(
      "The pods of the device plugins that register one resource on it, a sharing plugin's last; empty unless two or more are seen")
  public static List<PodFacts> rivalPlugins(NodeFacts node) {
    return Unknown.ifKnown(() -> RivalPlugins.on(node)).orElse(List.of());
  }
}
