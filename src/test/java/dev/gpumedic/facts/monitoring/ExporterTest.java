package dev.gpumedic.facts.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ExporterTest {
  private static final String NO_NVML = "Error: Failed to initialize NVML";
  private static final String PROFILER =
      "level=fatal msg=\"Error watching fields: The third-party Profiling module returned an unrecoverable error\"";

  private final Manifest node = Manifest.gpuNode("gpu-1", 2);
  private final Manifest exporter = Manifest.exporter();
  private final Manifest second =
      Manifest.controller(
              Kinds.DAEMON_SET,
              "gpu-operator",
              "nvidia-dcgm-exporter",
              "nvidia-dcgm-exporter",
              "nvcr.io/nvidia/k8s/dcgm-exporter:4.2.3-4.1.3")
          .inPodSpec("nodeSelector: {nvidia.com/gpu.deploy.dcgm-exporter: 'true'}");

  @Test
  void theLogNamesTheCause() {
    Map.of(
            "level=FATAL msg=\"could not find DCGM field; err: unknown field DCGM_FI_TYPO\"",
            "exporter.counters-invalid",
            "error connecting to nv-hostengine: Host engine connection invalid/disconnected",
            "exporter.hostengine-unreachable",
            "Error watching fields: Host engine is running as non-root",
            "exporter.missing-privilege",
            "CacheManager Init Failed. Error: -17",
            "exporter.missing-privilege",
            "Error watching fields: Profiling is not supported for this group of GPUs or GPU",
            "exporter.profiling-unsupported",
            PROFILER,
            "exporter.profiling-unsupported")
        .forEach(
            (log, cause) ->
                assertThat(crashing(log).only(cause).subjects()).containsExactly(exporter.ref()));
  }

  @Test
  void harmlessWarningsAreNotTheCause() {
    crashing(
            """
        Warning #2: dcgm-exporter doesn't have sufficient privileges to expose profiling metrics.
        level=info msg="Not collecting DCP metrics: Error getting supported metrics: Profiling is not supported for this group of GPUs or GPU"
        exit status 1""")
        .only("component.unexplained");
  }

  @Test
  void aCpuNodeIsLeftByTheLabelThatTheGpuNodesShare() {
    Manifest lost = exporter.replica("cpu").crashingOn("cpu-1", "Error", 1);
    Finding finding =
        TestCluster.of(node, Manifest.node("cpu-1"), exporter, exporter.podOn("gpu-1"))
            .with(lost, NO_NVML)
            .only("exporter.on-cpu-node");
    assertThat(finding.affected()).containsExactly(lost.ref());
    assertThat(finding.alternatives())
        .as("nothing has shown that the node has no GPU")
        .isNotEmpty();
    assertThat(commands(finding)).contains("\"nvidia.com/gpu.present\":\"true\"");
  }

  @Test
  void aTaintedControlPlaneNeedsNoProbe() {
    Manifest master =
        Manifest.node("master").taint("node-role.kubernetes.io/control-plane", "", "NoSchedule");
    TestCluster cluster =
        TestCluster.of(node, master, exporter, exporter.podOn("gpu-1"))
            .with(exporter.replica("m").crashingOn("master", "Error", 1), NO_NVML);
    assertThat(cluster.only("exporter.on-cpu-node").alternatives()).isEmpty();
  }

  @Test
  void theMemoryLimitIsDoubled() {
    exporter.limit("memory", "768Mi");
    assertThat(
            commands(
                TestCluster.of(
                        node, exporter, exporter.replica("a").crashingOn("gpu-1", "OOMKilled", 137))
                    .only("exporter.out-of-memory")))
        .contains("1536Mi");
  }

  @Test
  void exit137AtTheProbesDeadlineIsTheProbe() {
    exporter.inContainer(
        "livenessProbe: {initialDelaySeconds: 5, periodSeconds: 5, failureThreshold: 3}");
    assertThat(commands(killedAfter(20).only("exporter.probe-too-early")))
        .contains("\"initialDelaySeconds\":60");
    killedAfter(7200).only("component.unexplained");
  }

  @Test
  void gkeNeedsTheDriverMounted() {
    node.label("cloud.google.com/gke-nodepool", "l4");
    assertThat(commands(crashing(NO_NVML).only("exporter.driver-not-mounted")))
        .contains("/home/kubernetes/bin/nvidia", "LD_LIBRARY_PATH", "\"/usr/local/nvidia/lib64\"");

    exporter.inContainer("env: [{name: LD_LIBRARY_PATH, value: /opt/lib}]");
    assertThat(commands(crashing(NO_NVML).only("exporter.driver-not-mounted")))
        .contains("/usr/local/nvidia/lib64:/opt/lib");
  }

  @Test
  void aBadRowIsQuotedAndMended() {
    exporter
        .inContainer("volumeMounts: [{name: list, mountPath: /etc/dcgm-exporter}]")
        .inPodSpec("volumes: [{name: list, configMap: {name: counters}}]");
    Manifest counters =
        Manifest.of(Kinds.CONFIG_MAP, "monitoring", "counters")
            .merge(
                Tree.of("# Clocks\nDCGM_FI_DEV_SM_CLOCK, gauge, Clock, in MHz\n")
                    .under("data", "default-counters.csv"));
    Finding finding =
        crashing("record on line 2: wrong number of fields")
            .with(counters)
            .only("exporter.counters-invalid");
    assertThat(finding.evidence())
        .anyMatch(quote -> quote.source().endsWith("default-counters.csv:2"));
    assertThat(commands(finding)).contains("# Clocks,,", "gauge, Clock; in MHz");
  }

  @Test
  void theExporterThatTheOperatorDoesNotOwnIsTheOneToRemove() {
    Finding crashes =
        crashing(PROFILER).with(second, second.podOn("gpu-1")).only("exporter.duplicate");
    Finding bothRun =
        TestCluster.of(node, exporter, exporter.podOn("gpu-1"), second, second.podOn("gpu-1"))
            .only("exporter.duplicate");
    assertThat(List.of(crashes, bothRun))
        .allSatisfy(
            finding -> {
              assertThat(finding.subjects()).containsExactly(exporter.ref());
              assertThat(commands(finding))
                  .contains("delete daemonset -n monitoring dcgm-exporter");
            });
  }

  @Test
  void exportersOnDifferentNodesOrOnOneEngineDoNotCompete() {
    assertThat(
            TestCluster.of(
                    node,
                    Manifest.gpuNode("gpu-2", 1),
                    exporter,
                    exporter.podOn("gpu-1"),
                    second,
                    second.podOn("gpu-2"))
                .alarms())
        .isEmpty();
    exporter.inContainer("args: [-r, 'nvidia-dcgm:5555']");
    second.inContainer("env: [{name: DCGM_REMOTE_HOSTENGINE_INFO, value: 'nvidia-dcgm:5555'}]");
    assertThat(
            TestCluster.of(node, exporter, exporter.podOn("gpu-1"), second, second.podOn("gpu-1"))
                .alarms())
        .isEmpty();
  }

  @Test
  void aTaintOrASelectorKeepsItOff() {
    assertThat(
            commands(
                TestCluster.of(
                        Manifest.gpuNode("gpu-1", 2).taint("sku", "gpu", "NoSchedule"), exporter)
                    .only("exporter.not-scheduled")))
        .contains("sku");
    exporter.inPodSpec("nodeSelector: {pool: training}");
    assertThat(commands(TestCluster.of(node, exporter).only("exporter.not-scheduled")))
        .contains("pool=training");
  }

  @Test
  void aNodeThatOptsOutOrHasAksOwnExporterIsSilent() {
    second.merge(
        "metadata: {ownerReferences: [{kind: ClusterPolicy, name: policy, controller: true}]}");
    assertThat(TestCluster.of(node, second).alarms()).isEmpty();
    assertThat(
            TestCluster.of(
                    node.taint("sku", "gpu", "NoSchedule")
                        .label("kubernetes.azure.com/dcgm-exporter", "enabled"),
                    exporter)
                .alarms())
        .isEmpty();
  }

  @Test
  void theRetiredChartEndsAtTwoFour() {
    exporter.inContainer("image: nvcr.io/nvidia/k8s/dcgm-exporter:2.2.9-2.4.0-ubuntu18.04");
    assertThat(
            commands(
                TestCluster.of(node, exporter, exporter.podOn("gpu-1"))
                    .only("exporter.retired-chart")))
        .as("no Prometheus Operator defines the kind")
        .contains("--set serviceMonitor.enabled=false");
    exporter.inContainer("image: nvcr.io/nvidia/k8s/dcgm-exporter:2.2.9-2.4.1-ubuntu20.04");
    assertThat(TestCluster.of(node, exporter, exporter.podOn("gpu-1")).alarms()).isEmpty();
  }

  private TestCluster crashing(String log) {
    return TestCluster.of(node, exporter)
        .with(exporter.replica("a").crashingOn("gpu-1", "Error", 1), log);
  }

  private TestCluster killedAfter(int seconds) {
    Manifest pod =
        exporter
            .replica("a")
            .crashingOn("gpu-1", "Error", 137)
            .merge(
                "status: {containerStatuses: [{name: exporter, restartCount: 9, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {reason: Error, exitCode: 137, startedAt: '%s', finishedAt: '%s'}}}]}"
                    .formatted(TestCluster.NOW.minusSeconds(seconds), TestCluster.NOW));
    return TestCluster.of(node, exporter).with(pod, "Pipeline starting");
  }

  static String commands(Finding finding) {
    return finding.fixes().stream()
        .flatMap(fix -> fix.commands().stream())
        .collect(Collectors.joining("\n"));
  }
}
