package dev.gpumedic.facts.health;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MissingPodsTest {
  private static final String GPU =
      "resources: {limits: {nvidia.com/gpu: 1}, requests: {nvidia.com/gpu: 1}}";
  private static final String TEMPLATE =
      "template: {spec: {containers: [{name: a, %s}, {name: b, %s}]}}".formatted(GPU, GPU);
  private static final String DENIED =
      "status: {conditions: [{type: ReplicaFailure, status: 'True', message: zorp}]}";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "pytorchjobs.kubeflow.org | pytorchReplicaSpecs: {Master: {<T>}, Worker: {replicas: 3, <T>}} | 4",
        "rayclusters.ray.io       | workerGroupSpecs: [{replicas: 2, <T>}, {replicas: 0, <T>}]     | 2",
        "jobs.batch.volcano.sh    | tasks: [{replicas: 2, <T>}, {replicas: 1, <T>}]                | 3",
        "notebooks.kubeflow.org   | <T>                                                            | 1"
      })
  void aJobLacksPodsUntilItHasEveryAcceleratorPod(String resource, String spec, int wanted) {
    Manifest job = job(resource, spec).merge(DENIED);
    Manifest launcher =
        ownedBy(job, Manifest.controller(Kinds.JOB, "ml", "launcher", "main", "app:1"));
    TestCluster cluster =
        cluster(job, ownedBy(job, Manifest.pod("ml", "head")).runningOn("n"), launcher);
    for (int present = 0; present < wanted; present++) {
      Finding finding = cluster.only("workload.unexplained");
      assertThat(finding.subjects()).containsExactly(job.ref());
      assertThat(finding.evidence())
          .extracting(Quote::text)
          .contains("zorp")
          .anyMatch(text -> text.contains(" of " + wanted + " accelerator pod"));
      cluster.with(ownedBy(job, Manifest.gpuPod("ml", "rank-" + present, 1)).runningOn("n"));
    }
    assertThat(cluster.alarms()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "jobs.batch.volcano.sh  | status: {state: {phase: Failed}}                           | workload.unexplained",
        "jobs.batch.volcano.sh  | status: {state: {phase: Completed}}                        |",
        "notebooks.kubeflow.org | metadata: {annotations: {kubeflow-resource-stopped: then}} |",
        "rollouts.argoproj.io   | status: {phase: Degraded}                                  | workload.unexplained",
        "rollouts.argoproj.io   | spec: {replicas: 0}                                        |",
        "cronjobs.batch         | spec: {suspend: true}                                      | workload.held",
        "cronjobs.batch         | spec: {suspend: false}                                     |",
        "inferenceservices.serving.kserve.io | status: {conditions: [{type: Ready, status: 'False'}]} | workload.unexplained",
        "inferenceservices.serving.kserve.io | status: {conditions: [{type: Ready, status: 'True'}]}  |"
      })
  void eachKindsOwnStateDecides(String resource, String state, String cause) {
    TestCluster cluster = cluster(job(resource, "<T>").merge(state)).denying(Kinds.STATEFUL_SET);

    assertThat(cluster.diagnose().findings().stream().map(Finding::id).findFirst().orElse(null))
        .isEqualTo(cause);
  }

  @Test
  void podsAreFoundThroughWhatStandsBetween() {
    Manifest rollout = job("rollouts.argoproj.io", "selector: {matchLabels: {app: a}}, <T>");
    Manifest set =
        ownedBy(
            rollout,
            Manifest.controller(Kinds.REPLICA_SET, "ml", "a-5d8", "main", "app:1")
                .limit("nvidia.com/gpu", "1"));
    Manifest service =
        job("inferenceservices.serving.kserve.io", "predictor: {model: {%s}}".formatted(GPU));
    Manifest predictor =
        Manifest.gpuPod("ml", "p", 1)
            .label("serving.kserve.io/inferenceservice", "a")
            .runningOn("n");

    assertThat(cluster(rollout, set, set.podOn("n"), service, predictor).alarms()).isEmpty();
  }

  @Test
  void aParallelJobWithOnePodLacksTheOthers() {
    Manifest job =
        Manifest.controller(Kinds.JOB, "ml", "a", "main", "app:1")
            .limit("nvidia.com/gpu", "1")
            .merge("{spec: {parallelism: 4, completions: 4}, status: {active: 1}}");

    assertThat(cluster(job, job.podOn("n")).only("workload.unexplained").subjects())
        .containsExactly(job.ref());
    assertThat(cluster(job.merge("status: {succeeded: 3}"), job.podOn("n")).alarms()).isEmpty();
  }

  @Test
  void aBareReplicaSetAnswersForItself() {
    Manifest set =
        Manifest.controller(Kinds.REPLICA_SET, "ml", "a", "main", "app:1")
            .limit("nvidia.com/gpu", "1");

    assertThat(cluster(set).only("workload.unexplained").subjects()).containsExactly(set.ref());
    assertThat(cluster(set, set.podOn("n")).alarms()).isEmpty();
  }

  private static Manifest job(String resource, String spec) {
    return Manifest.of(Kinds.named(resource).orElseThrow(), "ml", "a")
        .merge("spec: {" + spec.replace("<T>", TEMPLATE) + "}");
  }

  private static Manifest ownedBy(Manifest owner, Manifest object) {
    return object.merge(
        "metadata: {ownerReferences: [{kind: %s, name: a, controller: true}]}"
            .formatted(owner.kind().name()));
  }

  private static TestCluster cluster(Manifest... objects) {
    Manifest plugin = Manifest.devicePlugin();
    return TestCluster.of(Manifest.gpuNode("n", 8), plugin, plugin.podOn("n")).with(objects);
  }
}
