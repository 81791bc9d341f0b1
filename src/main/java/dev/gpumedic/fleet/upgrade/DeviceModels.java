package dev.gpumedic.fleet.upgrade;

import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.facts.driver.Devices;
import dev.gpumedic.facts.driver.Driver;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.support.document.Regex;
import dev.gpumedic.support.document.Table;
import dev.gpumedic.vendor.tool.ToolReport;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Where the models of a node's devices are named.
 *
 * @param labels the node labels that name a model or family, beside the vendor's own
 * @param pciFamilies the PCI device ids of each family, for devices that no driver has named
 */
@Table("model-labels")
record DeviceModels(List<String> labels, Map<String, Regex> pciFamilies) {
  /** Empty if nothing that was read names one. */
  static List<String> on(NodeFacts node) {
    DeviceModels table = node.cluster().vendors().table(DeviceModels.class, node.vendor());
    Stream<String> probed =
        node.probed()
            ? Unknown.ifKnown(() -> Driver.of(node).smi().gpus()).orElse(List.of()).stream()
                .map(ToolReport.Gpu::model)
            : Stream.empty();
    List<String> named =
        Stream.of(
                Stream.of(node.model()),
                table.labels.stream().map(key -> node.labels().getOrDefault(key, "")),
                probed)
            .flatMap(each -> each)
            .filter(model -> !model.isEmpty())
            .toList();
    return named.isEmpty() && node.probed() ? table.familiesOnBus(node) : named;
  }

  private List<String> familiesOnBus(NodeFacts node) {
    return Unknown.ifKnown(Devices.of(node)::pci).orElse(List.of()).stream()
        .flatMap(
            device ->
                pciFamilies.entrySet().stream()
                    .filter(family -> family.getValue().matches(device.device()))
                    .map(Map.Entry::getKey))
        .toList();
  }
}
