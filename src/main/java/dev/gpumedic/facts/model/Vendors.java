package dev.gpumedic.facts.model;

import com.google.re2j.Pattern;
import dev.gpumedic.evidence.declaration.Declarations;
import dev.gpumedic.evidence.kube.Container;
import dev.gpumedic.evidence.kube.LabelSelector;
import dev.gpumedic.evidence.kube.PodSpec;
import dev.gpumedic.support.document.Regex;
import dev.gpumedic.support.document.Table;
import dev.gpumedic.support.document.Tables;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The known vendors, and how their resources, machines and components are recognised. */
public final class Vendors {
  /** What a pod is in the stack, and whose. */
  public record Recognition(Role role, Optional<Vendor> vendor) {
    static final Recognition NONE = new Recognition(Role.NONE, Optional.empty());
    static final Recognition OTHER_PLUGIN = new Recognition(Role.PLUGIN, Optional.empty());
  }

  @Table("accelerator-names")
  record Names(Regex accelerators, Regex otherDevices) {}

  private final List<Vendor> all;
  private final Tables tables;
  private final Declarations declarations;
  private final Map<List<String>, Recognition> byContainer = new ConcurrentHashMap<>();
  private final Map<String, Optional<Vendor>> byResource = new ConcurrentHashMap<>();
  private final Map<String, Pattern> patterns = new ConcurrentHashMap<>();
  private final Map<List<String>, Boolean> matches = new ConcurrentHashMap<>();
  private final Map<String, LabelSelector> selectors = new ConcurrentHashMap<>();

  public Vendors(List<Vendor> all, Tables tables, Declarations declarations) {
    this.declarations = declarations;
    this.tables = tables;
    this.all = List.copyOf(all);
  }

  /** The tables in use, with a user's documents. */
  public Tables tables() {
    return tables;
  }

  /** The evidence that the playbook files declare. */
  public Declarations declarations() {
    return declarations;
  }

  public List<Vendor> all() {
    return all;
  }

  /** The vendor's table, or else that of the vendor whose kernel module it borrows. */
  public <T> T table(Class<T> type, Optional<Vendor> vendor) {
    return vendor.stream()
        .flatMap(own -> Stream.concat(Stream.of(own.id()), own.modules().stream()))
        .flatMap(name -> tables.find(type, name).stream())
        .findFirst()
        .orElseGet(() -> tables.get(type, ""));
  }

  /** A device that no file describes gets a vendor that knows only its resource. */
  public Optional<Vendor> ofResource(String resource) {
    return byResource.computeIfAbsent(resource, this::findVendor);
  }

  /** Whether it is an extended resource that may be an accelerator. */
  public boolean isDevice(String resource) {
    return ofResource(resource).isPresent();
  }

  /** Whether a name, a label or an image speaks of accelerators. */
  public boolean suggestsAccelerator(String text) {
    return finds(tables.get(Names.class).accelerators(), text);
  }

  public Recognition recognise(PodSpec spec) {
    // An installer does its work in an init container, and then only pauses.
    boolean pauses =
        spec.containers().size() == 1 && spec.containers().get(0).name().equals("pause");
    for (Container container : pauses ? spec.allContainers() : spec.containers()) {
      Recognition found =
          byContainer.computeIfAbsent(
              List.of(container.name(), container.image()),
              words -> match(String.join(" ", words)));
      if (found.role() != Role.NONE) {
        return found;
      }
    }
    return isOtherPlugin(spec) ? Recognition.OTHER_PLUGIN : renamedExporter(spec);
  }

  /**
   * A mirror may rename the image. The exporter still asks the kubelet for pods, and its variables
   * carry its name.
   */
  private Recognition renamedExporter(PodSpec spec) {
    if (!mounts(spec, "/pod-resources")) {
      return Recognition.NONE;
    }
    return spec.containers().stream()
        .flatMap(container -> container.env().stream())
        .map(variable -> match(variable.name().toLowerCase(Locale.ROOT).replace('_', '-')))
        .filter(found -> found.role() == Role.EXPORTER)
        .findFirst()
        .orElse(Recognition.NONE);
  }

  /** Whether each unit of the resource is one of this vendor's devices, or a share of one. */
  public boolean counts(Vendor vendor, String resource) {
    return vendor.owns(resource) && isDevice(resource) && !finds(vendor.notCounted(), resource);
  }

  /** Whether the PCI function is certainly one of this vendor's accelerators. */
  public boolean makes(Vendor vendor, PciDevice device) {
    return device.vendor().equals(vendor.pciId())
        && (vendor.pciDevices().isEmpty()
            ? device.computes()
            : finds(vendor.pciDevices(), device.device() + " " + device.type()));
  }

  public boolean anySelects(List<String> written, Map<String, String> labels) {
    for (String selector : written) {
      if (selectors.computeIfAbsent(selector, LabelSelector::parse).matches(labels)) {
        return true;
      }
    }
    return false;
  }

  /** An empty pattern finds nothing. Answers are kept: thousands of nodes repeat a few texts. */
  boolean finds(String pattern, String text) {
    return !pattern.isEmpty()
        && matches.computeIfAbsent(
            List.of(pattern, text),
            unused -> patterns.computeIfAbsent(pattern, Pattern::compile).matcher(text).find());
  }

  public boolean finds(Regex pattern, String text) {
    return finds(pattern.pattern().pattern(), text);
  }

  private Optional<Vendor> findVendor(String resource) {
    if (resource.indexOf('/') <= 0
        || resource.contains("kubernetes.io/")
        || finds(tables.get(Names.class).otherDevices(), resource)) {
      return Optional.empty();
    }
    return all.stream()
        .filter(vendor -> vendor.owns(resource))
        .findFirst()
        .or(() -> Optional.of(Vendor.of(resource)));
  }

  private boolean isOtherPlugin(PodSpec spec) {
    return mounts(spec, "/device-plugins")
        && spec.containers().stream()
            .map(container -> container.name() + " " + container.image())
            .noneMatch(container -> finds(tables.get(Names.class).otherDevices(), container));
  }

  private static boolean mounts(PodSpec spec, String hostPath) {
    for (PodSpec.Volume volume : spec.volumes()) {
      if (volume.hostPath().path().contains(hostPath)) {
        return true;
      }
    }
    return false;
  }

  private Recognition match(String container) {
    for (Vendor vendor : all) {
      for (Vendor.Component component : vendor.components()) {
        if (finds(component.container(), container)) {
          return new Recognition(component.role(), Optional.of(vendor));
        }
      }
    }
    return Recognition.NONE;
  }
}
