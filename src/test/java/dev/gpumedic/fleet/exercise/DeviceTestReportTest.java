package dev.gpumedic.fleet.exercise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.cli.Cli;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.lab.Programs;
import dev.gpumedic.onboard.TestOutput;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import dev.gpumedic.vendor.tool.DeviceResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeviceTestReportTest {
  private static final String TWO_GPUS = "GPU 0: H100 (UUID: GPU-a)\nGPU 1: H100 (UUID: GPU-b)\n";
  private static final String DIAGNOSTIC =
      """
      Started host engine version 4.6.0 using port number: 5555
      {"DCGM Diagnostic": {"test_categories": [
        {"category": "Deployment", "tests": [{"name": "software", "test_summary": {"status": "Pass"}, "results": [
          {"entity_group": "GPU", "entity_id": 0, "status": "Pass"},
          {"entity_group": "GPU", "entity_id": 1, "status": "Pass"}]}]},
        {"category": "Hardware", "tests": [{"name": "memory", "test_summary": {"status": "%s"}, "results": [
          {"entity_group": "GPU", "entity_id": 0, "status": "Pass"},
          {"entity_group": "GPU", "entity_id": 1, "status": "%s", "warnings": [{"warning": "a memory mismatch"}]}]}]}]}}
      """;

  @TempDir Path programs;

  @Test
  void eachDeviceComputesAloneAndTheOneThatFailsIsNamed() throws IOException {
    DeviceTestReport report =
        quick(
            2,
            TWO_GPUS,
            "[ $CUDA_VISIBLE_DEVICES = GPU-a ] || { echo 3 results are wrong; exit 3; }");

    assertThat(report.summary()).isEqualTo("GPU 1: H100 (UUID: GPU-b) failed");
    assertThat(report.devices())
        .extracting(DeviceResult::detail)
        .containsExactly("", "3 results are wrong");
    assertThat(quick(2, TWO_GPUS, "true").passed()).isTrue();
  }

  @Test
  void migInstancesAreTestedInPlaceOfTheirGpu() throws IOException {
    String listing =
        "GPU 0: H100 (UUID: GPU-a)\n  MIG 3g.40gb Device 0: (UUID: MIG-x)\n  MIG 3g.40gb Device 1: (UUID: MIG-y)\nGPU 1: H100 (UUID: GPU-b)\n";

    assertThat(quick(3, listing, "echo $CUDA_VISIBLE_DEVICES").devices())
        .extracting(DeviceResult::detail)
        .containsExactly("MIG-x", "MIG-y", "GPU-b");
  }

  @Test
  void aDeviceThatIsLostOrUnseenIsNoPass() throws IOException {
    String first = "GPU 0: H100 (UUID: GPU-a)\n";

    assertThat(
            quick(
                    2,
                    first
                        + "Unable to determine the device handle for gpu 0000:3B:00.0: Unknown Error\n",
                    "true")
                .summary())
        .isEqualTo("gpu 0000:3B:00.0 failed");
    assertThat(quick(2, first, "true").verdict()).isEqualTo(DeviceTestReport.Verdict.INCOMPLETE);
  }

  @Test
  void aComputationThatCannotStartIsNeitherAPassNorTheDevicesFault() throws IOException {
    assertThat(quick(2, TWO_GPUS, "echo OSError: libcuda.so.1; exit 1").verdict())
        .isEqualTo(DeviceTestReport.Verdict.NOT_RUN);
    DeviceTestReport noDriver = quick(2, "Failed to initialize NVML: Unknown Error\n", "true");
    assertThat(noDriver.verdict()).isEqualTo(DeviceTestReport.Verdict.NOT_RUN);
    assertThat(noDriver.gaps().get(0)).contains("Failed to initialize NVML");
  }

  @Test
  void devicesInUseAreLeftAloneAndRefuseTheLongTest() {
    Manifest[] busy = {Manifest.gpuNode("n", 2), Manifest.gpuPod("ml", "train", 1).runningOn("n")};
    DeviceTestPlan quick = plan(false, busy);

    assertThat(quick.request()).isEqualTo(Map.of("nvidia.com/gpu", 1L));
    assertThat(DeviceTestReport.of(quick, new TestOutput("passed\tGPU 0\t", 0)).verdict())
        .isEqualTo(DeviceTestReport.Verdict.INCOMPLETE);
    assertThat(quick.gaps().get(0))
        .startsWith(
            "1 of 2 GPUs is in use by pod/ml/train. \"gpumedic quarantine n --reason TEXT --drain\"");
    assertThat(plan(true, busy).obstacle()).isPresent();
  }

  @Test
  void aWithheldDeviceIsNotForgotten() {
    DeviceTestPlan plan = plan(false, Manifest.gpuNode("n", 2).advertises("nvidia.com/gpu", 2, 1));

    DeviceTestReport report = DeviceTestReport.of(plan, new TestOutput("passed\tGPU 0\t", 0));

    assertThat(report.passed()).isFalse();
    assertThat(report.gaps().get(0)).contains("only 1 of 2 GPUs");
  }

  @Test
  void theDiagnosticPassesOnlyWhatItHasLoaded() {
    assertThat(diagnostic(DIAGNOSTIC.formatted("Pass", "Pass"), 0).passed()).isTrue();
    assertThat(diagnostic(DIAGNOSTIC.formatted("Fail", "Fail"), 226).devices().get(1))
        .isEqualTo(
            new DeviceResult("GPU 1", DeviceResult.State.FAILED, "memory: a memory mismatch"));
    assertThat(diagnostic(DIAGNOSTIC.formatted("Fail", "Pass"), 226).summary())
        .isEqualTo("the node failed");
    assertThat(diagnostic(DIAGNOSTIC.formatted("Pass", "Skip"), 0).verdict())
        .isEqualTo(DeviceTestReport.Verdict.INCOMPLETE);
    assertThat(diagnostic(DIAGNOSTIC.formatted("Pass", "Pass"), 235).passed()).isFalse();
    assertThat(
            diagnostic("{\"DCGM Diagnostic\": {\"runtime_error\": \"already running\"}}", 217)
                .verdict())
        .isEqualTo(DeviceTestReport.Verdict.NOT_RUN);
    assertThat(diagnostic("{\"DCGM Diagnostic\": {\"test_categories\": [{}", 0).verdict())
        .isEqualTo(DeviceTestReport.Verdict.NOT_RUN);
  }

  @Test
  void aDiagnosticThatOnlyWarnedHasRun() {
    String warned = DIAGNOSTIC.replace("0, \"status\": \"Pass\"", "0, \"status\": \"Warn\"");

    DeviceTestReport report = diagnostic(warned.formatted("Warn", "Warn"), 0);

    assertThat(report.verdict()).isEqualTo(DeviceTestReport.Verdict.INCOMPLETE);
    assertThat(report.summary())
        .isEqualTo("the test ran, but it warned about or skipped checks of GPU 0 and GPU 1");
  }

  @Test
  void aPassDoesNotHideAnAgentsFaultOrAFailedLongTest() {
    Manifest node =
        Manifest.gpuNode("n", 1)
            .merge(
                "status: {conditions: [{type: Ready, status: 'True'}, {type: GpuXidError, status: 'True', message: DBE}]}")
            .merge(
                "metadata: {annotations: {gpumedic.dev/failed-test: 'long test at noon: GPU 0: ECC'}}");
    DeviceTestPlan quick = plan(false, node);

    assertThat(quick.standingFaults())
        .containsExactly(
            "A health agent reports a fault in node/n condition GpuXidError: True: DBE",
            "n failed the long test at noon: GPU 0: ECC.");
    assertThat(DeviceTestReport.of(quick, new TestOutput("passed\tGPU 0\t", 0)).summary())
        .isEqualTo("1 GPU passed, but that does not clear the fault on record");
    assertThat(plan(true, node).standingFaults()).hasSize(1);
  }

  @Test
  void aVendorWithoutAComputationSaysThatNothingWasComputed() {
    Manifest node = Manifest.node("n").advertises("amd.com/gpu", 1, 1);

    assertThat(
            DeviceTestReport.of(plan(false, node), new TestOutput("card1\nrenderD128", 0))
                .summary())
        .contains("nothing was computed");
    assertThat(plan(true, node).obstacle().orElseThrow()).contains("no long test is known");
  }

  private static DeviceTestReport diagnostic(String output, int exit) {
    return DeviceTestReport.of(plan(true, Manifest.gpuNode("n", 2)), new TestOutput(output, exit));
  }

  /** Runs the built-in command, with scripts in place of the two programs that it calls. */
  private DeviceTestReport quick(int advertised, String listing, String python) throws IOException {
    for (Map.Entry<String, String> each :
        Map.of("nvidia-smi", "printf %s '" + listing + "'", "python3", python).entrySet()) {
      Files.writeString(programs.resolve(each.getKey()), "#!/bin/sh\n" + each.getValue() + "\n")
          .toFile()
          .setExecutable(true);
    }
    DeviceTestPlan plan = plan(false, Manifest.gpuNode("n", advertised));
    List<String> command =
        plan.pod().at("spec", "containers").items().get(0).at("command").items().stream()
            .map(Tree::text)
            .toList();
    Cli.Result ran =
        Programs.run(Map.of("PATH", programs + ":" + System.getenv("PATH")), "", command);
    return DeviceTestReport.of(plan, new TestOutput(ran.out(), ran.exit()));
  }

  @Test
  void aTaintedDraDeviceIsAGap() {
    DeviceTestPlan plan =
        plan(
            false,
            Manifest.gpuNode("n", 0),
            Manifest.of(Kinds.DEVICE_CLASS, "", "gpu.nvidia.com")
                .merge(
                    "spec: {selectors: [{cel: {expression: \"device.driver == 'gpu.nvidia.com'\"}}]}"),
            Manifest.of(Kinds.RESOURCE_SLICE, "", "gpus")
                .merge(
                    """
                    spec:
                      driver: gpu.nvidia.com
                      nodeName: "n"
                      devices: [{name: gpu-0}, {name: gpu-1, taints: [{key: xid, effect: NoSchedule}]}]
                    """));

    assertThat(plan.obstacle()).isEmpty();
    assertThat(plan.request()).isEqualTo(Map.of("gpu.nvidia.com", 1L));
    assertThat(plan.gaps()).singleElement().asString().contains("only 1 of 2 GPUs");
  }

  private static DeviceTestPlan plan(boolean thorough, Manifest... objects) {
    return DeviceTestPlan.of(
        TestCluster.of(objects).facts().node("n").orElseThrow(), thorough, Optional.empty());
  }
}
