package dev.gpumedic.fleet.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.HostEvidence;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.facts.model.Focus;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.Site;
import dev.gpumedic.testing.TestCluster;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ClusterDiffTest {
  private final Manifest serve =
      Manifest.controller(Kinds.DEPLOYMENT, "ml", "serve", "main", "server")
          .limit("nvidia.com/gpu", "1");

  @Test
  void aFindingAppearsAndGoes() {
    TestCluster broken = Site.cluster("gpu-1").with(serve, crashing("a"));

    assertThat(diff(Site.cluster("gpu-1"), broken).appeared())
        .singleElement()
        .matches(each -> each.names(crashing("a").ref()));
    assertThat(diff(broken, Site.cluster("gpu-1")).gone()).hasSize(1);
    assertThat(diff(broken, Site.cluster("gpu-1")).appeared()).isEmpty();
  }

  @Test
  void theSameTroubleInAnotherPodIsNotNew() {
    ClusterDiff diff =
        diff(
            Site.cluster("gpu-1").with(serve, crashing("a")),
            Site.cluster("gpu-1").with(serve, crashing("b")));

    assertThat(diff.appeared()).isEmpty();
    assertThat(diff.gone()).isEmpty();
  }

  @Test
  void whatOneSideDidNotReadIsNoChange() {
    ClusterDiff diff =
        diff(
            Site.cluster().denying(Kinds.POD).denying(Kinds.NODE),
            Site.cluster("gpu-1").with(serve, crashing("a")));

    assertThat(diff.appeared()).isEmpty();
    assertThat(diff.uncompared()).hasSize(1);
    assertThat(diff.differences()).isEmpty();
  }

  @Test
  void devicesVersionsAndRestartsAreCompared() {
    TestCluster before =
        TestCluster.of(Manifest.gpuNode("gpu-1", 4), Manifest.devicePlugin(), restarted(1));
    TestCluster after =
        TestCluster.of(
            Manifest.gpuNode("gpu-1", 4)
                .advertises("nvidia.com/gpu", 4, 3)
                .merge("status: {nodeInfo: {kernelVersion: 6.99.0}}"),
            Manifest.devicePlugin().inContainer("image: nvcr.io/nvidia/k8s-device-plugin:v9"),
            restarted(5),
            Manifest.node("cpu-1"));

    assertThat(diff(before, after).differences())
        .extracting(each -> each.topic() + " " + each.after())
        .containsExactly(
            "DEVICES 3",
            "VERSIONS nvcr.io/nvidia/k8s-device-plugin:v9",
            "VERSIONS 6.99.0",
            "RESTARTS 5");
  }

  @Test
  void aHostsFileIsComparedOnlyWhereBothReadTheHost() {
    assertThat(diff(withConfig("version = 2\n"), withConfig("version = 3\n")).differences())
        .singleElement()
        .extracting(Difference::diff)
        .asString()
        .contains("-version = 2", "+version = 3");
    assertThat(diff(Site.cluster("gpu-1"), withConfig("version = 3\n")).differences()).isEmpty();
  }

  @Test
  void aFaultBehindAQuarantineIsNotGone() {
    ClusterDiff diff = diff(with(reporting("True")), with(quarantined(reporting("True"))));

    assertThat(diff.gone()).isEmpty();
    assertThat(Stream.concat(diff.hidden().stream(), diff.after().findings().stream()))
        .extracting(Finding::id)
        .contains("node.condition");
  }

  @Test
  void aFaultThatClearedIsGoneThoughTheNodeIsQuarantined() {
    ClusterDiff diff = diff(with(reporting("True")), with(quarantined(reporting("False"))));

    assertThat(diff.gone()).extracting(Finding::id).containsExactly("node.condition");
    assertThat(diff.hidden()).isEmpty();
  }

  @Test
  void aConditionThatChangedAlongWithACordonIsListed() {
    assertThat(diff(with(reporting("False")), with(quarantined(reporting("True")))).differences())
        .extracting(each -> each.what() + ": " + each.before() + ", " + each.after())
        .contains("condition GpuXidError: False, True (Xid 48)");
  }

  @Test
  void aRebootIsListedWhereBothSidesNameTheBoot() {
    assertThat(diff(booted("a"), booted("b")).differences())
        .extracting(Difference::what)
        .containsExactly("bootID");
    assertThat(diff(booted(""), booted("b")).differences()).isEmpty();
  }

  @Test
  void everySettingOfAPolicyIsComparedAndNoSecretShown() {
    assertThat(
            diff(
                    withPolicy("{cdi: {enabled: true}, driver: {token: FAKEone}}"),
                    withPolicy(
                        "{cdi: {enabled: false}, driver: {token: FAKEtwo}, mig: {strategy: mixed}}"))
                .differences())
        .extracting(each -> each.what() + ": " + each.before() + ", " + each.after())
        .containsExactly("spec.cdi.enabled: true, false", "spec.mig.strategy: none, mixed");
  }

  @Test
  void sidesWithNoNodeInCommonMayBeDifferentClusters() {
    assertThat(diff(Site.cluster("a"), Site.cluster("b")).sharesNoNode()).isTrue();
    assertThat(diff(Site.cluster("a"), Site.cluster("a", "b")).sharesNoNode()).isFalse();
  }

  private static TestCluster with(Manifest node) {
    Manifest plugin = Manifest.devicePlugin();
    return TestCluster.of(node, plugin, plugin.podOn("gpu-1"));
  }

  private static Manifest reporting(String status) {
    return Manifest.gpuNode("gpu-1", 4)
        .merge(
            "status: {conditions: [{type: Ready, status: 'True'}, {type: GpuXidError, status: '%s', message: Xid 48}]}"
                .formatted(status));
  }

  private static Manifest quarantined(Manifest node) {
    return node.merge("spec: {unschedulable: true}")
        .label("k8saas.nvidia.com/cordon-by", "NVSentinel");
  }

  private static TestCluster booted(String id) {
    return with(Manifest.gpuNode("gpu-1", 4).merge("status: {nodeInfo: {bootID: '" + id + "'}}"));
  }

  private static TestCluster withPolicy(String spec) {
    return Site.cluster("gpu-1")
        .with(Manifest.of(Kinds.CLUSTER_POLICY, "", "policy").merge("spec: " + spec));
  }

  private static TestCluster withConfig(String text) {
    return Site.cluster("gpu-1")
        .host(
            new HostEvidence(
                "gpu-1",
                Map.of("/etc/containerd/config.toml", text),
                Map.of(),
                Map.of(),
                List.of()));
  }

  private Manifest crashing(String suffix) {
    return serve.replica(suffix).crashingOn("gpu-1", "Error", 1);
  }

  private Manifest restarted(int times) {
    return serve
        .podOn("gpu-1")
        .merge(
            "status: {containerStatuses: [{name: main, ready: true, restartCount: "
                + times
                + "}]}");
  }

  private static ClusterDiff diff(TestCluster before, TestCluster after) {
    return ClusterDiff.between(before.diagnostician(), after.diagnostician(), Focus.EVERYTHING);
  }
}
