package dev.gpumedic.facts.monitoring;

import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.ServicePage;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.support.text.Resources;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import java.util.function.Consumer;

/** The example manifests and a Prometheus that selects them, for a test to break one link of. */
final class MonitoredCluster {
  final Manifest exporter = example(Kinds.DAEMON_SET, "daemonset");
  final Manifest service = example(Kinds.SERVICE, "service");
  final Manifest monitor =
      example(Kinds.SERVICE_MONITOR, "service-monitor").label("release", "stack");
  final Manifest prometheus =
      Manifest.of(Kinds.PROMETHEUS, "observability", "main")
          .merge(
              "spec: {serviceMonitorSelector: {matchLabels: {release: stack}}, serviceMonitorNamespaceSelector: {}, podMonitorSelector: {}, podMonitorNamespaceSelector: {}}");

  TestCluster whole() {
    return with(service, monitor, prometheus);
  }

  TestCluster with(Manifest... links) {
    return at("10.0.0.7").with(links);
  }

  TestCluster at(String podAddress) {
    return TestCluster.of(
        Manifest.gpuNode("gpu-1", 1),
        exporter,
        exporter.podOn("gpu-1").merge(Tree.of(podAddress).under("status", "podIP")));
  }

  static Consumer<Snapshot.Builder> targets(String page) {
    return snapshot ->
        snapshot.page(
            new Need.Http("observability", "prometheus-operated", ServicePage.TARGETS), page);
  }

  static Consumer<Snapshot.Builder> target(String address, String health, String error) {
    return targets(
        "{\"status\": \"success\", \"data\": {\"activeTargets\": [{\"scrapeUrl\": \"http://%s/metrics\", \"health\": \"%s\", \"lastError\": \"%s\"}]}}"
            .formatted(address, health, error));
  }

  private static Manifest example(Kind<?> kind, String file) {
    return Manifest.of(kind, "monitoring", "dcgm-exporter")
        .merge(Resources.text("examples/monitoring/" + file + ".yaml"));
  }
}
