package dev.gpumedic.facts.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.playbook.Knowledge;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.Site;
import dev.gpumedic.testing.TestCluster;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a node's setup lacks, as a diagnosis or a stage of onboarding finds it. */
class NodeSetupCausesTest {
  private final TestCluster cluster = Site.cluster("n1");

  @Test
  void gpusSitInASystemPool() {
    Manifest node = Manifest.gpuNode("n2", 4).label("kubernetes.azure.com/mode", "system");

    assertThat(cluster.with(node, Manifest.devicePlugin().podOn("n2")).diagnose().findings())
        .extracting(Finding::id)
        .containsExactly("cloud.system-pool");
  }

  @Test
  void anOrdinaryPodRunsOnAnUntaintedNode() {
    cluster.with(
        Manifest.node("cpu"), Manifest.pod("web", "shop").limit("cpu", "8").runningOn("n1"));

    assertThat(cluster.diagnose().findings())
        .extracting(Finding::id)
        .containsExactly("node.untainted");
  }

  @Test
  void theToolkitMissesADriverThatWorks() {
    Manifest pod =
        Manifest.gpuPod("ml", "train", 1)
            .stuckOn(
                "n1",
                "RunContainerError",
                "nvidia-container-cli: initialization error: load library failed: libnvidia-ml.so.1: cannot open shared object file");

    Scenes.confirmed(Scenes.healthy(new GpuHost()).with(pod), "toolkit.driver-root");
  }

  @Test
  void aNewNodeLacksThePluginsLabel() {
    Manifest node =
        Manifest.node("n1").label("feature.node.kubernetes.io/pci-10de.present", "true");

    assertThat(stage("onboard-labels", TestCluster.of(node))).containsExactly("onboard.unlabelled");
    assertThat(stage("onboard-labels", cluster)).isEmpty();
  }

  @Test
  void aNewNodeIsOptedOut() {
    Manifest node = Manifest.gpuNode("n1", 0).label("nvidia.com/gpu.deploy.operands", "false");

    assertThat(stage("onboard-allocatable", TestCluster.of(node)))
        .containsExactly("onboard.opted-out");
    assertThat(stage("onboard-allocatable", cluster)).isEmpty();
  }

  @Test
  void anOperatorHasMadeNoPlugin() {
    Manifest operator =
        Manifest.controller(
            Kinds.DEPLOYMENT,
            "gpu-operator",
            "gpu-operator",
            "gpu-operator",
            "nvcr.io/nvidia/gpu-operator:v25.3.2");
    TestCluster idle =
        TestCluster.of(
            Scenes.aged(
                Manifest.gpuNode("n1", 0)
                    .label("feature.node.kubernetes.io/pci-10de.present", "true"),
                Duration.ofSeconds(30)),
            Manifest.node("cpu"),
            operator,
            operator.podOn("cpu"),
            Manifest.of(Kinds.CLUSTER_POLICY, "", "cluster-policy")
                .merge("status: {state: ready}"));

    assertThat(stage("onboard-operator", idle)).containsExactly("onboard.operator-idle");
  }

  @Test
  void monitoringLacksAnExporter() {
    assertThat(stage("onboard-monitoring", cluster)).containsExactly("onboard.exporter-missing");
  }

  @Test
  void monitoringWaitsForAnExporterThatIsStarting() {
    Manifest starting = Manifest.exporter().replica("n1").stuckOn("n1", "ContainerCreating", "");
    cluster.with(Manifest.exporter(), Scenes.aged(starting, Duration.ofSeconds(5)));

    assertThat(stage("onboard-monitoring", cluster)).containsExactly("onboard.metrics-awaited");
  }

  @Test
  void monitoringLacksAPrometheus() {
    cluster.with(Manifest.exporter(), Manifest.exporter().podOn("n1"));

    assertThat(stage("onboard-monitoring", cluster)).containsExactly("onboard.prometheus-missing");
  }

  private static List<String> stage(String playbook, TestCluster on) {
    return on
        .diagnostician()
        .walk(Knowledge.builtIn().requirePlaybook(playbook), Scenes.NODE, on.snapshot())
        .findings()
        .stream()
        .map(Finding::id)
        .toList();
  }
}
