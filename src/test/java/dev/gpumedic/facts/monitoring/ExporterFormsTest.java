package dev.gpumedic.facts.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An exporter's faults beside others, and in their rarer forms. */
class ExporterFormsTest {
  private final Manifest node = Manifest.gpuNode("gpu-1", 2);
  private final Manifest exporter = Manifest.exporter();

  @Test
  void aFaultOfTheNodeDoesNotHideAMistakeInItsSettings() {
    TestCluster cluster =
        TestCluster.of(Manifest.gpuNode("gpu-1", 0), exporter)
            .with(crashing(), "Could not find DCGM field X");

    assertThat(cluster.alarms().stream().map(Finding::id))
        .containsExactlyInAnyOrder("plugin.not-installed", "exporter.counters-invalid");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "level=fatal msg=Error watching fields: Feature not supported | exporter.profiling-unsupported",
        "exec /usr/bin/dcgm-exporter: operation not permitted | exporter.missing-privilege",
        "level=ERROR msg=Insufficient Permissions | exporter.missing-privilege"
      })
  void otherWordingsNameTheSameCauses(String log, String cause) {
    TestCluster.of(node, exporter).with(crashing(), log).only(cause);
  }

  @Test
  void aReadinessProbeThatTimesOutIsGivenLonger() {
    Manifest pod = exporter.podOn("gpu-1").merge("status: {conditions: []}");
    Finding finding =
        TestCluster.of(node, exporter, pod)
            .event(
                pod,
                "Warning",
                "Unhealthy",
                "Readiness probe failed: Get \"/health\": context deadline exceeded")
            .only("exporter.probe-too-early");

    assertThat(finding.fixes().get(0).commands())
        .anyMatch(command -> command.contains("\"readinessProbe\":{\"timeoutSeconds\":10}"));
  }

  @Test
  void aPodThatFindsNoRoomIsNotScheduled() {
    Manifest pod =
        exporter
            .replica("x")
            .merge(
                "status: {conditions: [{type: PodScheduled, status: 'False', message: 1 Insufficient cpu}]}");

    assertThat(TestCluster.of(node, exporter, pod).only("exporter.not-scheduled").summary())
        .contains("does not fit on");
    pod.merge("metadata: {creationTimestamp: '" + TestCluster.NOW + "'}");
    assertThat(TestCluster.of(node, exporter, pod).alarms()).as("a rollout").isEmpty();
  }

  @Test
  void aNodeForVirtualMachinesNeedsNoExporter() {
    Manifest host =
        Manifest.node("vm-1")
            .advertises("nvidia.com/GA102GL_A10", 2, 2)
            .taint("vms", "", "NoSchedule");

    assertThat(TestCluster.of(host, exporter).alarms()).isEmpty();
  }

  @Test
  void aHostEngineThatCrashesIsNoSecondFinding() {
    Manifest engine =
        Manifest.controller(Kinds.DAEMON_SET, "monitoring", "dcgm", "nvidia-dcgm-ctr", "dcgm:4");
    Manifest enginePod = engine.replica("x").crashingOn("gpu-1", "Error", 139);
    exporter.inContainer("args: [-r, 'localhost:5555']");
    TestCluster cluster =
        TestCluster.of(node, exporter, engine)
            .with(enginePod, "segfault")
            .with(crashing(), "Host engine connection invalid/disconnected");

    assertThat(cluster.only("exporter.hostengine-unreachable").affected())
        .contains(enginePod.ref());
  }

  @Test
  void aMonitorThatIsNamedForTheMetricsAndSelectsNothingMissesTheExporter() {
    MonitoredCluster links = new MonitoredCluster();
    Manifest monitor =
        Manifest.of(Kinds.SERVICE_MONITOR, "monitoring", "gpu-metrics")
            .label("release", "stack")
            .merge("spec: {selector: {matchLabels: {app: gpus}}, endpoints: [{port: metrics}]}");

    assertThat(
            links
                .with(links.service, links.prometheus, monitor)
                .only("metrics.service-mismatch")
                .subjects())
        .containsExactly(monitor.ref());
  }

  @Test
  void anExporterUnderAnotherNameIsKnownByItsVariables() {
    exporter
        .inContainer(
            "{image: 'mirror.example.test/metrics:4', env: [{name: DCGM_EXPORTER_LISTEN, value: ':9400'}]}")
        .inPodSpec("volumes: [{name: pods, hostPath: {path: /var/lib/kubelet/pod-resources}}]");

    TestCluster.of(node, exporter)
        .with(crashing(), "Could not find DCGM field X")
        .only("exporter.counters-invalid");
  }

  @Test
  void aKillThatNoProbeExplainsIsLikelyTheMemoryLimit() {
    Manifest pod = exporter.limit("memory", "64Mi").replica("x").crashingOn("gpu-1", "Error", 137);

    assertThat(
            TestCluster.of(node, exporter)
                .with(pod, "Starting")
                .only("exporter.out-of-memory")
                .confidence())
        .isEqualTo("likely");
  }

  private Manifest crashing() {
    return exporter.replica("x").crashingOn("gpu-1", "Error", 1);
  }
}
