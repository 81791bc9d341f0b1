package dev.gpumedic.diagnosis;

import static dev.gpumedic.testing.TestCluster.NOW;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.evidence.CommandOutput;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.declaration.PodCommand;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.MetadataOnly;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AccountingTest {
  private static final int SEEDS = 6;
  private static final String GPUS = "{resources: {limits: {nvidia.com/gpu: '1'}}}";

  enum Breakage {
    WAITS,
    GATED,
    CANNOT_BE_CREATED,
    CANNOT_MOUNT,
    CANNOT_BE_PULLED,
    CRASHES,
    RAISES,
    RESTARTS,
    NEVER_READY,
    EVICTED,
    STUCK_TERMINATING,
    FAILS_CHECK,
    PODS_REFUSED,
    JOB_FAILED,
    JOB_SUSPENDED,
    CUSTOM_JOB_WITHOUT_PODS,
    UNKNOWN_KIND_QUEUED,
    NODE_NOT_READY,
    NODE_LOSES_DEVICES,
    STACK_POD_CRASHES,
    STACK_POD_RESTARTS
  }

  @ParameterizedTest
  @EnumSource
  void whateverBreaksIsNamedOnceWithItsMessage(Breakage breakage) {
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(31L * breakage.name().hashCode() + seed);
      TestCluster cluster = healthy(random);
      assertThat(cluster.alarms()).isEmpty();
      String message = word(random) + " " + word(random) + " " + word(random);

      Ref broken = apply(breakage, cluster, word(random), message);

      List<Finding> findings = cluster.diagnose().findings();
      assertThat(findings.stream().map(Finding::id)).as("seed %d", seed).hasSize(1);
      assertThat(findings.get(0).names(broken)).as("%s is named", broken).isTrue();
      assertThat(findings.get(0).evidence()).anyMatch(quote -> quote.text().contains(message));
      assertThat(cluster.diagnose().unchecked()).noneMatch(Unchecked::failed);
    }
  }

  @Test
  void historyIsNotIllness() {
    Manifest job = job("retried").merge("status: {active: 1}");
    Manifest failed = job.replica("a").merge("{spec: {nodeName: gpu-0}, status: {phase: Failed}}");
    Manifest retry =
        job.replica("b")
            .runningOn("gpu-0")
            .merge("metadata: {creationTimestamp: '%s'}".formatted(ago(Duration.ofHours(6))));
    Manifest settled = restarted(Manifest.gpuPod("ml", "settled", 1), "gpu-0", Duration.ofDays(2));

    assertThat(healthy(new Random(1)).with(job, failed, retry, settled).diagnose().findings())
        .isEmpty();
    assertThat(healthy(new Random(1)).with(job, failed).only("workload.unexplained").subjects())
        .containsExactly(failed.ref());
  }

  @Test
  void aRemarkAboutAPodDoesNotHideItsCrash() {
    TestCluster cluster =
        healthy(new Random(1))
            .with(
                Manifest.gpuPod("ml", "train", 1).crashingOn("gpu-0", "Error", 1), "KeyError: 'x'")
            .playbooks(
                """
                id: site
                title: Team
                for: pod
                when: pod.name == 'train'
                steps: {ask: Has it a team, ok: "'team' in pod.labels", otherwise: site.no-team}
                ---
                cause: site.no-team
                title: No team
                for: pod
                severity: advice
                summary: No team
                explanation: No team
                fixes: {id: ask, title: Ask, changes: {run: whoami}}
                """);

    assertThat(cluster.diagnose().findings())
        .extracting(Finding::id)
        .containsExactly("workload.own-error", "site.no-team");
  }

  @Test
  void manyCrashingPodsAreSampledAndALogAtHandIsRead() {
    TestCluster cluster = healthy(new Random(1));
    Manifest job = job("sweep").merge("status: {active: 80}");
    cluster.with(job);
    for (int index = 0; index < 80; index++) {
      Manifest pod = job.replica("p" + index).crashingOn("gpu-0", "Error", 1);
      if (index == 70) {
        cluster.with(pod, "RuntimeError: CUDA out of memory.");
      } else if (index < 5) {
        cluster.with(pod, "KeyError: 'lr'");
      } else {
        cluster.with(pod);
      }
    }

    Diagnosis diagnosis = cluster.diagnose();

    assertThat(diagnosis.findings())
        .extracting(each -> each.id() + " " + (each.subjects().size() + each.affected().size()))
        .containsExactly("workload.gpu-memory 1", "workload.own-error 79");
    assertThat(diagnosis.snapshot().unread().keySet())
        .filteredOn(Need.Log.class::isInstance)
        .hasSizeLessThanOrEqualTo(6);
    assertThat(diagnosis.unchecked()).anyMatch(each -> each.what().contains("74 pods"));
  }

  @Test
  void anUnlabelledNodeIsSuspectOnlyAsATwinAndWhileAPodWaits() {
    assertThat(handBuilt("32", true).only("node.suspect").isConfirmed()).isFalse();
    handBuilt("8", true).only("workload.devices-in-use");
    assertThat(handBuilt("32", false).alarms()).isEmpty();
  }

  @Test
  void aNewNodesGracePeriodDoesNotHideItsPluginsError() {
    Manifest plugin = Manifest.devicePlugin();
    Manifest node =
        Manifest.gpuNode("new", 0)
            .taint("karpenter.sh/unregistered", "", "PreferNoSchedule")
            .merge("metadata: {creationTimestamp: '%s'}".formatted(ago(Duration.ofMinutes(5))));

    TestCluster.of(node, plugin)
        .with(plugin.podOn("new"), "Could not register device plugin: context deadline exceeded")
        .only("plugin.registration-failed");
  }

  private static TestCluster handBuilt(String cpus, boolean podWaits) {
    Manifest plugin = Manifest.devicePlugin();
    TestCluster cluster =
        TestCluster.of(
                plugin,
                Manifest.node("a").advertises("nvidia.com/gpu", 1, 1),
                Manifest.node("b").merge("status: {capacity: {cpu: '%s'}}".formatted(cpus)),
                plugin.podOn("a"),
                Manifest.gpuPod("ml", "holder", 1).runningOn("a"))
            .with(plugin.podOn("b"), "Failed to initialize NVML: could not load NVML library.");
    return podWaits ? cluster.with(Manifest.gpuPod("ml", "next", 1)) : cluster;
  }

  private static Ref apply(Breakage breakage, TestCluster cluster, String name, String message) {
    Manifest pod = Manifest.gpuPod("ml", name, 1);
    String unmet = "status: {conditions: [{type: %s, status: '%s', message: %s}]}";
    Manifest broken =
        switch (breakage) {
          case WAITS -> pod.merge(unmet.formatted("PodScheduled", "False", message));
          case GATED -> pod.inPodSpec("schedulingGates: [{name: %s}]".formatted(message));
          case CANNOT_BE_CREATED -> pod.stuckOn("gpu-0", "CreateContainerConfigError", message);
          case CANNOT_BE_PULLED -> pod.stuckOn("gpu-0", "ErrImagePull", message);
          case CANNOT_MOUNT -> {
            cluster.event(pod, "Warning", "FailedMount", message);
            yield pod.stuckOn("gpu-0", "ContainerCreating", "");
          }
          case CRASHES -> logging(cluster, pod.crashingOn("gpu-0", "Error", 3), message);
          case RAISES ->
              logging(cluster, pod.crashingOn("gpu-0", "Error", 1), "ValueError: " + message);
          case RESTARTS ->
              logging(cluster, restarted(pod, "gpu-0", Duration.ofMinutes(20)), message);
          case NEVER_READY -> {
            cluster.event(pod, "Warning", "Unhealthy", message);
            yield pod.runningOn("gpu-0")
                .merge("status: {conditions: [{type: Ready, status: 'False'}]}");
          }
          case EVICTED ->
              pod.inPodSpec("nodeName: gpu-0")
                  .merge(
                      "status: {phase: Failed, reason: Evicted, message: %s}".formatted(message));
          case STUCK_TERMINATING ->
              pod.runningOn("gpu-0")
                  .merge(
                      "metadata: {deletionTimestamp: '%s', finalizers: [%s]}"
                          .formatted(ago(Duration.ofHours(1)), message));
          case FAILS_CHECK -> {
            cluster.evidence(
                more ->
                    more.exec(
                        new Need.Exec("ml", name, "main", PodCommand.named("nvidia-smi")),
                        new CommandOutput(message, 9)));
            yield pod.runningOn("gpu-0");
          }
          case PODS_REFUSED ->
              Manifest.controller(Kinds.DEPLOYMENT, "ml", name, "main", "app:1")
                  .inContainer(GPUS)
                  .merge(unmet.formatted("ReplicaFailure", "True", message));
          case JOB_FAILED -> job(name).merge(unmet.formatted("Failed", "True", message));
          case JOB_SUSPENDED ->
              job(name).label("kueue.x-k8s.io/queue-name", message).merge("spec: {suspend: true}");
          case CUSTOM_JOB_WITHOUT_PODS ->
              Manifest.of(Kinds.declared("PyTorchJob", MetadataOnly.class), "ml", name)
                  .merge("spec: {workers: [%s]}".formatted(GPUS))
                  .merge(unmet.formatted("Created", "False", message));
          case UNKNOWN_KIND_QUEUED ->
              Manifest.of(Kinds.declared("Workload", MetadataOnly.class), "ml", "entry")
                  .merge(
                      "spec: {podSets: [{template: {spec: {containers: [%s]}}}]}".formatted(GPUS))
                  .merge(
                      "metadata: {ownerReferences: [{apiVersion: a.test/v1, kind: Sweep, name: %s}]}"
                          .formatted(name))
                  .merge(unmet.formatted("QuotaReserved", "False", message));
          case NODE_NOT_READY ->
              Manifest.gpuNode(name, 4).merge(unmet.formatted("Ready", "False", message));
          case NODE_LOSES_DEVICES -> {
            cluster.with(logging(cluster, Manifest.devicePlugin().podOn(name), "E0914 " + message));
            yield Manifest.gpuNode(name, 3).label("nvidia.com/gpu.count", "4");
          }
          case STACK_POD_CRASHES ->
              logging(
                  cluster,
                  Manifest.exporter().replica(name).crashingOn("gpu-0", "Error", 2),
                  message);
          case STACK_POD_RESTARTS ->
              logging(
                  cluster,
                  restarted(Manifest.exporter().replica(name), "gpu-0", Duration.ofMinutes(20)),
                  message);
        };
    cluster.with(broken);
    return breakage == Breakage.UNKNOWN_KIND_QUEUED ? new Ref("sweep", "ml", name) : broken.ref();
  }

  private static TestCluster healthy(Random random) {
    Manifest plugin = Manifest.devicePlugin();
    TestCluster cluster = TestCluster.of(plugin, Manifest.node("cpu"));
    for (int index = random.nextInt(4); index >= 0; index--) {
      String node = "gpu-" + index;
      cluster.with(
          Manifest.gpuNode(node, 8),
          plugin.podOn(node),
          Manifest.gpuPod("web", word(random), 1 + random.nextInt(4)).runningOn(node));
    }
    return cluster;
  }

  private static Manifest job(String name) {
    return Manifest.controller(Kinds.JOB, "ml", name, "main", "app:1").inContainer(GPUS);
  }

  private static Manifest restarted(Manifest pod, String node, Duration since) {
    Instant end = ago(since);
    return pod.runningOn(node)
        .merge(
            "status: {containerStatuses: [{name: %s, ready: true, restartCount: 41, state: {running: {startedAt: '%s'}}, lastState: {terminated: {exitCode: 1, startedAt: '%s', finishedAt: '%s'}}}]}"
                .formatted(pod.containerName(), end, end.minusSeconds(1800), end));
  }

  private static Manifest logging(TestCluster cluster, Manifest pod, String line) {
    Ref ref = pod.ref();
    for (boolean previous : List.of(false, true)) {
      cluster.evidence(
          more ->
              more.log(
                  new Need.Log(ref.namespace(), ref.name(), pod.containerName(), previous),
                  "starting\n" + line + "\n"));
    }
    return pod;
  }

  private static Instant ago(Duration time) {
    return NOW.minus(time);
  }

  private static String word(Random random) {
    return IntStream.range(0, 3 + random.nextInt(2))
        .mapToObj(
            unused ->
                "" + "bfjklqtvwz".charAt(random.nextInt(10)) + "aeiou".charAt(random.nextInt(5)))
        .collect(Collectors.joining());
  }
}
