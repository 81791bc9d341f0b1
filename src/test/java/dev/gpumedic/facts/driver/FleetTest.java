package dev.gpumedic.facts.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Health agents' conditions, quarantines, and the odd node of a pool. */
class FleetTest {
  private static final String CORDON = "spec: {unschedulable: true}";

  @Test
  void eachAgentHasItsOwnSignOfAFault() {
    for (String fault :
        List.of(
            "type: GpuXidError, status: 'True'",
            "type: GpuNewCheck, status: 'True', reason: GpuNewCheckIsNotHealthy",
            "type: AcceleratedHardwareReady, status: 'False'",
            "type: XidCriticalError, status: 'True'",
            "type: NVLinkStatusInactive, status: 'True'")) {
      cluster(reporting(fault)).only("node.condition");
    }
    for (String sound :
        List.of(
            "type: GpuXidError, status: 'False'",
            "type: AcceleratedHardwareReady, status: 'True'",
            "type: StorageReady, status: 'False'")) {
      assertThat(cluster(reporting(sound)).alarms()).isEmpty();
    }
  }

  @Test
  void aCordonBesideAFaultIsNotLifted() {
    Manifest node = reporting("type: GpuXidError, status: 'True'").merge(CORDON);

    assertThat(Scenes.commands(cluster(node).only("node.condition"))).doesNotContain("uncordon");
  }

  @Test
  void ourOwnQuarantineEndsWithARelease() {
    Manifest node =
        Manifest.gpuNode("n1", 4)
            .merge(
                "metadata: {annotations: {gpumedic.dev/quarantine-reason: bad riser, gpumedic.dev/quarantined-by: ana}}");
    assertThat(cluster(node).alarms()).isEmpty();

    Finding finding = cluster(node.merge(CORDON)).only("node.quarantined");

    assertThat(finding.summary())
        .isEqualTo(
            "n1 was taken out of service by ana, so no new pod gets its GPUs (reason: bad riser)");
    assertThat(finding.evidence()).anyMatch(quote -> quote.text().contains("bad riser"));
    assertThat(Scenes.commands(finding)).contains("gpumedic release n1").doesNotContain("uncordon");
  }

  @Test
  void anAgentsFaultLeadsToAQuarantineWhoseFindingStillQuotesIt() {
    Manifest node = reporting("type: GpuXidError, status: 'True', message: 'ErrorCode:48'");
    assertThat(Scenes.commands(cluster(node).only("node.condition")))
        .contains("gpumedic quarantine n1 --reason");

    node.merge(CORDON).merge("metadata: {annotations: {gpumedic.dev/quarantine-reason: xid}}");
    Finding finding = cluster(node).only("node.quarantined");

    assertThat(finding.summary()).endsWith("(reason: xid); a health agent still reports a fault");
    assertThat(finding.evidence().get(0).text()).isEqualTo("True: ErrorCode:48");
  }

  @Test
  void aRecordThatWasLeftBehindDoesNotExplainALaterCordon() {
    Manifest node =
        Manifest.gpuNode("n1", 4)
            .merge(CORDON)
            .merge(
                """
                metadata:
                  annotations: {gpumedic.dev/quarantine-reason: Xid 79, gpumedic.dev/quarantined-by: ana}
                  managedFields: [{manager: kubectl, fieldsV1: {"f:spec": {"f:unschedulable": {}}}}]
                """);

    assertThat(Scenes.commands(cluster(node).only("node.cordoned")))
        .doesNotContain("release", "Xid 79");
  }

  @Test
  void theOddNodeOfAPoolHasDrifted() {
    assertThat(drifted(driver("n1", "570.1"))).containsExactly(Ref.node("n1"));
  }

  @Test
  void anotherPoolAndAnUpgradeUnderWayHaveNot() {
    String state = "nvidia.com/gpu-driver-upgrade-state";

    assertThat(drifted(driver("n1", "570.1").label("pool", "old"))).isEmpty();
    assertThat(drifted(driver("n1", "570.1").label(state, "upgrade-required"))).isEmpty();
    assertThat(drifted(Scenes.aged(driver("n1", "590.1"), Duration.ofHours(1)))).isEmpty();
  }

  private static List<Ref> drifted(Manifest node) {
    return cluster(node, driver("n2", "580.1"), driver("n3", "580.1"))
        .diagnose()
        .findings()
        .stream()
        .filter(finding -> finding.id().equals("node.drift"))
        .flatMap(finding -> finding.subjects().stream())
        .toList();
  }

  private static Manifest driver(String node, String version) {
    return Manifest.gpuNode(node, 4).label("nvidia.com/cuda.driver-version.full", version);
  }

  private static Manifest reporting(String condition) {
    return Manifest.gpuNode("n1", 4)
        .merge("status: {conditions: [{type: Ready, status: 'True'}, {" + condition + "}]}");
  }

  private static TestCluster cluster(Manifest... nodes) {
    TestCluster cluster = TestCluster.of(nodes).with(Manifest.devicePlugin());
    for (Manifest node : nodes) {
      cluster.with(Manifest.devicePlugin().podOn(node.ref().name()), Scenes.REGISTERED);
    }
    return cluster;
  }
}
