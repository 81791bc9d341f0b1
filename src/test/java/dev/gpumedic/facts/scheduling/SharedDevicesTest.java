package dev.gpumedic.facts.scheduling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.ResourceSlice;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SharedDevicesTest {
  private static Manifest sharing(int advertised) {
    return Manifest.gpuNode("gpu-1", advertised)
        .merge(
            "metadata: {annotations: {hami.io/node-nvidia-register: 'GPU-a,10,16000,100,T4,0,true:'}}");
  }

  private static Manifest share(int cards) {
    return Manifest.gpuPod("ml", "chat", cards)
        .inPodSpec("schedulerName: hami-scheduler")
        .merge(
            "status: {conditions: [{type: PodScheduled, status: 'False', reason: Unschedulable, message: '0/1 nodes are available: 1 NodeUnfitPod.'}]}");
  }

  @Test
  void sharesAreNotCards() {
    ClusterFacts cluster = TestCluster.of(sharing(10)).facts();
    assertThat(DeviceTable.of(cluster, cluster.nodes()).rows().get(0).largest()).contains(1L);
    TestCluster.of(sharing(10), share(2)).only("workload.request-exceeds-node");
    TestCluster.of(sharing(10), share(1).limit("nvidia.com/gpumem", "30k"))
        .only("workload.request-exceeds-node");
  }

  @Test
  void twoPluginsForOneResource() {
    String sockets =
        "volumes: [{name: sockets, hostPath: {path: /var/lib/kubelet/device-plugins}}]";
    Manifest plain = Manifest.devicePlugin().inPodSpec(sockets);
    Manifest other =
        Manifest.controller(
                Kinds.DAEMON_SET, "kube-system", "hami", "device-plugin", "projecthami/hami:v2.5.0")
            .inPodSpec(sockets);
    TestCluster.of(sharing(1), plain, other, plain.podOn("gpu-1"), other.podOn("gpu-1"))
        .only("plugin.duplicate");
  }

  @Test
  void memoryByAnnotationNeedsTheLabel() {
    TestCluster.of(
            Manifest.gpuNode("gpu-1", 1),
            Manifest.pod("ml", "notebook")
                .inPodSpec("schedulerName: kai-scheduler")
                .merge(
                    "{metadata: {annotations: {gpu-memory: '2000'}}, status: {conditions: [{type: PodScheduled, status: 'False', message: 'GPU memory'}]}}"))
        .only("node.label-missing");
  }

  @Test
  void aDraDriverThatFindsNoDriver() {
    Manifest driver =
        Manifest.controller(
            Kinds.DAEMON_SET,
            "dra",
            "kubelet-plugin",
            "gpus",
            "nvcr.io/nvidia/k8s-dra-driver-gpu:v25.3.1");
    assertThat(
            TestCluster.of(Manifest.gpuNode("gpu-1", 0), driver)
                .with(
                    driver.replica("a").crashingOn("gpu-1", "Error", 1),
                    "/driver-root (/ on host): nvidia-smi: not found")
                .only("plugin.driver-root")
                .fixes()
                .get(0)
                .commands())
        .as("without a version, Helm would move to the newest chart")
        .anyMatch(command -> command.matches("helm upgrade .*--version VERSION .*"));
  }

  @Test
  void selectorsCompareQuantities() {
    ResourceSlice.Device device =
        Documents.read(
            "{\"capacity\": {\"memory\": {\"value\": \"40Gi\"}}}", ResourceSlice.Device.class);
    String atLeast = "device.capacity['acme'].memory.compareTo(quantity('%s')) >= 0";
    assertThat(new DeviceSelector(List.of(atLeast.formatted("40Gi"))).test("acme", device))
        .isEqualTo(DeviceSelector.Result.MATCHES);
    assertThat(new DeviceSelector(List.of(atLeast.formatted("80Gi"))).test("acme", device))
        .isEqualTo(DeviceSelector.Result.DIFFERS);
  }

  @Test
  void anAnnotationThatRulesOutEveryCardIsNamed() {
    Manifest pod = share(1).merge("metadata: {annotations: {nvidia.com/use-gputype: 'A100,H100'}}");

    assertThat(TestCluster.of(sharing(10), pod).only("workload.selector-mismatch").evidence())
        .anyMatch(
            quote -> quote.text().contains("use-gputype: A100,H100 rules out its cards (T4)"));
  }

  /** As in Project-HAMi/HAMi#590. */
  @Test
  void aPodThatBypassedTheSharingSchedulerIsRejected() {
    TestCluster.of(
            sharing(10),
            Manifest.gpuPod("ml", "chat", 1)
                .inPodSpec("nodeName: gpu-1")
                .merge(
                    "status: {phase: Failed, reason: UnexpectedAdmissionError, message: 'Allocate failed due to rpc error: code = Unknown desc = no binding pod found on node gpu-1, which is unexpected'}"))
        .only("workload.scheduler-bypassed");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "deviceSelector: {device: gpu-0} | true",
        "deviceSelector: {} | true",
        "deviceSelector: {pool: other} | false",
        "other: 1 | false"
      })
  void aDeviceTaintRuleTaintsWhatItSelects(String selector, boolean tainted) {
    ClusterFacts cluster =
        TestCluster.of(
                Manifest.gpuNode("gpu-1", 0),
                Manifest.of(Kinds.RESOURCE_SLICE, "", "gpus")
                    .merge(
                        "spec: {driver: gpu.nvidia.com, nodeName: gpu-1, pool: {name: gpu-1}, devices: [{name: gpu-0}]}"),
                Manifest.of(DeviceTaintRule.KIND, "", "drain")
                    .merge(
                        "spec: {%s, taint: {key: drain, effect: NoSchedule}}".formatted(selector)))
            .facts();

    assertThat(new DraDevices(cluster).on("gpu-1").get(0).untolerated(List.of()))
        .hasSize(tainted ? 1 : 0);
  }

  /** As in kubernetes-sigs/dra-driver-nvidia-gpu#814. */
  @ParameterizedTest
  @CsvSource({"true, plugin.registration-failed", "false, plugin.selector-mismatch"})
  void aDraDriverThatTheKubeletDoesNotKnow(boolean runs, String cause) {
    Manifest driver =
        Manifest.controller(
            Kinds.DAEMON_SET,
            "dra",
            "kubelet-plugin",
            "compute-domains",
            "nvcr.io/nvidia/k8s-dra-driver-gpu:v25.8.1");
    Manifest pod = Manifest.gpuPod("ml", "train", 1).stuckOn("gpu-1", "ContainerCreating", "");

    TestCluster.of(Manifest.gpuNode("gpu-1", 4), pod)
        .with(
            runs
                ? new Manifest[] {driver, driver.podOn("gpu-1")}
                : new Manifest[] {driver.inPodSpec("nodeSelector: {pool: other}")})
        .event(
            pod,
            "Warning",
            "FailedPrepareDynamicResources",
            "Failed to prepare dynamic resources: DRA driver compute-domain.nvidia.com is not registered")
        .only(cause);
  }
}
