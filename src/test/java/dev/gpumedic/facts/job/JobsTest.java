package dev.gpumedic.facts.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.assistant.PlaybookWalker;
import dev.gpumedic.change.Fix;
import dev.gpumedic.change.RecreateWorkload;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.kube.DeclaredObject;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.LabelSelector;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.Focus;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.support.text.TextFile;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JobsTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 2, 63})
  void theRankThatRaisedIsTheSubjectAndItsPeersAreAffected(int culprit) {
    Finding finding =
        failed(64, rank -> log("rank-raises.node" + (rank == culprit ? 1 : 0)))
            .only("workload.own-error");

    assertThat(finding.subjects()).containsExactly(Ref.pod("ml", "train-" + culprit));
    assertThat(finding.affected()).filteredOn(ref -> ref.kind().equals("pod")).hasSize(63);
  }

  @Test
  void theRankThatEnteredTheFewestCollectivesStalled() {
    Finding finding =
        failed(3, rank -> log("rank-stalls.node" + (rank == 1 ? 1 : 0))).only("job.rank-stalled");

    assertThat(finding.subjects()).containsExactly(Ref.pod("ml", "train-1"));
    assertThat(finding.isConfirmed()).isTrue();
  }

  @Test
  void aWalkOfTheJobEndsAtTheStalledRank() {
    TestCluster cluster = failed(3, rank -> log("rank-stalls.node" + (rank == 1 ? 1 : 0)));
    PlaybookWalker walker = new PlaybookWalker(cluster.diagnostician(), cluster.snapshot());

    assertThat(
            walker
                .walk(
                    walker.knowledge().requirePlaybook("job-failing"),
                    new Ref("job", "ml", "train"))
                .diagnosis()
                .findings())
        .map(Finding::id)
        .containsExactly("job.rank-stalled");
  }

  @Test
  void aLongLineIsQuotedOnce() {
    String full =
        "[rank1]: torch.OutOfMemoryError: CUDA out of memory. " + "Some advice. ".repeat(60);
    Finding finding =
        failed(2, rank -> rank == 1 ? full : log("rank-raises.node0")).only("workload.gpu-memory");

    assertThat(finding.evidence())
        .filteredOn(quote -> quote.text().contains("CUDA out of memory"))
        .hasSize(1);
  }

  @Test
  void aRankWhoseLogIsGoneIsTheFirstSuspect() {
    Finding finding =
        failed(2, rank -> log("rank-raises.node0"))
            .with(rank("train", 2, 2).crashingOn("gpu-1", "Error", 1))
            .only("workload.unexplained");

    assertThat(finding.evidence())
        .map(Quote::text)
        .contains("suspect 1: train-2 on gpu-1, whose log was not read");
  }

  @Test
  void aLauncherThatWaitsForMorePodsThanExistLacksARank() {
    Finding finding =
        nodes(8)
            .with(
                rank("train", 0, 2).crashingOn("gpu-1", "Error", 1), log("rank-never-joins.node0"))
            .only("job.rank-missing");

    assertThat(finding.summary()).contains("waits for 2 pods but has only 1");
  }

  @Test
  void aLeaderWithoutItsServiceCannotBeReached() {
    String timedOut =
        "torch.distributed.DistNetworkError: The client socket has timed out after 900000ms while"
            + " trying to connect to (train-0.ranks, 29500).\n";

    Finding finding = failed(2, rank -> timedOut).only("job.rendezvous-unreachable");

    assertThat(finding.fixes().get(0).title()).isEqualTo("Create the headless Service ranks");
  }

  @Test
  void twoJobsThatEachHoldHalfShareOneFinding() {
    TestCluster cluster = nodes(2);
    for (String job : new String[] {"one", "two"}) {
      cluster.with(rank(job, 0, 2).runningOn("gpu-1"), rank(job, 1, 2));
    }

    assertThat(cluster.only("job.partly-placed").subjects())
        .containsExactly(new Ref("job", "ml", "one"), new Ref("job", "ml", "two"));
  }

  @Test
  void aLongLineIsQuotedInWholeWords() {
    for (int more = 0; more < 12; more++) {
      String line =
          "[rank1]: torch.OutOfMemoryError: CUDA out of memory. "
              + "Advice. ".repeat(68)
              + "x".repeat(more);
      String quoted =
          failed(2, rank -> rank == 1 ? line : log("rank-raises.node0"))
              .only("workload.gpu-memory")
              .evidence()
              .get(0)
              .text();

      assertThat(line.split(" ", -1)).contains(quoted.split(" ", -1));
    }
  }

  @Test
  void aHeadlineNamesTheTrainJobAndNotItsChildJob() {
    Finding finding = trainJob().only("workload.host-memory");

    assertThat(finding.summary()).startsWith("trainjob/ml/tune ");
  }

  @Test
  void aTrainJobsFixIsMadeOnTheTrainJobAndKeepsItsDevices() {
    Fix fix = trainJob().only("workload.host-memory").fixes().get(0);
    RecreateWorkload change = (RecreateWorkload) fix.changes().get(0);
    Tree limits =
        change
            .corrected(Documents.read("spec: {trainer: {numNodes: 1}}", Tree.class))
            .at("spec", "trainer", "resourcesPerNode", "limits");

    assertThat(String.join("\n", fix.commands()))
        .contains("get trainjob tune")
        .doesNotContain("jobset");
    assertThat(limits.at("memory").text()).isEqualTo("16Gi");
    assertThat(limits.at("nvidia.com/gpu").text()).isEqualTo("1");
  }

  @Test
  void aDiagnosisOfOneJobCountsItsPods() {
    Focus focus =
        new Focus(
            List.of(new Ref("job", "ml", "train")), Optional.empty(), LabelSelector.EVERYTHING);

    assertThat(
            failed(2, rank -> log("rank-raises.node" + rank))
                .diagnostician()
                .diagnose(focus)
                .overview()
                .phrases())
        .containsExactly("2 pods", "0 waiting");
  }

  @Test
  void aLogThatWasNotReadIsNotCalledUnknownToThePlaybooks() {
    Manifest pod = Manifest.gpuPod("ml", "solo", 1).crashingOn("gpu-1", "Error", 1);

    assertThat(nodes(1).with(pod).only("workload.unexplained").summary())
        .endsWith("its log could not be read");
    assertThat(nodes(1).with(pod, "step 1\n").only("workload.unexplained").summary())
        .doesNotContain("could not be read");
  }

  @ParameterizedTest
  @CsvSource({
    "step 40, workload.own-error",
    "3 /usr/lib/libnccl.so.2(+0x5a1f0), workload.unexplained"
  })
  void aRankThatSegfaultsIsNamed(String before, String cause) {
    String crash =
        before
            + "\nE0914 08:53:59.3 7 torch/distributed/elastic/multiprocessing/api.py:874] failed (exitcode: -11) local_rank: 0 (pid: 71) of binary: python\n";
    Finding finding = failed(3, rank -> rank == 2 ? crash : log("rank-raises.node0")).only(cause);

    assertThat(finding.summary()).contains("train-2", "segmentation fault");
    assertThat(finding.isConfirmed() && cause.equals("workload.own-error")).isFalse();
  }

  /** As in kubeflow/pytorch-operator#258. */
  @Test
  void aSidecarThatResetsTheRendezvousIsNamed() {
    Finding finding = meshed("init_process_group").only("job.rendezvous-unreachable");

    assertThat(finding.summary()).contains("istio-proxy");
    assertThat(finding.isConfirmed()).isFalse();
    assertThat(String.join("\n", finding.fixes().get(0).commands()))
        .contains("sidecar.istio.io/inject=false");
  }

  @Test
  void aSidecarIsNotBlamedForAResetInTheMiddleOfTraining() {
    meshed("all_reduce").only("workload.unexplained");
  }

  private static TestCluster meshed(String call) {
    TestCluster cluster = nodes(2).with(Manifest.of(Kinds.SERVICE, "ml", "ranks"));
    for (int index = 0; index < 2; index++) {
      cluster.with(
          rank("train", index, 2)
              .crashingOn("gpu-1", "Error", 1)
              .inPodSpec("initContainers: [{name: istio-proxy, restartPolicy: Always}]"),
          "Traceback (most recent call last):\n  File \"train.py\", line 9, in main\n    dist.%s()\nRuntimeError: Connection reset by peer\n"
              .formatted(call));
    }
    return cluster;
  }

  /** As in kubeflow/trainer#1637. */
  @Test
  void ranksThatHangWhileTheyConnectThroughASidecarAreFound() {
    String connected =
        "[I socket.cpp:725] [c10d] The client socket has connected to [train-0]:23456 on [train-1]:34712.\n";

    running("istio-proxy", connected).only("job.rendezvous-unreachable");
    assertThat(running("istio-proxy", connected + "step 1\n").alarms()).isEmpty();
    assertThat(running("log-shipper", connected).alarms()).isEmpty();
  }

  /** As in aws-samples/aws-do-eks#49. */
  @Test
  void aRayWorkerThatNeverRegistersCannotReachItsLeader() {
    failed(
            2,
            rank ->
                rank == 0
                    ? "waiting\n"
                    : "Exception: The current node timed out during startup. This could happen because the GCS is overloaded.\n",
            1)
        .only("job.rendezvous-unreachable");
  }

  /** As in kubeflow/mpi-operator#424. */
  @Test
  void aLauncherThatSshdRefusesIsNamed() {
    Finding finding =
        failed(
                2,
                rank ->
                    rank == 0
                        ? "Server listening\n"
                        : "root@train-0: Permission denied (publickey,password).\nORTE was unable to reliably start one or more daemons.\n",
                1)
            .only("job.rendezvous-unreachable");

    assertThat(finding.summary()).contains("over SSH");
  }

  /** As in NVIDIA/nccl#1573, where the library's warning is one that no table knows. */
  @Test
  void theWarningOnWhichTheLibraryGaveUpIsTheFirstFailure() {
    String warned =
        "h:4:9 [0] net_ib.cc:285 NCCL WARN NET/IB: something new\n"
            + "h:4:9 [0] NCCL INFO transport/net.cc:687 -> 2\n".repeat(5);
    String lost =
        "h:4:9 [0] NCCL WARN socketProgress: Connection closed by remote peer other<4051>\n";
    Finding finding =
        failed(
                3,
                rank ->
                    (rank == 2 ? warned : warned + "h:4:9 [0] NCCL INFO comm 0x1 - Init COMPLETE\n")
                        + lost)
            .only("workload.unexplained");

    assertThat(finding.subjects()).containsExactly(Ref.pod("ml", "train-2"));
    assertThat(finding.evidence()).anyMatch(quote -> quote.text().contains("something new"));
  }

  private static TestCluster running(String sidecar, String log) {
    TestCluster cluster = nodes(2);
    for (int index = 0; index < 2; index++) {
      cluster.with(
          rank("train", index, 2)
              .runningOn("gpu-1")
              .inPodSpec("initContainers: [{name: %s, restartPolicy: Always}]".formatted(sidecar)),
          log);
    }
    return cluster;
  }

  /** One pod of a TrainJob, which is OOMKilled. */
  private static TestCluster trainJob() {
    String owner =
        "metadata: {ownerReferences: [{apiVersion: %s, kind: %s, name: tune, controller: true}]}";
    Manifest job =
        Manifest.controller(Kinds.JOB, "ml", "tune-node-0", "node", "app")
            .limit("nvidia.com/gpu", "1")
            .limit("memory", "8Gi")
            .merge(owner.formatted("jobset.x-k8s.io/v1alpha2", "JobSet"))
            .merge(
                "spec: {template: {metadata: {labels: {jobset.sigs.k8s.io/jobset-name: tune, jobset.sigs.k8s.io/replicatedjob-name: node}}}}");
    return nodes(1)
        .with(
            job,
            Manifest.of(Kinds.declared("JobSet", DeclaredObject.class), "ml", "tune")
                .merge(owner.formatted("trainer.kubeflow.org/v1alpha1", "TrainJob")))
        .with(job.replica("0").crashingOn("gpu-1", "OOMKilled", 137), "");
  }

  private static TestCluster failed(int size, IntFunction<String> logs) {
    return failed(size, logs, 0);
  }

  /** The ranks before {@code firstFailed} still run. */
  private static TestCluster failed(int size, IntFunction<String> logs, int firstFailed) {
    TestCluster cluster = nodes(64);
    for (int index = 0; index < size; index++) {
      Manifest pod = rank("train", index, size);
      cluster.with(
          index < firstFailed ? pod.runningOn("gpu-1") : pod.crashingOn("gpu-1", "Error", 1),
          logs.apply(index));
    }
    return cluster;
  }

  private static TestCluster nodes(int gpus) {
    return TestCluster.of(Manifest.gpuNode("gpu-1", gpus));
  }

  private static Manifest rank(String job, int index, int size) {
    return Manifest.gpuPod("ml", job + "-" + index, 1)
        .label("batch.kubernetes.io/job-name", job)
        .label("batch.kubernetes.io/job-completion-index", Integer.toString(index))
        .merge(
            "metadata: {ownerReferences: [{kind: Job, name: %s, controller: true}]}".formatted(job))
        .inPodSpec("{hostname: %s-%d, subdomain: ranks}".formatted(job, index))
        .inContainer("command: [torchrun, --nnodes=%d, train.py]".formatted(size));
  }

  private static String log(String name) {
    return TextFile.read(Path.of("src/test/resources/ranks", name + ".log"));
  }
}
