package dev.gpumedic.onboard;

import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Taint;
import dev.gpumedic.facts.driver.Devices;
import dev.gpumedic.facts.driver.Driver;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.Vendor;
import dev.gpumedic.facts.operator.InstallStage;
import dev.gpumedic.facts.operator.Operands;
import dev.gpumedic.facts.runtime.ContainerRuntime;
import dev.gpumedic.facts.runtime.Toolkit;
import dev.gpumedic.facts.stack.ComponentPlacement;
import dev.gpumedic.facts.stack.Dra;
import dev.gpumedic.support.Words;
import dev.gpumedic.vendor.tool.ToolReport;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** What to say of a stage that is in order. */
final class StageDetails {
  private StageDetails() {}

  static String of(Stage stage, NodeFacts node) {
    return switch (stage) {
      case HARDWARE -> Unknown.ifKnown(() -> hardware(node)).orElseGet(() -> marked(node));
      case DRIVER ->
          operated(node, InstallStage.Name.DRIVER).orElseGet(() -> Driver.of(node).state());
      case TOOLKIT ->
          operated(node, InstallStage.Name.TOOLKIT)
              .orElseGet(() -> handled(node, () -> Toolkit.of(node).program().orElse("installed")));
      case RUNTIME ->
          operated(node, InstallStage.Name.RUNTIME)
              .orElseGet(
                  () ->
                      handled(
                          node,
                          () ->
                              ContainerRuntime.of(node).name()
                                  + ": "
                                  + ContainerRuntime.of(node).settings()));
      case LABELS -> labels(node);
      case TAINT -> Words.list(node.taints().stream().map(Taint::toString).toList());
      case PLUGIN ->
          ComponentPlacement.plugin(node)
              .pod()
              .map(pod -> pod.owner() + " has a pod here")
              .orElse("the devices are advertised without a plugin's pod");
      case ALLOCATABLE ->
          Dra.serves(node)
              ? "a DRA driver publishes the devices"
              : Words.count(node.allocatableDevices(), device(node));
      case ISOLATION -> "a pod that requests no GPU sees none";
      case MONITORING ->
          "Prometheus scrapes "
              + ComponentPlacement.exporter(node)
                  .pod()
                  .map(pod -> pod.ref().toString())
                  .orElse("the exporter");
      case WORKLOAD -> throw new IllegalArgumentException("The test workload reports what it saw");
    };
  }

  /** One line for each stage of an operator's installation. */
  static List<String> progress(NodeFacts node) {
    return Operands.of(node).stages().stream().map(stage -> stage.line().text()).toList();
  }

  static String device(NodeFacts node) {
    return node.vendor().map(Vendor::device).orElse("device");
  }

  static String marked(NodeFacts node) {
    return (node.model().isEmpty()
            ? node.vendor().map(Vendor::name).orElse("") + " " + device(node) + "s"
            : node.model())
        + ", according to "
        + node.markedBy();
  }

  private static String hardware(NodeFacts node) {
    int count = Devices.of(node).pci().size();
    List<String> models =
        Unknown.ifKnown(() -> Driver.of(node).smi().gpus()).orElse(List.of()).stream()
            .map(ToolReport.Gpu::model)
            .distinct()
            .toList();
    return count == 0
        ? marked(node)
        : Words.count(count, device(node))
            + " on the PCI bus"
            + (models.isEmpty() ? "" : ": " + Words.list(models));
  }

  private static String labels(NodeFacts node) {
    String key = node.vendor().map(vendor -> vendor.plugin().nodeLabel()).orElse("");
    return node.labels().containsKey(key) ? key + "=" + node.labels().get(key) : "none is missing";
  }

  private static Optional<String> operated(NodeFacts node, InstallStage.Name name) {
    return Operands.of(node).managed()
        ? Optional.of(
            Operands.of(node).stages().stream()
                .filter(stage -> stage.name() == name)
                .findFirst()
                .map(stage -> "by the operator: " + stage.detail())
                .orElse("left to the operator"))
        : Optional.empty();
  }

  private static String handled(NodeFacts node, Supplier<String> state) {
    return ContainerRuntime.of(node).handlerNeeded() && !Dra.serves(node)
        ? state.get()
        : "the devices need no runtime handler here";
  }
}
