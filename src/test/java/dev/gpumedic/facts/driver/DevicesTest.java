package dev.gpumedic.facts.driver;

import static dev.gpumedic.facts.driver.Scenes.REGISTERED;
import static dev.gpumedic.facts.driver.Scenes.aged;
import static dev.gpumedic.facts.driver.Scenes.commands;
import static dev.gpumedic.facts.driver.Scenes.confirmed;
import static dev.gpumedic.facts.driver.Scenes.crashing;
import static dev.gpumedic.facts.driver.Scenes.facts;
import static dev.gpumedic.facts.driver.Scenes.healthy;
import static dev.gpumedic.facts.driver.Scenes.serving;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.CommandOutput;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.Vendor;
import dev.gpumedic.playbook.Knowledge;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import dev.gpumedic.vendor.nvidia.Mig;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DevicesTest {
  private static final int SXID_DIGITS = 5;
  private static final String GPU = "0x10de 0x2330 0x030200 nvidia";

  static List<Vendor.FaultCode> xids() {
    return Knowledge.builtIn().vendors().tables().get(FaultCodes.class, "nvidia").codes().stream()
        .filter(xid -> !xid.code().equals("154") && xid.onlyIf().isEmpty())
        .filter(xid -> xid.code().length() < SXID_DIGITS)
        .toList();
  }

  private static String kernelLine(Object xid) {
    return "NVRM: Xid (PCI:0000:10:00): " + xid + ", pid=1, name=python3";
  }

  private static String withdrawal(Object xid) {
    return REGISTERED
        + "XidCriticalError: Xid="
        + xid
        + " on Device=GPU-1a; marking device as unhealthy.\n";
  }

  /** The table and the signatures that serve without a host must agree. */
  @ParameterizedTest
  @MethodSource("xids")
  void eachXidLeadsToTheCauseOfItsAction(Vendor.FaultCode xid) {
    String cause =
        switch (xid.action()) {
          case NONE, RESTART_APPLICATION -> "device.marked-unhealthy";
          case RESET, REPLACE -> "device.faulty";
          case REBOOT -> xid.code().equals("79") ? "device.fallen-off-bus" : "device.faulty";
        };

    assertThat(serving(2, 1, withdrawal(xid.code())).only(cause).confidence()).isEqualTo("likely");
    confirmed(
        serving(2, 1, withdrawal(xid.code()))
            .host(new GpuHost().logging(kernelLine(xid.code())).of("n1")),
        cause);
  }

  @ParameterizedTest
  @MethodSource("xids")
  void noXidIsAnErrorOnANodeThatWorks(Vendor.FaultCode xid) {
    assertThat(healthy(new GpuHost().logging(kernelLine(xid.code()))).alarms()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"46,RESET", "136,RESET", "151,REBOOT", "155,RESET", "156,RESET", "158,RESET"})
  void theCataloguesSeriousXidsNeedItsAction(int xid, Vendor.Recovery action) {
    TestCluster cluster =
        serving(2, 1, REGISTERED).host(new GpuHost().logging(kernelLine(xid)).of("n1"));

    assertThat(Devices.of(facts(cluster)).worst().action()).isEqualTo(action);
  }

  @ParameterizedTest
  @ValueSource(ints = {144, 145, 146, 149, 150})
  void anNvLinkErrorGoesByTheSeverityInItsLine(Object xid) {
    String line = "NVRM: Xid (PCI:0000:10:00): " + xid + ", RLW_RXPIPE %s XC0 i0 Link 3 (0x4)";
    GpuHost fatal = new GpuHost().logging(line.formatted("Fatal"));
    GpuHost harmless = new GpuHost().logging(line.formatted("Nonfatal"));

    confirmed(serving(2, 1, withdrawal(xid)).host(fatal.of("n1")), "device.faulty");
    confirmed(healthy(fatal), "device.faulty");
    confirmed(serving(2, 1, withdrawal(xid)).host(harmless.of("n1")), "device.marked-unhealthy");
    assertThat(healthy(harmless).alarms()).isEmpty();
    assertThat(healthy(fatal.logging(Duration.ofDays(2), line.formatted("Fatal"))).alarms())
        .isEmpty();
    assertThat(serving(2, 1, withdrawal(xid)).only("device.faulty").confidence())
        .isEqualTo("likely");
  }

  @Test
  void aGpuWithoutItsPowerCableIsNotToldToReboot() {
    String cable =
        "NVRM: GPU 0000:10:00.0: GPU does not have the necessary power cables connected.";
    GpuHost host = new GpuHost().logging(cable, "NVRM: GPU 0000:10:00.0: RmInitAdapter failed!");

    Finding finding = serving(0, 0, "").host(host.of("n1")).only("device.underpowered");

    assertThat(finding.evidence()).anyMatch(quote -> quote.text().contains(cable));
  }

  static List<Vendor.FaultCode> sxids() {
    return Knowledge.builtIn().vendors().tables().get(FaultCodes.class, "nvidia").codes().stream()
        .filter(sxid -> sxid.code().length() == SXID_DIGITS)
        .toList();
  }

  @ParameterizedTest
  @MethodSource("sxids")
  void anSxidIsAFaultOnlyWhereItsLineSaysFatal(Vendor.FaultCode sxid) {
    String line = "nvidia-nvswitch2: SXid (PCI:0000:c4:00.0): " + sxid.code() + ", %s, Link 8";

    assertThat(healthy(new GpuHost().logging(line.formatted("Non-fatal"))).alarms()).isEmpty();
    if (sxid.action() == Vendor.Recovery.REBOOT) {
      Finding finding =
          confirmed(healthy(new GpuHost().logging(line.formatted("Fatal"))), "device.faulty");
      assertThat(finding.summary()).contains("SXid " + sxid.code() + ", " + sxid.means());
      assertThat(commands(finding)).contains("reboot");
    }
  }

  @Test
  void aNonfatalNvLinkErrorNeedsTheResetThatXid154Names() {
    GpuHost host =
        new GpuHost()
            .logging(
                "NVRM: Xid (PCI:0000:10:00): 145, RLW_RXPIPE Nonfatal XC0 i0 Link 3 (0x4)",
                "NVRM: Xid (PCI:0000:10:00): 154, GPU recovery action changed from 0x0 (None) to 0x1 (GPU Reset Required)");

    confirmed(serving(2, 1, withdrawal(145)).host(host.of("n1")), "device.faulty");
  }

  @Test
  void aFaultyDeviceIsCordonedFirstAndThenReset() {
    Finding finding =
        serving(2, 1, withdrawal(119))
            .host(new GpuHost().logging(kernelLine(119)).of("n1"))
            .only("device.faulty");

    assertThat(finding.fixes().get(0).commands()).containsExactly("kubectl cordon n1");
    assertThat(commands(finding)).contains("nvidia-smi --gpu-reset -i 0000:10:00.0");
  }

  @Test
  void thePluginsLogStandsInForAKernelLogThatHasMovedOn() {
    confirmed(serving(2, 1, withdrawal(48)).host(new GpuHost().of("n1")), "device.faulty");
  }

  @Test
  void anXidFromBeforeTheModuleWasReloadedIsHistory() {
    GpuHost host =
        new GpuHost()
            .logging(
                kernelLine(119), "NVRM: loading NVIDIA UNIX Open Kernel Module", kernelLine(94));

    confirmed(serving(2, 1, withdrawal(94)).host(host.of("n1")), "device.marked-unhealthy");
  }

  @Test
  void aRecoveryNoticeRaisesAMildXid() {
    GpuHost host =
        new GpuHost()
            .logging(
                kernelLine(94),
                "NVRM: Xid (PCI:0000:10:00): 154, GPU recovery action changed from 0x0 (None) to 0x1 (GPU Reset Required)");

    confirmed(serving(2, 1, withdrawal(94)).host(host.of("n1")), "device.faulty");
  }

  @Test
  void aFailingPodMakesARecentXidCountAndNotAnOldOne() {
    Manifest pod = Manifest.gpuPod("ml", "train", 1).crashingOn("n1", "Error", 1);
    String log = "CUDA error: unspecified launch failure";

    assertThat(
            healthy(new GpuHost().logging(kernelLine(119)))
                .with(pod, log)
                .only("device.faulty")
                .affected())
        .contains(pod.ref());
    healthy(new GpuHost().logging(Duration.ofDays(5), kernelLine(119)))
        .with(pod, log)
        .only("workload.unexplained");
  }

  @ParameterizedTest
  @CsvSource({
    "<remapped_row_failure>Yes</remapped_row_failure>, nvidia-bug-report.sh",
    "<remapped_row_pending>Yes</remapped_row_pending>, --gpu-reset",
    "<gpu_recovery_action>Reboot</gpu_recovery_action>, reboot"
  })
  void whatNvidiaSmiReportsNowAlwaysCounts(String report, String command) {
    assertThat(commands(confirmed(healthy(new GpuHost().gpus(report)), "device.faulty")))
        .contains(command);
  }

  @Test
  void aGpuFallsOffTheBusWithoutAnXidOrFromTheListing() {
    GpuHost host =
        new GpuHost()
            .smi(255, "Unable to determine the device handle for GPU0: Unknown Error")
            .logging("NVRM: fallen off the bus and is not responding to commands.");

    confirmed(healthy(host), "device.fallen-off-bus");
    confirmed(crashing(host.bus()), "device.fallen-off-bus");
  }

  @Test
  void aGpuThatFailedAtBootIsMissedByNoCountButTheBuses() {
    confirmed(
        healthy(
            new GpuHost()
                .bus(GPU, GPU)
                .logging(
                    Duration.ofDays(9),
                    "NVRM: GPU 0000:11:00.0: RmInitAdapter failed! (0x24:0x65:1423)")),
        "device.faulty");
  }

  @Test
  void aHangingNvidiaSmiIsALikelyFault() {
    assertThat(
            healthy(new GpuHost().smi(CommandOutput.ABANDONED, ""))
                .only("device.faulty")
                .alternatives())
        .contains("device.fallen-off-bus");
  }

  @Test
  void aRejectedPodRevealsAFaultUntilANewerPodWorks() {
    Manifest rejected =
        Manifest.gpuPod("ml", "rejected", 1)
            .inPodSpec("nodeName: n1")
            .merge(
                "status: {phase: Failed, reason: UnexpectedAdmissionError, message: 'Allocate failed due to unable to get device link information'}");
    Manifest newer = aged(Manifest.gpuPod("ml", "newer", 1), Duration.ofHours(1)).runningOn("n1");

    assertThat(serving(2, 2, REGISTERED).with(rejected).only("device.faulty").affected())
        .contains(rejected.ref());
    serving(2, 2, REGISTERED).with(rejected, newer).only("workload.unexplained");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 3})
  void withNoLogAWithheldDeviceIsStillAFinding(int allocatable) {
    assertThat(serving(4, allocatable, "").only("device.marked-unhealthy").alternatives())
        .contains("device.faulty");
  }

  @Test
  void migModeWithNoInstanceOffersNothing() {
    GpuHost host = new GpuHost().gpus("<mig_mode><current_mig>Enabled</current_mig></mig_mode>");

    Finding finding =
        confirmed(
            serving(0, 0, "No devices found. Waiting indefinitely.").host(host.of("n1")),
            "device.mig-layout");

    assertThat(finding.fixes().get(0).id()).isEqualTo("create-instances");
  }

  @ParameterizedTest
  @CsvSource({"single, false", "mixed, true"})
  void slicesOfTwoSizesFitOnlyTheMixedStrategy(String strategy, boolean fits) {
    String slice =
        "<mig_device><fb_memory_usage><total>%d MiB</total></fb_memory_usage></mig_device>";
    GpuHost host =
        new GpuHost()
            .gpus(
                "<current_mig>Enabled</current_mig>"
                    + slice.formatted(9728)
                    + slice.formatted(19968));

    NodeFacts node =
        facts(
            TestCluster.of(Manifest.gpuNode("n1", 0).label("nvidia.com/mig.strategy", strategy))
                .host(host.of("n1")));

    assertThat(new Mig(node).fits()).isEqualTo(fits);
  }
}
