package dev.gpumedic.facts.driver;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.HostFacts;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PciDevice;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.Vendor;
import dev.gpumedic.facts.model.Vendors;
import dev.gpumedic.facts.stack.ComponentPlacement;
import dev.gpumedic.facts.workload.DeviceUse;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.Lazy;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** A node's accelerators: whether they are there, who holds them, and their errors. */
public final class Devices {
  private static final Pattern OFF_THE_BUS =
      Pattern.compile("fallen off the bus|device lost from bus|NVRM: Xid \\([^)]*\\): 79\\b");
  private static final Pattern FAILED_TO_START =
      Pattern.compile(
          "RmInitAdapter failed|GPU reset\\S* failed|amdgpu.*Fatal error during GPU init");
  private static final Pattern PLUGIN_CANNOT_ASK =
      Pattern.compile("device link information|list of available devices");
  private static final String PASSTHROUGH = "vfio.*|pci-stub";
  private static final Duration OLD = Duration.ofHours(6);

  private final NodeFacts node;
  private final Lazy<List<DeviceFault>> faults = new Lazy<>(this::findFaults);

  private Devices(NodeFacts node) {
    this.node = node;
  }

  public static Devices of(NodeFacts node) {
    return node.analysis(Devices.class, () -> new Devices(node));
  }

  @Fact(
      "Whether they should show on the PCI bus; not so on Jetson, under WSL, or for an undescribed vendor")
  public boolean onPci() {
    return node.vendor().filter(vendor -> !vendor.pciId().isEmpty()).isPresent()
        && !node.kernel().contains("tegra")
        && !node.kernel().contains("microsoft");
  }

  @Fact("The vendor's accelerators on the PCI bus")
  public List<PciDevice> pci() {
    Vendors vendors = node.cluster().vendors();
    List<PciDevice> found =
        node.vendor().stream()
            .flatMap(
                vendor ->
                    node.host().pci().stream()
                        .filter(
                            each ->
                                vendors.makes(vendor, each)
                                    || (each.vendor().equals(vendor.pciId()) && each.computes())))
            .toList();
    int reported =
        Unknown.ifKnown(this::smi)
            .flatMap(smi -> smi)
            .filter(NvidiaSmi::answers)
            .map(smi -> smi.gpus().size())
            .orElse(0);
    if (onPci() && found.size() < reported) {
      throw Unknown.failed(
              node.host().source("pci"),
              "it lacks GPUs that nvidia-smi reports, so it is cut short; collect it again")
          .basic();
    }
    return found;
  }

  @Fact("Those that another driver holds. Giving only some to virtual machines is taken as meant")
  public List<PciDevice> taken() {
    List<String> own = node.vendor().map(Vendor::modules).orElse(List.of());
    boolean anyOwn = pci().stream().anyMatch(each -> own.contains(each.driver()));
    return pci().stream()
        .filter(each -> !own.isEmpty() && !each.driver().isEmpty() && !own.contains(each.driver()))
        .filter(each -> !anyOwn || !each.driver().matches(PASSTHROUGH))
        .toList();
  }

  @Fact("Whether that other driver keeps them for virtual machines")
  public boolean passedThrough() {
    return taken().stream().anyMatch(each -> each.driver().matches(PASSTHROUGH));
  }

  @Fact("Whether a working plugin withholds some: Allocatable is below Capacity")
  public boolean withheld() {
    return node.allocatableDevices() < node.capacityDevices()
        && (node.allocatableDevices() > 0
            || ComponentPlacement.plugin(node).pod().filter(PodFacts::ready).isPresent());
  }

  @Fact("The signs that one no longer answers on the PCI bus")
  public List<Quote> lost() {
    List<Quote> signs = new ArrayList<>();
    String complaint = smi().map(NvidiaSmi::complaint).orElse("");
    List<Quote> logged = Driver.of(node).kernelLog().find(OFF_THE_BUS);
    logged.stream().filter(this::stillMatters).forEach(signs::add);
    if (complaint.contains("GPU is lost") || (!signs.isEmpty() && !complaint.isEmpty())) {
      signs.add(new Quote(node.host().source("nvidia-smi"), complaint));
    }
    if (signs.isEmpty()
        && DeviceSupply.lacksDevices(node)
        && onPci()
        && !pci().isEmpty()
        && pci().size() < wholeDevices()) {
      signs.add(
          new Quote(
              node.host().source("pci"),
              "%d of %d are on the bus: %s".formatted(pci().size(), wholeDevices(), pci())));
    }
    return signs;
  }

  @Fact("The faults that need a reset, a reboot or a replacement, the worst first")
  public List<DeviceFault> faults() {
    return faults.get();
  }

  @Fact(
      "The worst of them, or of the plugin's Xids where the host was not read. Unknown if there is none")
  public DeviceFault worst() {
    return (node.probed() ? faults() : withdrawals())
        .stream()
            .filter(DeviceFault::isSerious)
            .max(Comparator.comparing(DeviceFault::action))
            .orElseThrow(() -> Unknown.because("the fault of " + node.ref(), "no log names it"));
  }

  @Fact("The Xids over which the plugin withdrew a GPU, from its log")
  public List<DeviceFault> withdrawals() {
    return ComponentPlacement.plugin(node).pod().stream()
        .flatMap(pod -> pod.trouble().logs().stream())
        .flatMap(log -> Xids.inPluginLog(log, table()).stream())
        .toList();
  }

  @Fact(
      "The pods that the kubelet rejected because the plugin could not reach a device, unless one has started since")
  public List<PodFacts> rejectedPods() {
    return users().stream()
        .filter(
            pod ->
                PLUGIN_CANNOT_ASK.matcher(pod.object().status().message()).find()
                    && !servedSince(pod))
        .toList();
  }

  /** Whether a newer pod has got a device here and works, so that this one's failure is history. */
  public boolean servedSince(PodFacts failed) {
    return users().stream()
        .anyMatch(
            pod ->
                (pod.ready() || pod.phase().equals("Succeeded"))
                    && created(pod).isAfter(created(failed)));
  }

  private List<DeviceFault> findFaults() {
    HostFacts host = node.host();
    List<DeviceFault> found = new ArrayList<>();
    smi().ifPresent(smi -> smi.gpus().forEach(gpu -> found.addAll(gpu.faults())));
    if (Driver.of(node).module().equals("rebellions")) {
      String source = host.source("rbln-smi");
      RblnSmi.read(host.command("rbln-smi"), source)
          .ifPresent(report -> found.addAll(report.faults(source)));
      if (found.isEmpty()) {
        found.addAll(NpuStatus.faults(host, withheld()));
      }
    }
    Unknown.ifKnown(this::logged).ifPresent(found::addAll);
    if (found.isEmpty() && withheld()) {
      List<DeviceFault> logged =
          Unknown.ifKnown(() -> Xids.inKernelLog(Driver.of(node).kernelLog(), table()))
              .orElse(List.of());
      node.cluster().askFor(this::withdrawals).orElse(List.of()).stream()
          .filter(fault -> fault.isSerious() && !Xids.isClearedBy(fault, logged))
          .forEach(found::add);
    }
    Set<String> said = new HashSet<>();
    return found.stream()
        .filter(fault -> said.add(fault.device() + fault.what()))
        .sorted(Comparator.comparing(DeviceFault::action).reversed())
        .toList();
  }

  private List<DeviceFault> logged() {
    KernelLog log = Driver.of(node).kernelLog();
    List<DeviceFault> found = new ArrayList<>();
    Xids.inKernelLog(log, table()).stream().filter(DeviceFault::isSerious).forEach(found::add);
    if (DeviceSupply.lacksDevices(node) || hasUnseen()) {
      log.find(FAILED_TO_START)
          .forEach(
              line ->
                  found.add(
                      new DeviceFault(
                          "", "the driver cannot start it", Vendor.Recovery.REBOOT, line)));
    }
    return found.stream()
        .filter(fault -> stillMatters(fault.seen()) || isFreshLinkFailure(fault))
        .toList();
  }

  /** A GPU without its links still answers and is offered, so nothing else would show the fault. */
  private boolean isFreshLinkFailure(DeviceFault fault) {
    return Xids.callsItselfFatal(fault, table())
        && Driver.of(node).kernelLog().age(fault.seen(), node.cluster().now()).compareTo(OLD) < 0;
  }

  /**
   * A reset leaves no trace in the log, so a logged error counts only while something still fails.
   */
  private boolean stillMatters(Quote line) {
    boolean recent = Driver.of(node).kernelLog().age(line, node.cluster().now()).compareTo(OLD) < 0;
    if ((withheld() && (recent || !withheldHarmlessly()))
        || hasUnseen()
        || !rejectedPods().isEmpty()) {
      return true;
    }
    boolean answers =
        smi()
            .filter(NvidiaSmi::installed)
            .map(NvidiaSmi::answers)
            .orElse(!DeviceSupply.lacksDevices(node));
    return !answers
        || (recent
            && (DeviceSupply.lacksDevices(node)
                || users().stream().anyMatch(Devices::mayFailOverDevice)));
  }

  /**
   * How many accelerators the bus has, if the driver runs only some, as when one failed at boot;
   * otherwise 0. The plugin never saw such a device, so Capacity does not count it.
   */
  public long countIfAnyIsDown() {
    List<String> own = node.vendor().map(Vendor::modules).orElse(List.of());
    List<String> driven =
        pci().stream().filter(each -> own.contains(each.driver())).map(PciDevice::device).toList();
    // A card of another model that only drives a screen may be left out on purpose.
    long meant =
        pci().stream()
            .filter(each -> !each.driver().matches(PASSTHROUGH))
            .filter(each -> driven.contains(each.device()) || !each.type().startsWith("0300"))
            .count();
    long working =
        smi().filter(NvidiaSmi::answers).map(smi -> smi.gpus().size()).orElse(driven.size());
    return working > 0 && working < meant ? meant : 0;
  }

  boolean hasUnseen() {
    return countIfAnyIsDown() > 0;
  }

  /** Whether the plugin names why it withholds devices, and nothing of it needs a reset. */
  private boolean withheldHarmlessly() {
    List<DeviceFault> reasons = node.cluster().askFor(this::withdrawals).orElse(List.of());
    return !reasons.isEmpty() && reasons.stream().noneMatch(DeviceFault::isSerious);
  }

  /** How many it has had, where shares and slices do not blur the count; otherwise 0. */
  private long wholeDevices() {
    Map<String, String> labels = node.labels();
    if (node.model().contains("MIG")
        || labels.getOrDefault("nvidia.com/mig.strategy", "").equals("mixed")
        || labels.getOrDefault("rebellions.ai/npu.partition", "").startsWith("vf")) {
      return 0;
    }
    // A device's file outlives its place on the bus.
    long files =
        Unknown.ifKnown(() -> node.host().matching("/dev/(nvidia|rbln)\\d+").size()).orElse(0);
    if (labels.getOrDefault("nvidia.com/gpu.replicas", "").equals("1")
        || files == DeviceSupply.expected(node)) {
      return DeviceSupply.expected(node);
    }
    String count = labels.getOrDefault(node.vendor().map(Vendor::countLabel).orElse(""), "");
    return count.matches("\\d{1,6}") ? Long.parseLong(count) : 0;
  }

  private List<Vendor.Xid> table() {
    return node.vendor().map(Vendor::xids).orElse(List.of());
  }

  private Optional<NvidiaSmi> smi() {
    return Driver.of(node).nvidia() ? Optional.of(Driver.of(node).smi()) : Optional.empty();
  }

  private List<PodFacts> users() {
    ClusterFacts cluster = node.cluster();
    return cluster.snapshot().inventory(Kinds.POD).within(new Scope.OnNode(node.name())).stream()
        .map(cluster::pod)
        .filter(pod -> !pod.devices().isEmpty())
        .toList();
  }

  private static boolean mayFailOverDevice(PodFacts pod) {
    return pod.trouble().failing()
        && Unknown.ifKnown(
                () ->
                    new DeviceUse(pod).concernsDevice()
                        || DriverBlame.blamesDriver(pod.trouble())
                        || pod.trouble().silent())
            .orElse(true);
  }

  private static Instant created(PodFacts pod) {
    return pod.object().metadata().creationTimestamp();
  }
}
