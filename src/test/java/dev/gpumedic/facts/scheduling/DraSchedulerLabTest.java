package dev.gpumedic.facts.scheduling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.kube.Condition;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.LabelSelector;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.scheduling.RandomClaims.Trial;
import dev.gpumedic.facts.workload.Manifests;
import dev.gpumedic.lab.Lab;
import dev.gpumedic.lab.OnLab;
import dev.gpumedic.source.cluster.ClusterApi;
import dev.gpumedic.source.cluster.WriteRequest;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/** Holds the model of DRA against a real kube-scheduler. */
@OnLab(Lab.Shape.CONTROL_PLANE)
class DraSchedulerLabTest {
  private static final int TRIALS = 60;

  @Test
  void agreesWithKubeSchedulerOnEveryClaim(Lab lab) {
    RandomClaims random = new RandomClaims(20260914);
    List<Trial> trials = IntStream.range(0, TRIALS).mapToObj(random::trial).toList();
    Map<String, Pod> decided;
    try (ClusterApi api = lab.cluster()) {
      // The scheduler must know every class, node and slice before it sees the first pod.
      Trial sentinel = RandomClaims.sentinel();
      RandomClaims.classes().forEach(each -> create(api, each));
      Stream.concat(trials.stream(), Stream.of(sentinel))
          .flatMap(trial -> Stream.of(trial.node(), trial.slice(), trial.template()))
          .forEach(object -> create(api, object));
      create(api, sentinel.pod());
      Lab.await(
          "the scheduler",
          () -> api.list(Kinds.POD, Scope.ALL).stream().anyMatch(DraSchedulerLabTest::isBound));
      trials.forEach(trial -> create(api, trial.pod()));
      Lab.await(
          "a decision on every pod",
          () ->
              api.list(Kinds.POD, Scope.ALL).stream()
                  .allMatch(pod -> isBound(pod) || isRefused(pod)));
      decided =
          api.list(Kinds.POD, Scope.ALL).stream().collect(Collectors.toMap(Pod::name, pod -> pod));
    }

    SoftAssertions softly = new SoftAssertions();
    for (Trial trial : trials) {
      String name = trial.pod().ref().name();
      boolean bound = isBound(decided.get(name));
      String about = trial.template().tree().json() + " " + trial.slice().tree().json();
      TestCluster cluster =
          TestCluster.of(trial.node(), trial.slice(), trial.template())
              .with(RandomClaims.classes().toArray(Manifest[]::new));
      FitResult forecast =
          FitSimulation.of(
                  new Manifests("default").read("pod", trial.pod().tree().json()),
                  cluster.facts(),
                  LabelSelector.EVERYTHING,
                  unknown -> {
                    throw unknown;
                  })
              .get(0);
      ClusterFacts waiting = cluster.with(trial.pod()).facts();
      Pod pod = waiting.snapshot().find(Kinds.POD, "default", name).orElseThrow();

      softly
          .assertThat(Scheduling.of(new PodFacts(waiting, pod)).obstacle() == Obstacle.NONE)
          .as("diagnose: %s", about)
          .isEqualTo(bound);
      softly
          .assertThat(forecast.outcome())
          .as("fit: %s", about)
          .isEqualTo(bound ? FitResult.Outcome.FITS : FitResult.Outcome.DOES_NOT_FIT);
    }
    softly.assertAll();
    assertThat(decided.values().stream().filter(DraSchedulerLabTest::isBound))
        .as("both outcomes are well represented")
        .hasSizeBetween(TRIALS / 4, TRIALS * 3 / 4);
  }

  private static boolean isBound(Pod pod) {
    return !pod.spec().nodeName().isEmpty();
  }

  /** A pod is also Unschedulable for the moment in which its claim does not exist yet. */
  private static boolean isRefused(Pod pod) {
    return Condition.find(pod.status().conditions(), "PodScheduled")
        .filter(condition -> condition.message().contains("cannot allocate all claims"))
        .isPresent();
  }

  private static void create(ClusterApi api, Manifest object) {
    api.send(
        WriteRequest.create(api.path(object.kind(), object.ref().namespace(), ""), object.tree()));
  }
}
