package dev.gpumedic.facts.queue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The jobs of Volcano and KAI. */
class PodGroupTest {
  private final TestCluster cluster =
      TestCluster.of(Manifest.gpuNode("a", 8), Manifest.gpuNode("b", 4), Manifest.gpuNode("c", 4));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          8  | spec: {capability: {nvidia.com/gpu: 4}}                                             | queue.quota-exceeded
          8  | {spec: {capability: {nvidia.com/gpu: 8}}, status: {allocated: {nvidia.com/gpu: 1}}} | queue.waiting
          24 | spec: {capability: {nvidia.com/gpu: 32}}                                            | queue.gang-does-not-fit
          8  | status: {state: Closed}                                                             | queue.inactive
          8  | metadata: {name: another}                                                           | queue.missing
          """)
  void aVolcanoJobWithoutPodsIsJudgedByItsMinimum(int gpus, String queue, String cause) {
    KueueTest.only(
        cluster.with(Manifest.of(Volcano.QUEUE, "", "team").merge(queue), volcanoGroup(gpus)),
        cause);
  }

  @Test
  void theGuaranteesOfOtherQueuesAreNotToBeHad() {
    Manifest other =
        Manifest.of(Volcano.QUEUE, "", "other")
            .merge("spec: {guarantee: {resource: {nvidia.com/gpu: 12}}}");

    assertThat(
            cluster
                .with(Manifest.of(Volcano.QUEUE, "", "team"), other, volcanoGroup(8))
                .only("queue.quota-exceeded")
                .summary())
        .endsWith("leave 4");
  }

  @Test
  void aGangNeedsNodesOfItsPodsSize() {
    Finding finding =
        cluster
            .with(
                kaiQueue("limit: -1"),
                kaiGroup(2, "PodSchedulingErrors"),
                kaiPod("w0", 8),
                kaiPod("w1", 8))
            .only("queue.gang-does-not-fit");

    assertThat(finding.affected()).map(Ref::name).containsExactly("w0", "w1");
  }

  @Test
  void aGangWhoseNodesAreBusyWaits() {
    Manifest holder = Manifest.gpuPod("ml", "busy", 8).runningOn("a");
    Finding finding =
        KueueTest.only(
            cluster.with(
                holder, kaiQueue("limit: -1"), kaiGroup(1, "PodSchedulingErrors"), kaiPod("w0", 8)),
            "queue.waiting");

    assertThat(finding.evidence())
        .anyMatch(quote -> quote.text().startsWith("pod/ml/busy is using 8"));
  }

  @ParameterizedTest
  @CsvSource({
    "'limit: 2, quota: 2', OverLimit, limit",
    "'limit: -1, quota: 0', NonPreemptibleOverQuota, quota"
  })
  void kaiHoldsAJobToItsLimitOrItsQuota(String gpu, String reason, String field) {
    Finding finding =
        cluster
            .with(kaiQueue(gpu), kaiGroup(1, reason), kaiPod("w0", 4))
            .only("queue.quota-exceeded");

    assertThat(finding.fixes())
        .anyMatch(fix -> fix.title().equals("Raise the gpu " + field + " of queue/team to 4"));
  }

  @Test
  void aPodThatNoNodeCouldTakeKeepsItsOwnCause() {
    Finding finding =
        cluster
            .with(
                kaiQueue("limit: -1"),
                kaiGroup(2, "PodSchedulingErrors"),
                kaiPod("w0", 12),
                kaiPod("w1", 1))
            .only("workload.request-exceeds-node");

    assertThat(finding.affected()).map(Ref::name).contains("w1");
  }

  @Test
  void aGroupWithoutPodsKeepsItsReservation() {
    Manifest waiting = volcanoGroup(8);
    Manifest left =
        volcanoGroup(16)
            .merge(
                "{metadata: {name: old, creationTimestamp: '2026-09-13T09:00:00Z'}, status: {phase: Inqueue}}");

    cluster
        .with(Manifest.of(Volcano.QUEUE, "", "team"), waiting, left)
        .event(waiting, "Normal", "Unschedulable", "resource in cluster is overused")
        .only("queue.stale-reservation");
  }

  @Test
  void aFractionOfAGpuCountsAgainstTheQueue() {
    Manifest pod =
        Manifest.pod("ml", "w0")
            .inPodSpec("schedulerName: kai-scheduler")
            .merge("metadata: {annotations: {pod-group-name: train, gpu-fraction: '0.5'}}");

    cluster
        .with(kaiQueue("limit: 0.3"), kaiGroup(1, "OverLimit"), pod)
        .only("queue.quota-exceeded");
  }

  @Test
  void aFractionCountsOnceForEachOfItsCards() {
    Manifest pod =
        Manifest.pod("ml", "w0")
            .inPodSpec("schedulerName: kai-scheduler")
            .merge(
                "metadata: {annotations: {pod-group-name: train, gpu-fraction: '0.5', gpu-fraction-num-devices: '4'}}");

    assertThat(
            cluster
                .with(kaiQueue("limit: 1"), kaiGroup(1, "OverLimit"), pod)
                .only("queue.quota-exceeded")
                .summary())
        .contains("needs 2 at once");
  }

  @Test
  void aResourceThatAKaiQueueLeavesOutHasALimitOfZero() {
    Manifest group =
        kaiGroup(
            1, "OverLimit, message: 'team quota has reached the allowable limit of CPU cores.'");

    assertThat(
            cluster
                .with(kaiQueue("limit: 8"), group, kaiPod("w0", 1).limit("cpu", "2"))
                .only("queue.quota-exceeded")
                .summary())
        .contains("cpu limit of queue/team is 0");
  }

  /** As in kai-scheduler/KAI-Scheduler#349. */
  @Test
  void aPodThatCannotBeBoundIsUnderItsReservationPodsFinding() {
    Manifest reserver =
        Manifest.gpuPod("kai", "gpu-reservation", 1)
            .label("runai-gpu-group", "g")
            .crashingOn("a", "OOMKilled", 137);
    Manifest pod =
        Manifest.pod("ml", "w0")
            .inPodSpec("schedulerName: kai-scheduler")
            .merge("metadata: {annotations: {pod-group-name: train, gpu-fraction: '0.5'}}")
            .merge(
                "status: {conditions: [{type: PodBound, status: 'False', message: 'Failed to bind pod ml/w0 to node a: failed to reserve GPUs'}]}");

    assertThat(
            cluster
                .with(kaiQueue("limit: -1"), kaiGroup(1, "None"), pod)
                .with(reserver, "")
                .only("workload.host-memory")
                .affected())
        .contains(pod.ref());
  }

  private static Manifest volcanoGroup(int gpus) {
    return Manifest.of(Volcano.POD_GROUP, "ml", "train")
        .merge(
            "{spec: {queue: team, minMember: 2, minResources: {nvidia.com/gpu: %d}}, status: {phase: Pending}}"
                .formatted(gpus));
  }

  private static Manifest kaiQueue(String gpu) {
    return Manifest.of(Kai.QUEUE, "", "team")
        .merge("spec: {resources: {gpu: {%s}}}".formatted(gpu));
  }

  private static Manifest kaiGroup(int minMember, String reason) {
    return Manifest.of(Kai.POD_GROUP, "ml", "train")
        .merge(
            """
            metadata: {ownerReferences: [{apiVersion: a.test/v1, kind: Sweep, name: train}]}
            spec: {queue: team, minMember: %d}
            status: {schedulingConditions: [{reasons: [{reason: %s}]}]}
            """
                .formatted(minMember, reason));
  }

  private static Manifest kaiPod(String name, int gpus) {
    return Manifest.gpuPod("ml", name, gpus)
        .inPodSpec("schedulerName: kai-scheduler")
        .merge("metadata: {annotations: {pod-group-name: train}}");
  }
}
