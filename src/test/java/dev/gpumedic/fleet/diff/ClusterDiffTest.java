package dev.gpumedic.fleet.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.evidence.HostEvidence;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.facts.model.Focus;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.Site;
import dev.gpumedic.testing.TestCluster;
import java.util.List;
import java.util.Map;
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
