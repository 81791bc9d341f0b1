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
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A node's kernel driver and its libraries. Most of this needs the host. */
public final class Driver {
  private static final Pattern VERSION = Pattern.compile("\\b\\d{3}\\.\\d+(\\.\\d+)?\\b");
  private static final Pattern MISMATCH = Pattern.compile("(?i)version mismatch");
  private static final Pattern REJECTED =
      Pattern.compile(
          "Loading of (unsigned module|module with [\\w ]+) is rejected|Key was rejected by service"
              + "|unsigned module loading is restricted|not signed with a trusted key");
  private static final Pattern UNSUPPORTED =
      Pattern.compile(
          "Legacy drivers|requires use of the NVIDIA open|not supported by (open|the NVIDIA)"
              + "|does not include the required GPU");
  private static final Pattern OTHER_KERNEL =
      Pattern.compile(
          "(nvidia|rebellions|amdgpu)\\w*: (disagrees about version|version magic|Unknown symbol)");
  private static final Pattern SUPPORTED_BRANCH = Pattern.compile("NVIDIA (\\d{3})\\.xx Legacy");

  private static final String VERSION_FILE = "/proc/driver/nvidia/version";
  private static final String FIRST_BLACKWELL = "2900";

  private final NodeFacts node;
  private final Lazy<NvidiaSmi> smi = new Lazy<>(this::readSmi);
  private final Lazy<KernelLog> kernelLog;

  private Driver(NodeFacts node) {
    this.node = node;
    this.kernelLog = new Lazy<>(() -> new KernelLog(node.host()));
  }

  public static Driver of(NodeFacts node) {
    return node.analysis(Driver.class, () -> new Driver(node));
  }

  KernelLog kernelLog() {
    return kernelLog.get();
  }

  @Fact("Whether it is NVIDIA's")
  public boolean nvidia() {
    return node.vendor().filter(vendor -> vendor.modules().contains("nvidia")).isPresent();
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

  @Fact(
      "The newest CUDA that it serves, from the host if that was read, or else from a label; or empty")
  public String cudaVersion() {
    return ifProbed(() -> smi().cudaVersion())
        .orElseGet(() -> label("nvidia.com/cuda.runtime-version.full"));
  }

  @Fact("What nvidia-smi says on the host")
  public NvidiaSmi smi() {
    return smi.get();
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
    return Unknown.ifKnown(() -> installer().isPresent() || placement().selected()).orElse(false);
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
    if (nvidia()) {
      parts.add(
          libraryVersions().isEmpty()
              ? "there is no libnvidia-ml"
              : "the libraries are " + Words.list(libraryVersions()));
    }
    return String.join("; ", parts);
  }

  @Fact("Whether the module is loaded")
  public boolean loaded() {
    HostFacts host = node.host();
    return modules().isEmpty()
        || (nvidia() && !loadedVersion().isEmpty())
        || Unknown.ifKnown(host::pci).orElse(List.of()).stream()
            .anyMatch(each -> modules().contains(each.driver()))
        || host.configFile("/proc/modules")
            .orElse("")
            .lines()
            .anyMatch(line -> modules().contains(line.split(" ", 2)[0]));
  }

  @Fact("The version of the loaded NVIDIA module, or empty")
  public String loadedVersion() {
    Matcher version = VERSION.matcher(node.host().files().getOrDefault(VERSION_FILE, ""));
    return version.find()
        ? version.group()
        : Unknown.ifKnown(() -> smi().driverVersion()).orElse("");
  }

  @Fact("The versions of the NVIDIA libraries on disk")
  public List<String> libraryVersions() {
    return names(".*/libnvidia-ml\\.so\\.(\\d+\\.[\\d.]+)");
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
    return loaded()
        || !builtFor().isEmpty()
        || (nvidia() && !node.host().matching(".*/libnvidia-ml\\.so.*").isEmpty());
  }

  @Fact("Whether the module is loaded, and its libraries are nowhere")
  public boolean lacksLibraries() {
    return nvidia()
        && loaded()
        && !smi().installed()
        && node.host().matching(".*/libnvidia-ml\\.so.*").isEmpty();
  }

  @Fact("Whether the running kernel has a module that fits it")
  public boolean built() {
    if (loaded()) {
      return true;
    }
    if (node.kernel().isEmpty() && !builtFor().isEmpty()) {
      throw Unknown.because("the kernel of " + node.ref(), "the evidence does not name it").basic();
    }
    return builtFor().contains(node.kernel()) && kernelLog().find(OTHER_KERNEL).isEmpty();
  }

  @Fact("The kernel's refusals to load a module, while this one is not loaded")
  public List<Quote> rejections() {
    return loaded() ? List.of() : kernelLog().find(REJECTED);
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
    if (!nvidia() || (smi().answers() && !Devices.of(node).hasUnseen())) {
      return List.of();
    }
    boolean proprietary =
        node.host()
            .files()
            .getOrDefault(VERSION_FILE, "Open")
            .lines()
            .noneMatch(line -> line.contains("Open"));
    Stream<Quote> tooNew =
        Devices.of(node).pci().stream()
            .filter(
                each ->
                    proprietary
                        && smi().missesGpu()
                        && each.device().compareTo(FIRST_BLACKWELL) >= 0)
            .map(
                each ->
                    new Quote(
                        node.host().source("pci"),
                        each
                            + " requires use of the NVIDIA open kernel module; the proprietary one is loaded"));
    return Stream.concat(kernelLog().find(UNSUPPORTED).stream(), tooNew.limit(1)).toList();
  }

  @Fact("What such a GPU needs: open, proprietary, or a legacy branch such as 470; or empty")
  public String needs() {
    String said = unsupported().stream().map(Quote::text).collect(Collectors.joining("\n"));
    Matcher branch = SUPPORTED_BRANCH.matcher(said);
    if (branch.find()) {
      return branch.group(1);
    } else if (said.contains("requires use of the NVIDIA open")) {
      return "open";
    }
    return said.contains("by open") || said.contains("required GPU") ? "proprietary" : "";
  }

  @Fact("Whether the loaded module and the libraries differ in version")
  public boolean mismatched() {
    if (!nvidia() || !loaded()) {
      return false;
    }
    Optional<NvidiaSmi> said = Unknown.ifKnown(this::smi).filter(NvidiaSmi::installed);
    if (said.isPresent()) {
      return MISMATCH.matcher(said.get().complaint()).find();
    }
    return !loadedVersion().isEmpty()
        && !libraryVersions().isEmpty()
        && !libraryVersions().contains(loadedVersion());
  }

  @Fact("Whether its GPUs hang on NVSwitches, and Fabric Manager has not set those up")
  public boolean lacksFabric() {
    if (!nvidia() || !loaded()) {
      return false;
    }
    List<String> states =
        Unknown.ifKnown(this::smi).stream()
            .flatMap(each -> each.gpus().stream())
            .map(NvidiaSmi.Gpu::fabric)
            .toList();
    if (states.contains("In Progress") || states.contains("Not Started")) {
      return true;
    }
    return !states.contains("Completed") && !switches().isEmpty() && !fabricManagerRuns();
  }

  @Fact("The NVSwitches on its PCI bus")
  public List<PciDevice> switches() {
    return node.host().pci().stream()
        .filter(each -> each.vendor().equals("10de") && each.type().startsWith("0680"))
        .toList();
  }

  @Fact("Whether Fabric Manager runs")
  public boolean fabricManagerRuns() {
    return node.host().processes().stream()
        .anyMatch(each -> each.program().equals("nv-fabricmanager"));
  }

  /** Whether the host shows a fault, though the node may advertise everything. */
  public boolean ailing() {
    return mismatched() || lacksFabric() || !Devices.of(node).faults().isEmpty();
  }

  private List<String> modules() {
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

  private NvidiaSmi readSmi() {
    return NvidiaSmi.read(node.host().command("nvidia-smi"), node.host().source("nvidia-smi"));
  }
}
