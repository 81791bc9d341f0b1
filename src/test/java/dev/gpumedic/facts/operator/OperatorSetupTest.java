package dev.gpumedic.facts.operator;

import static dev.gpumedic.facts.operator.OperatorStagesTest.commands;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.MetadataOnly;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class OperatorSetupTest {
  private final OperatorCluster parts = OperatorCluster.nvidia();
  private final Manifest discovered =
      Manifest.node("gpu-1").label("feature.node.kubernetes.io/pci-10de.present", "true");
  private final Manifest worker =
      Manifest.controller(
          Kinds.DAEMON_SET,
          "nfd",
          "nfd-worker",
          "worker",
          "registry.k8s.io/nfd/node-feature-discovery:v0.17.3");

  @Test
  void theMissingPolicyIsTakenFromTheExamplesByKind() {
    String examples =
        """
        [{"apiVersion": "nvidia.com/v1alpha1", "kind": "NVIDIADriver", "metadata": {"name": "gpu-driver"}},
         {"apiVersion": "nvidia.com/v1", "kind": "ClusterPolicy", "metadata": {"name": "gpu-cluster-policy"}}]""";
    Manifest waiting = Manifest.gpuPod("ml", "train", 1);
    Finding finding =
        TestCluster.of(discovered, parts.operator, version(examples), waiting)
            .only("operator.policy-missing");
    assertThat(finding.subjects()).containsExactly(parts.operator.ref());
    assertThat(finding.affected()).contains(waiting.ref());
    assertThat(commands(finding)).contains("gpu-cluster-policy").doesNotContain("NVIDIADriver");
  }

  @Test
  void withoutUsableExamplesHelmMakesThePolicy() {
    parts
        .operator
        .label("helm.sh/chart", "gpu-operator-v25.3.2")
        .merge("metadata: {annotations: {meta.helm.sh/release-name: gpus}}");
    assertThat(
            commands(
                TestCluster.of(discovered, parts.operator, version("[{broken"))
                    .only("operator.policy-missing")))
        .contains("helm upgrade gpus", "--version v25.3.2");
  }

  @Test
  void aGpuClusterOrADeniedReadIsNoMissingPolicy() {
    discovered.advertises("nvidia.com/gpu", 1, 1);
    assertThat(
            TestCluster.of(
                    discovered,
                    parts.operator,
                    Manifest.of(Kinds.declared("GPUCluster", MetadataOnly.class), "", "gpus"))
                .alarms())
        .isEmpty();
    TestCluster denied = TestCluster.of(discovered, parts.operator).denying(Kinds.CLUSTER_POLICY);
    assertThat(denied.alarms()).isEmpty();
    assertThat(denied.diagnose().unchecked())
        .anyMatch(each -> each.what().contains("clusterpolicies"));
  }

  @Test
  void withoutDiscoveryTheWorkersAreNamedAndNotTheControlPlane() {
    Manifest master =
        Manifest.node("master").taint("node-role.kubernetes.io/control-plane", "", "NoSchedule");
    Finding finding =
        TestCluster.of(
                master,
                Manifest.node("gpu-1"),
                parts.operator,
                parts.policy,
                Manifest.gpuPod("ml", "train", 1))
            .only("node.discovery-missing");
    assertThat(finding.subjects()).containsExactly(Ref.node("gpu-1"));
    assertThat(commands(finding)).contains("nfd.enabled=true");
  }

  @Test
  void aTaintThatKeepsTheDiscoveryWorkerOffIsTolerated() {
    Manifest node =
        Manifest.node("gpu-1").label("accelerator", "nvidia").taint("sku", "gpu", "NoSchedule");
    assertThat(
            commands(
                TestCluster.of(node, worker, parts.operator, parts.policy)
                    .only("node.discovery-missing")))
        .contains("nfd-worker", "sku");
  }

  @Test
  void aNewPolicyThatHasLabelledNoNodeYetIsAdviceToWait() {
    OperatorCluster.aged(parts.policy, Duration.ofSeconds(20));
    assertThat(TestCluster.of(discovered, parts.operator, parts.policy).alarms()).isEmpty();
  }

  @Test
  void anOperatorThatCannotStartExplainsTheNodeThatItNeverReached() {
    Manifest pod =
        parts.operator.replica("a").stuckOn("gpu-1", "ImagePullBackOff", "401 Unauthorized");
    assertThat(
            TestCluster.of(discovered, parts.operator, pod, parts.policy)
                .only("component.image-pull")
                .affected())
        .contains(discovered.ref());
  }

  @Test
  void aPoolAtZeroIsSilent() {
    Manifest cpu =
        Manifest.node("cpu-1").label("feature.node.kubernetes.io/kernel-version.major", "6");
    assertThat(TestCluster.of(cpu, worker, parts.operator, parts.policy).alarms()).isEmpty();
  }

  @Test
  void discoveryGetsItsTimeOnANewNode() {
    Manifest node =
        OperatorCluster.aged(
            Manifest.node("gpu-1").label("accelerator", "nvidia"), Duration.ofMinutes(1));
    assertThat(TestCluster.of(node, worker, parts.operator, parts.policy).alarms()).isEmpty();
  }

  private static Manifest version(String examples) {
    return Manifest.of(
            Kinds.CLUSTER_SERVICE_VERSION, "gpu-operator", "gpu-operator-certified.v25.3.2")
        .merge(Tree.of(examples).under("metadata", "annotations", "alm-examples"));
  }
}
