package dev.gpumedic.facts.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.change.Fix;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A finding says no more than its evidence shows, and a grace period no less. */
class UnprovenFaultsTest {
  private static final String OWN_ERROR =
      "Traceback (most recent call last):\n  File \"t.py\", line 3\nKeyError: 'label'\n";

  @ParameterizedTest
  @CsvSource({
    "Failed to initialize NVML: Driver/library version mismatch, driver.version-mismatch",
    "RuntimeError: Error 802: system not yet initialized, driver.fabric-manager"
  })
  void aWorkloadsLogConfirmsNoFaultOfItsHost(String log, String cause) {
    Finding finding = crashing(log).only(cause);

    assertThat(finding.isConfirmed()).isFalse();
    assertThat(finding.summary()).contains("on n1, according to an error in a container");
    assertThat(finding.fixes()).extracting(Fix::id).startsWith("look-closer");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CUDA out of memory. Tried to allocate 2 GiB, halving batch",
        "could not use it: uncorrectable ECC error"
      })
  void aSurvivedErrorDoesNotBeatTheProgramsOwn(String survived) {
    for (int steps : new int[] {2, 150}) {
      assertThat(
              crashing(survived + "\n" + "step ok\n".repeat(steps) + OWN_ERROR)
                  .only("workload.own-error")
                  .evidence())
          .extracting(Quote::text)
          .contains("KeyError: 'label'");
    }
  }

  @Test
  void aSurvivedErrorIsOnlyLikelyBeforeAnotherOfThePlatform() {
    String log =
        "CUDA out of memory.\n" + "step ok\n".repeat(150) + "RuntimeError: CUDA error: flux\n";

    assertThat(crashing(log).only("workload.gpu-memory").alternatives())
        .containsExactly("workload.unexplained");
  }

  @Test
  void aLineThatOnlyExplainKnewBecomesTheLikelyCause() {
    String log = "RuntimeError: the GPU reported Xid 79";
    Finding finding = crashing(log).only("device.fallen-off-bus");

    assertThat(finding.subjects()).containsExactly(Scenes.NODE);
    assertThat(finding.alternatives()).contains("workload.unexplained");
    crashing(log).host(new GpuHost().of("n1")).only("workload.unexplained");
  }

  @Test
  void aCountAloneSaysNothingOfTheBus() {
    Manifest node = Manifest.gpuNode("n1", 7).label("nvidia.com/gpu.count", "8");
    Finding finding =
        TestCluster.of(node, Manifest.devicePlugin())
            .with(Manifest.devicePlugin().podOn("n1"), Scenes.REGISTERED)
            .only("device.fallen-off-bus");

    assertThat(finding.summary()).startsWith("n1 advertises only 7 of 8 GPUs");
    assertThat(finding.fixes())
        .extracting(Fix::id)
        .containsExactly("cordon", "look-closer", "reboot");
  }

  @Test
  void aDriversDaemonSetCountsWhereItsPodsAreUnread() {
    TestCluster.of(
            Manifest.gpuNode("n1", 0).taint("dedicated", "robots", "NoSchedule"),
            Manifest.controller(
                Kinds.DAEMON_SET,
                "gpu",
                "driver",
                "nvidia-driver-ctr",
                "nvcr.io/nvidia/driver:580"))
        .denying(Kinds.POD)
        .host(new GpuHost().withoutDriver().of("n1"))
        .only("plugin.taint-not-tolerated");
  }

  @Test
  void aNodeWithoutAKnownCauseIsUnexplained() {
    TestCluster cluster =
        Scenes.serving(4, 3, Scenes.REGISTERED)
            .playbooks(
                "id: node-health\ntitle: Knows nothing\nfor: node\nsteps: {ask: Well?, ok: 'true', otherwise: node.not-ready}\n");

    assertThat(cluster.only("node.unexplained").summary())
        .startsWith("n1 advertises only 3 of 4 GPUs");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aGracePeriodHidesNoUnknownError(boolean tainted) {
    String error = "E0914 08:59:01.1 1 main.go:7] the frobnicator is jammed";

    assertThat(
            joining(tainted, "Starting\n" + error + "\nRetrying in 30s\n")
                .only("component.unexplained")
                .evidence())
        .extracting(Quote::text)
        .contains(error);
    assertThat(joining(tainted, error + "\n" + "Loading devices\n".repeat(5)).alarms()).isEmpty();
  }

  @Test
  void aGracePeriodHidesNoFaultInTheKernelsLog() {
    GpuHost host = new GpuHost().unloaded().logging("Loading of unsigned module is rejected");

    joining(true, "Starting\n").host(host.of("n1")).only("driver.module-rejected");
  }

  private static TestCluster joining(boolean tainted, String pluginLog) {
    Manifest node = Scenes.aged(Manifest.gpuNode("n1", 0), Duration.ofMinutes(5));
    if (tainted) {
      node.taint("karpenter.sh/unregistered", "", "PreferNoSchedule");
    }
    return TestCluster.of(node, Manifest.devicePlugin())
        .with(Manifest.devicePlugin().podOn("n1"), pluginLog);
  }

  private static TestCluster crashing(String log) {
    return Scenes.serving(1, 1, Scenes.REGISTERED)
        .with(Manifest.gpuPod("ml", "train", 1).crashingOn("n1", "Error", 1), log);
  }
}
