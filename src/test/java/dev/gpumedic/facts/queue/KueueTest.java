package dev.gpumedic.facts.queue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.assistant.PlaybookWalker;
import dev.gpumedic.assistant.Walk;
import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.LabelSelector;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.scheduling.FitResult;
import dev.gpumedic.facts.scheduling.FitSimulation;
import dev.gpumedic.facts.workload.Manifests;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KueueTest {
  private static final String GPU = "nvidia.com/gpu";

  private final TestCluster cluster =
      TestCluster.of(
          Manifest.gpuNode("a", 8).label("pool", "h100"),
          Manifest.gpuNode("b", 8).label("pool", "h100"),
          flavor("h100", "h100"),
          Manifest.of(Kueue.LOCAL_QUEUE, "ml", "batch").merge("spec: {clusterQueue: team}"));

  @Test
  void aJobWithinItsQuotaWaitsForTheHolders() {
    Finding finding =
        only(
            cluster.with(
                queue("team", "nominalQuota: 8"), admitted("sweep", 1, 6), job("train", 1, 4)),
            "queue.waiting");

    assertThat(finding.summary()).contains("number 1 of 1", "release 2 nvidia.com/gpu");
    assertThat(finding.evidence())
        .anyMatch(quote -> quote.text().equals("job/ml/sweep is using 6 nvidia.com/gpu"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          nominalQuota: 8, borrowingLimit: 4 | nominalQuota: 8                  | at most 12 | borrowingLimit of nvidia.com/gpu in flavor h100 to 8
          nominalQuota: 8                    | nominalQuota: 8, lendingLimit: 2 | at most 10 | nominalQuota of nvidia.com/gpu in flavor h100 to 14
          """)
  void aLimitInTheCohortMakesItNever(String own, String other, String most, String change) {
    Finding finding =
        cluster
            .with(inCohort(queue("team", own)), inCohort(queue("other", other)), job("train", 2, 8))
            .only("queue.quota-exceeded");

    assertThat(finding.summary()).contains("16 nvidia.com/gpu", most);
    assertThat(finding.fixes()).anyMatch(fix -> fix.title().contains(change) && fix.decision());
  }

  @Test
  void aWalkOfTheJobEndsAtItsQuota() {
    cluster.with(queue("team", "nominalQuota: 4"), job("train", 1, 8));
    PlaybookWalker walker = new PlaybookWalker(cluster.diagnostician(), cluster.snapshot());

    assertThat(
            walker
                .walk(
                    walker.knowledge().requirePlaybook("job-queued"), new Ref("job", "ml", "train"))
                .diagnosis()
                .findings())
        .map(Finding::id)
        .containsExactly("queue.quota-exceeded");
  }

  @Test
  void whatTheCohortCanLendIsWorthWaitingFor() {
    only(
        cluster.with(
            inCohort(queue("team", "nominalQuota: 8")),
            inCohort(queue("other", "nominalQuota: 8")),
            admitted("sweep", 1, 1),
            job("train", 2, 8)),
        "queue.waiting");
  }

  @Test
  void jobsBehindOneInactiveQueueAreOneFinding() {
    Finding finding =
        cluster
            .with(
                queue("team", "nominalQuota: 8").merge("spec: {stopPolicy: Hold}"),
                job("one", 1, 1),
                job("two", 1, 1))
            .only("queue.inactive");

    assertThat(finding.subjects()).map(Ref::toString).containsExactly("clusterqueue/team");
    assertThat(finding.affected()).map(Ref::name).containsExactly("one", "two");
  }

  @Test
  void aStrictQueuePutsTheJobsBehindItsHeadUnderTheHeadsFinding() {
    Finding finding =
        cluster
            .with(
                queue("team", "nominalQuota: 8").merge("spec: {queueingStrategy: StrictFIFO}"),
                job("huge", 2, 8).merge("spec: {priority: 10}"),
                job("small", 1, 1))
            .only("queue.quota-exceeded");

    assertThat(finding.affected()).map(Ref::name).containsExactly("small");
  }

  @Test
  void aJobThatNamesTheClusterQueueIsToldOfTheLocalQueue() {
    Finding finding =
        cluster
            .with(
                queue("team", "nominalQuota: 8"),
                job("train", 1, 1).merge("spec: {queueName: team}"))
            .only("queue.missing");

    assertThat(finding.fixes()).anyMatch(fix -> fix.title().endsWith("queue-name to batch"));
  }

  @Test
  void everyUncoveredResourceIsNamed() {
    Manifest job =
        job(
            "train",
            "{containers: [{resources: {limits: {nvidia.com/gpu: 1, cpu: 1, memory: 1Gi}}}]}",
            1);

    assertThat(
            cluster
                .with(queue("team", "nominalQuota: 8"), job)
                .only("queue.resource-not-covered")
                .summary())
        .contains("cpu and memory");
  }

  @Test
  void aFlavorThatContradictsTheSelectorIsNotGiven() {
    Manifest job =
        job(
            "train",
            "{nodeSelector: {pool: l4}, containers: [{resources: {limits: {nvidia.com/gpu: 1}}}]}",
            1);

    cluster.with(queue("team", "nominalQuota: 8"), job).only("queue.flavor-mismatch");
  }

  @Test
  void aJobAdmittedToAFlavorWithoutNodesBlamesTheFlavor() {
    Manifest pod =
        Manifest.gpuPod("ml", "train-0", 1)
            .inPodSpec("nodeSelector: {pool: h100}")
            .merge(
                "metadata: {ownerReferences: [{apiVersion: batch/v1, kind: Job, name: train, controller: true}]}");

    TestCluster.of(
            Manifest.gpuNode("a", 8).label("pool", "H100"),
            flavor("h100", "h100"),
            admitted("train", 1, 1),
            pod)
        .only("queue.flavor-mismatch");
  }

  @Test
  void quotaDoesNotMakeNodesLarger() {
    cluster
        .with(queue("team", "nominalQuota: 64"), job("train", 1, 12))
        .only("queue.gang-does-not-fit");
  }

  @Test
  void quotaOnABrokenNodeLeadsToTheNode() {
    Manifest down =
        Manifest.gpuNode("c", 16)
            .label("pool", "h100")
            .merge("status: {conditions: [{type: Ready, status: 'False'}]}");
    Finding finding =
        cluster
            .with(down, queue("team", "nominalQuota: 32"), job("train", 1, 12))
            .only("node.not-ready");

    assertThat(finding.affected()).map(Ref::toString).contains("job/ml/train");
  }

  @Test
  void aDeactivatedWorkloadIsHeld() {
    only(
        cluster.with(
            queue("team", "nominalQuota: 8"), job("train", 1, 1).merge("spec: {active: false}")),
        "workload.held");
  }

  @Test
  void aJobThatNothingHoldsBackIsNotCalledWaiting() {
    cluster.with(queue("team", "nominalQuota: 8"), job("train", 1, 1)).only("workload.unexplained");
  }

  @Test
  void aSuspendedJobWithoutAWorkloadLacksKueue() {
    cluster
        .with(
            Manifest.controller(Kinds.JOB, "ml", "train", "main", "app:1")
                .limit(GPU, "1")
                .label("kueue.x-k8s.io/queue-name", "batch")
                .merge("spec: {suspend: true}"))
        .only("queue.scheduler-missing");
  }

  @Test
  void whereTheQueueCannotBeReadItsWordsDecide() {
    Manifest job =
        job("train", 2, 8)
            .merge(
                "status: {conditions: [{type: QuotaReserved, status: 'False', message: 'insufficient quota for nvidia.com/gpu in flavor h100 in ClusterQueue'}]}");
    Diagnosis diagnosis = cluster.with(job).denying(Kueue.CLUSTER_QUEUE.stored()).diagnose();

    assertThat(diagnosis.findings()).map(Finding::id).containsExactly("queue.quota-exceeded");
    assertThat(diagnosis.unchecked()).anyMatch(each -> each.what().contains("clusterqueues"));
  }

  @ParameterizedTest
  @CsvSource({
    "1, 2, ADMISSIBLE, FITS",
    "1, 4, WAITING, DOES_NOT_FIT",
    "2, 8, QUOTA_EXCEEDED, DOES_NOT_FIT"
  })
  void aPlannedJobGetsItsQueuesAnswer(
      int pods, int gpus, QueueVerdict.Outcome verdict, FitResult.Outcome outcome) {
    ClusterFacts facts =
        cluster.with(queue("team", "nominalQuota: 8"), admitted("sweep", 1, 6)).facts();
    Manifests manifests =
        new Manifests("ml")
            .read(
                "job.yaml",
                """
                apiVersion: batch/v1
                kind: Job
                metadata: {name: train, labels: {kueue.x-k8s.io/queue-name: batch}}
                spec:
                  parallelism: %d
                  template: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: %d}}}]}}
                """
                    .formatted(pods, gpus));
    List<Unknown> lacking = new ArrayList<>();
    QueueForecast.Answer answer =
        QueueForecast.of(
            FitSimulation.of(manifests, facts, LabelSelector.EVERYTHING, lacking::add),
            manifests,
            facts,
            lacking::add);

    assertThat(answer.verdicts().values()).map(QueueVerdict::outcome).containsExactly(verdict);
    assertThat(answer.results()).map(FitResult::outcome).containsExactly(outcome);
    assertThat(lacking).isEmpty();
  }

  @Test
  void aStoppedQueueStillLendsToItsCohort() {
    only(
        cluster.with(
            inCohort(queue("team", "nominalQuota: 8")),
            inCohort(queue("other", "nominalQuota: 8")).merge("spec: {stopPolicy: Hold}"),
            admitted("sweep", 1, 1),
            job("train", 2, 8)),
        "queue.waiting");
  }

  @ParameterizedTest
  @CsvSource({"LowerPriority, 10, true", "LowerPriority, 0, false", "Never, 10, false"})
  void aJobThatMayPreemptSaysWhom(String policy, int priority, boolean preempts) {
    Finding finding =
        only(
            cluster.with(
                queue("team", "nominalQuota: 8")
                    .merge("spec: {preemption: {withinClusterQueue: %s}}".formatted(policy)),
                admitted("sweep", 1, 6),
                job("train", 1, 4).merge("spec: {priority: %d}".formatted(priority))),
            "queue.waiting");

    assertThat(finding.summary().contains("preempting job/ml/sweep")).isEqualTo(preempts);
  }

  @ParameterizedTest
  @CsvSource({"Preempted, number 1 of 2", "PodsReadyTimeout, number 2 of 2"})
  void onlyAnEvictionForItsOwnFaultCostsAJobItsPlace(String reason, String place) {
    cluster.with(
        queue("team", "nominalQuota: 8"),
        admitted("sweep", 1, 8),
        job("evicted", 1, 4)
            .merge(
                "status: {conditions: [{type: Evicted, status: 'True', reason: %s, lastTransitionTime: '2026-09-14T08:50:00Z'}]}"
                    .formatted(reason)),
        job("newer", 1, 4).merge("metadata: {creationTimestamp: '2026-09-14T08:00:00Z'}"));

    assertThat(walk("evicted").diagnosis().findings().get(0).summary()).contains(place);
  }

  @Test
  void aJobThatBacksOffBlocksNobody() {
    cluster.with(
        queue("team", "nominalQuota: 8").merge("spec: {queueingStrategy: StrictFIFO}"),
        admitted("sweep", 1, 8),
        job("evicted", 1, 4).merge("status: {requeueState: {requeueAt: '2026-09-14T09:10:00Z'}}"),
        job("newer", 1, 4).merge("metadata: {creationTimestamp: '2026-09-14T08:00:00Z'}"));

    assertThat(walk("evicted").diagnosis().findings().get(0).summary()).contains("again in 10 min");
    assertThat(walk("newer").diagnosis().findings().get(0).summary()).contains("number 1 of 1");
  }

  @Test
  void theStepsOfAWalkShowTheirEvidence() {
    cluster.with(queue("team", "nominalQuota: 4"), job("train", 1, 8));

    assertThat(
            walk("train").checks().stream()
                .flatMap(step -> step.evidence().stream())
                .map(Quote::text))
        .contains("it is in clusterqueue/team", "it requests 8 nvidia.com/gpu")
        .anyMatch(text -> text.contains("nominalQuota 4"));
  }

  private Walk walk(String job) {
    PlaybookWalker walker = new PlaybookWalker(cluster.diagnostician(), cluster.snapshot());
    return walker.walk(walker.knowledge().requirePlaybook("job-queued"), new Ref("job", "ml", job));
  }

  static Finding only(TestCluster cluster, String advice) {
    List<Finding> findings =
        cluster.diagnose().findings().stream()
            .filter(each -> each.cause().accountsForUnwell())
            .toList();
    assertThat(findings).map(Finding::id).containsExactly(advice);
    return findings.get(0);
  }

  private static Manifest flavor(String name, String pool) {
    return Manifest.of(Kueue.FLAVOR, "", name)
        .merge("spec: {nodeLabels: {pool: %s}}".formatted(pool));
  }

  private static Manifest queue(String name, String quota) {
    return Manifest.of(Kueue.CLUSTER_QUEUE, "", name)
        .merge(
            """
            spec:
              namespaceSelector: {matchLabels: {}}
              resourceGroups:
                - {coveredResources: [nvidia.com/gpu], flavors: [{name: h100, resources: [{name: nvidia.com/gpu, %s}]}]}
            """
                .formatted(quota));
  }

  private static Manifest inCohort(Manifest queue) {
    return queue.merge("spec: {cohortName: all}");
  }

  private static Manifest job(String name, int pods, int gpus) {
    return job(
        name, "{containers: [{resources: {limits: {nvidia.com/gpu: %d}}}]}".formatted(gpus), pods);
  }

  private static Manifest job(String name, String spec, int pods) {
    return Manifest.of(Kueue.WORKLOAD, "ml", "job-" + name)
        .merge(
            """
            metadata: {ownerReferences: [{apiVersion: batch/v1, kind: Job, name: %s}]}
            spec: {queueName: batch, podSets: [{name: main, count: %d, template: {spec: %s}}]}
            """
                .formatted(name, pods, spec));
  }

  private static Manifest admitted(String name, int pods, int gpus) {
    return job(name, pods, gpus)
        .merge(
            """
            status:
              conditions: [{type: Admitted, status: "True"}]
              admission:
                clusterQueue: team
                podSetAssignments: [{name: main, flavors: {nvidia.com/gpu: h100}, resourceUsage: {nvidia.com/gpu: %d}}]
            """
                .formatted(pods * gpus));
  }
}
