package dev.gpumedic.facts.model;

import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.support.document.Quantity;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** How many devices a node advertises, and how many it should. */
record DeviceSupply(NodeFacts node) {
  private static final Pattern WITHOUT_DRA = Pattern.compile("^v1\\.([12]?\\d|3[01])\\.");
  private static final Pattern FOR_MACHINES =
      Pattern.compile("/([A-Z]{2}\\d{3}|GRID_|NVIDIA_)|_PT$");

  long capacity() {
    return devicesIn(node.object().status().capacity());
  }

  long allocatable() {
    return devicesIn(node.object().status().allocatable());
  }

  boolean usesDra() {
    if (node.vendor().isEmpty() || allocatable() > 0) {
      return false;
    }
    Vendor own = node.vendor().get();
    if (Unknown.ifKnown(() -> node.plugin().scheduled()).orElse(false)) {
      return false;
    }
    if (Unknown.ifKnown(() -> node.placement(Role.DRA_DRIVER).scheduled()).orElse(false)
        && !node.cluster().fleet().awaitedOn(node.object()).contains(own)) {
      return true;
    }
    if (!own.draDriver().isEmpty()) {
      // Asked for once; a cluster or a role without DRA leaves the answer to the device plugin.
      Tolerant.list(node.cluster(), () -> node.cluster().snapshot().list(Kinds.RESOURCE_SLICE));
    }
    return node.cluster().fleet().publishes(own, node.name());
  }

  boolean mayUseDra() {
    NodeIndex fleet = node.cluster().fleet();
    return node.vendor()
            .filter(own -> !own.draDriver().isEmpty() && !fleet.isRegistered(own))
            .isPresent()
        && !fleet.podsWait()
        && !WITHOUT_DRA.matcher(node.object().status().nodeInfo().kubeletVersion()).find()
        && node.labels().keySet().stream()
            .noneMatch(label -> label.endsWith(".deploy.device-plugin"))
        && Unknown.ifKnown(() -> node.cluster().snapshot().list(Kinds.RESOURCE_SLICE)).isEmpty();
  }

  private long devicesIn(Map<String, Quantity> resources) {
    Optional<Vendor> vendor = node.vendor();
    long sum = 0;
    for (Map.Entry<String, Quantity> entry : resources.entrySet()) {
      if (vendor.isPresent() && node.cluster().vendors().counts(vendor.get(), entry.getKey())) {
        sum += entry.getValue().whole();
      }
    }
    return sum;
  }

  long expected() {
    if (node.vendor().isEmpty()) {
      return 0;
    }
    Vendor own = node.vendor().get();
    boolean optsOut =
        node.cluster().vendors().anySelects(own.optOutLabels(), node.labels())
            && !node.cluster().fleet().awaitedOn(node.object()).contains(own);
    if (allocatable() == 0 && (optsOut || isSharedByAnother() || usesDra())) {
      return 0;
    }
    if (capacity() == 0 && node.probed()) {
      return Math.max(1, Unknown.ifKnown(() -> node.devices().pci().size()).orElse(0));
    }
    // Shares and slices only add to the label's count, except where a GPU is left without slices.
    String count = node.labels().getOrDefault(own.countLabel(), "");
    boolean counted =
        count.matches("\\d{1,6}")
            && !node.labels().getOrDefault("nvidia.com/mig.strategy", "").equals("mixed");
    long onBus = node.probed() ? Unknown.ifKnown(node.devices()::countIfAnyIsDown).orElse(0L) : 0;
    return Math.max(Math.max(1, capacity()), Math.max(onBus, counted ? Long.parseLong(count) : 0));
  }

  /** Plugins for passthrough and vGPU name their resources after the chip or the profile. */
  boolean servesVirtualMachines() {
    List<String> offered =
        node.object().status().allocatable().entrySet().stream()
            .filter(
                entry ->
                    entry.getValue().whole() > 0
                        && node.vendor().filter(own -> own.owns(entry.getKey())).isPresent())
            .map(Map.Entry::getKey)
            .toList();
    return !offered.isEmpty() && offered.stream().allMatch(FOR_MACHINES.asPredicate());
  }

  /**
   * Sharing plugins, such as Volcano's, advertise the vendor's devices under names of their own.
   */
  private boolean isSharedByAnother() {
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
