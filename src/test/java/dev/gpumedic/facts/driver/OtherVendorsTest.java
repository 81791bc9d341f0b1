package dev.gpumedic.facts.driver;

import static dev.gpumedic.facts.driver.Scenes.commands;
import static dev.gpumedic.facts.driver.Scenes.confirmed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.CommandOutput;
import dev.gpumedic.evidence.HostEvidence;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.kube.DeclaredObject;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** AMD, Intel and AWS Neuron. No fix for them may be one of NVIDIA's. */
class OtherVendorsTest {
  private static final String GPU = "amd.com/gpu";
  private static final String NAMESPACE = "kube-amd-gpu";
  private static final String MI300 = "0x1002 0x74a1 0x120000 ";
  private static final String AT = "amdgpu 0000:10:00.0: amdgpu: ";
  private static final String FOUND = "Found 2 AMDGPUs\n";
  private static final String NO_DRIVER =
      "W0914 amdgpu.go:145] amdgpu driver unavailable: stat /sys/module/amdgpu/drivers/: no such file or directory\n";
  private static final String LOADED = "kmm.node.kubernetes.io/kube-amd-gpu.fleet.ready";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[{\"gpu\": 0, \"ecc\": {\"total_correctable_count\": 9, \"total_uncorrectable_count\": 0}}]",
        "{\"gpu_data\": [{\"gpu\": 0, \"ecc\": \"N/A\"}, {\"gpu\": 1, \"ecc\": {\"total_uncorrectable_count\": \"N/A\"}}]}",
        "ERROR:root:Unable to get devices"
      })
  void aWorkingNodeRaisesNoAlarm(String report) {
    GpuHost host =
        host()
            .command("amd-smi", 0, report)
            .file("/etc/modprobe.d/blacklist-amdgpu.conf", "blacklist amdgpu\n")
            .logging(
                AT + "Direct firmware load for amdgpu/psp_13_0_6_cap.bin failed with error -2",
                AT + "0 uncorrectable hardware errors detected in umc block",
                AT + "4 correctable hardware errors detected in umc block");

    assertThat(serving(node(2, 2), FOUND).host(host.of("n1")).alarms()).isEmpty();
  }

  @Test
  void aWorkingNodeWithPartitionsAndTheOperatorRaisesNoAlarm() {
    Manifest node =
        profiled("success").advertises(GPU, 0, 0).advertises("amd.com/cpx_nps4", 16, 16);
    Manifest exporter = daemonSet("metrics-exporter", "rocm/device-metrics-exporter:v1.4.0");

    assertThat(
            serving(node, FOUND)
                .with(operator(), operator().podOn("n1"), exporter, exporter.podOn("n1"))
                .host(host().of("n1"))
                .alarms())
        .isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"[%s]", "WARNING: not in [render]\n{\n\"gpu_data\": [%s]}"})
  void amdSmiShowsAFault(String form) {
    String report = form.formatted("{\"gpu\": 1, \"ecc\": {\"total_uncorrectable_count\": 3}}");
    TestCluster cluster =
        serving(node(2, 2), FOUND).host(host().command("amd-smi", 0, report).of("n1"));

    assertThat(own(cluster, "device.faulty").summary()).contains("GPU 1 ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{1}socket: 0, die: 1, 2 new uncorrectable hardware errors detected in umc block | reboot",
        "1 uncorrectable hardware errors detected in total in xgmi_wafl block | reboot",
        "uncorrectable hardware error(ERREVENT_ATHUB_INTERRUPT) detected! | reboot",
        "RAS records:300 exceed threshold:256 | support",
        "Saved bad pages 257 reaches threshold value 256 | support"
      })
  void aRasErrorExplainsAWithheldGpu(String line, String fix) {
    TestCluster cluster = serving(node(2, 1), FOUND).host(host().logging(AT + line).of("n1"));

    assertThat(commands(own(cluster, "device.faulty"))).contains(fix);
  }

  @Test
  void theExportersLabelExplainsAWithheldGpu() {
    Manifest node = node(2, 1).label("metricsexporter.amd.com.gpu.1.state", "unhealthy");

    own(serving(node, FOUND), "device.faulty");
  }

  @ParameterizedTest
  @CsvSource({
    "/etc/modprobe.d/cloud.conf, blacklist amdgpu, /etc/modprobe.d/cloud.conf",
    "/proc/cmdline, 'ro modprobe.blacklist=radeon,amdgpu quiet', arguments",
    "/etc/modprobe.d/cloud.conf, # blacklist amdgpu, modules-load.d"
  })
  void anUnloadedModuleIsTakenOffItsBlacklist(String path, String text, String fix) {
    GpuHost host =
        host()
            .file("/proc/modules", "overlay 1 - - Live\n")
            .bus(MI300 + "-")
            .file("/proc/cmdline", "ro")
            .file(path, text + "\n");
    TestCluster cluster = serving(node(0, 0), NO_DRIVER).host(whollyWatched(host));

    assertThat(commands(own(cluster, "driver.not-loaded"))).contains(fix, "modprobe amdgpu");
  }

  @ParameterizedTest
  @CsvSource({
    "Failed to add gfx ip block(GC_HWIP:0x90403), driver.older-than-device",
    "Direct firmware load for amdgpu/psp_13_0_6_sos.bin failed with error -2, driver.firmware-missing"
  })
  void aGpuThatDoesNotStartIsNotAlwaysFaulty(String line, String cause) {
    GpuHost host =
        host()
            .bus(MI300 + "-")
            .logging(
                AT + line,
                AT + "early_init of IP block <psp> failed -19",
                AT + "Fatal error during GPU init");

    own(serving(node(0, 0), "").host(host.of("n1")), cause);
  }

  @Test
  void kfdSkipsTheGpu() {
    GpuHost host = host().logging("kfd kfd: amdgpu: skipped device 1002:73bf, PCI rejects atomics");

    own(serving(node(0, 0), "").host(host.of("n1")), "driver.compute-unavailable");
  }

  @Test
  void anotherDriverIsForbiddenByItsOwnName() {
    TestCluster cluster = serving(node(0, 0), "").host(host().bus(MI300 + "radeon").of("n1"));

    assertThat(commands(own(cluster, "driver.other-driver-bound"))).contains("blacklist=radeon");
  }

  @Test
  void thePluginStartedBeforeTheDriver() {
    own(serving(node(0, 0), NO_DRIVER), "plugin.started-too-early");
    confirmed(serving(node(0, 0), NO_DRIVER).host(host().of("n1")), "plugin.started-too-early");
  }

  @Test
  void theOperatorsPodsWaitForADriverThatNothingLoads() {
    Manifest pod =
        plugin()
            .replica("n1")
            .inPodSpec("initContainers: [{name: driver-init, image: 'busybox:1.36'}]")
            .stuckOn("n1", "PodInitializing", "")
            .merge(
                "status: {initContainerStatuses: [{name: driver-init, state: {running: {startedAt: '2026-09-14T05:00:00Z'}}}]}");
    TestCluster cluster =
        TestCluster.of(node(0, 0), plugin(), pod)
            .evidence(
                more ->
                    more.log(
                        new Need.Log(NAMESPACE, pod.ref().name(), "driver-init", false),
                        "amdgpu driver is not loaded \n"));

    own(cluster, "driver.not-loaded");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "amd.com/gpu | rocm/k8s-device-plugin | amdgpu driver unavailable. exiting with exit code 2. | driver.not-loaded",
        "amd.com/gpu | rocm/k8s-device-plugin | Partitions of different styles across GPUs in a node | plugin.partitions-differ",
        "amd.com/gpu | rocm/k8s-device-plugin | invalid resource naming strategy: both | component.config-invalid",
        "habana.ai/gaudi | habanalabs/docker-k8s-device-plugin | Failed to initialize HLML: driver not loaded | driver.module-missing-for-kernel",
        "habana.ai/gaudi | habanalabs/docker-k8s-device-plugin | failed detecting Habana's devices on the system | driver.not-loaded",
        "gpu.intel.com/i915 | intel/intel-gpu-plugin | Failed to scan: open /sys/class/drm: no such file or directory | driver.not-loaded"
      })
  void aPluginSaysWhyItEnds(String resource, String image, String log, String cause) {
    Manifest plugin = daemonSet("device-plugin", image + ":1");

    own(
        TestCluster.of(Manifest.node("n1").advertises(resource, 2, 0), plugin)
            .with(plugin.replica("n1").crashingOn("n1", "Error", 1), log),
        cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "amd.com/gpu | rocBLAS error: Cannot read /opt/rocm/lib/TensileLibrary.dat: Illegal seek for GPU arch : gfx950 | workload.gpu-not-supported",
        "amd.com/gpu | Unable to open /dev/kfd read-write: Permission denied | workload.kfd-denied",
        "aws.amazon.com/neuron | ERROR NRT:nrt_init This runtime requires Neuron Driver version 2.0 or greater. | workload.neuron-driver-too-old",
        "aws.amazon.com/neuron | ERROR NRT:nrt_allocate_neuron_cores Logical Neuron Core(s) not available - Requested:2 Available:0 | workload.neuron-cores-taken"
      })
  void aWorkloadSaysWhyItEnds(String resource, String log, String cause) {
    Manifest pod = Manifest.pod("ml", "train").limit(resource, "1").crashingOn("n1", "Error", 1);
    TestCluster cluster =
        TestCluster.of(Manifest.node("n1").advertises(resource, 2, 2)).with(pod, log);

    own(cluster, cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "aws.amazon.com/neuron | 0x1d0f 0x7264 0x088000 neuron | NEURON_HW_ERR=HBM_UNCORRECTABLE_ERROR nd-id=1 action=TERMINATE_INSTANCE",
        "habana.ai/gaudi | 0x1da3 0x1020 0x120000 habanalabs | habanalabs hl1: Failed to reset! Device is NOT usable",
        "gpu.intel.com/i915 | 0x8086 0x56c0 0x038000 i915 | i915 0000:11:00.0: Failed to initialize GPU, declaring it wedged!"
      })
  void theKernelNamesAFault(String resource, String function, String line) {
    own(
        TestCluster.of(Manifest.node("n1").advertises(resource, 2, 1))
            .host(host().bus(function, function).logging(line).of("n1")),
        "device.faulty");
  }

  @Test
  void aPartitionProfileFails() {
    own(serving(profiled("failure"), FOUND), "device.partitioning-failed");
  }

  @Test
  void thePartitioningTaintIsRemovedAndNotTolerated() {
    TestCluster cluster = TestCluster.of(node(0, 0).taint("amd-dcm", "up", "NoExecute"), plugin());

    assertThat(commands(own(cluster, "node.partitioning-taint"))).contains("amd-dcm-");
  }

  @Test
  void theOperatorHasNoDeviceConfig() {
    own(
        TestCluster.of(node(0, 0), Manifest.node("cpu"), operator(), operator().podOn("cpu")),
        "operator.device-config-missing");
  }

  @Test
  void theOperatorRejectsItsDeviceConfig() {
    Manifest config =
        Manifest.of(Kinds.declared("DeviceConfig", DeclaredObject.class), NAMESPACE, "fleet")
            .merge(
                """
                spec: {selector: {feature.node.kubernetes.io/amd-gpu: 'true'}}
                status:
                  conditions:
                    - {type: Error, status: 'True', reason: ValidationError, message: Secret push not found}
                """);

    Finding finding = own(TestCluster.of(node(0, 0), config), "operator.device-config-invalid");

    assertThat(finding.evidence()).anyMatch(each -> each.text().contains("Secret push not found"));
    assertThat(commands(finding)).contains("-n kube-amd-gpu fleet");
  }

  @Test
  void theBuildOfTheDriverFails() {
    TestCluster cluster =
        awaitingModule("")
            .with(build().crashingOn("cpu", "Error", 1), "error pushing image: UNAUTHORIZED");

    assertThat(own(cluster, "operator.module-build-failed").evidence())
        .anyMatch(each -> each.text().contains("UNAUTHORIZED"));
  }

  @Test
  void aBuildThatRunsIsNoAlarm() {
    Manifest build = Scenes.aged(build().runningOn("cpu"), Duration.ofMinutes(12));

    assertThat(awaitingModule("").with(build).alarms()).isEmpty();
  }

  @Test
  void nobodyIsToldToSetTheLabelOfALoadedModule() {
    assertThat(commands(own(awaitingModule(""), "operator.module-not-loaded")))
        .doesNotContain(LOADED);
    assertThat(commands(own(awaitingModule(", pool: mi300"), "operator.node-not-selected")))
        .doesNotContain(LOADED);
  }

  @Test
  void thinEvidenceNeverLeadsToAHandler() {
    Manifest exporter = daemonSet("metrics-exporter", "rocm/device-metrics-exporter:v1.4.0");
    Manifest crashed = plugin().replica("n1").crashingOn("n1", "Error", 1);

    assertThat(
            List.of(
                TestCluster.of(node(0, 0), plugin()).denying(Kinds.POD),
                TestCluster.of(node(0, 0), plugin(), crashed),
                TestCluster.of(node(0, 0), plugin())
                    .with(
                        crashed,
                        "listen unix /var/lib/kubelet/device-plugins/amd.com_gpu: bind: permission denied"),
                serving(node(2, 2), FOUND)
                    .with(exporter, exporter.replica("n1").crashingOn("n1", "Error", 1))))
        .allSatisfy(
            cluster ->
                assertThat(cluster.alarms())
                    .isNotEmpty()
                    .map(finding -> finding.id() + commands(finding))
                    .noneMatch(said -> said.matches("(?is).*(nvidia|runtime\\.|toolkit\\.).*")));
  }

  @ParameterizedTest
  @ValueSource(strings = {GPU, "habana.ai/gaudi", "gpu.intel.com/i915", "aws.amazon.com/neuron"})
  void aPodThatCopiedNvidiasRuntimeClassIsToldToDropIt(String resource) {
    Manifest pod =
        Manifest.pod("ml", "train")
            .limit(resource, "1")
            .inPodSpec("runtimeClassName: nvidia")
            .stuckOn("n1", "ContainerCreating", "");
    TestCluster cluster =
        TestCluster.of(
                Manifest.node("n1").advertises(resource, 1, 1),
                Manifest.of(Kinds.RUNTIME_CLASS, "", "nvidia").merge("handler: nvidia"),
                pod)
            .event(
                pod,
                "Warning",
                "FailedCreatePodSandBox",
                "failed to get sandbox runtime: no runtime for \"nvidia\" is configured");

    Finding finding = cluster.only("runtime.class-unsupported");

    assertThat(finding.alternatives()).isEmpty();
    assertThat(finding.fixes()).map(fix -> fix.id()).containsExactly("drop-class");
  }

  private static Finding own(TestCluster cluster, String cause) {
    Finding finding = cluster.only(cause);
    assertThat(finding.fixes()).isNotEmpty();
    assertThat(commands(finding)).doesNotContainPattern("(?i)nvidia|nouveau|runtimeclass");
    return finding;
  }

  private static TestCluster awaitingModule(String moreLabels) {
    return TestCluster.of(
        node(0, 0),
        Manifest.node("cpu"),
        plugin().inPodSpec("nodeSelector: {" + LOADED + ": ''" + moreLabels + "}"));
  }

  private static Manifest build() {
    return Manifest.pod(NAMESPACE, "fleet-build").label("kmm.node.kubernetes.io/pod-type", "build");
  }

  private static Manifest node(int capacity, int allocatable) {
    return Manifest.node("n1")
        .label("feature.node.kubernetes.io/amd-gpu", "true")
        .advertises(GPU, capacity, allocatable);
  }

  private static Manifest profiled(String state) {
    return node(2, 2)
        .label("dcm.amd.com/gpu-config-profile", "eighths")
        .label("dcm.amd.com/gpu-config-profile-state", state);
  }

  private static TestCluster serving(Manifest node, String log) {
    return TestCluster.of(node, plugin()).with(plugin().podOn("n1"), log);
  }

  private static Manifest plugin() {
    return daemonSet("device-plugin", "rocm/k8s-device-plugin:latest");
  }

  private static Manifest operator() {
    return Manifest.controller(
        Kinds.DEPLOYMENT, NAMESPACE, "controller-manager", "manager", "rocm/gpu-operator:v1.4.0");
  }

  private static Manifest daemonSet(String container, String image) {
    return Manifest.controller(Kinds.DAEMON_SET, NAMESPACE, "fleet-" + container, container, image);
  }

  private static HostEvidence whollyWatched(GpuHost host) {
    HostEvidence read = host.of("n1");
    return new HostEvidence("n1", read.files(), read.commands(), read.unreadable(), List.of("/**"));
  }

  private static GpuHost host() {
    return new GpuHost()
        .withoutDriver()
        .moving("/usr/bin/nvidia-container-cli", GpuHost.MODULE.replace("nvidia", "amdgpu"))
        .file("/etc/containerd/config.toml", "version = 2\n")
        .file("/proc/modules", "amdgpu 1 - - Live\n")
        .bus(MI300 + "amdgpu", MI300 + "amdgpu")
        .command("amd-smi", CommandOutput.NOT_INSTALLED, "")
        .logging("kfd kfd: amdgpu: added device 1002:74a1");
  }
}
