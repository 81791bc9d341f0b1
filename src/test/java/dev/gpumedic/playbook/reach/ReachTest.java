package dev.gpumedic.playbook.reach;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.change.Change;
import dev.gpumedic.change.Fix;
import dev.gpumedic.change.Reach;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.remedy.preview.FixExport;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.Site;
import dev.gpumedic.testing.TestCluster;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReachTest {
  private static final Ref TRAIN = Ref.pod("ml", "train-busy");
  private static final String TOLERATE = "{spec: {daemonsets: {tolerations: [{key: a}]}}}";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "v26.3.3 | true  | {spec: {daemonsets: {tolerations: [{key: a}]}}} | true",
        "v26.7.0 | true  | {spec: {daemonsets: {tolerations: [{key: a}]}}} | false",
        "latest  | true  | {spec: {daemonsets: {tolerations: [{key: a}]}}} | true",
        "v26.3.3 | false | {spec: {daemonsets: {tolerations: [{key: a}]}}} | false",
        "v26.7.0 | true  | {spec: {driver: {version: x}}}                  | true",
        "v26.7.0 | false | {spec: {driver: {enabled: false}}}              | true",
        "v26.3.3 | true  | {spec: {driver: {version: x, upgradePolicy: {autoUpgrade: false}}}} | false",
        "v26.3.3 | true  | {spec: {toolkit: {version: x}}}                 | false",
        "v26.3.3 | true  | {spec: {mig: {strategy: mixed}}}                | false"
      })
  void aPolicyChangeEvictsByTheOperatorsRelease(
      String release, boolean automatic, String patch, boolean evicts) {
    Reach reach = reach(fleet(release, automatic), "clusterpolicy/policy", patch);

    assertThat(reach.isKnown()).isTrue();
    assertThat(reach.disrupts()).isEqualTo(evicts ? List.of(TRAIN) : List.of());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "node/busy           | {metadata: {labels: {nvidia.com/mig.config: all-1g.10gb}}} | true",
        "node/busy           | {metadata: {labels: {team: a}}}                   | false",
        "node/busy           | {spec: {taints: [{key: a, effect: NoExecute}]}}   | true",
        "node/busy           | {spec: {taints: [{key: a, effect: NoSchedule}]}}  | false",
        "deployment/ml/train | {spec: {template: {spec: {hostPID: true}}}}       | true",
        "deployment/ml/train | {spec: {replicas: 0}}                             | true",
        "deployment/ml/train | {spec: {replicas: 2}}                             | false",
        "nodepool/gpus       | {spec: {template: {spec: {taints: []}}}}          | true",
        "nodepool/gpus       | {spec: {limits: {cpu: 9}}}                        | false",
        "nodepool/other      | {spec: {template: {spec: {taints: []}}}}          | false"
      })
  void otherControllersRespondToo(String target, String patch, boolean ends) {
    Reach reach = reach(fleet("v26.3.3", true), target, patch);

    assertThat(reach.isKnown()).isTrue();
    assertThat(reach.disrupts()).isEqualTo(ends ? List.of(TRAIN) : List.of());
  }

  @Test
  void whatCannotBeWorkedOutIsDisruptive() {
    for (Reach reach :
        List.of(
            reach(fleet("v26.3.3", true).denying(Kinds.POD), "clusterpolicy/policy", TOLERATE),
            reach(fleet("v26.3.3", true), "machineconfig/worker", "{spec: {fips: true}}"))) {
      assertThat(reach.isDisruptive()).isTrue();
      assertThat(reach.warnings()).singleElement().asString().endsWith("may stop running pods.");
    }
  }

  @Test
  void aUsersFixGetsAGentlerOneBeforeIt() {
    List<Fix> fixes = fixes("target: 'node.operands.policy.ref', patch: " + TOLERATE);

    assertThat(fixes).hasSize(2);
    assertThat(fixes.get(0).reach().isDisruptive()).isFalse();
    assertThat(fixes.get(0).commands().get(0))
        .isEqualTo("kubectl label node busy nvidia.com/gpu-driver-upgrade.skip=true --overwrite");
    assertThat(fixes.get(1).commands().get(0)).startsWith("# WARNING").contains(TRAIN.toString());
  }

  @Test
  void anIdleWorkingNodeIsHeldBackToo() {
    assertThat(
            fixes(fleet("v26.7.0", true), "target: 'node.operands.policy.ref', patch: " + TOLERATE))
        .extracting(Fix::id)
        .hasSize(2)
        .first()
        .asString()
        .startsWith("hold-and-");
    assertThat(fixes("target: 'node.operands.policy.ref', patch: {spec: {toolkit: {version: x}}}"))
        .hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"all, true", "void, false"})
  void aPodThatUsesADeviceWithoutAskingIsEndedToo(String visible, boolean ends) {
    Manifest pod =
        Manifest.pod("ml", "unasked")
            .inPodSpec("runtimeClassName: nvidia")
            .inContainer("env: [{name: NVIDIA_VISIBLE_DEVICES, value: %s}]".formatted(visible))
            .runningOn("busy");

    assertThat(
            reach(fleet("v26.3.3", true).with(pod), "clusterpolicy/policy", TOLERATE)
                .disrupts()
                .contains(pod.ref()))
        .isEqualTo(ends);
  }

  @Test
  void anExportedPatchSaysThatTheHoldComesFirst(@TempDir Path folder) {
    FixExport.write(
        fixes("target: 'node.operands.policy.ref', patch: " + TOLERATE).get(0),
        Optional.empty(),
        folder);

    assertThat(folder.resolve("clusterpolicy-policy.patch.yaml"))
        .content()
        .startsWith("# WARNING")
        .contains("# kubectl label node busy", TRAIN.toString());
    assertThat(folder.resolve("node-busy.patch.yaml")).content().doesNotContain("WARNING");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "run: kubectl drain busy --ignore-daemonsets",
        "run: kubectl delete pod -n ml train-busy",
        "run: kubectl label node busy nvidia.com/mig.config=all-disabled",
        "target: 'node.operands.policy.ref', jsonPatch: [{op: remove, path: /spec/driver/env/0}]"
      })
  void commandsAndJsonPatchesHaveAReach(String change) {
    assertThat(fixes(change))
        .last()
        .satisfies(fix -> assertThat(fix.reach().disrupts()).containsExactly(TRAIN));
  }

  @Test
  void everyKindOfChangeIsKnownToTheAnalysis() {
    assertThat(leaves(Change.class))
        .as("a new kind of change needs its triggers in Trigger.of")
        .containsExactlyInAnyOrder(
            "Patch",
            "PatchTemplate",
            "HoldDriverUpgrade",
            "SetLabel",
            "SetTaint",
            "Cordon",
            "SetVariables",
            "SourceChange",
            "RecreateWorkload",
            "CreateObject",
            "RestartPods",
            "HostChange",
            "ManualSteps");
  }

  private static List<String> leaves(Class<?> type) {
    return type.isSealed()
        ? List.of(type.getPermittedSubclasses()).stream()
            .flatMap(each -> leaves(each).stream())
            .toList()
        : List.of(type.getSimpleName());
  }

  private static List<Fix> fixes(String change) {
    return fixes(fleet("v26.3.3", true), change);
  }

  private static List<Fix> fixes(TestCluster fleet, String change) {
    String cause =
        Site.cause("site.fault", "node")
            .replaceAll("changes: \\{.*", Matcher.quoteReplacement("changes: {" + change + "}}"));
    return Site.findings(
            fleet
                .with(Manifest.gpuNode("new", 0))
                .playbooks(
                    Site.playbook(
                            "site",
                            "node",
                            "{ask: Well?, ok: \"node.name != 'new'\", otherwise: site.fault}")
                        + cause)
                .diagnose())
        .get(0)
        .fixes();
  }

  private static Reach reach(TestCluster cluster, String target, String patch) {
    Trigger edit =
        new Trigger.Edited(
            Ref.parse(target).orElseThrow(),
            Documents.read("patch: " + patch, Tree.class).at("patch"));
    return ReachAnalysis.of(List.of(edit), cluster.facts(), Set.of(), unknown -> {});
  }

  private static TestCluster fleet(String release, boolean automatic) {
    Manifest driver =
        Manifest.controller(
                Kinds.DAEMON_SET, "gpu", "driver", "nvidia-driver-ctr", "nvcr.io/nvidia/driver:580")
            .merge(
                "metadata: {ownerReferences: [{kind: ClusterPolicy, name: policy, controller: true}]}");
    Manifest train = Manifest.controller(Kinds.DEPLOYMENT, "ml", "train", "main", "trainer");
    return TestCluster.of(
        Manifest.gpuNode("busy", 8).label("karpenter.sh/nodepool", "gpus"),
        Manifest.of(Kinds.CLUSTER_POLICY, "", "policy")
            .merge("spec: {driver: {upgradePolicy: {autoUpgrade: " + automatic + "}}}"),
        Manifest.controller(
            Kinds.DEPLOYMENT,
            "gpu",
            "gpu-operator",
            "gpu-operator",
            "mirror:5000/nvidia/gpu-operator:" + release),
        driver,
        driver.podOn("busy"),
        train,
        train.podOn("busy").limit("nvidia.com/gpu", "8"));
  }
}
