package dev.gpumedic.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.playbook.Knowledge;
import dev.gpumedic.playbook.draft.PlaybookDraft;
import dev.gpumedic.playbook.spec.Layer;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.Site;
import dev.gpumedic.testing.TestCluster;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class CluesTest {
  private static final String ERROR = "RuntimeError: CUDA error: the flange is bent";
  private static final String SILENT_NODE_HEALTH =
      Site.playbook(
          "node-health", "node", "{ask: Ready, ok: node.ready, otherwise: node.not-ready}");

  @Test
  void aRolloutIsToldWithItsTemplatesDifference() {
    Finding finding = rolledOut(Duration.ofHours(1)).only("workload.unexplained");

    assertThat(finding.clues().changes())
        .containsExactly(
            "60 min ago, revision 2 of deployment/ml/serve changed image from app:1 to app:2");
    assertThat(finding.differences())
        .contains("serve-bbb-x has image: app:2; healthy serve-aaa-x has app:1");
    assertThat(finding.clues().next())
        .anyMatch(command -> command.matches("diff .*--revision=1.*--revision=2.*"))
        .anyMatch(command -> command.matches("diff .*serve-aaa-x.*serve-bbb-x.*"));
  }

  @Test
  void aRolloutLongBeforeTheTroubleIsNoChange() {
    assertThat(rolledOut(Duration.ofDays(2)).only("workload.unexplained").clues().changes())
        .isEmpty();
  }

  @Test
  void aHistoryThatMayNotBeReadFailsNoRead() {
    Diagnosis diagnosis = pluginRolledOut().denying(Kinds.CONTROLLER_REVISION).diagnose();

    assertThat(diagnosis.findings()).anyMatch(each -> each.id().equals("component.unexplained"));
    assertThat(diagnosis.isIncomplete()).isFalse();
  }

  @Test
  void aNewVersionOfTheStackIsAChange() {
    assertThat(pluginRolledOut().only("component.unexplained").clues().changes())
        .singleElement()
        .asString()
        .contains("revision 2 of daemonset/kube-system/nvidia-device-plugin", "v0.19.0 to");
  }

  @Test
  void aReplicaThatWorksElsewhereShowsHowTheNodesDifferAndARebootIsAChange() {
    Manifest workers =
        Manifest.controller(Kinds.STATEFUL_SET, "ml", "worker", "main", "app:1")
            .limit("nvidia.com/gpu", "1");
    Manifest odd =
        Manifest.gpuNode("gpu-2", 4).merge("status: {nodeInfo: {kernelVersion: 6.8.0-1}}");
    Finding finding =
        Site.cluster("gpu-1")
            .with(odd, Manifest.devicePlugin().podOn("gpu-2"))
            .event(odd, "Warning", "Rebooted", "Node gpu-2 has been rebooted")
            .with(workers.replica("0").runningOn("gpu-1"))
            .with(workers.replica("1").crashingOn("gpu-2", "Error", 1), ERROR)
            .only("workload.unexplained");

    assertThat(finding.differences())
        .containsExactly(
            "worker-0, a replica with the same image and settings, works on gpu-1",
            "gpu-2 has kernel 6.8.0-1; healthy gpu-1 has 5.15.0-153-generic");
    assertThat(finding.clues().changes()).containsExactly("30 s ago, gpu-2 rebooted");
  }

  @Test
  void replicasThatAllFailPointAwayFromTheNode() {
    Manifest workers =
        Manifest.controller(Kinds.STATEFUL_SET, "ml", "worker", "main", "app:1")
            .limit("nvidia.com/gpu", "1");
    Finding finding =
        Site.cluster("gpu-1", "gpu-2")
            .with(workers.replica("0").crashingOn("gpu-1", "Error", 1), ERROR)
            .with(workers.replica("1").crashingOn("gpu-2", "Error", 1), ERROR)
            .only("workload.unexplained");

    assertThat(finding.differences())
        .containsExactly("none of the 2 pods of statefulset/ml/worker works, on 2 nodes");
  }

  @Test
  void whatWasNotReadIsNotListedAsChecked() {
    Manifest pod = Manifest.gpuPod("ml", "train", 1).crashingOn("gpu-1", "Error", 1);
    List<String> read =
        Site.cluster("gpu-1").with(pod, ERROR).only("workload.unexplained").clues().checks();
    List<String> unread =
        Site.cluster("gpu-1").with(pod).only("workload.unexplained").clues().checks();

    assertThat(read).anyMatch(check -> check.matches("No known error is in .*its log.*"));
    assertThat(unread).noneMatch(check -> check.matches("No known error is in .*log.*"));
    assertThat(read).noneMatch(check -> check.contains("PCI bus"));
    assertThat(Site.cluster("gpu-1").with(pod, ERROR).only("workload.unexplained").chain())
        .doesNotContainKeys(Layer.HARDWARE, Layer.DRIVER);
  }

  @Test
  void aNodeIsComparedWithItsPoolAndItsSecondIncidentIsExplained() {
    Finding first = shortNode("gpu-2", "riser 3 has lost its link").only("node.unexplained");
    String playbook =
        PlaybookDraft.of(
                first.conclusions().findFirst().orElseThrow(),
                Knowledge.builtIn(),
                Optional.of("site.riser"),
                Optional.empty())
            .yaml();

    assertThat(first.differences()).anyMatch(each -> each.startsWith("gpu-2 has kernel 6.8.0-1"));
    assertThat(first.clues().next()).anyMatch(command -> command.matches("diff .*gpu-1.*gpu-2.*"));
    assertThat(
            shortNode("gpu-9", "riser 11 has lost its link")
                .playbooks(SILENT_NODE_HEALTH + "---\n" + playbook)
                .only("site.riser")
                .subjects())
        .containsExactly(Ref.node("gpu-9"));
  }

  /** It serves no device, and the site has replaced the playbook that would say why. */
  private static TestCluster shortNode(String name, String message) {
    return Site.cluster("gpu-1")
        .with(
            Manifest.gpuNode(name, 0)
                .merge(
                    """
                    status:
                      nodeInfo: {kernelVersion: 6.8.0-1}
                      conditions: [{type: Ready, status: "True"}, {type: Riser, status: "True", message: %s}]
                    """
                        .formatted(message)))
        .playbooks(SILENT_NODE_HEALTH);
  }

  private static TestCluster rolledOut(Duration ago) {
    Manifest old = replicaSet("aaa", 1, Duration.ofDays(3));
    Manifest fresh = replicaSet("bbb", 2, ago);
    return Site.cluster("gpu-1")
        .with(old, fresh, old.replica("x").runningOn("gpu-1"))
        .with(fresh.replica("x").merge(created(ago)).crashingOn("gpu-1", "Error", 1), ERROR);
  }

  private static Manifest replicaSet(String hash, int revision, Duration ago) {
    return Manifest.controller(Kinds.REPLICA_SET, "ml", "serve-" + hash, "main", "app:" + revision)
        .limit("nvidia.com/gpu", "1")
        .merge(created(ago))
        .merge(
            """
            metadata:
              annotations: {deployment.kubernetes.io/revision: "%d"}
              ownerReferences: [{kind: Deployment, name: serve, controller: true}]
            spec: {template: {metadata: {labels: {pod-template-hash: %s}}}}
            """
                .formatted(revision, hash));
  }

  private static TestCluster pluginRolledOut() {
    Manifest plugin = Manifest.devicePlugin();
    return TestCluster.of(
            plugin,
            Manifest.gpuNode("gpu-1", 0),
            revision("aaa", 1, "v0.19.0", Duration.ofDays(3)),
            revision("bbb", 2, "v0.20.0", Duration.ofHours(1)))
        .with(
            plugin
                .replica("x")
                .label("controller-revision-hash", "bbb")
                .crashingOn("gpu-1", "Error", 2),
            "panic: the flange is bent");
  }

  private static Manifest revision(String hash, int number, String version, Duration ago) {
    String owner = Manifest.devicePlugin().ref().name();
    return Manifest.of(Kinds.CONTROLLER_REVISION, "kube-system", owner + "-" + hash)
        .merge(created(ago))
        .merge(
            """
            metadata: {ownerReferences: [{kind: DaemonSet, name: %s, controller: true}]}
            revision: %d
            data: {spec: {template: {spec: {containers: [{name: main, image: "%s"}]}}}}
            """
                .formatted(owner, number, version));
  }

  private static String created(Duration ago) {
    return "metadata: {creationTimestamp: '" + TestCluster.NOW.minus(ago) + "'}";
  }
}
