package dev.gpumedic.facts.scheduling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.kube.Condition;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.LabelSelector;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.workload.Manifests;
import dev.gpumedic.lab.Lab;
import dev.gpumedic.lab.OnLab;
import dev.gpumedic.playbook.Knowledge;
import dev.gpumedic.source.cluster.ClusterApi;
import dev.gpumedic.source.cluster.WriteRequest;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the model against a real kube-scheduler. */
@OnLab(Lab.Shape.CONTROL_PLANE)
class SchedulerLabTest {
  private static final int NODES = 80;
  private static final int PODS = 400;

  @Test
  void agreesWithKubeSchedulerOnEveryPod(Lab lab) {
    RandomCluster random = new RandomCluster(20260914);
    List<Manifest> nodes = IntStream.range(0, NODES).mapToObj(random::node).toList();
    List<Manifest> pods = IntStream.range(0, PODS).mapToObj(random::pod).toList();
    Snapshot decided;
    try (ClusterApi api = lab.cluster()) {
      Stream.concat(Stream.of(RandomCluster.runtimeClass()), nodes.stream())
          .forEach(object -> create(api, object));
      awaitLastNode(api);
      pods.forEach(pod -> create(api, pod));
      Lab.await(
          "a decision on every pod",
          () -> api.list(Kinds.POD, Scope.ALL).stream().allMatch(SchedulerLabTest::isDecided));
      decided =
          TestCluster.of(RandomCluster.runtimeClass()).snapshot().toBuilder()
              .list(Kinds.NODE, Scope.ALL, api.list(Kinds.NODE, Scope.ALL))
              .list(Kinds.POD, Scope.ALL, api.list(Kinds.POD, Scope.ALL))
              .build();
    }

    // The scheduler takes pods in order and nothing leaves, so each met just the pods before it.
    List<Pod> bound =
        new ArrayList<>(decided.find(Kinds.POD, "default", "sentinel").stream().toList());
    for (Manifest manifest : pods) {
      Pod pod = decided.find(Kinds.POD, "default", manifest.ref().name()).orElseThrow();
      ClusterFacts before =
          new ClusterFacts(
              decided.toBuilder().list(Kinds.POD, Scope.ALL, bound).build(),
              Knowledge.builtIn().vendors());
      String node = pod.spec().nodeName();
      String about = manifest.tree().at("spec").json() + " " + pod.status().conditions();
      FitResult forecast =
          FitSimulation.of(
                  new Manifests("default").read("pod", manifest.tree().json()),
                  before,
                  LabelSelector.EVERYTHING,
                  unknown -> {
                    throw unknown;
                  })
              .get(0);

      assertThat(Scheduling.of(new PodFacts(before, pod)).obstacle() == Obstacle.NONE)
          .as("diagnose: %s", about)
          .isEqualTo(!node.isEmpty());
      assertThat(forecast.outcome())
          .as("fit: %s", about)
          .isEqualTo(node.isEmpty() ? FitResult.Outcome.DOES_NOT_FIT : FitResult.Outcome.FITS);
      if (!node.isEmpty()) {
        assertThat(forecast.room()).as(about).containsKey(node);
        bound.add(pod);
      }
    }
    assertThat(bound)
        .as("both outcomes are well represented")
        .hasSizeBetween(PODS * 3 / 10, PODS * 7 / 10);
  }

  /** The scheduler must know every node before it sees the first pod. */
  private static void awaitLastNode(ClusterApi api) {
    create(
        api,
        Manifest.node("last").merge("status: {capacity: {pods: '1'}, allocatable: {pods: '1'}}"));
    create(
        api,
        Manifest.pod("default", "sentinel")
            .inPodSpec("nodeSelector: {kubernetes.io/hostname: last}"));
    Lab.await(
        "the scheduler",
        () ->
            api.find(Kinds.POD, "default", "sentinel")
                .filter(pod -> !pod.spec().nodeName().isEmpty())
                .isPresent());
  }

  private static boolean isDecided(Pod pod) {
    return Condition.find(pod.status().conditions(), "PodScheduled").isPresent();
  }

  private static void create(ClusterApi api, Manifest object) {
    api.send(
        WriteRequest.create(api.path(object.kind(), object.ref().namespace(), ""), object.tree()));
  }
}
