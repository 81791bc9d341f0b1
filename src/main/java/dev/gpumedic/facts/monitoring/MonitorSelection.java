package dev.gpumedic.facts.monitoring;

import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.LabelSelector;
import dev.gpumedic.evidence.kube.MetadataOnly;
import dev.gpumedic.evidence.kube.Monitor;
import dev.gpumedic.evidence.kube.Prometheus;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.evidence.kube.Requirement;
import dev.gpumedic.facts.model.ControllerFacts;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.document.Tree;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Whether one Prometheus selects a monitor with these labels in this namespace, and what it lacks.
 */
public final class MonitorSelection {
  private static final String NAME_LABEL = "kubernetes.io/metadata.name";

  private final Snapshot snapshot;
  private final Prometheus prometheus;
  private final boolean pods;
  private final String namespace;
  private final Map<String, String> labels;
  private final String exporterNamespace;

  private MonitorSelection(
      ControllerFacts exporter,
      Prometheus prometheus,
      Kind<Monitor> kind,
      String namespace,
      Map<String, String> labels) {
    this.snapshot = exporter.cluster().snapshot();
    this.prometheus = prometheus;
    this.pods = kind.equals(Kinds.POD_MONITOR);
    this.namespace = namespace;
    this.labels = labels;
    this.exporterNamespace = exporter.namespace();
  }

  /** Unknown where the Prometheus Operator runs no Prometheus. */
  static MonitorSelection closest(
      ControllerFacts exporter, Kind<Monitor> kind, String namespace, Map<String, String> labels) {
    return Monitoring.of(exporter.cluster()).scrapers().operated().stream()
        .map(prometheus -> new MonitorSelection(exporter, prometheus, kind, namespace, labels))
        .min(
            Comparator.comparing((MonitorSelection each) -> each.problems().size())
                .thenComparing(each -> each.widening().isPresent()))
        .orElseThrow(
            () ->
                Unknown.because(
                    "whether anything scrapes " + exporter.ref(),
                    "the Prometheus Operator runs no Prometheus here"));
  }

  /** The labels to set, or with null to remove, so that the selector matches. */
  static Tree labelsToMeet(LabelSelector selector, Map<String, String> labels) {
    Tree changes = Tree.mapping();
    for (Requirement unmet :
        selector.requirements().stream().filter(each -> !each.matches(labels)).toList()) {
      changes =
          changes.with(
              unmet.key(),
              switch (unmet.operator()) {
                case "In" -> Tree.of(unmet.values().stream().findFirst().orElse(""));
                case "Exists" -> Tree.of("true");
                default -> Tree.none();
              });
    }
    return changes;
  }

  @Fact("The Prometheus")
  public Ref prometheus() {
    return Kinds.PROMETHEUS.ref(prometheus);
  }

  @Fact("Whether it selects the monitor")
  public boolean selected() {
    return problems().isEmpty();
  }

  @Fact("Why it does not, a clause for each reason")
  public List<String> problems() {
    List<String> problems = new ArrayList<>();
    if (selector().isEmpty()) {
      problems.add("it has no " + field("Selector") + ", so it selects none");
    } else if (!selector().get().matches(labels)) {
      problems.add("it selects only monitors labelled " + selector().get());
    }
    if (!namespaceSelected()) {
      problems.add(
          namespaceSelector()
              .map(selector -> "it looks only in namespaces labelled " + selector)
              .orElse("it looks only in its own namespace"));
    }
    if (confined()) {
      problems.add(
          "it sets ignoreNamespaceSelectors, so a monitor in "
              + namespace
              + " cannot reach "
              + exporterNamespace);
    }
    return problems;
  }

  @Fact("Whether it keeps monitors to their own namespace, and the exporter is in another")
  public boolean confined() {
    return prometheus.spec().ignoreNamespaceSelectors() && !namespace.equals(exporterNamespace);
  }

  @Fact("The labels that the monitor needs; null removes one")
  public Optional<Tree> monitorLabels() {
    return selector()
        .filter(selector -> !selector.matches(labels))
        .map(selector -> labelsToMeet(selector, labels));
  }

  @Fact("The labels that the monitor's namespace needs")
  public Optional<Tree> namespaceLabels() {
    return namespaceSelector()
        .filter(unused -> !namespaceSelected())
        .map(selector -> labelsToMeet(selector, labelsOfNamespace()))
        .filter(changes -> !changes.fields().containsKey(NAME_LABEL));
  }

  @Fact("That namespace, as a list of one if it needs labels and of none otherwise")
  public List<Ref> unlabelledNamespace() {
    return namespaceLabels().map(unused -> Kinds.NAMESPACE.ref("", namespace)).stream().toList();
  }

  @Fact("A JSON patch of the Prometheus, where no label can make it select the monitor")
  public Optional<Tree> widening() {
    List<Tree> patch = new ArrayList<>();
    if (selector().isEmpty()) {
      patch.addAll(MonitorMismatch.adding("/spec/" + field("Selector"), Tree.mapping()).items());
    }
    if (!namespaceSelected() && namespaceLabels().isEmpty()) {
      patch.addAll(
          MonitorMismatch.adding("/spec/" + field("NamespaceSelector"), Tree.mapping()).items());
    }
    return patch.isEmpty() ? Optional.empty() : Optional.of(new Tree.Items(patch));
  }

  boolean namespaceSelected() {
    return namespaceSelector()
        .map(selector -> selector.requirements().isEmpty() || selector.matches(labelsOfNamespace()))
        .orElse(namespace.equals(prometheus.namespace()));
  }

  @Fact("The monitor's namespace")
  public String namespace() {
    return namespace;
  }

  private Map<String, String> labelsOfNamespace() {
    Map<String, String> all =
        new HashMap<>(
            snapshot
                .find(Kinds.NAMESPACE, "", namespace)
                .map(MetadataOnly::labels)
                .orElse(Map.of()));
    all.put(NAME_LABEL, namespace);
    return all;
  }

  private Optional<LabelSelector> selector() {
    return pods
        ? prometheus.spec().podMonitorSelector()
        : prometheus.spec().serviceMonitorSelector();
  }

  private Optional<LabelSelector> namespaceSelector() {
    return pods
        ? prometheus.spec().podMonitorNamespaceSelector()
        : prometheus.spec().serviceMonitorNamespaceSelector();
  }

  private String field(String ending) {
    return (pods ? "podMonitor" : "serviceMonitor") + ending;
  }
}
