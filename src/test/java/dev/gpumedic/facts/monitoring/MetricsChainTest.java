package dev.gpumedic.facts.monitoring;

import static dev.gpumedic.facts.monitoring.ExporterTest.commands;
import static dev.gpumedic.facts.monitoring.MonitoredCluster.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.ServicePage;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.support.document.Tables;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MetricsChainTest {
  private static final String POD = "10.0.0.7:9400";

  private final MonitoredCluster links = new MonitoredCluster();

  @Test
  void theExamplesAreAWholeChain() {
    assertThat(links.whole().evidence(target(POD, "up", "")).alarms()).isEmpty();
    assertThat(links.whole().alarms()).isEmpty();
  }

  @Test
  void whatCannotBeReadIsUncheckedAndNoAlarm() {
    Map.of(
            "targets",
            links.whole(),
            "servicemonitors",
            links.with(links.service, links.prometheus).denying(Kinds.SERVICE_MONITOR),
            "whether anything scrapes",
            links.with(links.service),
            "/api/v1/targets",
            links.whole().evidence(targets("<html>Sign in</html>")))
        .forEach(
            (what, cluster) -> {
              assertThat(cluster.alarms()).isEmpty();
              assertThat(cluster.diagnose().unchecked())
                  .anyMatch(each -> each.what().contains(what));
            });
  }

  @Test
  void theProposedServiceAndMonitorMendTheChain() {
    links.prometheus.merge("spec: {serviceMonitorNamespaceSelector: null}");
    TestCluster cluster = links.with(links.prometheus);
    assertThat(commands(cluster.only("metrics.monitor-missing")))
        .contains("ServiceMonitor", "release");
    MonitorManifests made = Monitoring.of(cluster.facts()).chains().get(0).manifests();
    cluster.with(
        Manifest.of(Kinds.SERVICE, "", "").merge(made.service().orElseThrow()),
        Manifest.of(Kinds.SERVICE_MONITOR, "", "").merge(made.serviceMonitor()));
    assertThat(cluster.alarms()).isEmpty();
  }

  @Test
  void otherWaysOfBeingScrapedRaiseNoAlarm() {
    Manifest podMonitor =
        Manifest.of(Kinds.POD_MONITOR, "monitoring", "gpus")
            .merge(
                "spec: {selector: {matchLabels: {app.kubernetes.io/name: dcgm-exporter}}, podMetricsEndpoints: [{port: metrics}]}");
    Manifest agent =
        Manifest.controller(
            Kinds.DEPLOYMENT, "vm", "vmagent", "vmagent", "victoriametrics/vmagent:v1.110.0");
    assertThat(links.with(links.prometheus, podMonitor).alarms()).isEmpty();
    assertThat(links.with(links.prometheus, agent).alarms()).isEmpty();
    assertThat(links.with(links.prometheus).evidence(target(POD, "up", "")).alarms()).isEmpty();
    assertThat(
            links
                .with(links.prometheus, links.service)
                .evidence(target("dcgm-exporter.monitoring.svc:9400", "up", ""))
                .alarms())
        .isEmpty();
    links.prometheus.merge("spec: {additionalScrapeConfigs: {name: extra}}");
    assertThat(links.with(links.prometheus).alarms()).isEmpty();
    links
        .with(links.prometheus)
        .evidence(target("10.0.0.70:9400", "up", ""))
        .only("metrics.monitor-missing");
  }

  @Test
  void anotherProgramsMonitorIsNotTheExporters() {
    Manifest other =
        Manifest.of(Kinds.SERVICE_MONITOR, "monitoring", "everything")
            .merge("spec: {selector: {}, endpoints: [{port: http}]}");
    links.with(links.prometheus, links.service, other).only("metrics.monitor-missing");
  }

  @Test
  void theLabelThatPrometheusWantsIsAdded() {
    links.monitor.label("release", "old");
    Finding finding = links.whole().only("metrics.monitor-not-selected");
    assertThat(finding.subjects()).containsExactly(links.monitor.ref());
    assertThat(commands(finding)).contains("release=stack");
  }

  @Test
  void oneOfSeveralPrometheusesIsEnough() {
    assertThat(links.whole().with(Manifest.of(Kinds.PROMETHEUS, "apps", "other")).alarms())
        .isEmpty();
  }

  @Test
  void anAbsentSelectorIsNotAnEmptyOne() {
    links.prometheus.merge(
        "spec: {serviceMonitorSelector: null, serviceMonitorNamespaceSelector: null}");
    assertThat(commands(links.whole().only("metrics.monitor-not-selected")))
        .contains("/spec/serviceMonitorSelector", "/spec/serviceMonitorNamespaceSelector");
  }

  @Test
  void aNamespaceThatLacksALabelIsNamed() {
    links.prometheus.merge(
        "spec: {serviceMonitorNamespaceSelector: {matchLabels: {openshift.io/cluster-monitoring: 'true'}}}");
    Manifest namespace = Manifest.of(Kinds.NAMESPACE, "", "monitoring");
    assertThat(links.whole().with(namespace).only("metrics.monitor-not-selected").subjects())
        .containsExactly(links.monitor.ref(), namespace.ref());
    assertThat(
            links.whole().with(namespace.label("openshift.io/cluster-monitoring", "true")).alarms())
        .isEmpty();
  }

  @Test
  void eachDisagreementIsMendedWhereItIs() {
    Map.<String, Consumer<MonitoredCluster>>of(
            "/spec/endpoints/0/port",
                each -> each.monitor.merge("spec: {endpoints: [{port: '9400'}]}"),
            "/spec/namespaceSelector",
                each -> each.monitor.merge("spec: {namespaceSelector: {matchNames: [default]}}"),
            "matchLabels",
                each ->
                    each.monitor.merge(
                        "spec: {selector: {matchLabels: {app: nvidia-dcgm-exporter}}}"),
            "/spec/selector",
                each -> each.service.merge("spec: {selector: {app.kubernetes.io/version: 3.0.0}}"),
            "/spec/ports/0/targetPort",
                each ->
                    each.service.merge(
                        "spec: {ports: [{name: metrics, port: 9400, targetPort: 8080}]}"),
            "/spec/ports/0/name", each -> each.service.merge("spec: {ports: [{port: 9400}]}"))
        .forEach(
            (patched, breakIt) -> {
              MonitoredCluster broken = new MonitoredCluster();
              breakIt.accept(broken);
              Finding finding = broken.whole().only("metrics.service-mismatch");
              assertThat(finding.subjects()).containsExactly(broken.monitor.ref());
              assertThat(commands(finding)).contains(patched);
            });
    assertThat(
            commands(links.with(links.monitor, links.prometheus).only("metrics.service-mismatch")))
        .contains("targetPort");
  }

  @Test
  void aNetworkPolicyIsOpenedOnlyWhereOneIsolatesThePods() {
    TestCluster cluster = links.whole().evidence(target(POD, "down", "context deadline exceeded"));
    // A first policy would shut out everything else that connects.
    assertThat(commands(cluster.only("metrics.target-down"))).doesNotContain("from-prometheus");
    assertThat(
            commands(
                cluster
                    .with(Manifest.of(Kinds.NETWORK_POLICY, "monitoring", "deny-all"))
                    .only("metrics.target-down")))
        .contains("from-prometheus", "observability");
  }

  @Test
  void aSoundMonitorWithoutATargetIsReportedUnlessAnotherShardMayHaveIt() {
    links
        .whole()
        .evidence(target("10.0.0.8:9100", "down", "refused"))
        .only("metrics.target-missing");
    links.prometheus.merge("spec: {shards: 2}");
    assertThat(links.whole().evidence(target("10.0.0.8:9100", "up", "")).alarms()).isEmpty();
  }

  @Test
  void aFieldIsMissedOnlyIfTheGpuHasIt() {
    assertThat(
            commands(
                exporting("modelName=\"NVIDIA L4\"", "DCGM_FI_DEV_GPU_TEMP")
                    .only("metrics.field-missing")))
        .contains("DCGM_FI_DEV_GPU_TEMP, gauge");
    assertThat(exporting("modelName=\"NVIDIA A10-24Q\"", "DCGM_FI_DEV_GPU_TEMP").alarms())
        .isEmpty();
    assertThat(
            exporting("modelName=\"NVIDIA A100\",GPU_I_PROFILE=\"1g.5gb\"", "DCGM_FI_DEV_GPU_UTIL")
                .alarms())
        .isEmpty();
    assertThat(
            exporting("modelName=\"NVIDIA GeForce RTX 4090\"", "DCGM_FI_PROF_PIPE_TENSOR_ACTIVE")
                .alarms())
        .isEmpty();
    exporting("modelName=\"NVIDIA H100 PCIe\"", "DCGM_FI_PROF_PIPE_TENSOR_ACTIVE")
        .only("metrics.field-missing");
  }

  @Test
  void aBusyGpuLacksItsPodOnlyIfAPodHoldsOneAndNoneIsNamed() {
    String unoffered = "DCGM_FI_PROF_PIPE_TENSOR_ACTIVE";
    Manifest user = Manifest.gpuPod("ml", "train", 1).runningOn("gpu-1");
    assertThat(
            commands(
                exporting("pod=\"\"", unoffered).with(user).only("metrics.pod-labels-missing")))
        .contains("DCGM_EXPORTER_KUBERNETES");
    assertThat(exporting("gpu=\"0\",pod=\"train\"", unoffered).with(user).alarms()).isEmpty();
    assertThat(exporting("pod=\"\"", unoffered).alarms()).isEmpty();
  }

  @Test
  void aClusterWithoutExporterOrOperatorNeedsNoneOfTheirKinds() {
    TestCluster cluster = TestCluster.of(Manifest.gpuNode("gpu-1", 1));
    Stream.of(Kinds.PROMETHEUS, Kinds.SERVICE, Kinds.SERVICE_MONITOR, Kinds.CLUSTER_POLICY)
        .forEach(cluster::denying);
    assertThat(cluster.diagnose().unchecked()).isEmpty();
  }

  private TestCluster exporting(String labels, String leftOut) {
    links
        .exporter
        .inContainer(
            "volumeMounts: [{name: list, mountPath: /etc/dcgm-exporter/default-counters.csv, subPath: metrics}]")
        .inPodSpec("volumes: [{name: list, configMap: {name: counters}}]");
    List<ExporterProduct.Field> fields =
        Tables.BUILT_IN.get(ExporterProduct.class, "nvidia").dashboard().stream()
            .filter(field -> !field.name().equals(leftOut))
            .toList();
    String page =
        "# HELP "
            + leftOut
            + " is only a comment\n"
            + fields.stream()
                .map(field -> field.name() + "{" + labels + "} 1\n")
                .collect(Collectors.joining());
    return links
        .whole()
        .with(
            Manifest.of(Kinds.CONFIG_MAP, "monitoring", "counters")
                .merge(
                    Tree.of(
                            fields.stream()
                                .map(ExporterProduct.Field::row)
                                .collect(Collectors.joining("\n")))
                        .under("data", "metrics")))
        .evidence(
            snapshot ->
                snapshot.page(
                    new Need.Http("monitoring", "dcgm-exporter", ServicePage.METRICS), page));
  }
}
