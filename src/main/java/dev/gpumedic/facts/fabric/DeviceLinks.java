package dev.gpumedic.facts.fabric;

import dev.gpumedic.evidence.CommandOutput;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.facts.driver.Driver;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.support.Words;
import dev.gpumedic.vendor.tool.ToolReport;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The links between a node's devices, such as NVLinks. */
record DeviceLinks(String source, List<Device> devices, boolean switched) {
  /** {@code down} holds the tool's own lines. */
  record Device(String name, long up, List<String> down) {}

  /** Unknown if the tool was not run, or gave no list. */
  static DeviceLinks of(NodeFacts node, FabricTable.Links table) {
    CommandOutput output = node.host().output(table.command());
    String source = node.host().source(table.command());
    List<String> lines = output.text().lines().map(String::strip).toList();
    List<Device> devices = new ArrayList<>();
    int end = lines.size();
    for (int at = end - 1; at >= 0; at--) {
      Optional<String> name = table.device().first(lines.get(at));
      if (name.isPresent()) {
        devices.add(0, device(name.get(), lines.subList(at + 1, end), table));
        end = at;
      }
    }
    if (output.exit() == CommandOutput.ABANDONED || (!output.succeeded() && devices.isEmpty())) {
      throw Unknown.because(source, "the command exited with status " + output.exit());
    }
    // A device that is cut into slices turns its links off.
    List<ToolReport.Gpu> gpus =
        Unknown.ifKnown(() -> Driver.of(node).smi().gpus()).orElse(List.of());
    for (int at = Math.min(gpus.size(), devices.size()) - 1; at >= 0; at--) {
      if (gpus.get(at).mig()) {
        devices.remove(at);
      }
    }
    return new DeviceLinks(source, devices, !Driver.of(node).switches().isEmpty());
  }

  /** Like nodes decide. Without them the node's other devices do, unless a bridge may be absent. */
  List<Quote> faults(List<DeviceLinks> twins) {
    long most = devices.stream().mapToLong(Device::up).max().orElse(0);
    List<Quote> faults = new ArrayList<>();
    for (Device device : devices) {
      List<Long> theirs =
          twins.stream()
              .flatMap(twin -> twin.devices.stream())
              .filter(other -> other.name().equals(device.name()))
              .map(Device::up)
              .sorted()
              .toList();
      long usual = theirs.isEmpty() ? 0 : theirs.get((theirs.size() - 1) / 2);
      boolean siblingsDecide = switched || (theirs.isEmpty() && device.up() > 0);
      if (device.up() < usual) {
        faults.add(quote(device, "it has " + usual + " on similar nodes"));
      } else if (siblingsDecide && device.up() < most) {
        faults.add(quote(device, "others on this node have " + most));
      } else if (switched && device.up() == 0 && !device.down().isEmpty()) {
        faults.add(quote(device, "the node has switches for them"));
      }
    }
    return faults;
  }

  private Quote quote(Device device, String comparison) {
    return new Quote(
        source,
        "%s has %s up; %s%s"
            .formatted(
                device.name(),
                Words.count(device.up(), "link"),
                comparison,
                device.down().isEmpty() ? "" : ". " + String.join(", ", device.down())));
  }

  private static Device device(String name, List<String> lines, FabricTable.Links table) {
    return new Device(
        name,
        lines.stream().filter(table.up()::finds).count(),
        lines.stream().filter(table.down()::finds).toList());
  }
}
