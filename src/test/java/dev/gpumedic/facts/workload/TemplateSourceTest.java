package dev.gpumedic.facts.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gpumedic.change.Fix;
import dev.gpumedic.change.PatchTemplate;
import dev.gpumedic.change.RecreateWorkload;
import dev.gpumedic.change.Risk;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TemplateSourceTest {
  /**
   * The fix that raises the memory limit of a pod below this owner; {@code below} is the controller
   * between, or "-".
   */
  private static Fix fix(String below, String owner, String labels) {
    String owned =
        "metadata: {ownerReferences: [{%s, name: run, controller: true}]}".formatted(owner);
    TestCluster cluster = TestCluster.of(Manifest.gpuNode("a", 1));
    Manifest pod =
        Manifest.gpuPod("ml", "run-0", 1)
            .merge(owned)
            .merge("metadata: {labels: {%s}}".formatted(labels));
    for (var kind : Kinds.CONTROLLERS) {
      if (kind.name().equals(below)) {
        Manifest controller =
            Manifest.controller(kind, "ml", "below", "main", "app")
                .limit("nvidia.com/gpu", "1")
                .merge(owned)
                .merge("spec: {template: {metadata: {labels: {%s}}}}".formatted(labels));
        cluster.with(controller);
        pod = controller.replica("0");
      }
    }
    return cluster
        .with(pod.limit("memory", "8Gi").crashingOn("a", "OOMKilled", 137), "")
        .only("workload.host-memory")
        .fixes()
        .get(0);
  }

  private static Tree yaml(String text) {
    return Documents.read(text, Tree.class);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          StatefulSet | apiVersion: kubeflow.org/v1, kind: Notebook | a: b | patch notebook run | /spec/template/spec | RESTART
          Deployment | apiVersion: serving.knative.dev/v1, kind: Revision | serving.kserve.io/inferenceservice: llm | edit inferenceservice llm | each pod template | MANUAL
          StatefulSet | apiVersion: v1, kind: Pod | leaderworkerset.sigs.k8s.io/name: llm | edit leaderworkerset llm | workerTemplate.spec | MANUAL
          Job | apiVersion: jobset.x-k8s.io/v1alpha2, kind: JobSet | jobset.sigs.k8s.io/replicatedjob-name: w | get jobset run | replicatedJobs[name=w] | MANUAL
          - | apiVersion: ray.io/v1, kind: RayCluster | ray.io/group: gpu | edit raycluster run | workerGroupSpecs[groupName=gpu] | MANUAL
          - | apiVersion: kubeflow.org/v1, kind: PyTorchJob | training.kubeflow.org/replica-type: worker | get pytorchjob run | Worker.template.spec | MANUAL
          - | apiVersion: batch.volcano.sh/v1alpha1, kind: Job | volcano.sh/task-spec: w | get jobs.batch.volcano.sh run | tasks[name=w] | MANUAL
          Deployment | apiVersion: example.test/v1, kind: Model | a: b | edit model run | each pod template | MANUAL
          """)
  void aFixGoesToTheObjectAtTheTop(
      String below, String owner, String labels, String command, String place, Risk risk) {
    Fix fix = fix(below, owner, labels);
    assertThat(String.join("\n", fix.commands()))
        .contains(command, place, "16Gi")
        .doesNotContain("below");
    assertThat(fix.risk()).isEqualTo(risk);
  }

  @Test
  void aNotebookKeepsAllElseInItsTemplate() {
    PatchTemplate patch =
        (PatchTemplate)
            fix("StatefulSet", "apiVersion: kubeflow.org/v1, kind: Notebook", "a: b")
                .changes()
                .get(0);
    String notebook =
        "spec: {template: {spec: {containers: [{name: proxy}, {name: %s, env: [{name: A, value: b}], resources: {limits: {cpu: 1, memory: %s}}}]}}}";

    assertThat(patch.applyTo(yaml(notebook.formatted("main", "8Gi"))))
        .isEqualTo(yaml(notebook.formatted("main", "16Gi")));
    assertThatThrownBy(() -> patch.applyTo(yaml(notebook.formatted("other", "8Gi"))))
        .hasMessageContaining("no container main");
  }

  @Test
  void onlyThePodsOwnGroupOfARayClusterIsChanged() {
    RecreateWorkload change =
        (RecreateWorkload)
            fix("-", "apiVersion: ray.io/v1, kind: RayCluster", "ray.io/group: gpu")
                .changes()
                .get(0);
    String group =
        "{groupName: %s, template: {spec: {containers: [{name: main, resources: {limits: {memory: %s}}}]}}}";
    String cluster =
        "spec: {workerGroupSpecs: [" + group.formatted("cpu", "8Gi") + ", " + group + "]}";

    assertThat(change.corrected(yaml(cluster.formatted("gpu", "8Gi"))).at("spec"))
        .isEqualTo(yaml(cluster.formatted("gpu", "16Gi")).at("spec"));
  }

  @Test
  void theRolloutOfAnInferenceServiceIsChangedThere() {
    Manifest deployment =
        Manifest.controller(Kinds.DEPLOYMENT, "ml", "llm-predictor", "main", "app")
            .limit("nvidia.com/gpu", "1")
            .merge(
                "spec: {template: {metadata: {labels: {serving.kserve.io/inferenceservice: llm, component: predictor}}}}");
    String revision =
        "metadata: {labels: {pod-template-hash: %1$s}, ownerReferences: [{kind: ReplicaSet, name: llm-predictor-%1$s, controller: true}]}";
    TestCluster cluster =
        TestCluster.of(
            Manifest.gpuNode("a", 1),
            deployment,
            deployment.podOn("a").merge(revision.formatted("old")),
            deployment.replica("b").merge(revision.formatted("new")));

    assertThat(cluster.only("workload.rollout-deadlock").fixes().get(0).commands())
        .containsExactly(
            "kubectl patch inferenceservice -n ml llm --type merge -p '{\"spec\":{\"predictor\":{\"deploymentStrategy\":{\"type\":\"RollingUpdate\",\"rollingUpdate\":{\"maxSurge\":0,\"maxUnavailable\":1}}}}}'");
  }
}
