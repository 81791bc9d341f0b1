package dev.gpumedic.facts.workload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.change.Fix;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import java.time.Duration;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class FailingPodTest {
  private static TestCluster crashing(String log) {
    return TestCluster.of(
            Manifest.gpuNode("old", 1).label("nvidia.com/cuda.driver-version.full", "535.183.01"),
            Manifest.gpuNode("new", 1).label("nvidia.com/cuda.driver-version.full", "570.148.08"))
        .with(
            Manifest.gpuPod("ml", "train", 1)
                .inContainer("image: pytorch/pytorch:2.7.0-cuda12.8-cudnn9-runtime")
                .crashingOn("old", "Error", 1),
            log);
  }

  @Test
  void namesBothCudaVersionsAndANodeThatSuits() {
    Finding finding =
        crashing("RuntimeError: The NVIDIA driver on your system is too old (found version 12020).")
            .only("workload.driver-too-old");
    assertThat(finding.summary()).contains("needs CUDA 12.8", "supports only 12.2");
    assertThat(finding.fixes().get(0).title()).startsWith("Run it on new");
  }

  @Test
  void aSharedGpuGivesOneShare() {
    Finding finding =
        TestCluster.of(
                Manifest.gpuNode("shared", 4),
                Manifest.gpuPod("ml", "train", 2)
                    .merge(
                        "{spec: {nodeName: shared}, status: {phase: Failed, reason: UnexpectedAdmissionError, message: 'Allocate failed: maximum request size for shared resources is 1; found 2'}}"))
            .only("workload.request-exceeds-node");
    assertThat(finding.fixes().get(0).commands().get(0)).contains("\"nvidia.com/gpu\":\"1\"");
  }

  @Test
  void aCrashThatIsNotAboutTheDeviceIsReportedWithItsError() {
    Finding finding =
        crashing("Using CUDA device 0\nConnectionError: database refused the connection")
            .only("workload.unexplained");
    assertThat(finding.evidence().get(0).text())
        .isEqualTo("ConnectionError: database refused the connection");
  }

  @Test
  void anErrorCountsThoughItNamesNoDeviceUnlessThePodSurvivedIt() {
    crashing("XlaRuntimeError: RESOURCE_EXHAUSTED: Out of memory while trying to allocate 8 bytes")
        .only("workload.gpu-memory");
    crashing("CUDA out of memory; retrying with batch size 8\nKeyError: 'lr'")
        .only("workload.own-error");
  }

  @Test
  void aCrashLoopIsSeenBetweenTwoCrashes() {
    Function<Duration, TestCluster> crashedAgo =
        age ->
            TestCluster.of(
                    Manifest.gpuNode("a", 1),
                    Manifest.gpuPod("ml", "train", 1)
                        .runningOn("a")
                        .merge(
                            "status: {containerStatuses: [{name: main, ready: true, restartCount: 9, state: {running: {}}, lastState: {terminated: {exitCode: 1, startedAt: '%s'}}}]}"
                                .formatted(TestCluster.NOW.minus(age))))
                .evidence(
                    more ->
                        more.log(new Need.Log("ml", "train", "main", true), "CUDA out of memory."));
    crashedAgo.apply(Duration.ofMinutes(5)).only("workload.gpu-memory");
    assertThat(crashedAgo.apply(Duration.ofDays(1)).alarms()).isEmpty();
  }

  @Test
  void aPodThatNamesItsNodeIsNotTakenForARaceWithThePlugin() {
    TestCluster.of(Manifest.gpuNode("a", 1), rejected(1)).only("workload.admitted-before-plugin");
    assertThat(
            TestCluster.of(Manifest.gpuNode("a", 1), rejected(2))
                .only("workload.request-exceeds-node")
                .fixes())
        .extracting(Fix::id)
        .containsExactly("unpin");
    TestCluster.of(Manifest.node("a"), rejected(1)).only("workload.selector-mismatch");
    Manifest holder = Manifest.gpuPod("ml", "holder", 1).runningOn("a");
    assertThat(
            TestCluster.of(Manifest.gpuNode("a", 1), rejected(1), holder)
                .only("workload.devices-in-use")
                .fixes())
        .last()
        .matches(fix -> fix.id().equals("unpin") && fix.decision());
    Manifest replacement =
        holder.merge("metadata: {creationTimestamp: '%s'}".formatted(TestCluster.NOW));
    TestCluster.of(Manifest.gpuNode("a", 1), rejected(1), replacement)
        .only("workload.admitted-before-plugin");
  }

  private static Manifest rejected(int gpus) {
    return Manifest.gpuPod("ml", "train", gpus)
        .merge(
            "{spec: {nodeName: a}, status: {phase: Failed, reason: UnexpectedAdmissionError, message: 'requested number of devices unavailable for nvidia.com/gpu'}}");
  }

  @Test
  void aWarningOfAPodThatIsStillStartingIsNoFinding() {
    Manifest starting =
        Manifest.gpuPod("ml", "train", 1)
            .merge(
                "{spec: {nodeName: a}, status: {phase: Running, containerStatuses: [{name: main, state: {running: {startedAt: '%s'}}}]}}"
                    .formatted(TestCluster.NOW.minusSeconds(240)));
    assertThat(
            TestCluster.of(Manifest.gpuNode("a", 1))
                .with(starting, "UserWarning: CUDA capability sm_61 is not compatible")
                .alarms())
        .isEmpty();
  }
}
