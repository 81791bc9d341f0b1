package dev.gpumedic.facts.driver;

import static dev.gpumedic.facts.driver.Scenes.NODE;
import static dev.gpumedic.facts.driver.Scenes.commands;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.change.Risk;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.ServicePage;
import dev.gpumedic.evidence.kube.DeclaredObject;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The DaemonSets that AMD's GPU Operator makes, and the exporter's metrics. */
class AmdOperandsTest {
  private static final String NAMESPACE = "kube-amd-gpu";

  private final Manifest node = Manifest.node("n1").label("amd.com/gpu.present", "true");
  private final Manifest plugin = operand("device-plugin", "rocm/k8s-device-plugin:latest");
  private final Manifest exporter = operand("metrics-exporter", "rocm/device-metrics-exporter:v1");
  private final Manifest config =
      Manifest.of(Kinds.declared("DeviceConfig", DeclaredObject.class), NAMESPACE, "fleet");

  @Test
  void aTolerationGoesIntoTheDeviceConfigBesideThoseThatAreThere() {
    plugin.inPodSpec("tolerations: [{key: old, operator: Exists}]");

    Finding finding =
        TestCluster.of(node.taint("team", "ml", "NoSchedule"), plugin, config)
            .only("plugin.taint-not-tolerated");

    assertThat(commands(finding))
        .contains("patch deviceconfig", "devicePluginTolerations", "old", "team")
        .doesNotContain("daemonset");
    assertThat(finding.fixes().get(0).risk()).isEqualTo(Risk.RESTART);
  }

  @Test
  void aMemoryLimitGoesThereWithTheOtherResources() {
    exporter.limit("memory", "256Mi").limit("cpu", "2");

    Finding finding =
        serving()
            .with(exporter.replica("n1").crashingOn("n1", "OOMKilled", 137))
            .only("exporter.out-of-memory");

    assertThat(commands(finding))
        .contains("patch deviceconfig", "\"resource\"", "1Gi", "cpu")
        .doesNotContain("daemonset");
  }

  @Test
  void whatTheDeviceConfigCannotSayIsNotPatchedIntoTheDaemonSet() {
    TestCluster cluster =
        TestCluster.of(node, plugin, config)
            .with(
                plugin.replica("n1").crashingOn("n1", "Error", 1),
                "listen unix /var/lib/kubelet/plugins_registry/amd.sock: bind: permission denied");

    assertThat(commands(cluster.only("plugin.device-denied")))
        .contains("edit deviceconfig -n kube-amd-gpu fleet")
        .doesNotContain("patch daemonset");
  }

  @Test
  void noSecondPluginIsInstalledBesideTheOperator() {
    assertThat(commands(TestCluster.of(node, config).only("plugin.not-installed")))
        .contains("enableDevicePlugin")
        .doesNotContain("DaemonSet");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "amd_"})
  void theMetricsAreReadUnderAnyPrefix(String prefix) {
    String labels = "{gpu_id=\"0\",hostname=\"n1\",pod=\"\"} ";

    assertThat(exporting(prefix + "gpu_health" + labels + "1").alarms()).isEmpty();
    assertThat(exporting(prefix + "gpu_health" + labels + "0").only("device.faulty").subjects())
        .containsExactly(NODE);
    exporting(prefix + "gpu_nodes_total{hostname=\"n1\"} 0").only("exporter.no-devices");

    TestCluster busy = exporting(prefix + "gpu_gfx_activity" + labels + "97");
    assertThat(busy.alarms()).isEmpty();
    busy.with(Manifest.pod("ml", "train").limit("amd.com/gpu", "1").runningOn("n1"));
    assertThat(commands(busy.only("metrics.pod-labels-missing"))).doesNotContain("DCGM");
  }

  @Test
  void theExporterExitsForWantOfAGpu() {
    serving()
        .with(
            exporter.replica("n1").crashingOn("n1", "Error", 1),
            "gpuagent reports zero GPUs after 3 consecutive polls (last error: none)")
        .only("exporter.no-devices");
  }

  private TestCluster exporting(String page) {
    Manifest service =
        Manifest.of(Kinds.SERVICE, NAMESPACE, "fleet-metrics-exporter")
            .merge("spec: {selector: {app: fleet-metrics-exporter}, ports: [{port: 5000}]}");
    return serving()
        .with(service, exporter.podOn("n1"))
        .evidence(
            snapshot ->
                snapshot.page(
                    new Need.Http(NAMESPACE, "fleet-metrics-exporter", ServicePage.METRICS),
                    page + "\n"));
  }

  private TestCluster serving() {
    return TestCluster.of(
        node.advertises("amd.com/gpu", 1, 1), config, plugin, plugin.podOn("n1"), exporter);
  }

  private static Manifest operand(String container, String image) {
    return Manifest.controller(Kinds.DAEMON_SET, NAMESPACE, "fleet-" + container, container, image)
        .merge(
            "metadata: {ownerReferences: [{kind: DeviceConfig, name: fleet, controller: true}]}");
  }
}
