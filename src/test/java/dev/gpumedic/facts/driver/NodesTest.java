package dev.gpumedic.facts.driver;

import static dev.gpumedic.facts.driver.Scenes.NO_NVML;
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
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.facts.model.Vendor;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NodesTest {
  private static final String TYPE = "node.kubernetes.io/instance-type";

  @ParameterizedTest
  @CsvSource({
    "g5.4xlarge, nvidia",
    "p4de.24xlarge, nvidia",
    "g4dn.metal, nvidia",
    "g4ad.xlarge, amd",
    "inf2.xlarge, aws-neuron",
    "m6g.large, ''",
    "a2-highgpu-1g, nvidia",
    "g2-standard-8, nvidia",
    "g1-small, ''",
    "g6-standard-4, ''",
    "Standard_NC4as_T4_v3, nvidia",
    "Standard_ND96isr_H100_v5, nvidia",
    "Standard_ND96isr_MI300X_v5, amd",
    "Standard_NV8as_v4, ''",
    "Standard_D8ds_v5, ''"
  })
  void aMachineTypeNamesItsVendor(String type, String vendor) {
    assertThat(
            facts(TestCluster.of(Manifest.node("n1").label(TYPE, type)))
                .vendor()
                .map(Vendor::id)
                .orElse(""))
        .isEqualTo(vendor);
  }

  @Test
  void aPrivateCloudsFlavourSaysNothing() {
    assertThat(
            facts(
                    TestCluster.of(
                        Manifest.node("n1")
                            .label(TYPE, "g3.large")
                            .merge("spec: {providerID: 'openstack:///1'}")))
                .accelerated())
        .isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "0x10de 0x2330 0x030200 -, true",
    "0x1002 0x740f 0x038000 amdgpu, true",
    "0x1002 0x164e 0x030000 amdgpu, false",
    "0x8086 0x4680 0x030000 i915, false",
    "0x1d0f 0x1111 0x030000 -, false"
  })
  void onlyAnAcceleratorOnTheBusMarksANode(String function, boolean marks) {
    assertThat(
            facts(TestCluster.of(Manifest.node("n1")).host(new GpuHost().bus(function).of("n1")))
                .accelerated())
        .isEqualTo(marks);
  }

  @Test
  void anUnlabelledNodeIsSuspectWhereAGpuPodSelectsItAndThePluginFails() {
    Manifest pod = Manifest.gpuPod("ml", "train", 1).inPodSpec("nodeSelector: {pool: training}");

    Finding finding =
        crashing(Manifest.node("n1").label("pool", "training"), NO_NVML)
            .with(Manifest.gpuNode("other", 1), pod)
            .only("runtime.not-configured");

    assertThat(finding.affected()).contains(pod.ref());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"nvidia.com/mig-1g.10gb", "nvidia.com/gpu.shared", "volcano.sh/vgpu-number"})
  void devicesUnderAnotherNameWillDo(String resource) {
    assertThat(
            TestCluster.of(
                    Manifest.gpuNode("n1", 0)
                        .advertises("nvidia.com/gpu", 0, 0)
                        .advertises(resource, 4, 4))
                .alarms())
        .isEmpty();
  }

  @Test
  void aNetworkCardDoesNotHideAMissingGpu() {
    TestCluster.of(Manifest.gpuNode("n1", 0).advertises("nvidia.com/hostdev", 8, 8))
        .only("plugin.not-installed");
  }

  @ParameterizedTest
  @CsvSource({"gpu.nvidia.com, true", "compute-domain.nvidia.com, false"})
  void aNodeThatDraServesNeedAdvertiseNothing(String driver, boolean healthy) {
    Manifest slice =
        Manifest.of(Kinds.RESOURCE_SLICE, "", "slice")
            .merge("spec: {driver: " + driver + ", nodeName: n1, devices: [{name: d0}]}");

    assertThat(TestCluster.of(Manifest.gpuNode("n1", 0), slice).alarms().isEmpty())
        .isEqualTo(healthy);
  }

  @Test
  void aNodeThatOptsOutOrIsBeingRemovedIsLeftAlone() {
    assertThat(
            TestCluster.of(
                    Manifest.gpuNode("n1", 0)
                        .label("nvidia.com/gpu.workload.config", "vm-passthrough"),
                    Manifest.gpuNode("n2", 0)
                        .taint("ToBeDeletedByClusterAutoscaler", "1", "NoSchedule"))
                .alarms())
        .isEmpty();
  }

  @Test
  void aNewNodeGetsTimeUnlessSomethingHasFailed() {
    Manifest node = aged(Manifest.gpuNode("n1", 0), Duration.ofMinutes(4));
    TestCluster starting =
        TestCluster.of(
            node,
            Manifest.devicePlugin(),
            Manifest.devicePlugin().replica("a").stuckOn("n1", "ContainerCreating", ""));

    assertThat(starting.diagnose().findings())
        .extracting(Finding::id)
        .containsExactly("node.starting");
    crashing(node, NO_NVML).only("runtime.not-configured");
  }

  @Test
  void aDaemonSetGetsAMinuteToNoticeANewNode() {
    assertThat(
            TestCluster.of(
                    aged(Manifest.gpuNode("n1", 0), Duration.ofSeconds(20)),
                    Manifest.devicePlugin())
                .alarms())
        .isEmpty();
    TestCluster.of(Manifest.gpuNode("n1", 0), Manifest.devicePlugin()).only("plugin.not-scheduled");
  }

  @Test
  void aNodeThatIsNotReadyIsRestartedInItsDistributionsWay() {
    Manifest node =
        Manifest.gpuNode("n1", 2)
            .merge(
                "status: {conditions: [{type: Ready, status: Unknown}], nodeInfo: {kubeletVersion: v1.33.1+k3s1}}");

    assertThat(commands(TestCluster.of(node).only("node.not-ready")))
        .contains("systemctl restart k3s-agent");
    assertThat(TestCluster.of(aged(node, Duration.ofSeconds(30))).alarms()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "devices.kubevirt.io/kvm",
        "rdma/hca_shared",
        "intel.com/sriov_netdevice",
        "vpc.amazonaws.com/efa",
        "example.com/dongle"
      })
  void aShortResourceThatIsNoAcceleratorIsNoFinding(String resource) {
    assertThat(TestCluster.of(Manifest.node("n1").advertises(resource, 4, 0)).alarms()).isEmpty();
  }

  @Test
  void anyDevicePluginsResourceIsFollowedOnceAPodWaitsForIt() {
    Manifest plugin =
        Manifest.controller(
                Kinds.DAEMON_SET, "kube-system", "dongles", "main", "example.test/dongles:1")
            .inPodSpec(
                "volumes: [{name: sockets, hostPath: {path: /var/lib/kubelet/device-plugins}}]");
    Manifest pod = Manifest.pod("ml", "encode").limit("example.com/dongle", "1");

    Finding finding =
        TestCluster.of(Manifest.node("n1").advertises("example.com/dongle", 0, 0), plugin, pod)
            .with(
                plugin.replica("a").crashingOn("n1", "Error", 1),
                "Failed to serve example.com/dongle: too many open files")
            .only("plugin.inotify-exhausted");

    assertThat(finding.affected()).contains(pod.ref());
  }

  @Test
  void anAmdNodeGetsAmdsPluginAndNotNvidias() {
    Manifest node = Manifest.node("n1").label("feature.node.kubernetes.io/amd-gpu", "true");

    assertThat(commands(TestCluster.of(node, Manifest.devicePlugin()).only("plugin.not-installed")))
        .contains("rocm/k8s-device-plugin");
  }

  @Test
  void theExampleVendorNeedsNoJava() throws IOException {
    String acme = Files.readString(Path.of("examples/playbooks/new-vendor/acme.yaml"));
    Manifest node = Manifest.node("n1").label("acme.example/xpu.present", "true");
    Manifest plugin =
        Manifest.controller(Kinds.DAEMON_SET, "kube-system", "acme", "acme-xpu-plugin", "x");
    TestCluster failing =
        TestCluster.of(node, plugin)
            .playbooks(acme)
            .with(
                plugin.replica("a").crashingOn("n1", "Error", 2),
                "open /dev/acmectl: no such file or directory");

    assertThat(commands(TestCluster.of(node).playbooks(acme).only("plugin.not-installed")))
        .contains("registry.acme.example/xpu-plugin:1.0");
    assertThat(failing.only("driver.not-installed").confidence()).isEqualTo("likely");
    Finding finding =
        confirmed(
            failing.host(new GpuHost().withoutDriver().bus("0x1ace 0x0001 0x120000 -").of("n1")),
            "driver.not-installed");
    assertThat(commands(finding)).contains("modprobe acme_xpu");
  }

  @Test
  void aVendorsMistakesAreNamed() {
    Vendor vendor =
        Documents.read(
            "vendor: x\nname: X\ndevice: XPU\nresource: x.example/xpu\npciId: '0x1ACE'\ninstanceTypes: '('\nnodeLabels: ['a b']\nplugin: {manifest: nowhere.yaml}",
            Vendor.class);

    assertThat(String.join("\n", vendor.problems()))
        .contains("pciId", "not a pattern", "not a label selector", "manifest");
  }

  @Test
  void onlyWhatDiffersFromTheHealthyNodesOfItsPoolIsShown() {
    Manifest broken =
        Manifest.gpuNode("n1", 0)
            .label("pool", "a")
            .taint("team", "x", "NoSchedule")
            .merge("status: {nodeInfo: {kernelVersion: 6.8.0}}");
    TestCluster cluster =
        TestCluster.of(
            broken,
            Manifest.gpuNode("n2", 1)
                .label("pool", "a")
                .label("hardware", "gpu")
                .label("rack", "1"),
            Manifest.gpuNode("n3", 1)
                .label("pool", "a")
                .label("hardware", "gpu")
                .label("rack", "2"),
            Manifest.gpuNode("n4", 1)
                .label("pool", "b")
                .merge("status: {nodeInfo: {kernelVersion: 6.8.0}}"));

    assertThat(cluster.only("plugin.not-installed").differences())
        .containsExactly(
            "n1 has kernel 6.8.0; its 2 healthy siblings have 5.15.0-153-generic",
            "n1 has the taint team=x:NoSchedule; its 2 healthy siblings have none",
            "n1 is missing the label hardware=gpu that its 2 healthy siblings have");
  }

  @Test
  void aHealthyNodeIsNotProbed() {
    assertThat(serving(4, 4, REGISTERED).diagnose().probes()).isEmpty();
  }
}
