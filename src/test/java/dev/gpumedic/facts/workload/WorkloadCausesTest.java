package dev.gpumedic.facts.workload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.Site;
import dev.gpumedic.testing.TestCluster;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Workloads that are held, refused, evicted or ended for a reason of their own, on a sound node.
 */
class WorkloadCausesTest {
  private final TestCluster cluster = Site.cluster("a");
  private final Manifest pod = Manifest.gpuPod("ml", "train", 1);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "RuntimeError: CUDA error: no kernel image is available for execution on the device | workload.gpu-not-supported",
        "RuntimeError: unable to allocate shared memory(shm) for file </torch_7_1> | workload.shared-memory",
        "RuntimeError: CUDA error: invalid device ordinal | workload.too-few-devices"
      })
  void aCrashIsNamedByItsLog(String log, String cause) {
    assertThat(cluster.with(pod.crashingOn("a", "Error", 1), log).only(cause).subjects())
        .isEqualTo(List.of(pod.ref()));
  }

  @Test
  void aContainerThatSucceedsAtOnceIsRestartedForEver() {
    cluster.with(pod.crashingOn("a", "Completed", 0), "").only("workload.exits-at-once");
  }

  @Test
  void aPodIsEvictedFromAFullDisk() {
    pod.crashingOn("a", "Error", 137)
        .merge(
            "status: {phase: Failed, reason: Evicted, message: 'The node was low on resource: ephemeral-storage.'}");

    cluster.with(pod, "").only("workload.evicted-for-disk");
  }

  @ParameterizedTest
  @CsvSource({
    "example.com/approval, workload.held",
    "kueue.x-k8s.io/admission, queue.scheduler-missing"
  })
  void aGateHoldsAPodAndAQueuesGateQueuesIt(String gate, String cause) {
    cluster.with(pod.inPodSpec("schedulingGates: [{name: " + gate + "}]"));

    assertThat(cluster.diagnose().findings()).extracting(each -> each.id()).containsExactly(cause);
  }

  @Test
  void aWebhookRefusesAControllersPods() {
    Manifest set =
        Manifest.controller(Kinds.STATEFUL_SET, "ml", "serve", "main", "example.test/app:1")
            .limit("nvidia.com/gpu", "1")
            .merge("spec: {replicas: 1}");

    cluster
        .with(set)
        .event(
            set,
            "Warning",
            "FailedCreate",
            "admission webhook \"images.example.com\" denied the request: unsigned image")
        .only("workload.admission-denied");
  }

  @Test
  void aClaimNamesAClassThatDoesNotExist() {
    Manifest claim =
        Manifest.of(Kinds.RESOURCE_CLAIM, "ml", "gpu")
            .merge(
                "spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu.nvidia.com}}]}}");
    Manifest claiming =
        Manifest.pod("ml", "train")
            .inPodSpec("resourceClaims: [{name: gpu, resourceClaimName: gpu}]");

    cluster.with(claim, claiming).only("workload.claim-unsatisfied");
  }
}
