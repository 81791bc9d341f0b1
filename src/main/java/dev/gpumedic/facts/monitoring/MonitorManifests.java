package dev.gpumedic.facts.monitoring;

import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Service;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.support.text.Resources;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * The example Service and ServiceMonitor, fitted to one exporter and the Prometheus that should
 * scrape it.
 */
public record MonitorManifests(MetricsChain chain) {
  private static final Set<String> CHANGING =
      Set.of(
          "app.kubernetes.io/version",
          "app.kubernetes.io/managed-by",
          "helm.sh/chart",
          "chart",
          "heritage");

  /** Without those that the next upgrade changes. */
  static Map<String, String> lasting(Map<String, String> labels) {
    Map<String, String> kept = new TreeMap<>(labels);
    kept.keySet().removeAll(CHANGING);
    return kept;
  }

  static Tree tree(Map<String, String> labels) {
    Map<String, Tree> fields = new TreeMap<>();
    labels.forEach((key, value) -> fields.put(key, Tree.of(value)));
    return new Tree.Fields(fields);
  }

  @Fact("The settings with which the GPU Operator makes such a monitor itself")
  public Tree operatorSettings() {
    Tree enabled = Tree.of(true).under("enabled");
    return selection()
        .monitorLabels()
        .map(labels -> enabled.with("additionalLabels", labels))
        .orElse(enabled);
  }

  @Fact(
      "How Prometheus would see a new monitor in the best namespace: the exporter's, or the Prometheus's if it looks only there")
  public MonitorSelection selection() {
    MonitorSelection beside = in(chain.controller().namespace());
    MonitorSelection atHome = in(beside.prometheus().namespace());
    return beside.namespaceSelected()
            || beside.namespaceLabels().isPresent()
            || !atHome.namespaceSelected()
            || atHome.confined()
        ? beside
        : atHome;
  }

  @Fact("A Service for the exporter, unless it has one that a monitor can use")
  public Optional<Tree> service() {
    if (usable().isPresent()) {
      return Optional.empty();
    }
    Tree example = example("service");
    Tree port =
        example
            .at("spec", "ports")
            .items()
            .get(0)
            .with("port", Tree.of(chain.port()))
            .with("targetPort", Tree.of(chain.port()));
    return Optional.of(
        example
            .with(
                "metadata",
                metadata(
                    chain.controller().name() + "-metrics",
                    chain.controller().namespace(),
                    tree(serviceLabels())))
            .with(
                "spec",
                example
                    .at("spec")
                    .with("selector", tree(chain.podLabels()))
                    .with("ports", new Tree.Items(List.of(port)))));
  }

  @Fact("A ServiceMonitor that Prometheus selects, and that reaches the exporter")
  public Tree serviceMonitor() {
    Tree example = example("service-monitor");
    Tree endpoint = example.at("spec", "endpoints").items().get(0);
    MonitorSelection selection = selection();
    return example
        .with(
            "metadata",
            metadata(
                chain.controller().name(),
                selection.namespace(),
                selection.monitorLabels().orElse(Tree.mapping())))
        .with(
            "spec",
            example
                .at("spec")
                .with("selector", tree(serviceLabels()).under("matchLabels"))
                .with(
                    "namespaceSelector",
                    Tree.texts(List.of(chain.controller().namespace())).under("matchNames"))
                .with(
                    "endpoints",
                    new Tree.Items(
                        List.of(
                            usable()
                                .map(service -> endpoint.with("port", chain.portName(service)))
                                .orElse(endpoint)))));
  }

  private MonitorSelection in(String namespace) {
    return MonitorSelection.closest(chain.controller(), Kinds.SERVICE_MONITOR, namespace, Map.of());
  }

  private Optional<Service> usable() {
    return chain.routes().services().stream()
        .filter(
            service -> !lasting(service.labels()).isEmpty() && !chain.portName(service).isEmpty())
        .findFirst();
  }

  /** A new Service takes the labels that an existing monitor already asks for. */
  private Map<String, String> serviceLabels() {
    return usable()
        .map(service -> lasting(service.labels()))
        .or(
            () ->
                chain.routes().all().stream()
                    .map(route -> route.object().spec().selector().matchLabels())
                    .filter(labels -> !labels.isEmpty())
                    .findFirst())
        .orElse(Map.of("app.kubernetes.io/name", chain.controller().name()));
  }

  private static Tree metadata(String name, String namespace, Tree labels) {
    Tree metadata = Tree.mapping().with("name", name).with("namespace", namespace);
    return labels.fields().isEmpty() ? metadata : metadata.with("labels", labels);
  }

  private static Tree example(String name) {
    return Documents.read(Resources.text("examples/monitoring/" + name + ".yaml"), Tree.class);
  }
}
