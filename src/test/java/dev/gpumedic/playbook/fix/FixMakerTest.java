package dev.gpumedic.playbook.fix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.change.Fix;
import dev.gpumedic.change.Patch;
import dev.gpumedic.change.Risk;
import dev.gpumedic.change.SetVariables;
import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.Site;
import dev.gpumedic.testing.TestCluster;
import java.util.List;
import java.util.regex.Matcher;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FixMakerTest {
  private static final String TOLERATE = "podSpec: {tolerations: [{key: sku, operator: Exists}]}";
  private static final String MEMORY =
      "podSpec: {containers: [{name: exporter, resources: {limits: {memory: 1Gi}}}]}";

  private final Manifest exporter =
      Manifest.exporter()
          .inPodSpec("tolerations: [{key: kept, operator: Exists}]")
          .inContainer("resources: {limits: {memory: 128Mi}, requests: {cpu: 100m}}");

  @Test
  void aDiffShowsTheValueThatIsReplaced() {
    Fix fix = fix(MEMORY, exporter);

    assertThat(fix.risk()).isEqualTo(Risk.RESTART);
    assertThat(fix.diff()).containsPattern("(?m)^- +memory: 128Mi\n\\+ +memory: 1Gi$");
    assertThat(fix.notes()).isEmpty();
  }

  @Test
  void anOperandIsChangedThroughItsPolicyWithAllThatThePolicyReplaces() {
    assertThat(bodies(fix(MEMORY, operand())))
        .containsExactly(
            "clusterpolicy/policy {\"spec\":{\"dcgmExporter\":{\"resources\":{\"requests\":{\"cpu\":\"100m\"},\"limits\":{\"memory\":\"1Gi\"}}}}}");
    assertThat(bodies(fix(TOLERATE, operand())))
        .singleElement()
        .asString()
        .startsWith("clusterpolicy/policy {\"spec\":{\"daemonsets\":{\"tolerations\"")
        .contains("kept", "sku");
  }

  @Test
  void anOperandsVariableIsSetByNameAndWhatThePolicyLacksIsSaid() {
    Fix fix =
        fix(
            "podSpec: {nodeSelector: {a: b}, containers: [{name: exporter, env: [{name: DCGM_X, value: '1'}]}]}",
            operand());

    assertThat(fix.changes().get(0))
        .isInstanceOfSatisfying(
            SetVariables.class, change -> assertThat(change.section()).isEqualTo("dcgmExporter"));
    assertThat(bodies(fix))
        .singleElement()
        .asString()
        .startsWith("daemonset/")
        .contains("nodeSelector")
        .doesNotContain("DCGM_X");
    assertThat(fix.notes().get(0)).contains("managed by ClusterPolicy policy, which reverts");
  }

  @Test
  void aHelmReleaseGetsItsValuesFirst() {
    Fix fix = fix(MEMORY, helm(exporter, "dcgm-exporter-4.8.2"));

    assertThat(fix.commands().get(1))
        .startsWith("helm -n monitoring upgrade metrics dcgm-exporter")
        .contains("--version 4.8.2 --reuse-values", "resources:\n  limits:\n    memory: 1Gi");
    assertThat(fix.commands().get(3)).startsWith("kubectl -n monitoring patch daemonset");
    assertThat(fix.notes().get(0)).contains("Helm release metrics", "reverts a live change");
    assertThat(fix.risk()).isEqualTo(Risk.RESTART);
  }

  @Test
  void theValuesOfAnUnknownChartAreNotGuessed() {
    assertThat(String.join("\n", fix(MEMORY, helm(exporter, "our-own-1.0.0")).commands()))
        .contains("change the manifest of")
        .doesNotContain("helm -n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "annotations: {argocd.argoproj.io/tracking-id: 'gpu:apps/DaemonSet:monitoring/x'} | Argo CD application gpu",
        "labels: {helm.toolkit.fluxcd.io/name: gpu, helm.toolkit.fluxcd.io/namespace: flux} | Flux HelmRelease flux/gpu",
        "labels: {kustomize.toolkit.fluxcd.io/name: gpu} | Flux Kustomization gpu",
        "labels: {addonmanager.kubernetes.io/mode: Reconcile} | add-on manager"
      })
  void whatKeepsAReleaseIsNamedAndNotUpgradedBehindItsBack(String metadata, String keeper) {
    Fix fix =
        fix(MEMORY, helm(exporter, "dcgm-exporter-4.8.2").merge("metadata: {" + metadata + "}"));

    assertThat(fix.notes().get(0)).contains(keeper, "reverts a live change");
    assertThat(fix.commands()).noneMatch(line -> line.startsWith("helm"));
  }

  @Test
  void aPodIsChangedThroughItsControllerOrElseByHand() {
    Manifest serve =
        Manifest.controller(Kinds.DEPLOYMENT, "ml", "serve", "main", "server")
            .limit("nvidia.com/gpu", "1");
    Manifest bare = Manifest.gpuPod("ml", "train", 1);
    Manifest owned =
        Manifest.gpuPod("ml", "worker", 1)
            .merge(
                "metadata: {ownerReferences: [{kind: PyTorchJob, name: run, controller: true}]}");

    assertThat(bodies(fix("pod", TOLERATE, serve, serve.replica("a"))))
        .singleElement()
        .asString()
        .startsWith("deployment/ml/serve ");
    assertThat(fix("pod", TOLERATE, bare).risk()).isEqualTo(Risk.MANUAL);
    assertThat(fix("pod", TOLERATE, owned).commands())
        .contains("kubectl -n ml edit pytorchjob run")
        .noneMatch(line -> line.contains("replace"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "label: {pool: a} | SAFE",
        "label: {nvidia.com/mig.config: all-disabled} | RESTART",
        "patch: {metadata: {annotations: {a: b}}} | SAFE",
        "taint: 'a:NoExecute' | MANUAL",
        "patch: {spec: {taints: [{key: a, effect: NoExecute}]}} | MANUAL",
        "patch: {metadata: {annotations: {a: 'x[redacted]'}}} | MANUAL"
      })
  void aRiskIsWhatTheChangeCanDisturb(String change, Risk risk) {
    assertThat(fix("node", change, Manifest.gpuNode("gpu-1", 4)).risk()).isEqualTo(risk);
  }

  @Test
  void twoTolerationsForOneControllerAreOneCommand() {
    Fix joined =
        Fix.joining(
            List.of(fix(TOLERATE, exporter), fix(TOLERATE.replace("sku", "team"), exporter)));

    assertThat(joined.commands()).singleElement().asString().contains("kept", "sku", "team");
  }

  @Test
  void aTolerationThatWasAddedAfterTheDiagnosisIsKept() {
    Tree later =
        Manifest.exporter().inPodSpec("tolerations: [{key: newer, operator: Exists}]").tree();

    assertThat(((Patch) fix(TOLERATE, exporter).changes().get(0)).applyTo(later).json())
        .contains("newer", "sku");
  }

  private Manifest operand() {
    return exporter.merge(
        "metadata: {ownerReferences: [{kind: ClusterPolicy, name: policy, controller: true}]}");
  }

  private static Manifest helm(Manifest object, String chart) {
    return object
        .label("helm.sh/chart", chart)
        .label("app.kubernetes.io/managed-by", "Helm")
        .merge("metadata: {annotations: {meta.helm.sh/release-name: metrics}}");
  }

  private static List<String> bodies(Fix fix) {
    return fix.changes().stream()
        .filter(Patch.class::isInstance)
        .map(Patch.class::cast)
        .map(patch -> patch.target() + " " + patch.body().json())
        .toList();
  }

  private static Fix fix(String change, Manifest controller) {
    return fix("controller", change, controller);
  }

  private static Fix fix(String kind, String change, Manifest... objects) {
    String cause =
        Site.cause("site.fault", kind)
            .replaceAll("changes: \\{.*", Matcher.quoteReplacement("changes: {" + change + "}}"));
    Diagnosis diagnosis =
        TestCluster.of(objects)
            .playbooks(
                Site.playbook("site", kind, "{ask: Well?, ok: 'false', otherwise: site.fault}")
                    + cause)
            .diagnose();
    return Site.findings(diagnosis).get(0).fixes().get(0);
  }
}
