package dev.gpumedic.facts.stack;

import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.DeviceClass;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.NodeIndex;
import dev.gpumedic.facts.model.Role;
import dev.gpumedic.facts.model.Vendor;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Whether a DRA driver, and no device plugin, serves the devices of a node. */
public final class Dra {
  private static final Pattern WITHOUT_DRA = Pattern.compile("^v1\\.([12]?\\d|3[01])\\.");

  private Dra() {}

  public static boolean serves(NodeFacts node) {
    if (node.vendor().isEmpty() || node.allocatableDevices() > 0) {
      return false;
    }
    Vendor own = node.vendor().get();
    if (Unknown.ifKnown(() -> ComponentPlacement.plugin(node).scheduled()).orElse(false)) {
      return false;
    }
    if (Unknown.ifKnown(() -> ComponentPlacement.of(node, Role.DRA_DRIVER).scheduled())
            .orElse(false)
        && (!node.cluster().nodeIndex().awaitedOn(node.object()).contains(own)
            || classServing(node.cluster(), own.resource()).isPresent())) {
      return true;
    }
    if (!own.draDriver().isEmpty()) {
      // Asked for once; a cluster or a role without DRA leaves the answer to the device plugin.
      node.cluster().askFor(() -> node.cluster().snapshot().list(Kinds.RESOURCE_SLICE));
    }
    return node.cluster().nodeIndex().publishes(own, node.name());
  }

  public static boolean mayServe(NodeFacts node) {
    NodeIndex index = node.cluster().nodeIndex();
    return node.vendor()
            .filter(own -> !own.draDriver().isEmpty() && !index.isRegistered(own))
            .isPresent()
        && !index.podsWait()
        && !WITHOUT_DRA.matcher(node.object().status().nodeInfo().kubeletVersion()).find()
        && node.labels().keySet().stream()
            .noneMatch(label -> label.endsWith(".deploy.device-plugin"))
        && Unknown.ifKnown(() -> node.cluster().snapshot().list(Kinds.RESOURCE_SLICE)).isEmpty();
  }

  /**
   * The class that answers to a plain resource name. Of several, the scheduler takes the newest.
   */
  public static Optional<DeviceClass> classServing(ClusterFacts cluster, String resource) {
    return classes(cluster).stream()
        .filter(each -> each.spec().extendedResourceName().equals(resource))
        .max(Comparator.comparing(each -> each.metadata().creationTimestamp()));
  }

  /** The classes of the devices that the DRA driver of the node's vendor publishes. */
  public static List<DeviceClass> classesFor(NodeFacts node) {
    String driver = node.vendor().map(Vendor::draDriver).orElse("");
    return driver.isEmpty()
        ? List.of()
        : classes(node.cluster()).stream()
            .filter(
                each ->
                    each.spec().selectors().stream()
                        .anyMatch(selector -> selector.cel().expression().contains(driver)))
            .toList();
  }

  /**
   * Whether its DRA driver should publish devices and does not. A driver that was installed for
   * something else, such as a network between GPUs, has no class for them.
   */
  public static boolean publishesNothing(NodeFacts node) {
    ClusterFacts cluster = node.cluster();
    return serves(node)
        && cluster.askFor(() -> cluster.snapshot().list(Kinds.RESOURCE_SLICE)).isPresent()
        && !cluster.nodeIndex().publishes(node.vendor().orElseThrow(), node.name())
        && !classesFor(node).isEmpty();
  }

  /** The DRA driver's place on a node that it, and no device plugin, is meant to serve. */
  public static Optional<ComponentPlacement> placement(NodeFacts node) {
    ComponentPlacement driver = ComponentPlacement.of(node, Role.DRA_DRIVER);
    ComponentPlacement plugin = ComponentPlacement.plugin(node);
    return Optional.of(driver)
        .filter(
            unused ->
                serves(node)
                    || (node.allocatableDevices() == 0
                        && Unknown.ifKnown(
                                () ->
                                    driver.controller().isPresent()
                                        && (plugin.controller().isEmpty()
                                            || (driver.selected() && !plugin.selected())))
                            .orElse(false)
                        && (!classesFor(node).isEmpty() || isKeptOffAndMayServe(driver))));
  }

  /** Whether it has no pod here, and no class of the vendor shows that it is for something else. */
  private static boolean isKeptOffAndMayServe(ComponentPlacement driver) {
    String domain = driver.node().vendor().map(own -> own.resource().split("/", 2)[0]).orElse("");
    return driver.pods().isEmpty()
        && classes(driver.node().cluster()).stream()
            .noneMatch(each -> each.name().endsWith(domain));
  }

  private static List<DeviceClass> classes(ClusterFacts cluster) {
    return cluster.askFor(() -> cluster.snapshot().list(Kinds.DEVICE_CLASS)).orElse(List.of());
  }
}
