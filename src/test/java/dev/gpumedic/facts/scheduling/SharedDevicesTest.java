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
}
