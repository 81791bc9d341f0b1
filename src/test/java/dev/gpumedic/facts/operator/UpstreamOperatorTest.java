package dev.gpumedic.facts.operator;

import static dev.gpumedic.facts.operator.OperatorCluster.NODE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.kube.DriverPool;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Fixes that depend on the operator's release and mode. */
class UpstreamOperatorTest {
  private static final String NO_SOCKET =
      "dial unix /runtime/sock-dir/containerd.sock: connect: no such file or directory";

  private final OperatorCluster parts = OperatorCluster.nvidia();
  private final Manifest pool =
      Manifest.of(Kinds.declared("NVIDIADriver", DriverPool.class), "", "pool-a");

  private static String commands(Finding finding) {
    return finding.fixes().stream()
        .flatMap(fix -> fix.commands().stream())
        .collect(Collectors.joining("\n"));
  }

  private void release(String version) {
    parts.operator.inContainer("image: nvcr.io/nvidia/gpu-operator:" + version);
  }

  private void runs(String kubelet, String containerd) {
    parts.node.merge(
        "status: {nodeInfo: {kubeletVersion: %s, containerRuntimeVersion: 'containerd://%s'}}"
            .formatted(kubelet, containerd));
  }

  private void driverFromPool() {
    parts.policy.merge("spec: {driver: {useNvidiaDriverCRD: true}}");
    parts.driver.merge(
        "metadata: {ownerReferences: [{kind: NVIDIADriver, name: pool-a, controller: true}]}");
  }

  @ParameterizedTest
  @CsvSource({"v24.9.0, v1.17.8-ubuntu20.04", "v25.3.4, v1.17.8-ubuntu20.04", "v25.10.1, v1.20.0"})
  void theNewToolkitIsOneThatTheOperatorCanStart(String operator, String toolkit) {
    release(operator);
    assertThat(
            commands(
                parts
                    .toolkitFails("unsupported config version: 4")
                    .build()
                    .only("operator.toolkit-too-old")))
        .contains("\"version\":\"" + toolkit + "\"");
  }

  @Test
  void anImagePinnedByDigestLeavesTheReleaseToItsLabels() {
    parts.operator.inContainer("image: nvcr.io/nvidia/gpu-operator@sha256:0123abcd");
    parts.operator.label("olm.owner", "gpu-operator-certified.v25.10.1");
    assertThat(Operands.of(parts.build().facts().node(NODE).orElseThrow()).release())
        .isEqualTo(2510);
  }

  @ParameterizedTest
  @CsvSource({"v25.3.4, false", "v25.10.0, true"})
  void microK8sNamesItsConfigSourceFromTheReleaseThatWritesADropIn(String operator, boolean named) {
    release(operator);
    parts.node.label("microk8s.io/cluster", "true");
    String commands =
        commands(parts.toolkitFails(NO_SOCKET).build().only("operator.toolkit-paths"));
    assertThat(commands).contains("/var/snap/microk8s/common/run/containerd.sock");
    assertThat(commands.contains("file=/var/snap/microk8s/current/args/containerd.toml"))
        .isEqualTo(named);
  }

  @Test
  void k0sWithContainerd2IsMovedToNri() {
    release("v26.3.3");
    runs("v1.36.1+k0s", "2.3.3");
    assertThat(commands(parts.toolkitFails(NO_SOCKET).build().only("operator.toolkit-paths")))
        .contains("\"nriPluginEnabled\":true")
        .doesNotContain("CONTAINERD_CONFIG");
  }

  @Test
  void inNriModeThePathsAreNeverBlamed() {
    runs("v1.33.1+k3s1", "1.7.23-k3s2");
    parts.policy.merge("spec: {cdi: {nriPluginEnabled: true}}");
    Finding unknown = parts.toolkitFails("panic").build().only("component.unexplained");
    assertThat(unknown.alternatives()).doesNotContain("operator.toolkit-paths");
    Finding finding =
        parts
            .toolkitFails(
                "failed to connect to NRI service: dial unix /runtime/nri-sock-dir/nri.sock: connect: no such file or directory")
            .build()
            .only("runtime.not-configured");
    assertThat(finding.summary()).contains("NRI turned off");
    assertThat(commands(finding)).contains("enable_cdi", "systemctl restart k3s-agent");
  }

  @ParameterizedTest
  @CsvSource({
    "'make[2]: *** [nv.o] Error 1', '{\"spec\":{\"version\"'",
    "E: Failed to fetch http://archive, kubectl edit nvidiadriver/pool-a"
  })
  void aDriversSettingsAreChangedInItsNvidiaDriver(String log, String command) {
    driverFromPool();
    assertThat(
            commands(
                parts.driverFails(log).build().with(pool).only("operator.driver-build-failed")))
        .contains(command, "nvidiadriver/pool-a")
        .doesNotContain("cluster-policy");
  }

  @Test
  void aTolerationGoesIntoThePolicyAndTheNvidiaDriver() {
    driverFromPool();
    parts.node.taint("pool", "new", "NoSchedule");
    parts
        .without(parts.driver)
        .without(parts.toolkit)
        .without(parts.validator)
        .without(parts.plugin);
    TestCluster cluster =
        parts.build().with(pool, parts.driver, parts.toolkit, parts.validator, parts.plugin);
    assertThat(commands(cluster.only("plugin.taint-not-tolerated")))
        .contains(
            "pool-a --type merge -p '{\"spec\":{\"tolerations\":[{\"key\":\"pool\"",
            "{\"spec\":{\"daemonsets\":{\"tolerations\":[{\"key\":\"pool\"");
  }

  @ParameterizedTest
  @CsvSource({"v26.3.3, clusterpolicies.nvidia.com/cluster-policy", "v26.7.0, nvidiadriver/pool-a"})
  void theUpgradePolicyMovesToTheNvidiaDriver(String operator, String target) {
    release(operator);
    driverFromPool();
    parts.healthy().node.label("nvidia.com/gpu-driver-upgrade-state", "wait-for-jobs-required");
    assertThat(commands(parts.build().with(pool).only("operator.upgrade-stuck")))
        .contains("kubectl patch " + target);
  }

  @Test
  void aDriverContainerThatWasNeverCreatedHasNotFailedToBuild() {
    parts.pod(parts.driver).stuckOn(NODE, "CreateContainerConfigError", "secret \"x\" not found");
    Finding finding = parts.awaitingDriver().build().only("component.unexplained");
    assertThat(commands(finding)).doesNotContain("reboot");
  }

  @Test
  void noKernelIsChangedWithoutALineThatAsksForIt() {
    assertThat(commands(parts.driverFails("").build().only("operator.driver-build-failed")))
        .contains("kubectl logs")
        .doesNotContain("reboot");
  }
}
