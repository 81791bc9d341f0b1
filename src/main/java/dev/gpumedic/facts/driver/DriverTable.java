package dev.gpumedic.facts.driver;

import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.support.document.Regex;
import dev.gpumedic.support.document.Table;
import dev.gpumedic.vendor.tool.Tool;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The names by which the driver checks know a vendor's driver. docs/vendors.md has each field. */
@Table("driver")
record DriverTable(
    String versionFile,
    Regex version,
    String library,
    String apiLabel,
    Optional<Tool> inventory,
    Optional<Tool> faultsFrom,
    Regex deviceFiles,
    List<StatusFiles> statusFiles,
    Messages kernelLog,
    List<Unsupported> unsupported,
    List<NewDevices> newDevices,
    Fabric fabric,
    Counts counts,
    Regex passthroughDrivers,
    Regex kernelsWithoutPci,
    Regex unreachableAtAdmission) {

  /** Files that hold a status for each device, which the first group of {@code path} names. */
  record StatusFiles(Regex path, String healthy, Regex faulty, Regex faultyIfWithheld) {}

  /** Lines of the kernel's log. */
  record Messages(
      Regex loading,
      Regex beforeLoading,
      Regex rejected,
      Regex otherKernel,
      Regex lost,
      Regex failedToStart) {}

  /** A module's statement that it cannot drive a device. Without {@code needs}, a group has it. */
  record Unsupported(Regex matches, String needs) {}

  /** Devices from a PCI id on, which only a module whose version file says so can drive. */
  record NewDevices(String from, String versionFileHas, String says) {}

  /** Switches between the devices, and the daemon that must set them up. */
  record Fabric(Regex pci, String daemon) {}

  /** What tells whether a node's counts are of whole devices. Each map is by node label. */
  record Counts(
      Regex slicedModels,
      Map<String, Regex> sliced,
      Map<String, Regex> whole,
      Map<String, Regex> belowLabel,
      Regex forMachines,
      List<Size> sizes) {
    /** Cloud machine types with this many devices. Without {@code devices}, a group has it. */
    record Size(Regex matches, long devices) {}

    /** How many devices the node's machine type comes with; 0 if that is not known. */
    long bySize(NodeFacts node) {
      String machine = node.platform().machine();
      return sizes.stream()
          .filter(size -> !machine.isEmpty() && size.matches().matches(machine))
          .findFirst()
          .map(
              size ->
                  size.devices() > 0
                      ? size.devices()
                      : DeviceSupply.number(size.matches().first(machine).orElse("")))
          .orElse(0L);
    }

    static boolean labelled(Map<String, Regex> values, NodeFacts node) {
      return values.entrySet().stream()
          .anyMatch(each -> each.getValue().matches(node.labels().getOrDefault(each.getKey(), "")));
    }
  }

  static DriverTable of(NodeFacts node) {
    return node.cluster().vendors().table(DriverTable.class, node.vendor());
  }
}
