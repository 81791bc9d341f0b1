package dev.gpumedic.facts.intent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.change.Fix;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No fix overrules a person by default. */
class DecisionsTest {
  private final Manifest node = Manifest.gpuNode("gpu-1", 2);
  private final Manifest serve =
      Manifest.controller(Kinds.DEPLOYMENT, "speech", "serve", "main", "app")
          .limit("nvidia.com/gpu", "1")
          .merge("status: {replicas: 1}");

  private static Fix fix(Finding finding, String id) {
    return finding.fixes().stream().filter(fix -> fix.id().equals(id)).findFirst().orElseThrow();
  }

  private Finding waiting(String cause) {
    return TestCluster.of(node, serve, serve.replica("a")).only(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{}",
        "metadata: {labels: {team: speech, nvidia.com/gpu-driver-upgrade-drain.skip: 'true'}}",
        "metadata: {annotations: {machineconfiguration.openshift.io/desiredDrain: uncordon-rendered-1, machineconfiguration.openshift.io/reason: ''}}",
        "metadata: {managedFields: [{manager: kubectl, fieldsV1: {'f:spec': {'f:unschedulable': {}}}}]}",
        "status: {conditions: [{type: Ready, status: 'True'}, {type: GpuMemWatch, status: 'False'}]}"
      })
  void aBareCordonIsMended(String more) {
    node.merge("spec: {unschedulable: true}").merge(more);
    Fix first = waiting("node.cordoned").fixes().get(0);
    assertThat(first.id()).isEqualTo("uncordon");
    assertThat(first.decision()).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "metadata: {annotations: {ops.example.com/reason: fan swap, ops.example.com/set-by: dc-ops}} | by dc-ops: it has ops.example.com/reason=fan swap",
        "metadata: {labels: {dgxc.nvidia.com/nvsentinel-state: remediating}} | cancels its repair",
        "metadata: {managedFields: [{manager: kured, fieldsV1: {'f:spec': {'f:unschedulable': {}}}}]} | by kured",
        "status: {conditions: [{type: Ready, status: 'True'}, {type: GpuMemWatch, status: 'True'}]} | GpuMemWatch=True"
      })
  void aRecordedReasonIsRead(String more, String said) {
    node.merge("spec: {unschedulable: true}").merge(more);
    assertThat(OutOfService.reason(TestCluster.of(node).facts().node("gpu-1").orElseThrow()))
        .contains(said);
  }

  @Test
  void aQuarantinedNodeIsOfferedNoUncordon() {
    node.merge("{spec: {unschedulable: true}, metadata: {annotations: {cordon-reason: fan swap}}}");
    Finding finding = waiting("node.quarantined");
    assertThat(finding.fixes()).extracting(Fix::id).containsExactly("read-reason");
    assertThat(finding.evidence()).anyMatch(quote -> quote.text().contains("fan swap"));
  }

  @ParameterizedTest
  @CsvSource({"nvidia.com/gpu-xid-error, true", "nvidia.com/gpu, maintenance"})
  void aFaultsTaintIsAQuarantineAndIsNotTolerated(String key, String value) {
    node.taint(key, value, "NoSchedule");
    assertThat(waiting("node.quarantined").fixes())
        .extracting(Fix::id)
        .containsExactly("read-reason");
  }

  @Test
  void aUsersPlaybookGetsTheSameCare() {
    node.merge("{spec: {unschedulable: true}, metadata: {annotations: {cordon-reason: fan swap}}}");
    Finding finding =
        TestCluster.of(node)
            .playbooks(
                """
                cause: node.quarantined
                title: Cordoned
                for: node
                summary: It is cordoned
                explanation: It is cordoned.
                fixes:
                  - {id: back, title: Put it back, changes: {cordon: false}}
                  - {id: reboot, title: Reboot it, changes: [{runOnNode: reboot}, {run: "kubectl uncordon {{ node.name }}"}]}
                """)
            .only("node.quarantined");
    assertThat(fix(finding, "back").decision()).isTrue();
    assertThat(fix(finding, "reboot").commands())
        .last()
        .asString()
        .startsWith("# Leave it cordoned");
  }

  @ParameterizedTest
  @CsvSource({
    "nvidia.com/gpu, present, false",
    "sku, gpu, false",
    "dedicated, gpu-a100, false",
    "example.com/gpu-node, true, false",
    "dedicated, speech, false",
    "dedicated, vision, true",
    "team, gpu-research, true",
    "dedicated, '', true",
    "kubernetes.azure.com/scalesetpriority, spot, true",
  })
  void onlyTheOrdinaryTaintOrOnesOwnIsToleratedUnasked(String key, String value, boolean decision) {
    node.taint(key, value, "NoSchedule");
    assertThat(fix(waiting("workload.taint-not-tolerated"), "adjust-pod").decision())
        .isEqualTo(decision);
  }

  @Test
  void aTeamsTaintNamesItsOwner() {
    node.taint("dedicated", "vision", "NoSchedule").label("example.com/owner", "vision-infra");
    assertThat(fix(waiting("workload.taint-not-tolerated"), "adjust-pod").notes())
        .contains(
            "The taint dedicated=vision:NoSchedule keeps these nodes for the workloads of vision. Ask vision-infra.");
  }

  @ParameterizedTest
  @CsvSource({
    "pool, trainig, '\"pool\":\"training\"', false",
    "pool, Training, '\"pool\":\"training\"', false",
    "model, NVIDIA-A100, '\"model\":\"NVIDIA-A100-80GB\"', false",
    "nvidia.com/gpu.presnet, true, '\"nvidia.com/gpu.present\":\"true\"', false",
    "model, NVIDIA-H100-80GB, '\"model\":\"NVIDIA-A100-80GB\"', true",
    "pool, serving, '\"pool\":\"training\"', true",
    "compliance, pci, '\"compliance\":null', true"
  })
  void aTypoIsCorrectedAndAnyOtherChangeOfSelectorIsADecision(
      String key, String value, String patched, boolean decision) {
    node.label("pool", "training").label("model", "NVIDIA-A100-80GB");
    serve.inPodSpec("nodeSelector: {%s: '%s'}".formatted(key, value));
    Fix fix = fix(waiting("workload.selector-mismatch"), "adjust-pod");
    assertThat(String.join("\n", fix.commands())).contains(patched);
    assertThat(fix.decision()).isEqualTo(decision);
  }

  @Test
  void raisingAQuotaIsADecisionThatNamesWhoSetIt() {
    Manifest quota =
        Manifest.of(Kinds.RESOURCE_QUOTA, "speech", "gpus")
            .merge(
                """
                metadata: {managedFields: [{manager: argocd-controller, fieldsV1: {'f:spec': {'f:hard': {'.': {}}}}}]}
                spec: {hard: {requests.nvidia.com/gpu: '0'}}
                """);
    Finding finding =
        TestCluster.of(node, quota, serve.merge("status: {replicas: 0}"))
            .only("workload.quota-exceeded");
    assertThat(finding.fixes().get(0).decision()).isFalse();
    assertThat(fix(finding, "raise-quota").decision()).isTrue();
    assertThat(fix(finding, "raise-quota").notes())
        .anyMatch(note -> note.contains("argocd-controller"));
  }
}
