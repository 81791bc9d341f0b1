package dev.gpumedic.facts.model;

import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Node;
import dev.gpumedic.support.Lazy;
import dev.gpumedic.support.document.Quantity;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Why a node is taken for an accelerator node. It asks for no evidence. */
final class AcceleratorHints {
  /** A vendor, and in a few words what points at it. */
  record Mark(Vendor vendor, String reason) {}

  private record Sign(String reason, Predicate<Vendor> shows) {}

  private static final String PCI_LABEL = "feature.node.kubernetes.io/pci-";
  private static final Set<String> DENIALS = Set.of("false", "none", "no", "off", "0");

  private final NodeFacts node;
  private final Vendors vendors;
  private final Lazy<Optional<Mark>> certain = new Lazy<>(this::findCertain);
  private final Lazy<Optional<Mark>> best = new Lazy<>(() -> certain().or(this::findSuspected));

  AcceleratorHints(NodeFacts node) {
    this.node = node;
    this.vendors = node.cluster().vendors();
  }

  /** What the node says of itself. */
  Optional<Mark> certain() {
    return certain.get();
  }

  /** That, or else what a plugin or a waiting pod suggests. */
  Optional<Mark> best() {
    return best.get();
  }

  /** Whether anything points at a device of this vendor, be it beside those of another. */
  boolean suggest(Vendor vendor) {
    return node.object().status().capacity().entrySet().stream()
            .anyMatch(entry -> vendor.owns(entry.getKey()) && entry.getValue().whole() > 0)
        || signs().stream().anyMatch(sign -> sign.shows().test(vendor));
  }

  private Optional<Mark> findCertain() {
    Optional<Mark> found = byResource(true);
    for (Sign sign : signs()) {
      found = found.or(() -> first(sign.shows(), sign.reason()));
    }
    return found.or(() -> byResource(false));
  }

  /** What names a vendor apart from the node's Capacity, the surest first. */
  private List<Sign> signs() {
    Lazy<String> machine = new Lazy<>(() -> node.platform().machine());
    NodeIndex index = node.cluster().nodeIndex();
    return List.of(
        new Sign("its labels", vendor -> vendors.anySelects(vendor.nodeLabels(), node.labels())),
        new Sign(
            "its instance type", vendor -> vendors.finds(vendor.instanceTypes(), machine.get())),
        new Sign("its ResourceSlices", vendor -> index.publishes(vendor, node.name())),
        new Sign(
            "its PCI bus",
            vendor ->
                pci().orElse(List.of()).stream().anyMatch(each -> vendors.makes(vendor, each))));
  }

  /**
   * Of several vendors' resources, one that is short comes first, so that a fault is not hidden.
   */
  private Optional<Mark> byResource(boolean described) {
    Node.Status status = node.object().status();
    Optional<Mark> found = Optional.empty();
    for (Map.Entry<String, Quantity> entry : status.capacity().entrySet()) {
      String resource = entry.getKey();
      Optional<Vendor> vendor =
          vendors
              .ofResource(resource)
              .filter(
                  each ->
                      vendors.all().contains(each) == described && vendors.counts(each, resource))
              .filter(each -> described || isAccelerator(each));
      long capacity = entry.getValue().whole();
      // Some plugins register an empty list of devices on every node.
      if (vendor.isEmpty()
          || (capacity == 0 && (found.isPresent() || node.platform().cpuMachine()))) {
        continue;
      }
      found = Optional.of(new Mark(vendor.get(), resource + " in its Capacity"));
      if (status.allocatable().getOrDefault(resource, Quantity.ZERO).whole() < capacity) {
        break;
      }
    }
    return found;
  }

  private boolean isAccelerator(Vendor undescribed) {
    return vendors.suggestsAccelerator(undescribed.resource())
        || node.cluster().nodeIndex().awaitedOn(node.object()).contains(undescribed);
  }

  private Optional<Mark> findSuspected() {
    if (node.platform().cpuMachine() || pci().isPresent()) {
      return Optional.empty();
    }
    for (PodFacts pod : node.seenStackPods()) {
      if (pod.role() == Role.PLUGIN) {
        Optional<Mark> mark = pod.vendor().flatMap(vendor -> byPlugin(pod, vendor));
        if (mark.isPresent()) {
          return mark;
        }
      }
    }
    if (!node.cluster().nodeIndex().podsWait()) {
      return Optional.empty();
    }
    Optional<Mark> discovered =
        node.labels().keySet().stream().anyMatch(key -> key.startsWith(PCI_LABEL))
            ? first(
                this::isDiscoveredAndAwaited,
                "its PCI label, and a pod that waits for such a device")
            : Optional.empty();
    if (discovered.isPresent()) {
      return discovered;
    }
    return node.cluster().nodeIndex().pickedFor(node.object()).stream()
        .filter(vendors.all()::contains)
        .findFirst()
        .filter(vendor -> isNamedAsOne())
        .map(vendor -> new Mark(vendor, "its name or labels, and a waiting pod that selects it"));
  }

  private Optional<Mark> byPlugin(PodFacts plugin, Vendor vendor) {
    NodeIndex index = node.cluster().nodeIndex();
    boolean failing = plugin.trouble().failing();
    if (plugin.spec().nodeSelector().entrySet().stream().anyMatch(this::speaksOfAccelerators)) {
      return Optional.of(new Mark(vendor, "the device plugin's node selector"));
    }
    if (!index.has(vendor) && (failing || index.awaitedOn(node.object()).contains(vendor))) {
      return Optional.of(new Mark(vendor, "a device plugin that advertises nothing on any node"));
    }
    return failing && index.pickedFor(node.object()).contains(vendor)
        ? Optional.of(new Mark(vendor, "a waiting pod that selects it"))
        : Optional.empty();
  }

  /**
   * The card may only drive a screen, so it counts only where no other node could serve the pod.
   */
  private boolean isDiscoveredAndAwaited(Vendor vendor) {
    NodeIndex index = node.cluster().nodeIndex();
    return !index.has(vendor)
        && Stream.of("0300", "0302", "0380", "1200")
            .map(type -> PCI_LABEL + type + "_" + vendor.pciId() + ".present")
            .anyMatch(node.labels()::containsKey)
        && index.awaitedOn(node.object()).contains(vendor);
  }

  private boolean isNamedAsOne() {
    return node.labels().entrySet().stream().anyMatch(this::speaksOfAccelerators);
  }

  private boolean speaksOfAccelerators(Map.Entry<String, String> label) {
    return !DENIALS.contains(label.getValue())
        && vendors.suggestsAccelerator(label.getKey() + "=" + label.getValue());
  }

  private Optional<List<PciDevice>> pci() {
    return node.probed() ? Unknown.ifKnown(() -> node.host().pci()) : Optional.empty();
  }

  private Optional<Mark> first(Predicate<Vendor> test, String reason) {
    for (Vendor vendor : vendors.all()) {
      if (test.test(vendor)) {
        return Optional.of(new Mark(vendor, reason));
      }
    }
    return Optional.empty();
  }
}
