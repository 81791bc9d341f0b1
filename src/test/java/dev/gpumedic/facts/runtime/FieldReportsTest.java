package dev.gpumedic.facts.runtime;

import static dev.gpumedic.facts.runtime.RuntimeNode.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.facts.logs.DecisiveLine;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test is the mechanism of a public report that once got the wrong cause, or none. */
class FieldReportsTest {
  private final RuntimeNode node = containerd(RUNC + HANDLER + DEFAULT);
  private final Manifest plugin = Manifest.devicePlugin();

  // https://github.com/siderolabs/extensions/issues/114
  @Test
  void anEarlyOpenModuleRefusesAConsumerGpu() {
    node.command("nvidia-smi", "No devices were found")
        .command(
            "kernel-log",
            "[21.4] NVRM: Open nvidia.ko is only ready for use on Data Center GPUs.\n")
        .advertising(0)
        .with(
            plugin,
            plugin
                .replica("x")
                .stuckOn(
                    "gpu-1",
                    "RunContainerError",
                    "nvidia-container-cli: device error: 0: unknown device"))
        .only("driver.gpu-unsupported");
  }

  // https://github.com/kaito-project/kaito/issues/2326
  @Test
  void aPluginThatSeesNoneOfTheHostsGpusLacksItsDeviceFiles() {
    Finding finding =
        node.advertising(0)
            .with(plugin)
            .with(
                plugin
                    .podOn("gpu-1")
                    .merge(
                        "status: {containerStatuses: [{name: %s, ready: true, state: {running: {startedAt: '2026-09-14T08:00:00Z'}}}]}"
                            .formatted(plugin.containerName())),
                "No devices found. Waiting indefinitely.")
            .only("toolkit.cdi-spec");
    assertThat(finding.alternatives()).isNotEmpty();
  }

  // https://github.com/kubernetes-sigs/dra-driver-nvidia-gpu/issues/1380
  @Test
  void aContainerThatCannotReachTheHostsWorkingDriverLacksItsDeviceFiles() {
    node.withWorkingPlugin(plugin)
        .with(
            Manifest.gpuPod("ml", "train", 1).crashingOn("gpu-1", "Error", 9),
            "NVIDIA-SMI has failed because it couldn't communicate with the NVIDIA driver.")
        .only("toolkit.cdi-spec");
  }

  // https://github.com/intel/intel-technology-enabling-for-openshift/issues/225
  @Test
  void aDeniedSocketIsNotADeniedDevice() {
    Finding finding =
        node.advertising(0)
            .with(plugin)
            .with(
                plugin.replica("x").crashingOn("gpu-1", "Error", 1),
                "dial unix /var/lib/kubelet/device-plugins/kubelet.sock: connect: permission denied")
            .only("plugin.registration-failed");
    assertThat(finding.fixes().toString()).contains("ausearch");
  }

  // https://github.com/aws/sagemaker-hyperpod-cli/issues/48
  @Test
  void aPluginOnAnotherVendorsMachineNeedsASelectorAndNoRuntime() {
    Finding finding = crashingOnNeuron(trainium(16), plugin).only("plugin.on-cpu-node");

    assertThat(finding.alternatives()).isEmpty();
    assertThat(finding.subjects()).containsExactly(plugin.ref());
    assertThat(finding.fixes().toString()).contains("nodeSelector").doesNotContain("untimeClass");
  }

  @Test
  void soDoesAnExporter() {
    crashingOnNeuron(trainium(16), Manifest.exporter()).only("exporter.on-cpu-node");
  }

  @Test
  void withoutAMachineTypeTheNodeMayHaveBothVendorsDevices() {
    Manifest unsized = Manifest.node("n1").advertises("aws.amazon.com/neuron", 1, 1);

    assertThat(crashingOnNeuron(unsized, plugin).only("plugin.on-cpu-node").alternatives())
        .isNotEmpty();
  }

  @Test
  void theOtherVendorsPluginDoesNotStandInForTheNodesOwn() {
    assertThat(crashingOnNeuron(trainium(0), plugin).alarms())
        .map(Finding::id)
        .containsExactlyInAnyOrder("plugin.on-cpu-node", "plugin.not-installed");
  }

  // https://github.com/modelplaneai/modelplane/issues/202
  @ParameterizedTest
  @ValueSource(
      strings = {
        "insufficient quota to match these scopes: [{PriorityClass In [system-node-critical]}]",
        "pods \"dra-\" is forbidden: no PriorityClass with name gpu-critical was found",
        "pods \"dra-x\" is forbidden: exceeded quota: small, requested: pods=1, used: pods=2, limited: pods=2",
        "pods \"dra-x\" is forbidden: violates PodSecurity \"baseline:latest\": hostPath volumes"
      })
  void aDraDriverWhosePodsAreRefusedIsNotAMissingPlugin(String refusal) {
    Manifest driver =
        Manifest.controller(
                Kinds.DAEMON_SET, "dra", "dra", "gpus", "example.test/dra-driver-nvidia-gpu:v0.4.0")
            .merge("status: {desiredNumberScheduled: 1}");

    TestCluster cluster =
        TestCluster.of(Manifest.gpuNode("n1", 0), driver)
            .event(driver, "Warning", "FailedCreate", "Error creating: " + refusal);
    assertThat(cluster.only("component.admission-denied").subjects()).containsExactly(driver.ref());

    Manifest pod =
        Manifest.pod("ml", "serve")
            .inPodSpec("resourceClaims: [{name: gpu, resourceClaimName: one}]");
    cluster.with(
        pod,
        Manifest.of(Kinds.DEVICE_CLASS, "", "gpu.nvidia.com")
            .merge(
                "spec: {selectors: [{cel: {expression: \"device.driver == 'gpu.nvidia.com'\"}}]}"),
        Manifest.of(Kinds.RESOURCE_CLAIM, "ml", "one")
            .merge(
                "spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu.nvidia.com}}]}}"));
    assertThat(cluster.only("component.admission-denied").affected()).contains(pod.ref());
  }

  // https://github.com/siderolabs/extensions/issues/227
  @ParameterizedTest
  @ValueSource(strings = {"\\x0aNVRM: ", "#012NVRM: ", "\n               NVRM: "})
  void aKernelMessageIsReadWhereverItsLinesBreak(String lineBreak) {
    String message =
        "[8.4] NVRM: The NVIDIA GPU 0000:00:06.0 (PCI ID: 10de:2330) in this|system is not supported|by the NVIDIA 470.57.02|driver release.\n";

    Finding finding =
        node.command("nvidia-smi", "No devices were found")
            .command("kernel-log", message.replace("|", lineBreak))
            .withCrashingPlugin()
            .only("driver.gpu-unsupported");

    assertThat(finding.evidence()).map(Quote::text).contains(message.replace('|', ' ').strip());
  }

  // https://github.com/awslabs/amazon-eks-ami/issues/2062
  @ParameterizedTest
  @ValueSource(
      strings = {"error parsing IMEX info: unsupported IMEX channel value: all", "a new error"})
  void whateverElseTheToolkitsHookSaysIsTheHooksFailure(String error) {
    node.withWorkingPlugin(plugin)
        .with(
            Manifest.gpuPod("ml", "train", 1)
                .stuckOn(
                    "gpu-1",
                    "RunContainerError",
                    "error running hook #0: exit status 1, stderr: nvidia-container-cli: " + error))
        .only("toolkit.hook-failed");
  }

  // https://github.com/llm-d/llm-d/issues/1063
  @ParameterizedTest
  @ValueSource(strings = {"-l:libcuda.so.1", "-lcuda: No such file or directory", "-lcuda"})
  void aLinkerThatMissesTheDriversLibraryNeedsItsOwnPath(String library) {
    Finding finding = failingToLink(library).only("workload.library-path");

    assertThat(finding.fixes().get(0).toString()).contains("LIBRARY_PATH", "nvidia/lib64");
    assertThat(finding.fixes().get(0).toString()).doesNotContain("LD_LIBRARY_PATH");
  }

  @Test
  void aLibraryOfTheImageIsNotTheDrivers() {
    assertThat(failingToLink("-lcudart").alarms())
        .map(Finding::id)
        .hasSize(1)
        .doesNotContain("workload.library-path");
  }

  // https://github.com/Azure/AKS/issues/839
  @Test
  void aMachineTypeSaysHowManyGpusANodeShouldHave() {
    TestCluster cluster =
        node.object(
                "metadata: {labels: {node.kubernetes.io/instance-type: Standard_NC80adis_H100_v5}}")
            .withWorkingPlugin(plugin);

    assertThat(cluster.only("device.fallen-off-bus").evidence().toString()).contains("1 of 2");
  }

  @ParameterizedTest
  @CsvSource({
    "Standard_NC12s_v3, 2",
    "Standard_NC24ads_A100_v4, 1",
    "Standard_NV12ads_A10_v5, 1",
    "g5.12xlarge, 4",
    "g5.16xlarge, 1",
    "a2-highgpu-2g, 2",
    "BM.GPU.A100-v2.8, 8"
  })
  void aNodeWithFewerGpusThanItsMachineTypeIsReported(String type, int gpus) {
    Manifest sized = Manifest.gpuNode("n1", gpus).label("node.kubernetes.io/instance-type", type);
    TestCluster cluster = TestCluster.of(sized, plugin, plugin.podOn("n1"));
    assertThat(cluster.alarms()).isEmpty();

    sized.advertises("nvidia.com/gpu", 1, 1);
    assertThat(cluster.alarms()).hasSize(gpus > 1 ? 1 : 0);
  }

  // https://github.com/ollama/ollama/issues/6383
  @Test
  void aReadyPodWithoutThePluginsRuntimeClassMayRunOnTheCpu() {
    plugin.inPodSpec("runtimeClassName: nvidia");
    Manifest pod = Manifest.gpuPod("ml", "chat", 1).runningOn("n1");

    serving().with(pod, "msg=\"no compatible GPUs were discovered\"").only("runtime.not-default");
    assertThat(serving().with(pod, "inference compute library=cuda").alarms()).isEmpty();
  }

  // https://github.com/NVIDIA/dcgm-exporter/issues/509
  @Test
  void aReadyExporterThatFailsEveryScrapeIsNotHealthy() {
    Manifest exporter = Manifest.exporter();
    String error = "level=ERROR msg=\"Failed to apply transformations on metrics\" error=too-large";

    Finding finding =
        serving().with(exporter).with(exporter.podOn("n1"), error).only("component.unexplained");

    assertThat(finding.summary()).contains("serves no metrics");
  }

  // https://github.com/NVIDIA/dcgm-exporter/issues/636
  @Test
  void aLibraryOfTheExportersImageMayBeMissingOnlyFromItsCache() {
    Manifest exporter = Manifest.exporter();
    TestCluster cluster =
        serving()
            .with(exporter)
            .with(
                exporter.replica("x").crashingOn("n1", "Error", 1),
                "the libdcgm.so.4 library was not found. Install Data Center GPU Manager (DCGM).");

    assertThat(cluster.only("component.image-unfit").fixes().toString()).contains("ldconfig");
  }

  // https://github.com/substratusai/runbooks/issues/37
  @Test
  void anInstallerThatGivesUpWithoutExitingSaysWhy() {
    Manifest installer = operand("nvidia-driver-installer");
    Manifest stuck =
        installer.podOn("n1").merge("status: {conditions: [{type: Ready, status: 'False'}]}");

    TestCluster.of(Manifest.gpuNode("n1", 0), installer)
        .with(
            stuck,
            """
            Driver version 470.182.03 doesn't support L4 GPU devices.
            E0914 06:51:13.7 4127 install.go:452] failed to check driver compatibility
            """)
        .only("driver.gpu-unsupported");
  }

  // https://github.com/NVIDIA/gpu-operator/issues/2833
  @Test
  void aMigManagerThatHasGoneBackToWaitingWillNotFinish() {
    String working = "msg=\"Updating to MIG config: all-1g.10gb\"\n";
    assertThat(pausedForMig(working).alarms()).isEmpty();

    pausedForMig(working + "msg=\"Waiting for change to 'nvidia.com/mig.config' label\"\n")
        .only("device.mig-layout");
  }

  // https://github.com/ROCm/gpu-operator/pull/416
  @Test
  void aCardThatTheOperatorsRuleLacksCountsOnceAPodWaitsForIt() {
    TestCluster cluster =
        TestCluster.of(
            Manifest.node("n1").label("feature.node.kubernetes.io/pci-0300_1002.present", "true"),
            operand("amdgpu-dp")
                .inPodSpec("nodeSelector: {feature.node.kubernetes.io/amd-gpu: 'true'}"));
    assertThat(cluster.alarms()).isEmpty();

    cluster
        .with(Manifest.pod("ml", "chat").limit("amd.com/gpu", "1"))
        .only("plugin.selector-mismatch");
  }

  // https://github.com/bottlerocket-os/bottlerocket/issues/3937
  @ParameterizedTest
  @CsvSource({"all,1", "void,0"})
  void aPodThatAsksForAGpuOnlyByVariableIsAccountedFor(String value, int alarms) {
    Manifest pod =
        Manifest.pod("ml", "tag")
            .inContainer("env: [{name: NVIDIA_VISIBLE_DEVICES, value: " + value + "}]")
            .crashingOn("n1", "Error", 1);

    assertThat(serving().with(pod, "RuntimeError: Found no NVIDIA driver on your system.").alarms())
        .hasSize(alarms)
        .allSatisfy(
            finding -> {
              assertThat(finding.id()).isEqualTo("workload.too-few-devices");
              assertThat(finding.summary()).endsWith("since it requests none");
            });
  }

  // https://github.com/ROCm/k8s-device-plugin/issues/31
  @Test
  void aPluginThatTheKubeletCannotDialHasNotRegistered() {
    Finding finding =
        TestCluster.of(Manifest.gpuNode("n1", 0), plugin)
            .with(
                plugin.podOn("n1"), "E0914 06:00:31.7 1 p.go:1] failed to dial device plugin: EOF")
            .only("plugin.registration-failed");

    assertThat(finding.fixes().get(0).title()).startsWith("Upgrade the plugin");
  }

  // https://github.com/ROCm/gpu-operator/pull/333
  @Test
  void aChildsErrorThatItsParentRelaysOutranksItsExitStatus() {
    String log =
        """
        I0914 08:57:49.2 1 run.go:70] "modprobe: ERROR: could not insert 'acme'" logger="stderr"
        E0914 08:57:49.3 1 run.go:11] "Fatal error" err="waiting on the command: exit status 1"
        """;

    assertThat(DecisiveLine.of(log).orElseThrow().text()).contains("could not insert");
  }

  // https://github.com/NVIDIA/gpu-operator/issues/199
  @ParameterizedTest
  @CsvSource({"1,component.api-unreachable", "20,component.unexplained"})
  void aScriptThatEndsSoonAfterKubectlFailsCannotReachTheApi(int linesBetween, String cause) {
    TestCluster.of(Manifest.gpuNode("n1", 0), plugin)
        .with(
            plugin.replica("x").crashingOn("n1", "Error", 1),
            "Unable to connect to the server: Forbidden\n"
                + "working\n".repeat(linesBetween)
                + "Could not learn the release\n")
        .only(cause);
  }

  // https://github.com/k3s-io/k3s/issues/4391
  @Test
  void aDriverThatAnswersOnTheHostIsNeverCalledMissing() {
    String error =
        "nvidia-container-cli.real: initialization error: load library failed: libnvidia-ml.so.1";

    Finding finding =
        node.advertising(0)
            .with(plugin, plugin.replica("x").stuckOn("gpu-1", "RunContainerError", error))
            .only("toolkit.driver-root");

    assertThat(finding.alternatives()).isEmpty();
  }

  // https://github.com/aws/amazon-vpc-cni-k8s/issues/3104
  @ParameterizedTest
  @CsvSource({
    "fork/exec /usr/bin/nvidia-container-runtime: no such file or directory,runtime.binary-missing",
    "failed to reserve sandbox name,node.not-ready"
  })
  void aNodeWhoseNetworkPodCannotStartIsFollowedToItsRuntime(String error, String cause) {
    Manifest network = Manifest.pod("kube-system", "cni").stuckOn("n1", "ContainerCreating", "");
    Manifest notReady =
        Manifest.gpuNode("n1", 0)
            .merge(
                "status: {conditions: [{type: Ready, status: 'False', message: NetworkPluginNotReady}]}");

    TestCluster.of(notReady, network)
        .event(network, "Warning", "FailedCreatePodSandBox", error)
        .only(cause);
  }

  // https://github.com/k3s-io/k3s/issues/10761
  @ParameterizedTest
  @ValueSource(strings = {"/opt/bin", "/opt/nvidia/toolkit"})
  void rancherDoesNotDetectAToolkitOutsideItsPath(String folder) {
    Finding finding =
        new RuntimeNode("containerd://1.7.27-k3s1")
            .object("status: {nodeInfo: {kubeletVersion: v1.31.1+rke2r1}}")
            .file("/var/lib/rancher/rke2/agent/etc/containerd/config.toml", RUNC)
            .without(PROGRAM)
            .file(folder + "/nvidia-container-runtime", "")
            .withCrashingPlugin()
            .only("runtime.not-configured");

    assertThat(finding.fixes().get(0).toString())
        .contains(":" + folder + " >> /etc/default/rke2-agent");
  }

  // https://github.com/siderolabs/talos/issues/9187
  @Test
  void aPluginThatSelectsNoNodeIsSuspectedWhenAPodWaits() {
    plugin.inPodSpec("nodeSelector: {nvidia.com/gpu.present: 'true'}");

    Finding finding =
        TestCluster.of(Manifest.node("n1"), plugin, Manifest.gpuPod("ml", "chat", 1))
            .only("plugin.selector-mismatch");

    assertThat(finding.alternatives()).containsExactly("node.no-hardware");
  }

  // https://github.com/aws-neuron/aws-neuron-sdk/issues/110
  @Test
  void neuronDevicesMustBeNeighbours() {
    Manifest pod =
        Manifest.pod("ml", "detect")
            .limit("aws.amazon.com/neuron", "2")
            .crashingOn("n1", "Error", 1);

    TestCluster.of(Manifest.node("n1").advertises("aws.amazon.com/neuron", 4, 4))
        .with(pod, "[NRTD:InitTongas] MLA logical Ids must be contiguous\nFailed to initialize")
        .only("workload.neuron-devices-apart");
  }

  private TestCluster serving() {
    return TestCluster.of(
        Manifest.gpuNode("n1", 1),
        Manifest.of(Kinds.RUNTIME_CLASS, "", "nvidia").merge("handler: nvidia"),
        plugin,
        plugin.podOn("n1"));
  }

  private TestCluster pausedForMig(String log) {
    Manifest manager = operand("nvidia-mig-manager");
    Manifest paused =
        Manifest.gpuNode("n1", 0)
            .label("nvidia.com/mig.config.state", "pending")
            .label("nvidia.com/gpu.deploy.device-plugin", "paused-for-mig-change");
    plugin.inPodSpec("nodeSelector: {nvidia.com/gpu.deploy.device-plugin: 'true'}");
    return TestCluster.of(paused, plugin, manager).with(manager.podOn("n1"), log);
  }

  private static Manifest operand(String name) {
    return Manifest.controller(Kinds.DAEMON_SET, "gpu", name, name, "example.test/image:1");
  }

  private static Manifest trainium(int devices) {
    Manifest node = Manifest.node("n1").label("node.kubernetes.io/instance-type", "trn1.32xlarge");
    return devices == 0 ? node : node.advertises("aws.amazon.com/neuron", devices, devices);
  }

  private static TestCluster crashingOnNeuron(Manifest node, Manifest daemonSet) {
    return TestCluster.of(node, daemonSet)
        .with(daemonSet.replica("x").crashingOn("n1", "Error", 1), NO_LIBRARY);
  }

  private TestCluster failingToLink(String library) {
    return node.withWorkingPlugin(plugin)
        .with(
            Manifest.gpuPod("ml", "serve", 1).crashingOn("gpu-1", "Error", 1),
            """
            /usr/bin/ld: cannot find %s
            collect2: error: ld returned 1 exit status
            Traceback (most recent call last):
              File "/opt/triton/runtime/build.py", line 48, in _build
            subprocess.CalledProcessError: Command '['/usr/bin/gcc']' returned non-zero exit status 1.
            """
                .formatted(library));
  }
}
