package dev.gpumedic.facts.model;

import dev.gpumedic.evidence.kube.LabelSelector;
import dev.gpumedic.evidence.kube.Node;
import dev.gpumedic.evidence.kube.Requirement;
import dev.gpumedic.support.Spelling;
import dev.gpumedic.support.document.Quantity;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Tells accelerators from other resources, and which name a pod may have meant. */
public final class ResourceNames {

  private static final int TYPO = 2;

  private final Vendors vendors;
  private final List<Node> nodes;
  private final List<Requirement> markers;
  private final Map<String, Boolean> accelerators = new ConcurrentHashMap<>();

  public ResourceNames(Vendors vendors, List<Node> nodes) {
    this.vendors = vendors;
    this.nodes = nodes;
    this.markers =
        vendors.all().stream()
            .flatMap(vendor -> vendor.nodeLabels().stream())
            .flatMap(label -> LabelSelector.parse(label).requirements().stream())
            .toList();
  }

  /** Network interfaces and the like are extended resources too, and none of our business. */
  public boolean isAccelerator(String resource) {
    Boolean known = accelerators.get(resource);
    return known != null
        ? known
        : accelerators.computeIfAbsent(
            resource,
            name ->
                vendors.isDevice(name)
                    && (isVendors(name)
                        || vendors.suggestsAccelerator(name)
                        || nodes.stream()
                            .anyMatch(node -> node.status().capacity().containsKey(name))
                        || vendors.all().stream()
                            .anyMatch(vendor -> isTypo(domain(name), domain(vendor.resource())))));
  }

  /** A compute domain is a network between GPUs, and no device of its own. */
  public boolean isAcceleratorDriver(String driver) {
    return vendors.suggestsAccelerator(driver) && !driver.startsWith("compute-domain");
  }

  /** Such as "4", "500m" or "62.5Gi": short, and rounded where an exact amount would not be. */
  public static String amount(String resource, Quantity quantity) {
    if (!isBytes(resource) || quantity.whole() < 1 << 20) {
      return quantity.millis() % 1000 == 0 ? Long.toString(quantity.whole()) : quantity.toString();
    }
    long mebibytes = quantity.whole() >> 20;
    return mebibytes < 1024
        ? mebibytes + "Mi"
        : String.format(Locale.ROOT, "%.1fGi", mebibytes / 1024.0).replace(".0G", "G");
  }

  public static boolean isBytes(String resource) {
    return resource.equals("memory")
        || resource.equals("ephemeral-storage")
        || resource.startsWith("hugepages-");
  }

  /**
   * The offered name that stands for the same vendor's devices, the closest if there are several.
   */
  public static Optional<String> meant(String asked, Collection<String> offered) {
    return offered.stream()
        .filter(name -> !name.equals(asked))
        .filter(name -> isTypo(maker(name), maker(asked)))
        .min(
            Comparator.comparing((String name) -> Spelling.distance(name, asked))
                .thenComparing(name -> name));
  }

  /** Whether it is a slip of the vendor's usual name, which no sound node would advertise. */
  public static boolean misspells(String asked, Vendor vendor) {
    return !asked.equals(vendor.resource()) && isTypo(asked, vendor.resource());
  }

  public boolean isVendorHandler(String runtimeClass) {
    return vendors.all().stream()
        .anyMatch(
            vendor -> !vendor.handler().isEmpty() && runtimeClass.startsWith(vendor.handler()));
  }

  /** Whether only a node with an accelerator can meet it. */
  public boolean selectsAccelerator(Requirement wanted) {
    if (wanted.operator().equals("NotIn")
        || wanted.operator().equals("DoesNotExist")
        || wanted.values().contains("false")) {
      return false;
    }
    return (isVendors(wanted.key()) && vendors.suggestsAccelerator(wanted.key()))
        || markers.stream()
            .anyMatch(
                marker ->
                    marker.key().equals(wanted.key())
                        && (marker.values().isEmpty()
                            || wanted.values().isEmpty()
                            || !Collections.disjoint(marker.values(), wanted.values())));
  }

  /** Whether feature discovery sets this label, so that a node with a broken stack may lack it. */
  public boolean isDiscovered(String label) {
    return label.startsWith("feature.node.kubernetes.io/") || isVendors(label);
  }

  private boolean isVendors(String name) {
    return vendors.all().stream().anyMatch(vendor -> vendor.owns(name));
  }

  private static boolean isTypo(String one, String other) {
    return Spelling.distance(one.toLowerCase(Locale.ROOT), other.toLowerCase(Locale.ROOT))
        <= Math.min(TYPO, other.length() / 4 + other.length() / 6);
  }

  private static String domain(String resource) {
    return resource.substring(0, Math.max(0, resource.indexOf('/')));
  }

  /** The domain without its ending: nvidia for nvidia.com/gpu, nvidia.io/gpu and nvidia/gpu. */
  private static String maker(String resource) {
    return domain(resource).replaceFirst("\\.\\w+$", "");
  }
}
