package dev.gpumedic.facts.driver;

import static dev.gpumedic.facts.driver.Scenes.REGISTERED;
import static dev.gpumedic.facts.driver.Scenes.confirmed;
import static dev.gpumedic.facts.driver.Scenes.healthy;
import static dev.gpumedic.facts.driver.Scenes.serving;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.evidence.CommandOutput;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import java.time.Duration;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Nodes that still serve some of their devices. */
class PartialLossTest {
  private static final String GPU = "0x10de 0x2330 0x030200 ";
  private static final String LOADING = "NVRM: loading NVIDIA UNIX Open Kernel Module";
  private static final String LEGACY = "NVRM:  supported through the NVIDIA 470.xx Legacy drivers.";
  private static final String OLD_XID = "NVRM: Xid (PCI:0000:10:00): 119, pid=1";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "nouveau | NVRM: nothing to add | driver.other-driver-bound",
        "- | NVRM: fallen off the bus and is not responding to commands. | device.fallen-off-bus",
        "- | " + LEGACY + " | driver.gpu-unsupported"
      })
  void aGpuThatThePluginNeverSawHoldsBackAPodThatNeedsIt(String driver, String line, String cause) {
    Manifest pod = Manifest.gpuPod("ml", "train", 2);
    GpuHost host = new GpuHost().bus(GPU + "nvidia", GPU + driver).logging(line, LOADING);

    assertThat(healthy(host).with(pod).only(cause).affected()).contains(pod.ref());
  }

  @Test
  void aCardThatOnlyDrivesAScreenIsNotMissed() {
    GpuHost host =
        new GpuHost().bus(GPU + "nvidia", "0x10de 0x128b 0x030000 -").logging(LEGACY, LOADING);

    assertThat(healthy(host).alarms()).isEmpty();
  }

  @Test
  void whatCameBeforeAReloadOfTheModuleIsHistory() {
    confirmed(
        serving(2, 1, REGISTERED).host(new GpuHost().logging(OLD_XID, LOADING).of("n1")),
        "device.marked-unhealthy");
  }

  @Test
  void aDeviceFileWithoutAPlaceOnTheBusIsALostDevice() {
    GpuHost host = new GpuHost().file("/dev/nvidia0", "").file("/dev/nvidia1", "");

    confirmed(serving(2, 1, REGISTERED).host(host.of("n1")), "device.fallen-off-bus");
  }

  @Test
  void theXidOverWhichThePluginActedOutweighsAnOldOne() {
    GpuHost host = new GpuHost().logging(Duration.ofDays(8), OLD_XID);

    confirmed(
        serving(2, 1, REGISTERED + "Xid=94 on Device=GPU-1; marking device as unhealthy.")
            .host(host.of("n1")),
        "device.marked-unhealthy");
  }

  @Test
  void anUnlistedXidThatCostAGpuCallsForAReset() {
    confirmed(
        serving(2, 1, REGISTERED + "Xid=199 on Device=GPU-1; marking device as unhealthy.")
            .host(new GpuHost().of("n1")),
        "device.faulty");
  }

  @Test
  void aRecentXidCountsOnlyIfAPodFailsOverTheDevice() {
    Manifest pod = Manifest.gpuPod("ml", "train", 1).crashingOn("n1", "Error", 1);

    healthy(new GpuHost().logging(OLD_XID)).with(pod, "KeyError: path").only("workload.own-error");
    assertThat(
            healthy(new GpuHost().logging(OLD_XID))
                .with(pod, "CUDA error: the launch timed out")
                .only("device.faulty")
                .affected())
        .contains(pod.ref());
  }

  @Test
  void aMemoryErrorAtEveryStartPointsAtTheDevice() {
    Manifest pod = Manifest.gpuPod("ml", "train", 1).crashingOn("n1", "Error", 1);

    assertThat(
            serving(1, 1, REGISTERED)
                .with(pod, "CUDA error: uncorrectable ECC error encountered")
                .only("device.faulty")
                .confidence())
        .isEqualTo("likely");
  }

  @ParameterizedTest
  @CsvSource({"3, 2, device.faulty", "0, 1, device.fallen-off-bus"})
  void anNpuIsJudgedWithoutItsProgram(String status, int onBus, String cause) {
    GpuHost host =
        new GpuHost()
            .bus(
                Collections.nCopies(onBus, "0x1eff 0x1250 0x120000 rebellions")
                    .toArray(String[]::new))
            .command("rbln-smi", CommandOutput.NOT_INSTALLED, "")
            .file("/sys/class/rebellions/rbln1/status", status);
    Manifest node =
        Manifest.node("n1")
            .label("rebellions.ai/npu.count", "2")
            .advertises("rebellions.ai/npu", 2, 1);

    confirmed(TestCluster.of(node).host(host.of("n1")), cause);
  }

  @Test
  void nouveauIsOnlyASymptomWhereTheKernelLacksTheModule() {
    GpuHost host =
        new GpuHost()
            .unloaded()
            .bus(GPU + "nouveau")
            .moving(GpuHost.MODULE, "/lib/modules/5.15.0-140-generic/nvidia.ko");

    confirmed(Scenes.crashing(host), "driver.module-missing-for-kernel");
  }
}
