package dev.gpumedic.fleet.service;

import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.Unread;
import dev.gpumedic.evidence.kube.Node;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.driver.Driver;
import dev.gpumedic.facts.intent.FailedTest;
import dev.gpumedic.facts.intent.HealthAgents;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.onboard.NodeInspector;
import dev.gpumedic.playbook.spec.Layer;
import dev.gpumedic.playbook.spec.Severity;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.document.Regex;
import dev.gpumedic.support.document.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a vendor asks for about a hardware fault. It holds only what was read.
 *
 * @param hasFault whether a finding, a health agent or a test blames the node's hardware
 */
public record VendorTicket(
    String node, boolean hasFault, Optional<String> hostUnread, List<Section> sections) {
  private static final int KERNEL_LINES = 60;

  /** A heading and its lines. */
  public record Section(String title, List<String> lines) {}

  /**
   * Where a vendor's tool says what a ticket needs.
   *
   * @param command the host command whose output is searched
   * @param device finds the start of each device's part, and its name
   * @param attach what the vendor will ask to have run on the node
   */
  @Table("ticket")
  record Sources(String command, Regex device, List<Field> fields, List<String> attach) {}

  record Field(String name, Regex matches) {}

  /** Diagnoses the node. */
  public static VendorTicket of(NodeInspector inspector, NodeQuarantine.Plan plan) {
    Ref ref = Ref.node(plan.node());
    Diagnosis diagnosis = inspector.diagnose(ref);
    NodeFacts node =
        diagnosis
            .facts()
            .node(plan.node())
            .orElseThrow(
                () -> Failure.notDone("The node " + plan.node() + " has left the cluster."));
    Stream<Section> findings =
        diagnosis.findings().stream()
            .filter(
                finding -> finding.subjects().contains(ref) && finding.severity() == Severity.ERROR)
            .filter(finding -> finding.cause().layer().equals(Optional.of(Layer.HARDWARE)))
            .map(VendorTicket::section);
    List<Section> faults = Stream.concat(findings, recordedFaults(node.object())).toList();
    Sources sources = node.cluster().vendors().table(Sources.class, node.vendor());
    List<Section> sections = new ArrayList<>();
    sections.add(
        new Section(
            "Out of service",
            List.of(
                "Reason: " + plan.record().reason(),
                "By: " + plan.record().by(),
                "Since: " + plan.record().at())));
    sections.add(new Section("Further reasons", plan.record().added()));
    sections.addAll(faults);
    sections.add(machine(node));
    sections.addAll(devices(sources, output(node, sources.command())));
    List<String> log = output(node, "kernel-log").lines().toList();
    sections.add(
        new Section("Kernel log", log.subList(Math.max(0, log.size() - KERNEL_LINES), log.size())));
    Optional<String> hostUnread =
        diagnosis.snapshot().whyUnread(new Need.OnHost(node.name())).map(Unread::why);
    sections.add(new Section("The host could not be read", hostUnread.stream().toList()));
    sections.add(
        new Section("Run on the node before any reset, and attach the result", sources.attach()));
    return new VendorTicket(
        node.name(),
        !faults.isEmpty(),
        hostUnread,
        sections.stream().filter(each -> !each.lines().isEmpty()).toList());
  }

  /** A diagnosis lists these under the quarantine, or not at all. */
  private static Stream<Section> recordedFaults(Node node) {
    return Stream.of(
            new Section(
                "Fault: reported by a health agent",
                HealthAgents.reports(node).stream().map(VendorTicket::line).toList()),
            new Section(
                "Fault: a device test failed",
                FailedTest.on(node).map(test -> test.sentence(node.name())).stream().toList()))
        .filter(each -> !each.lines().isEmpty());
  }

  private static String line(Quote quote) {
    return quote.source() + ": " + quote.text();
  }

  private static Section section(Finding fault) {
    return new Section(
        "Fault: " + fault.id() + " (" + fault.confidence() + ")",
        Stream.concat(Stream.of(fault.summary()), fault.evidence().stream().map(VendorTicket::line))
            .toList());
  }

  private static Section machine(NodeFacts node) {
    Node.Info info = node.object().status().nodeInfo();
    return new Section(
        "Machine",
        Stream.of(
                Map.entry("Provider ID", node.object().spec().providerID()),
                Map.entry(
                    "Instance type",
                    node.labels().getOrDefault("node.kubernetes.io/instance-type", "")),
                Map.entry(
                    "Devices",
                    node.allocatableDevices()
                        + " of "
                        + node.capacityDevices()
                        + " allocatable "
                        + node.model()),
                Map.entry("Driver", Unknown.ifKnown(Driver.of(node)::version).orElse("")),
                Map.entry("Operating system", info.osImage()),
                Map.entry("Kernel", info.kernelVersion()),
                Map.entry("Container runtime", info.containerRuntimeVersion()),
                Map.entry("Kubelet", info.kubeletVersion()))
            .filter(each -> !each.getValue().isEmpty())
            .map(each -> each.getKey() + ": " + each.getValue().strip())
            .toList());
  }

  static List<Section> devices(Sources sources, String output) {
    List<Integer> starts = new ArrayList<>();
    com.google.re2j.Matcher device = sources.device().pattern().matcher(output);
    while (!sources.command().isEmpty() && device.find()) {
      starts.add(device.start());
    }
    starts.add(output.length());
    return IntStream.range(0, starts.size() - 1)
        .mapToObj(at -> output.substring(starts.get(at), starts.get(at + 1)))
        .map(
            part ->
                new Section(
                    "Device " + sources.device().first(part).orElse(""),
                    sources.fields().stream()
                        .flatMap(
                            field ->
                                field
                                    .matches()
                                    .first(part)
                                    .map(value -> field.name() + ": " + value)
                                    .stream())
                        .toList()))
        .toList();
  }

  private static String output(NodeFacts node, String command) {
    return Unknown.ifKnown(() -> node.host().command(command).text()).orElse("");
  }
}
