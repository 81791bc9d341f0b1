package dev.gpumedic.assistant;

import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.diagnosis.StackVerdicts;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.driver.DeviceSupply;
import dev.gpumedic.facts.driver.Driver;
import dev.gpumedic.facts.health.SubjectSelection;
import dev.gpumedic.facts.intent.Quarantine;
import dev.gpumedic.facts.model.CardInventory;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.scheduling.DeviceTable;
import dev.gpumedic.facts.scheduling.NodeUsage;
import dev.gpumedic.playbook.Trace;
import dev.gpumedic.playbook.Verdict;
import dev.gpumedic.playbook.spec.Layer;
import dev.gpumedic.playbook.spec.Severity;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * One accelerator node, as the Nodes tab shows it.
 *
 * @param devices one for each of its resources
 * @param chain a verdict for each layer that was looked at
 * @param traces the runs on this node
 * @param stack the accelerator stack's pods on it
 */
public record NodeRow(
    NodeFacts node,
    List<DeviceTable.Row> devices,
    long expected,
    Map<Layer, Verdict> chain,
    List<Finding> findings,
    List<Trace> traces,
    List<PodFacts> stack) {
  private static final Pattern NUMBER = Pattern.compile("\\d+");

  public long advertised() {
    return devices.stream().mapToLong(DeviceTable.Row::allocatable).sum();
  }

  /** Empty where neither its host nor a label gives it. */
  public String driverVersion() {
    return Driver.of(node).version();
  }

  public boolean isQuarantined() {
    return Quarantine.of(node.object()).isPresent();
  }

  /** The mark that best says why it is quarantined. */
  public Optional<Quote> quarantineMark() {
    return Quarantine.of(node.object()).flatMap(each -> each.marks().stream().findFirst());
  }

  /** Empty where its pods could not be read. */
  public Optional<Long> used() {
    return devices.stream().allMatch(row -> row.held().isPresent())
        ? Optional.of(devices.stream().mapToLong(row -> row.held().orElseThrow()).sum())
        : Optional.empty();
  }

  public List<NodeUsage.Holder> holders() {
    return devices.stream().flatMap(row -> row.holders().stream()).flatMap(List::stream).toList();
  }

  /** Those with errors first, then those with warnings. */
  static List<NodeRow> all(SubjectSelection survey, Diagnosis diagnosis, DeviceTable table) {
    Map<Ref, List<Trace>> traces =
        diagnosis.traces().stream().collect(Collectors.groupingBy(Trace::subject));
    Map<Ref, List<Finding>> findings = NamedObjects.findings(diagnosis);
    Map<Ref, List<DeviceTable.Row>> devices =
        table.rows().stream().collect(Collectors.groupingBy(row -> row.node().ref()));
    SortedMap<String, NodeFacts> inOrder = new TreeMap<>();
    survey.nodes().forEach(node -> inOrder.put(sortKey(node.name()), node));
    return inOrder.values().stream()
        .map(
            node ->
                of(
                    node,
                    devices.getOrDefault(node.ref(), List.of()),
                    findings.getOrDefault(node.ref(), List.of()),
                    traces.getOrDefault(node.ref(), List.of())))
        .sorted(
            Comparator.comparing(
                (NodeRow row) ->
                    row.findings.stream()
                        .map(Finding::severity)
                        .findFirst()
                        .orElse(Severity.ADVICE)))
        .toList();
  }

  private static NodeRow of(
      NodeFacts node, List<DeviceTable.Row> devices, List<Finding> findings, List<Trace> traces) {
    Map<Layer, Verdict> chain =
        StackVerdicts.of(traces.stream().filter(trace -> !isAdvice(trace)).toList());
    // What a sound node advertises is the word of its plugin and its kubelet.
    if (!Unknown.ifKnown(() -> DeviceSupply.impaired(node)).orElse(true)) {
      chain.putIfAbsent(Layer.PLUGIN, Verdict.PASSED);
      chain.putIfAbsent(Layer.KUBELET, Verdict.PASSED);
    }
    findings.stream()
        .filter(finding -> finding.isConfirmed() && finding.severity() == Severity.ERROR)
        .forEach(
            finding ->
                finding.cause().layer().ifPresent(layer -> chain.put(layer, Verdict.FAILED)));
    long registered = devices.stream().mapToLong(DeviceTable.Row::capacity).sum();
    return new NodeRow(
        node,
        devices,
        CardInventory.of(node).inForce()
            ? registered
            : Math.max(registered, Unknown.ifKnown(() -> DeviceSupply.expected(node)).orElse(0L)),
        chain,
        findings,
        traces,
        Unknown.ifKnown(node::stackPods).orElse(List.of()));
  }

  /** Puts gpu-9 before gpu-10. */
  private static String sortKey(String name) {
    return NUMBER
        .matcher(name)
        .replaceAll(number -> "%03d".formatted(number.group().length()) + number.group());
  }

  /** Advice breaks no layer. */
  private static boolean isAdvice(Trace trace) {
    return !trace.leads().isEmpty()
        && trace.leads().stream()
            .allMatch(lead -> lead.conclusion().cause().severity() == Severity.ADVICE);
  }
}
