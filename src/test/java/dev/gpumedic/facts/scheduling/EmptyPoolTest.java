package dev.gpumedic.facts.scheduling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** No node has the device, so only the autoscaler's words tell why none comes. */
class EmptyPoolTest {
  private static final Manifest POD = Manifest.gpuPod("ml", "train", 1);
  private static final Manifest SYSTEM =
      Manifest.node("system")
          .label("node.kubernetes.io/instance-type", "m5.large")
          .merge("spec: {providerID: 'aws:///a/i-1'}");

  private static TestCluster refusing(String pool, String reasons) {
    return refusing(POD, pool, reasons);
  }

  private static TestCluster refusing(Manifest pod, String pool, String reasons) {
    String status =
        "Name: %s\n Health: Healthy (cloudProviderTarget=0 (minSize=0, maxSize=3))\n ScaleUp: NoActivity\n";
    return TestCluster.of(
            SYSTEM,
            pod,
            Manifest.of(Kinds.CONFIG_MAP, "kube-system", "cluster-autoscaler-status")
                .merge(Tree.of(status.formatted(pool)).under("data", "status")))
        .event(pod, "Normal", "NotTriggerScaleUp", "pod didn't trigger scale-up: " + reasons);
  }

  private static TestCluster retrying(Duration waited) {
    Manifest pod =
        POD.merge("metadata: {creationTimestamp: '%s'}".formatted(TestCluster.NOW.minus(waited)));
    return TestCluster.of(
        SYSTEM,
        pod,
        event("TriggeredScaleUp", "Normal", "pod triggered scale-up", 1),
        event("FailedScaleUp", "Warning", "GCE quota exceeded", 4));
  }

  private static Manifest event(String reason, String type, String message, int minutesAgo) {
    return Manifest.of(Kinds.EVENT, "ml", reason)
        .merge(
            "{involvedObject: {kind: Pod, namespace: ml, name: train}, reason: %s, type: %s, message: %s, lastTimestamp: '%s'}"
                .formatted(
                    reason, type, message, TestCluster.NOW.minus(Duration.ofMinutes(minutesAgo))));
  }

  @Test
  void theTallyTellsWhatThePoolHoldsAgainstThePod() {
    Finding taint =
        refusing("gpu", "1 node(s) had untolerated taint {sku: gpu}, 1 Insufficient nvidia.com/gpu")
            .only("workload.taint-not-tolerated");
    assertThat(taint.fixes().get(0).title()).isEqualTo("Tolerate sku=gpu:NoSchedule");
    refusing("gpu", "2 node(s) didn't match Pod's node affinity/selector")
        .only("workload.selector-mismatch");
    refusing("gpu", "2 Insufficient cpu, 1 Insufficient nvidia.com/gpu")
        .only("workload.other-resource-short");
  }

  @Test
  void anotherPoolsComplaintIsNotBlamed() {
    refusing(
            "gpu",
            "1 node(s) had untolerated taint {team: web}, 1 Insufficient cpu, 1 Insufficient nvidia.com/gpu")
        .only("cloud.template-lacks-device");
  }

  private static List<String> onAks(TestCluster cluster, String cause) {
    return cluster
        .with(Manifest.node("aks-0").label("kubernetes.azure.com/cluster", "c"))
        .only(cause)
        .fixes()
        .get(0)
        .commands();
  }

  @Test
  void taggingAnAksPoolKeepsItsOtherTags() {
    assertThat(
            String.join(
                "\n",
                onAks(
                    refusing("gpu", "2 Insufficient nvidia.com/gpu"),
                    "cloud.template-lacks-device")))
        .containsSubsequence(
            "nodepool show", "--query tags", "nodepool update", "--tags OTHER_TAGS");
  }

  @Test
  void aNewAksPoolStartsWithinItsLimits() {
    TestCluster cluster =
        TestCluster.of(SYSTEM, POD, event("FailedScaleUp", "Warning", "ZonalAllocationFailed", 1));

    assertThat(onAks(cluster, "cloud.capacity"))
        .anyMatch(command -> command.matches(".*nodepool add .*--node-count 1 .*--max-count 2"));
  }

  private static String onGke(TestCluster cluster, String cause) {
    Manifest node = Manifest.node("gke-0").label("cloud.google.com/gke-nodepool", "system");
    return String.join("\n", cluster.with(node).only(cause).fixes().get(0).commands());
  }

  @Test
  void anEmptyGkePoolIsResizedSinceAMinimumAddsNoNode() {
    assertThat(
            onGke(refusing("gpu", "2 Insufficient nvidia.com/gpu"), "cloud.template-lacks-device"))
        .containsSubsequence("--min-nodes 1", "clusters resize", "--num-nodes 1");
  }

  @Test
  void aNewGkePoolIsInOneZone() {
    assertThat(onGke(TestCluster.of(POD), "workload.no-accelerator-nodes"))
        .contains("--location LOCATION --node-locations ZONE");
  }

  @Test
  void aPoolWithAPlainNameLeavesADoubt() {
    assertThat(
            refusing("training", "2 Insufficient nvidia.com/gpu")
                .only("cloud.template-lacks-device")
                .alternatives())
        .contains("workload.no-accelerator-nodes");
  }

  @Test
  void karpenterNamesTheTaint() {
    TestCluster.of(SYSTEM, POD)
        .event(
            POD,
            "Warning",
            "FailedScheduling",
            "Failed to schedule pod, incompatible with nodepool \"ml\", did not tolerate nvidia.com/gpu=true:NoSchedule")
        .only("workload.taint-not-tolerated");
  }

  @Test
  void aNewAttemptHidesTheLastRefusalOnlyWhileTheWaitIsShort() {
    assertThat(retrying(Duration.ofMinutes(6)).alarms()).isEmpty();
    retrying(Duration.ofHours(2)).only("cloud.quota");
  }

  @Test
  void aMisspeltNameIsNotTheTemplatesFault() {
    refusing(
            Manifest.pod("ml", "train").limit("nvidia.com/gpus", "1"),
            "gpu",
            "2 Insufficient nvidia.com/gpus")
        .only("workload.resource-name-mismatch");
  }
}
