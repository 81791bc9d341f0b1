package dev.gpumedic.facts.driver;

import static dev.gpumedic.facts.driver.Scenes.NO_NVML;
import static dev.gpumedic.facts.driver.Scenes.REGISTERED;
import static dev.gpumedic.facts.driver.Scenes.commands;
import static dev.gpumedic.facts.driver.Scenes.confirmed;
import static dev.gpumedic.facts.driver.Scenes.crashing;
import static dev.gpumedic.facts.driver.Scenes.crashingPlugin;
import static dev.gpumedic.facts.driver.Scenes.facts;
import static dev.gpumedic.facts.driver.Scenes.healthy;
import static dev.gpumedic.facts.driver.Scenes.serving;
import static dev.gpumedic.facts.driver.Scenes.withOs;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.CommandOutput;
import dev.gpumedic.evidence.HostEvidence;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.facts.model.HostFacts;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import dev.gpumedic.vendor.tool.NvidiaSmi;
import dev.gpumedic.vendor.tool.ToolReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DriverTest {
  private static final String SWITCH = "0x10de 0x22a3 0x068000 nvidia-nvswitch";
  private static final String GPU = "0x10de 0x2330 0x030200 nvidia";

  @Test
  void aSoundHostIsSilent() {
    assertThat(
            healthy(
                    new GpuHost()
                        .logging(
                            "nvidia: module verification failed: signature and/or required key missing - tainting kernel"))
                .alarms())
        .isEmpty();
  }

  @Test
  void aLabelledNodeWithOnlyAnAudioFunctionHasNoHardware() {
    confirmed(
        crashing(new GpuHost().unloaded().bus("0x10de 0x10f8 0x040300 -")), "node.no-hardware");
  }

  @Test
  void aJetsonIsNotBlamedForAnEmptyBus() {
    Manifest jetson =
        Manifest.gpuNode("n1", 0).merge("status: {nodeInfo: {kernelVersion: 5.15.148-tegra}}");
    TestCluster.of(jetson)
        .host(new GpuHost().withoutDriver().bus().of("n1"))
        .only("plugin.not-installed");
  }

  @ParameterizedTest
  @CsvSource({
    "Ubuntu 24.04.1 LTS, pool, ubuntu-drivers install",
    "Debian GNU/Linux 12 (bookworm), pool, nvidia-driver nvidia-smi",
    "Rocky Linux 9.4, pool, dnf install -y",
    "Talos (v1.9.0), pool, talosctl upgrade",
    "Flatcar Container Linux, pool, helm install gpu-operator",
    "Container-Optimized OS from Google, cloud.google.com/gke-nodepool, installer/cos/daemonset-preloaded.yaml",
    "Ubuntu 22.04.5 LTS, cloud.google.com/gke-nodepool, installer/ubuntu/daemonset-preloaded.yaml",
    "Amazon Linux 2023, eks.amazonaws.com/nodegroup, AL2023_x86_64_NVIDIA"
  })
  void aMissingDriverIsInstalledInThePlatformsOwnWay(String os, String poolLabel, String command) {
    Manifest node = withOs(Manifest.gpuNode("n1", 0), os).label(poolLabel, "gpus");

    Finding finding =
        confirmed(
            crashing(node, NO_NVML).host(new GpuHost().withoutDriver().of("n1")),
            "driver.not-installed");

    assertThat(commands(finding)).contains(command);
    assertThat(finding.affected()).contains(crashingPlugin("n1").ref());
  }

  @Test
  void nouveauIsNotTheCauseWhereNoDriverIsInstalled() {
    confirmed(
        crashing(new GpuHost().withoutDriver().bus("0x10de 0x1eb8 0x030200 nouveau")),
        "driver.not-installed");
  }

  @ParameterizedTest
  @CsvSource({
    "nouveau, blacklist nouveau",
    "nova_core, blacklist nova_core",
    "vfio-pci, driver/unbind"
  })
  void anotherDriverHoldsTheDevice(String driver, String command) {
    Finding finding =
        confirmed(
            crashing(new GpuHost().unloaded().bus("0x10de 0x1eb8 0x030200 " + driver)),
            "driver.other-driver-bound");

    assertThat(finding.summary()).startsWith(driver);
    assertThat(commands(finding)).contains(command);
  }

  @Test
  void oneGpuOfTwoMayBelongToAVirtualMachine() {
    assertThat(healthy(new GpuHost().bus(GPU, "0x10de 0x2330 0x030200 vfio-pci")).alarms())
        .isEmpty();
  }

  @Test
  void aNodeThatAdvertisesItsGpusForVirtualMachinesNeedsNoModule() {
    Manifest node = Manifest.node("n1").advertises("nvidia.com/GH100_H100_PCIE", 1, 1);

    assertThat(
            TestCluster.of(node)
                .host(new GpuHost().unloaded().bus("0x10de 0x2330 0x030200 vfio-pci").of("n1"))
                .alarms())
        .isEmpty();
  }

  @Test
  void aModuleForAnEarlierKernelDoesNotCount() {
    GpuHost host =
        new GpuHost()
            .unloaded()
            .moving(GpuHost.MODULE, "/lib/modules/5.15.0-151-generic/updates/dkms/nvidia.ko.zst");

    assertThat(commands(confirmed(crashing(host), "driver.module-missing-for-kernel")))
        .contains("linux-headers-5.15.0-153-generic");
  }

  @Test
  void aModuleThatNothingLoadedIsToldApart() {
    assertThat(commands(confirmed(crashing(new GpuHost().unloaded()), "driver.not-loaded")))
        .contains("modprobe nvidia");
  }

  @Test
  void secureBootShowsInTheLogOrInTheLockdown() {
    confirmed(
        crashing(new GpuHost().unloaded().logging("Loading of unsigned module is rejected")),
        "driver.module-rejected");
    crashing(
            new GpuHost()
                .unloaded()
                .file("/sys/kernel/security/lockdown", "none [integrity] confidentiality"))
        .only("driver.module-rejected");
  }

  @Test
  void anotherModulesRejectionDoesNotCountWhileTheDriverIsLoaded() {
    assertThat(healthy(new GpuHost().logging("Loading of unsigned module is rejected")).alarms())
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "NVRM: supported through the NVIDIA 470.xx Legacy drivers., nvidia-driver-470",
    "NVRM: installed in this system requires use of the NVIDIA open kernel modules., nvidia-driver-580-open",
    "NVRM: installed in this system is not supported by open, nvidia-driver-580 "
  })
  void theModuleSaysWhichDriverTheGpuNeeds(String line, String packageName) {
    assertThat(
            commands(
                confirmed(
                    crashing(new GpuHost().unloaded().logging(line)), "driver.gpu-unsupported")))
        .contains(packageName);
  }

  @Test
  void aBlackwellUnderTheProprietaryModuleIsUnsupportedAndNotFaulty() {
    GpuHost host =
        new GpuHost()
            .bus("0x10de 0x2b85 0x030000 nvidia")
            .smi(6, "No devices were found")
            .file(
                "/proc/driver/nvidia/version",
                "NVRM version: NVIDIA UNIX x86_64 Kernel Module  580.178.04")
            .logging("NVRM: GPU 0000:10:00.0: RmInitAdapter failed! (0x22:0x56:884)");

    confirmed(crashing(host), "driver.gpu-unsupported");
  }

  @Test
  void aMismatchIsFoundOnANodeThatStillAdvertisesEverything() {
    GpuHost host =
        new GpuHost()
            .smi(18, "Failed to initialize NVML: Driver/library version mismatch")
            .moving(
                "/usr/lib/libnvidia-ml.so." + GpuHost.VERSION, "/usr/lib/libnvidia-ml.so.590.1.2");

    assertThat(confirmed(healthy(host), "driver.version-mismatch").summary())
        .contains(GpuHost.VERSION, "590.1.2");
  }

  @Test
  void aLeftoverLibraryIsNoMismatchWhileNvidiaSmiWorks() {
    assertThat(
            healthy(
                    new GpuHost()
                        .moving(
                            "/usr/lib/libnvidia-ml.so." + GpuHost.VERSION,
                            "/usr/lib/libnvidia-ml.so.535.1.2"))
                .alarms())
        .isEmpty();
  }

  @Test
  void aWorkloadsStartErrorRevealsAMismatchWithoutTheHost() {
    Manifest pod =
        Manifest.gpuPod("ml", "train", 1)
            .stuckOn(
                "n1",
                "RunContainerError",
                "nvidia-container-cli: initialization error: nvml error: driver/library version mismatch");

    assertThat(serving(1, 1, REGISTERED).with(pod).only("driver.version-mismatch").affected())
        .contains(pod.ref());
  }

  @Test
  void switchesNeedFabricManager() {
    confirmed(healthy(new GpuHost().bus(GPU, SWITCH)), "driver.fabric-manager");
    confirmed(
        healthy(new GpuHost().gpus("<fabric><state>In Progress</state></fabric>")),
        "driver.fabric-manager");
    assertThat(
            healthy(
                    new GpuHost()
                        .bus(GPU, SWITCH)
                        .running(
                            Duration.ofDays(2), "containerd", "/usr/bin/nv-fabricmanager -c x"))
                .alarms())
        .isEmpty();
  }

  // https://github.com/NVIDIA/gpu-operator/issues/2781
  @Test
  void theDriversPodSaysWhyFabricManagerDoesNotRun() {
    Manifest driver =
        Manifest.controller(Kinds.DAEMON_SET, "gpu", "driver", "nvidia-driver-ctr", "driver:1");

    healthy(new GpuHost().bus(GPU, SWITCH))
        .with(driver)
        .with(driver.podOn("n1"), "Kernel module \"ib_umad\" has not been loaded")
        .only("driver.infiniband-modules-missing");
  }

  @Test
  void aWorkloadsLogRevealsTheFabricWithoutTheHost() {
    Manifest pod = Manifest.gpuPod("ml", "train", 1).crashingOn("n1", "Error", 1);

    serving(1, 1, REGISTERED)
        .with(pod, "RuntimeError: Error 802: system not yet initialized")
        .only("driver.fabric-manager");
  }

  @Test
  void withoutTheHostAnUnloadedModuleHasSeveralPossibleReasons() {
    Finding finding =
        crashing("nvml init failed: ERROR_DRIVER_NOT_LOADED")
            .only("driver.module-missing-for-kernel");

    assertThat(finding.alternatives())
        .contains("driver.module-rejected", "driver.other-driver-bound");
  }

  @ParameterizedTest
  @ValueSource(strings = {"nvidia-driver-ctr", "nvidia-driver-installer"})
  void whereAPodInstallsTheDriverItsFailureIsTheCause(String container) {
    Manifest installer =
        Manifest.controller(Kinds.DAEMON_SET, "gpu", "driver", container, "example.test/driver:1");

    TestCluster.of(Manifest.gpuNode("n1", 0), installer)
        .with(
            installer.replica("a").crashingOn("n1", "Error", 1),
            "modprobe: ERROR: could not insert 'nvidia': Key was rejected by service")
        .host(new GpuHost().withoutDriver().of("n1"))
        .only("driver.module-rejected");
  }

  @Test
  void aBrokenReportIsUncheckedAndNoFinding() {
    TestCluster cluster = healthy(new GpuHost().smi(0, "<nvidia_smi_log><gpu id=\"0\">"));

    assertThat(cluster.alarms()).isEmpty();
    assertThat(cluster.diagnose().unchecked()).anyMatch(each -> each.why().contains("cut short"));
  }

  @Test
  void readsTheReportOfARealH100() throws IOException {
    ToolReport smi =
        NvidiaSmi.read(
            new CommandOutput(Files.readString(Path.of("src/test/lab/captures/h100/smi-q.xml")), 0),
            "test");

    assertThat(smi.driverVersion()).isEqualTo("580.178.04");
    assertThat(smi.gpus())
        .containsExactly(
            new ToolReport.Gpu(
                "0000:00:06.0",
                "NVIDIA H100 80GB HBM3",
                81559,
                false,
                List.of(),
                "N/A",
                List.of()));
  }

  @Test
  void aPathThatWasNotWatchedIsUnknownAndNotAbsent() {
    HostEvidence host =
        new HostEvidence(
            "n1",
            Map.of(),
            Map.of("listing", new CommandOutput("1 -rw-r--r-- /etc/cdi/other.yaml\n", 0)),
            Map.of(),
            List.of("/etc/cdi/*", "/lib/modules/**/nvidia.ko*"));
    HostFacts facts = facts(TestCluster.of(Manifest.node("n1")).host(host)).host();

    assertThat(facts.configFile("/etc/cdi/nvidia.yaml")).isEmpty();
    assertThat(facts.exists("/lib/modules/6.1/extra/nvidia.ko.xz")).isFalse();
    assertThatThrownBy(() -> facts.configFile("/etc/cdi/old/nvidia.yaml"))
        .isInstanceOf(Unknown.class);
  }
}
