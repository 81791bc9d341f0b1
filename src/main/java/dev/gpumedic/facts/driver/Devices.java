package dev.gpumedic.facts.driver;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PciDevice;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.Vendor;
import dev.gpumedic.facts.model.Vendors;
import dev.gpumedic.facts.stack.ComponentPlacement;
import dev.gpumedic.facts.workload.DeviceUse;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.Lazy;
import dev.gpumedic.vendor.tool.DeviceFault;
import dev.gpumedic.vendor.tool.Tool;
import dev.gpumedic.vendor.tool.ToolReport;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** A node's accelerators: whether they are there, who holds them, and their errors. */
public final class Devices {
  private static final Duration OLD = Duration.ofHours(6);

  private final NodeFacts node;
  private final DriverTable table;
  private final Lazy<List<DeviceFault>> faults = new Lazy<>(this::findFaults);

  private Devices(NodeFacts node) {
    this.node = node;
    this.table = DriverTable.of(node);
  }

  public static Devices of(NodeFacts node) {
    return node.analysis(Devices.class, () -> new Devices(node));
  }

  @Fact(
      "Whether they should show on the PCI bus; not so on Jetson, under WSL, or for an undescribed vendor")
  public boolean onPci() {
    return node.vendor().filter(vendor -> !vendor.pciId().isEmpty()).isPresent()
        && !table.kernelsWithoutPci().finds(node.kernel());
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
            .filter(ToolReport::answers)
            .map(smi -> smi.gpus().size())
            .orElse(0);
    if (onPci() && found.size() < reported) {
      throw Unknown.failed(
              node.host().source("pci"),
              "it is missing GPUs that "
                  + tool()
                  + " reports, so it is cut short; collect it again")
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
        .filter(each -> !anyOwn || !table.passthroughDrivers().matches(each.driver()))
        .toList();
  }

  @Fact("Whether that other driver keeps them for virtual machines")
  public boolean passedThrough() {
    return taken().stream().anyMatch(each -> table.passthroughDrivers().matches(each.driver()));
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
    String complaint = smi().map(ToolReport::complaint).orElse("");
    List<Quote> logged = Driver.of(node).kernelLog().find(table.kernelLog().lost()::finds);
    logged.stream().filter(this::stillMatters).forEach(signs::add);
    if (smi().filter(ToolReport::lostDevice).isPresent()
        || (!signs.isEmpty() && !complaint.isEmpty())) {
      signs.add(new Quote(node.host().source(tool()), complaint));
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
      "The worst of them, or of the plugin's fault codes where the host was not read. Unknown if there is none")
  public DeviceFault worst() {
    return (node.probed() ? faults() : withdrawals())
        .stream()
            .filter(DeviceFault::isSerious)
            .max(Comparator.comparing(DeviceFault::action))
            .orElseThrow(() -> Unknown.because("the fault of " + node.ref(), "no log mentions it"));
  }

  @Fact("The fault codes, such as Xids, over which the plugin withdrew a device, from its log")
  public List<DeviceFault> withdrawals() {
    return ComponentPlacement.plugin(node).pod().stream()
        .flatMap(pod -> pod.trouble().logs().stream())
        .flatMap(log -> FaultCodes.of(node).withdrawals(log).stream())
        .toList();
  }

  @Fact(
      "The pods that the kubelet rejected because the plugin could not reach a device, unless one has started since")
  public List<PodFacts> rejectedPods() {
    return users().stream()
        .filter(
            pod ->
                table.unreachableAtAdmission().finds(pod.object().status().message())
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
    List<DeviceFault> found = new ArrayList<>();
    smi()
        .or(() -> table.faultsFrom().map(tool -> tool.report(node.host())))
        .ifPresent(report -> report.gpus().forEach(gpu -> found.addAll(gpu.faults())));
    if (found.isEmpty()) {
      table.statusFiles().forEach(files -> found.addAll(badStatuses(files)));
    }
    Unknown.ifKnown(this::logged).ifPresent(found::addAll);
    if (found.isEmpty() && withheld()) {
      List<DeviceFault> logged =
          Unknown.ifKnown(() -> FaultCodes.of(node).logged(Driver.of(node).kernelLog()))
              .orElse(List.of());
      node.cluster().askFor(this::withdrawals).orElse(List.of()).stream()
          .filter(fault -> fault.isSerious() && !FaultCodes.isClearedBy(fault, logged))
          .forEach(found::add);
    }
    Set<String> said = new HashSet<>();
    return found.stream()
        .filter(fault -> said.add(fault.device() + fault.what()))
        .sorted(Comparator.comparing(DeviceFault::action).reversed())
        .toList();
  }

  private List<DeviceFault> badStatuses(DriverTable.StatusFiles files) {
    List<DeviceFault> found = new ArrayList<>();
    for (Map.Entry<String, String> file : new TreeMap<>(node.host().files()).entrySet()) {
      String status = file.getValue().strip();
      if (files.path().matches(file.getKey())
          && (files.faulty().matches(status)
              || (files.faultyIfWithheld().matches(status) && withheld()))) {
        found.add(
            new DeviceFault(
                files.path().first(file.getKey()).orElse(""),
                "its status is " + status + ", not " + files.healthy(),
                Vendor.Recovery.REBOOT,
                new Quote(node.host().source(file.getKey()), status)));
      }
    }
    return found;
  }

  private List<DeviceFault> logged() {
    KernelLog log = Driver.of(node).kernelLog();
    List<DeviceFault> found = new ArrayList<>();
    FaultCodes.of(node).logged(log).stream().filter(DeviceFault::isSerious).forEach(found::add);
    if (DeviceSupply.lacksDevices(node) || hasUnseen()) {
      log.find(table.kernelLog().failedToStart()::finds)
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
    return FaultCodes.of(node).callsItselfFatal(fault)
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
            .filter(ToolReport::installed)
            .map(ToolReport::answers)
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
            .filter(each -> !table.passthroughDrivers().matches(each.driver()))
            .filter(each -> driven.contains(each.device()) || !each.type().startsWith("0300"))
            .count();
    long working =
        smi().filter(ToolReport::answers).map(smi -> smi.gpus().size()).orElse(driven.size());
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
    DriverTable.Counts counts = table.counts();
    if (counts.slicedModels().finds(node.model())
        || DriverTable.Counts.labelled(counts.sliced(), node)) {
      return 0;
    }
    // A device's file outlives its place on the bus.
    long files =
        Unknown.ifKnown(() -> node.host().listing()).orElse(List.of()).stream()
            .filter(entry -> table.deviceFiles().matches(entry.path()))
            .count();
    if (DriverTable.Counts.labelled(counts.whole(), node) || files == DeviceSupply.expected(node)) {
      return DeviceSupply.expected(node);
    }
    return DeviceSupply.stated(node);
  }

  private Optional<ToolReport> smi() {
    return Driver.of(node).inventory();
  }

  private String tool() {
    return table.inventory().map(Tool::command).orElse("");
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
