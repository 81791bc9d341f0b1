package dev.gpumedic.facts.driver;

import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.facts.model.CardInventory;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.Vendor;
import dev.gpumedic.facts.model.Vendors;
import dev.gpumedic.facts.stack.Dra;
import dev.gpumedic.facts.stack.RivalPlugins;
import dev.gpumedic.support.Lazy;
import java.util.List;
import java.util.Map;

/** How many devices a node advertises, and how many it should. */
public final class DeviceSupply {
  private final Lazy<Long> expected;

  private DeviceSupply(NodeFacts node) {
    expected = new Lazy<>(() -> findExpected(node));
  }

  /** The devices that it should advertise, at the least. */
  public static long expected(NodeFacts node) {
    return node.analysis(DeviceSupply.class, () -> new DeviceSupply(node)).expected.get();
  }

  public static boolean lacksDevices(NodeFacts node) {
    return node.allocatableDevices() < expected(node);
  }

  /** Whether it cannot serve all of its devices: not Ready, or some are missing. */
  public static boolean impaired(NodeFacts node) {
    return node.accelerated()
        && !node.leaving()
        && (!node.ready() || lacksDevices(node) || Dra.publishesNothing(node));
  }

  private static long findExpected(NodeFacts node) {
    if (node.vendor().isEmpty()) {
      return 0;
    }
    Vendor own = node.vendor().get();
    boolean optsOut =
        node.cluster().vendors().anySelects(own.optOutLabels(), node.labels())
            && !node.cluster().nodeIndex().awaitedOn(node.object()).contains(own);
    if (node.allocatableDevices() == 0
        && (optsOut || isSharedByAnother(node) || Dra.serves(node))) {
      return 0;
    }
    if (node.capacityDevices() == 0 && node.probed()) {
      return Math.max(1, Unknown.ifKnown(() -> Devices.of(node).pci().size()).orElse(0));
    }
    long promised = CardInventory.of(node).shares();
    if (promised > node.capacityDevices()
        && node.cluster().askFor(() -> !RivalPlugins.on(node).isEmpty()).orElse(false)) {
      return promised;
    }
    // Shares and slices only add to the stated count, except where a GPU is left without slices.
    long counted =
        DriverTable.Counts.labelled(DriverTable.of(node).counts().belowLabel(), node)
            ? 0
            : stated(node);
    long onBus = node.probed() ? Unknown.ifKnown(Devices.of(node)::countIfAnyIsDown).orElse(0L) : 0;
    return Math.max(Math.max(1, node.capacityDevices()), Math.max(onBus, counted));
  }

  /** How many whole devices its label or its machine type says that it has; otherwise 0. */
  static long stated(NodeFacts node) {
    String label = node.vendor().map(Vendor::countLabel).orElse("");
    return Math.max(
        number(node.labels().getOrDefault(label, "")), DriverTable.of(node).counts().bySize(node));
  }

  static long number(String text) {
    return text.matches("\\d{1,6}") ? Long.parseLong(text) : 0;
  }

  /** Plugins for passthrough and vGPU name their resources after the chip or the profile. */
  public static boolean servesVirtualMachines(NodeFacts node) {
    List<String> offered =
        node.object().status().allocatable().entrySet().stream()
            .filter(
                entry ->
                    entry.getValue().whole() > 0
                        && node.vendor().filter(own -> own.owns(entry.getKey())).isPresent())
            .map(Map.Entry::getKey)
            .toList();
    return !offered.isEmpty()
        && offered.stream()
            .allMatch(
                name ->
                    node.cluster()
                        .vendors()
                        .finds(DriverTable.of(node).counts().forMachines(), name));
  }

  /**
   * Sharing plugins, such as Volcano's, advertise the vendor's devices under names of their own.
   */
  private static boolean isSharedByAnother(NodeFacts node) {
    Vendors vendors = node.cluster().vendors();
    return node.object().status().allocatable().entrySet().stream()
        .anyMatch(
            entry ->
                entry.getValue().whole() > 0
                    && entry.getKey().contains("gpu")
                    && vendors
                        .ofResource(entry.getKey())
                        .filter(each -> !vendors.all().contains(each))
                        .isPresent());
  }
}
