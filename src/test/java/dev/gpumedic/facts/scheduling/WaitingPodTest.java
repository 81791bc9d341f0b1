package dev.gpumedic.facts.scheduling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.PodRequests;
import dev.gpumedic.playbook.Knowledge;
import dev.gpumedic.playbook.spec.Severity;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Quantity;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WaitingPodTest {
  private static final String GPU = "nvidia.com/gpu";

  private static Manifest holder(String name, int gpus, String node) {
    return Manifest.gpuPod("other", name, gpus).runningOn(node);
  }

  private static Manifest train(int gpus) {
    return Manifest.gpuPod("ml", "train", gpus);
  }

  private static Manifest refused(Manifest pod, String message) {
    return pod.merge(
        "status: {conditions: [{type: PodScheduled, status: 'False', message: %s}]}"
            .formatted(Tree.of(message).json()));
  }

  private static String commands(Finding finding) {
    return String.join("\n", finding.fixes().get(0).commands());
  }

  @Test
  void sidecarsAddUpAndInitContainersCountAsAMaximum() {
    Manifest pod =
        train(2)
            .inPodSpec(
                """
        overhead: {cpu: 250m}
        initContainers:
          - {name: early, resources: {limits: {nvidia.com/gpu: 3, cpu: 1}}}
          - {name: sidecar, restartPolicy: Always, resources: {limits: {nvidia.com/gpu: 1}}}
          - {name: late, resources: {limits: {nvidia.com/gpu: 4}}}
        """);
    assertThat(PodRequests.requests(Documents.read(pod.tree().json(), Pod.class).spec()))
        .isEqualTo(Map.of(GPU, Quantity.of(5), "cpu", new Quantity(1250)));
  }

  @Test
  void oneFixRemovesEveryBlocker() {
    Manifest serve =
        Manifest.controller(Kinds.DEPLOYMENT, "ml", "serve", "main", "app")
            .limit(GPU, "4")
            .limit("memory", "64Gi")
            .inPodSpec("nodeSelector: {model: A100}")
            .merge("status: {replicas: 1}");
    Finding finding =
        TestCluster.of(
                Manifest.gpuNode("gpu-1", 2)
                    .label("model", "A100-80GB")
                    .taint("dedicated", "ml", "NoSchedule"),
                Manifest.pod("web", "cache").limit("memory", "96Gi").runningOn("gpu-1"),
                serve,
                serve.replica("a"))
            .only("workload.selector-mismatch");
    assertThat(commands(finding))
        .contains(
            "\"model\":\"A100-80GB\"",
            "\"key\":\"dedicated\"",
            "\"nvidia.com/gpu\":\"2\"",
            "\"memory\":\"32Gi\"");
  }

  @Test
  void theHoldersAreEvidenceAndAJobsPodsAreOneFinding() {
    Manifest job =
        Manifest.controller(Kinds.JOB, "ml", "sweep", "main", "app")
            .limit(GPU, "1")
            .merge("status: {active: 200}");
    TestCluster cluster =
        TestCluster.of(Manifest.gpuNode("gpu-1", 2), holder("busy", 2, "gpu-1"), job);
    IntStream.range(0, 200).forEach(index -> cluster.with(job.replica("p" + index)));
    Finding finding = cluster.only("workload.devices-in-use");
    assertThat(finding.subjects()).hasSize(200);
    assertThat(finding.affected()).isEmpty();
    assertThat(finding.evidence()).anyMatch(quote -> quote.text().contains("pod/other/busy (2)"));
  }

  @Test
  void freeDevicesOnSeveralNodesAreFragmented() {
    TestCluster.of(
            Manifest.gpuNode("gpu-1", 2),
            Manifest.gpuNode("gpu-2", 2),
            holder("a", 1, "gpu-1"),
            holder("b", 1, "gpu-2"),
            train(2))
        .only("workload.devices-fragmented");
  }

  @Test
  void aBrokenNodeExplainsOnlyThePodsThatItWouldHaveServed() {
    List<Finding> alarms =
        TestCluster.of(
                Manifest.gpuNode("full", 1),
                holder("busy", 1, "full"),
                Manifest.gpuNode("broken", 0).label("nvidia.com/gpu.count", "2"),
                train(1),
                Manifest.gpuPod("ml", "huge", 8))
            .alarms();
    assertThat(alarms)
        .filteredOn(each -> each.subjects().contains(Ref.node("broken")))
        .singleElement()
        .satisfies(each -> assertThat(each.affected()).containsExactly(Ref.pod("ml", "train")));
    assertThat(alarms)
        .filteredOn(each -> each.names(Ref.pod("ml", "huge")))
        .extracting(Finding::id)
        .containsExactly("workload.request-exceeds-node");
  }

  @Test
  void aCordonIsAnErrorOnlyOnceAPodWaitsForIt() {
    TestCluster cluster =
        TestCluster.of(Manifest.gpuNode("gpu-1", 1).merge("spec: {unschedulable: true}"));
    assertThat(cluster.only("node.cordoned").severity()).isEqualTo(Severity.WARNING);
    assertThat(cluster.with(train(1)).only("node.cordoned").severity()).isEqualTo(Severity.ERROR);
  }

  @Test
  void aMistypedNameIsCorrected() {
    for (String name :
        List.of("nvidia.com/gpus", "nvidia.com/GPU", "nvidia/gpu", "nvidea.com/gpu")) {
      Finding finding =
          TestCluster.of(Manifest.gpuNode("gpu-1", 1), Manifest.pod("ml", "train").limit(name, "1"))
              .only("workload.resource-name-mismatch");
      assertThat(finding.fixes().get(0).title())
          .isEqualTo("Request 1 nvidia.com/gpu in place of " + name);
    }
  }

  @Test
  void aNodeThatNobodyHasLookedAtLeavesADoubt() {
    assertThat(
            TestCluster.of(Manifest.node("bare"), train(1))
                .only("workload.no-accelerator-nodes")
                .alternatives())
        .contains("plugin.not-installed");
    assertThat(
            TestCluster.of(
                    Manifest.node("cloud").label("node.kubernetes.io/instance-type", "m6i.2xlarge"),
                    train(1))
                .only("workload.no-accelerator-nodes")
                .alternatives())
        .isEmpty();
  }

  @Test
  void aPodThatWaitsItsTurnIsNoFinding() {
    for (Manifest pod :
        List.of(
            train(1).inPodSpec("schedulingGates: [{name: example.com/approval}]"),
            train(1)
                .merge("status: {nominatedNodeName: gpu-1}")
                .merge(
                    "metadata: {creationTimestamp: '%s'}"
                        .formatted(TestCluster.NOW.minusSeconds(300))),
            train(1).merge("metadata: {creationTimestamp: '%s'}".formatted(TestCluster.NOW)),
            Manifest.pod("web", "shop").limit("memory", "1Ti"),
            Manifest.pod("web", "licensed")
                .limit("example.com/licence", "1")
                .inPodSpec("nodeSelector: {karpenter.sh/nodepool: web}"))) {
      assertThat(
              TestCluster.of(Manifest.gpuNode("gpu-1", 1), holder("busy", 1, "gpu-1"), pod)
                  .alarms())
          .isEmpty();
    }
    Manifest ending =
        holder("busy", 1, "gpu-1")
            .merge("metadata: {deletionTimestamp: '%s'}".formatted(TestCluster.NOW));
    assertThat(TestCluster.of(Manifest.gpuNode("gpu-1", 1), ending, train(1)).alarms()).isEmpty();
  }

  @Test
  void whatIsNotModelledComesFromTheScheduler() {
    TestCluster.of(
            Manifest.gpuNode("gpu-1", 1),
            refused(
                train(1),
                "0/1 nodes are available: pod has unbound immediate PersistentVolumeClaims."))
        .only("workload.other-constraint");
    Diagnosis silent =
        TestCluster.of(Manifest.gpuNode("gpu-1", 1), train(1).inPodSpec("schedulerName: volcano"))
            .diagnose();
    assertThat(silent.findings())
        .extracting(Finding::id)
        .containsExactly("queue.scheduler-missing");
  }

  @Test
  void withOneNamespaceTheSchedulersWordsGiveALikelyCause() {
    TestCluster cluster =
        TestCluster.of(Manifest.gpuNode("gpu-1", 1))
            .denying(Kinds.POD)
            .evidence(
                snapshot ->
                    snapshot.list(
                        Kinds.POD,
                        new Scope.InNamespace("ml"),
                        List.of(
                            Documents.read(
                                refused(
                                        train(1),
                                        "0/1 nodes are available: 1 Insufficient nvidia.com/gpu.")
                                    .tree()
                                    .json(),
                                Pod.class))));
    assertThat(cluster.only("workload.devices-in-use").alternatives())
        .contains("workload.devices-fragmented")
        .doesNotContain("workload.taint-not-tolerated");
  }

  @Test
  void aPodThatIsTooLargeNeedsThePodsOfOneNodeOnly() {
    TestCluster cluster = TestCluster.of();
    IntStream.range(0, 50).forEach(index -> cluster.with(Manifest.gpuNode("gpu-" + index, 8)));
    Snapshot nodesOnly =
        Snapshot.at(TestCluster.NOW)
            .list(Kinds.NODE, Scope.ALL, cluster.snapshot().list(Kinds.NODE))
            .build();
    Scheduling scheduling =
        Scheduling.of(
            new ClusterFacts(nodesOnly, Knowledge.builtIn().vendors())
                .pod(Documents.read(train(9).tree().json(), Pod.class)));
    assertThat(scheduling.obstacle()).isEqualTo(Obstacle.SIZE);
    assertThatThrownBy(scheduling::wayIn)
        .isInstanceOfSatisfying(
            Unknown.class,
            unknown ->
                assertThat(unknown.needs())
                    .containsExactly(new Need.Listing(Kinds.POD, new Scope.OnNode("gpu-0"))));
  }

  @Test
  void aQuotaIsFoundWithoutEventsAndAnOldRefusalIsNot() {
    Manifest quota =
        Manifest.of(Kinds.RESOURCE_QUOTA, "ml", "gpus")
            .merge(
                "{spec: {hard: {requests.nvidia.com/gpu: 1}}, status: {used: {requests.nvidia.com/gpu: 1}}}");
    Manifest job = Manifest.controller(Kinds.JOB, "ml", "sweep", "main", "app").limit(GPU, "1");
    assertThat(TestCluster.of(quota, job).only("workload.quota-exceeded").fixes().get(1).commands())
        .anyMatch(command -> command.contains("\"requests.nvidia.com/gpu\":\"2\""));
    assertThat(
            TestCluster.of(quota, job.merge("status: {active: 1}"))
                .event(job, "Warning", "FailedCreate", "exceeded quota: gpus")
                .alarms())
        .isEmpty();
  }

  @Test
  void karpentersEventsTellALimitFromANodeOnItsWay() {
    Manifest pod = train(1);
    TestCluster.of(Manifest.node("cpu"), pod)
        .event(
            pod,
            "Warning",
            "FailedScheduling",
            "Failed to schedule pod, all available instance types exceed limits for nodepool: \"gpu\"")
        .only("cloud.pool-at-max");
    assertThat(
            TestCluster.of(Manifest.node("cpu"), pod)
                .event(pod, "Normal", "Nominated", "Pod should schedule on: nodeclaim/gpu-x7")
                .alarms())
        .isEmpty();
  }

  @Test
  void theCloudsErrorTellsQuotaFromCapacity() {
    Manifest pod = train(1);
    Map.of("GCE quota exceeded", "cloud.quota", "GCE out of resources", "cloud.capacity")
        .forEach(
            (error, cause) ->
                TestCluster.of(Manifest.node("cpu"), pod)
                    .event(
                        pod,
                        "Warning",
                        "FailedScaleUp",
                        "Node scale up in zones a associated with this pod failed: " + error)
                    .only(cause));
  }

  @Test
  void anotherPoolsMaximumIsNotBlamed() {
    Manifest pod = train(1);
    String status =
        "Name: eks-%s-0a1b2c3d\n Health: Healthy (ready=1 cloudProviderTarget=1 (minSize=0, maxSize=%d))\n ScaleUp: NoActivity\n";
    Map.of(1, "cloud.pool-at-max", 4, "workload.devices-in-use")
        .forEach(
            (maximum, cause) ->
                TestCluster.of(
                        Manifest.gpuNode("a", 1).label("eks.amazonaws.com/nodegroup", "train"),
                        Manifest.node("b").label("eks.amazonaws.com/nodegroup", "web"),
                        holder("busy", 1, "a"),
                        pod,
                        Manifest.of(Kinds.CONFIG_MAP, "kube-system", "cluster-autoscaler-status")
                            .merge(
                                Tree.of(
                                        status.formatted("web", 1)
                                            + status.formatted("train", maximum))
                                    .under("data", "status")))
                    .event(
                        pod,
                        "Normal",
                        "NotTriggerScaleUp",
                        "pod didn't trigger scale-up: 1 max node group size reached")
                    .only(cause));
  }

  @Test
  void aGangIsQueuedOnlyIfItsTurnCanCome() {
    Function<Integer, TestCluster> gang =
        gpus ->
            TestCluster.of(
                Manifest.gpuNode("a", 2),
                holder("busy", 2, "a"),
                refused(
                    train(gpus).inPodSpec("schedulerName: volcano"),
                    "pod group is not ready, 1 Pending"));
    assertThat(gang.apply(2).alarms()).isEmpty();
    gang.apply(4).only("workload.request-exceeds-node");
  }

  @Test
  void aFullQuotaStopsAStatefulSetWhosePodsAreAllReady() {
    Manifest quota =
        Manifest.of(Kinds.RESOURCE_QUOTA, "ml", "gpus")
            .merge(
                "{spec: {hard: {requests.nvidia.com/gpu: 1}}, status: {used: {requests.nvidia.com/gpu: 1}}}");
    Manifest set =
        Manifest.controller(Kinds.STATEFUL_SET, "ml", "chat", "main", "app")
            .limit(GPU, "1")
            .merge("{spec: {replicas: 2}, status: {replicas: 1}}");
    assertThat(TestCluster.of(quota, set).alarms()).isEmpty();
    TestCluster.of(quota, set.merge("status: {readyReplicas: 1}")).only("workload.quota-exceeded");
    Manifest job =
        Manifest.controller(Kinds.JOB, "ml", "nightly-1", "main", "app")
            .limit(GPU, "1")
            .merge(
                "metadata: {ownerReferences: [{kind: CronJob, name: nightly, controller: true}]}");
    assertThat(TestCluster.of(quota, job).only("workload.quota-exceeded").subjects())
        .contains(new Ref("cronjob", "ml", "nightly"));
  }

  @Test
  void aPodOfAMendedDeploymentsOldRevisionIsLeftToTheRollout() {
    String revision = "metadata: {annotations: {deployment.kubernetes.io/revision: '%d'}}";
    String member =
        "metadata: {labels: {pod-template-hash: %s}, ownerReferences: [{kind: ReplicaSet, name: chat-%<s, controller: true}]}";
    Manifest chat =
        Manifest.controller(Kinds.DEPLOYMENT, "ml", "chat", "main", "app")
            .merge("status: {replicas: 2}");
    Manifest set =
        Manifest.controller(Kinds.REPLICA_SET, "ml", "chat-a", "main", "app")
            .merge(revision.formatted(1));
    Function<Integer, TestCluster> atRevision =
        current ->
            TestCluster.of(
                Manifest.gpuNode("a", 2),
                chat.merge(revision.formatted(current)),
                set,
                train(4).merge(member.formatted("a")),
                Manifest.gpuPod("ml", "other", 1).merge(member.formatted("b")).runningOn("a"));
    assertThat(atRevision.apply(2).alarms()).isEmpty();
    atRevision.apply(1).only("workload.request-exceeds-node");
  }
}
