package dev.gpumedic.facts.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.cli.Cli;
import dev.gpumedic.lab.Lab;
import dev.gpumedic.lab.OnLab;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.support.text.Resources;
import dev.gpumedic.testing.Manifest;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/**
 * Pastes the printed fixes into a real API server. The exporter's pod is only marked Ready, and no
 * Prometheus runs.
 */
@OnLab(Lab.Shape.CONTROL_PLANE)
class MonitoringLabTest {
  @Test
  void eachPastedFixMendsItsLink(Lab lab) {
    startExporter(lab);
    Map.of(
            "Prometheus",
            "prometheuses",
            "ServiceMonitor",
            "servicemonitors",
            "PodMonitor",
            "podmonitors")
        .forEach((kind, plural) -> define(lab, kind, plural));
    lab.apply(
        """
        apiVersion: monitoring.coreos.com/v1
        kind: Prometheus
        metadata: {name: main, namespace: default}
        spec: {serviceMonitorSelector: {matchLabels: {release: stack}}, serviceMonitorNamespaceSelector: {matchLabels: {scraped: "yes"}}}
        """);
    mend(lab, "metrics.monitor-missing");

    lab.kubectl(
        "-n",
        "monitoring",
        "patch",
        "servicemonitor",
        "dcgm-exporter",
        "--type",
        "merge",
        "-p",
        "{\"spec\": {\"endpoints\": [{\"port\": \"gpu-metrics\"}]}}");
    mend(lab, "metrics.service-mismatch");

    lab.kubectl("-n", "monitoring", "label", "servicemonitor", "dcgm-exporter", "release-");
    mend(lab, "metrics.monitor-not-selected");
  }

  private static void mend(Lab lab, String cause) {
    Cli.Result broken = diagnose(lab);
    assertThat(broken.causes()).containsExactly(cause);
    Tree fix = broken.json().at("findings").items().get(0).at("fixes").items().get(0);
    assertThat(
            lab.paste(
                    fix.at("commands").items().stream()
                        .map(Tree::text)
                        .collect(Collectors.joining("\n")))
                .exit())
        .isZero();
    Cli.Result mended = diagnose(lab);
    assertThat(mended.causes()).isEmpty();
    assertThat(mended.json().at("unchecked").json()).contains("/api/v1/targets");
  }

  private static Cli.Result diagnose(Lab lab) {
    return lab.cli().run("diagnose", "daemonset/monitoring/dcgm-exporter", "-o", "json");
  }

  private static void startExporter(Lab lab) {
    lab.apply(Manifest.gpuNode("gpu-1", 1).tree().json());
    lab.paste("kubectl taint node gpu-1 node.kubernetes.io/not-ready-");
    lab.kubectl("create", "namespace", "monitoring");
    lab.apply(Resources.text("examples/monitoring/daemonset.yaml"));
    Supplier<List<Tree>> pods = () -> lab.get("-n", "monitoring", "pods").at("items").items();
    Lab.await(
        "the exporter's pod has a node",
        () -> pods.get().stream().anyMatch(pod -> !pod.at("spec", "nodeName").isNull()));
    lab.kubectl(
        "-n",
        "monitoring",
        "patch",
        "pod",
        pods.get().get(0).at("metadata", "name").text(),
        "--subresource",
        "status",
        "-p",
        "{\"status\": {\"phase\": \"Running\", \"conditions\": [{\"type\": \"Ready\", \"status\": \"True\"}]}}");
  }

  private static void define(Lab lab, String kind, String plural) {
    lab.apply(
        """
        apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata: {name: %2$s.monitoring.coreos.com}
        spec:
          group: monitoring.coreos.com
          scope: Namespaced
          names: {kind: %1$s, plural: %2$s}
          versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]
        """
            .formatted(kind, plural));
    lab.kubectl(
        "wait", "--for", "condition=Established", "crd/" + plural + ".monitoring.coreos.com");
  }
}
