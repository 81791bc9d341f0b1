package dev.gpumedic.facts.driver;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.facts.model.HostFacts;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PciDevice;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.Role;
import dev.gpumedic.facts.model.Vendor;
import dev.gpumedic.facts.stack.ComponentPlacement;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.Lazy;
import dev.gpumedic.support.Words;
import dev.gpumedic.vendor.DriverAliases;
import dev.gpumedic.vendor.tool.Tool;
import dev.gpumedic.vendor.tool.ToolReport;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A node's kernel driver and its libraries. Most of this needs the host. */
public final class Driver implements DriverAliases {
  private final NodeFacts node;
  private final DriverTable table;
  private final Lazy<ToolReport> smi = new Lazy<>(this::readSmi);
  private final Lazy<KernelLog> kernelLog;

  private Driver(NodeFacts node) {
    this.node = node;
    this.table = DriverTable.of(node);
    this.kernelLog = new Lazy<>(() -> new KernelLog(node.host(), table.kernelLog()));
  }

  public static Driver of(NodeFacts node) {
    return node.analysis(Driver.class, () -> new Driver(node));
  }

  KernelLog kernelLog() {
    return kernelLog.get();
  }

  @Fact("Its kernel module's name; empty if the vendor names none")
  public String module() {
    return modules().stream().findFirst().orElse("");
  }

  @Fact("Its version, from the host if that was read, or else from a label; or empty")
  public String version() {
    return ifProbed(this::loadedVersion)
        .orElseGet(() -> label(node.vendor().map(Vendor::driverLabel).orElse("")));
  }

  @Override
  public String apiVersion() {
    return ifProbed(() -> smi().apiVersion()).orElseGet(() -> label(table.apiLabel()));
  }

  @Fact("What the vendor's tool says on the host; nvidia-smi, if the vendor names no inventory")
  public ToolReport smi() {
    return smi.get();
  }

  /** The same, only if it is this vendor's own. */
  Optional<ToolReport> inventory() {
    return table.inventory().map(tool -> smi());
  }

  @Fact("The place of the DaemonSet that installs it")
  public ComponentPlacement placement() {
    return ComponentPlacement.of(node, Role.DRIVER);
  }

  @Fact("The pod that installs it on this node")
  public Optional<PodFacts> installer() {
    return placement()
        .pod()
        .or(
            () ->
                ComponentPlacement.plugin(node)
                    .pod()
                    .filter(
                        pod ->
                            pod.stalled()
                                && pod.trouble().container().contains("driver-installer")));
  }

  @Fact("Whether a pod is known to install it there, now or once it is scheduled")
  public boolean managed() {
    return Unknown.ifKnown(() -> installer().isPresent()).orElse(false)
        || Unknown.ifKnown(placement()::selected).orElse(false);
  }

  @Fact("Whether that pod is still at work, or fails")
  public boolean installing() {
    return Unknown.ifKnown(this::installer)
        .orElse(Optional.empty())
        .filter(PodFacts::stalled)
        .isPresent();
  }

  @Fact("What the host has of it, in words")
  public String state() {
    List<String> parts = new ArrayList<>();
    if (loaded()) {
      parts.add((module() + " " + loadedVersion()).strip() + " is loaded");
    } else {
      parts.add(module() + " is not loaded");
      parts.add(
          builtFor().isEmpty()
              ? "no kernel has its module"
              : "it is built for " + Words.list(builtFor()));
    }
    if (!table.library().isEmpty()) {
      parts.add(
          libraryVersions().isEmpty()
              ? "there is no " + table.library()
              : "the libraries are " + Words.list(libraryVersions()));
    }
    return String.join("; ", parts);
  }

  @Fact("Whether the module is loaded")
  public boolean loaded() {
    HostFacts host = node.host();
    return modules().isEmpty()
        || (!table.versionFile().isEmpty() && !loadedVersion().isEmpty())
        || Unknown.ifKnown(host::pci).orElse(List.of()).stream()
            .anyMatch(each -> modules().contains(each.driver()))
        || host.configFile("/proc/modules")
            .orElse("")
            .lines()
            .anyMatch(line -> modules().contains(line.split(" ", 2)[0]));
  }

  @Fact("The version of the loaded module, or empty")
  public String loadedVersion() {
    return table
        .version()
        .first(versionFile().orElse(""))
        .or(() -> Unknown.ifKnown(() -> smi().driverVersion()))
        .orElse("");
  }

  @Fact("The versions of its libraries on disk")
  public List<String> libraryVersions() {
    return names(libraryPath() + "\\.(\\d+\\.[\\d.]+)");
  }

  @Fact("The kernels for which the module is built")
  public List<String> builtFor() {
    return names(
        ".*/lib/modules/([^/]+)/(?:.*/)?"
            + Pattern.quote(module())
            + "(?:-current|-current-open|-open)?\\.ko.*");
  }

  @Fact("Whether it is loaded, or the host has its module or its libraries")
  public boolean installed() {
    return loaded() || !builtFor().isEmpty() || (!table.library().isEmpty() && hasLibrary());
  }

  @Fact("Whether the module is loaded, and its libraries are nowhere")
  public boolean lacksLibraries() {
    return !table.library().isEmpty()
        && loaded()
        && inventory().filter(ToolReport::installed).isEmpty()
        && !hasLibrary();
  }

  @Fact("Whether the running kernel has a module that fits it")
  public boolean built() {
    if (loaded()) {
      return true;
    }
    if (node.kernel().isEmpty() && !builtFor().isEmpty()) {
      throw Unknown.because("the kernel of " + node.ref(), "the evidence does not show it").basic();
    }
    return builtFor().contains(node.kernel())
        && kernelLog().find(this::isBuiltForOtherKernel).isEmpty();
  }

  @Fact("The kernel's refusals to load a module, while this one is not loaded")
  public List<Quote> rejections() {
    return loaded() ? List.of() : kernelLog().find(table.kernelLog().rejected()::finds);
  }

  @Fact("Whether the kernel is locked down, as under Secure Boot, and so loads only signed modules")
  public boolean lockedDown() {
    return node.host()
        .configFile("/sys/kernel/security/lockdown")
        .filter(modes -> modes.matches("(?s).*\\[(integrity|confidentiality)].*"))
        .isPresent();
  }

  @Fact("The module's statements that it cannot drive this GPU")
  public List<Quote> unsupported() {
    if (table.unsupported().isEmpty()
        || Unknown.ifKnown(
                () ->
                    inventory().filter(ToolReport::answers).isPresent()
                        && !Devices.of(node).hasUnseen())
            .orElse(false)) {
      return List.of();
    }
    List<Quote> said =
        new ArrayList<>(
            kernelLog()
                .find(
                    line ->
                        table.unsupported().stream().anyMatch(each -> each.matches().finds(line))));
    for (DriverTable.NewDevices rule : table.newDevices()) {
      boolean unfit =
          versionFile().filter(text -> !text.contains(rule.versionFileHas())).isPresent();
      Devices.of(node).pci().stream()
          .filter(each -> unfit && smi().missesGpu() && each.device().compareTo(rule.from()) >= 0)
          .findFirst()
          .ifPresent(
              each -> said.add(new Quote(node.host().source("pci"), each + " " + rule.says())));
    }
    return said;
  }

  @Fact("What such a GPU needs: open, proprietary, or a legacy branch such as 470; or empty")
  public String needs() {
    String said = unsupported().stream().map(Quote::text).collect(Collectors.joining("\n"));
    return table.unsupported().stream()
        .filter(each -> each.matches().finds(said))
        .findFirst()
        .flatMap(
            each ->
                each.matches().pattern().groupCount() > 0
                    ? each.matches().first(said)
                    : Optional.of(each.needs()))
        .orElse("");
  }

  @Fact("Whether the loaded module and the libraries differ in version")
  public boolean mismatched() {
    if (table.library().isEmpty() || !loaded()) {
      return false;
    }
    Optional<ToolReport> said = knownInventory().filter(ToolReport::installed);
    if (said.isPresent()) {
      return said.get().versionsDiffer();
    }
    return !loadedVersion().isEmpty()
        && !libraryVersions().isEmpty()
        && !libraryVersions().contains(loadedVersion());
  }

  @Fact("Whether its GPUs hang on NVSwitches, and Fabric Manager has not set those up")
  public boolean lacksFabric() {
    if (table.fabric().daemon().isEmpty() || !loaded()) {
      return false;
    }
    List<ToolReport.Gpu> gpus = knownInventory().map(ToolReport::gpus).orElse(List.of());
    return gpus.stream().anyMatch(ToolReport.Gpu::awaitsFabric)
        || (gpus.stream().noneMatch(ToolReport.Gpu::hasFabric)
            && !switches().isEmpty()
            && !fabricManagerRuns());
  }

  @Fact("The NVSwitches on its PCI bus")
  public List<PciDevice> switches() {
    return node.host().pci().stream()
        .filter(each -> table.fabric().pci().finds(each.vendor() + " " + each.type()))
        .toList();
  }

  @Fact("Whether Fabric Manager runs")
  public boolean fabricManagerRuns() {
    return node.host().processes().stream()
        .anyMatch(each -> each.program().equals(table.fabric().daemon()));
  }

  /** Whether the host shows a fault, though the node may advertise everything. */
  public boolean ailing() {
    return mismatched() || lacksFabric() || !Devices.of(node).faults().isEmpty();
  }

  @Override
  public List<String> modules() {
    return node.vendor().map(Vendor::modules).orElse(List.of());
  }

  private List<String> names(String pathPattern) {
    Pattern pattern = Pattern.compile(pathPattern);
    return node.host().listing().stream()
        .map(entry -> pattern.matcher(entry.path()))
        .filter(Matcher::matches)
        .map(found -> found.group(1))
        .distinct()
        .toList();
  }

  private String label(String key) {
    return node.labels().getOrDefault(key, "");
  }

  private Optional<String> ifProbed(Supplier<String> read) {
    return node.probed() ? Unknown.ifKnown(read).filter(text -> !text.isEmpty()) : Optional.empty();
  }

  private Optional<String> versionFile() {
    return Optional.ofNullable(node.host().files().get(table.versionFile()));
  }

  private String libraryPath() {
    return ".*/" + Pattern.quote(table.library()) + "\\.so";
  }

  private boolean hasLibrary() {
    return !node.host().matching(libraryPath() + ".*").isEmpty();
  }

  private boolean isBuiltForOtherKernel(String line) {
    return table
        .kernelLog()
        .otherKernel()
        .first(line)
        .filter(name -> name.contains(module()))
        .isPresent();
  }

  private Optional<ToolReport> knownInventory() {
    return Unknown.ifKnown(this::inventory).flatMap(report -> report);
  }

  private ToolReport readSmi() {
    return table.inventory().orElse(Tool.USUAL).report(node.host());
  }
}
