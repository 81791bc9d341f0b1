package dev.gpumedic.facts.workload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EverydayFailuresTest {
  private static final String LIVENESS =
      "{livenessProbe: {httpGet: {path: /health, port: http}, initialDelaySeconds: 60}, ports: [{name: http, containerPort: 8000}]}";

  private static Manifest pod(int gpus, String container) {
    return Manifest.gpuPod("ml", "train", gpus).inContainer(container);
  }

  private static TestCluster running(Manifest pod, String log) {
    return TestCluster.of(Manifest.gpuNode("a", 8)).with(pod, log);
  }

  private static TestCluster crashing(Manifest pod, String log) {
    return running(pod.crashingOn("a", "Error", 1), log);
  }

  private static String commands(Finding finding, int fix) {
    return String.join("\n", finding.fixes().get(fix).commands());
  }

  private static void assertNot(String cause, TestCluster cluster) {
    assertThat(cluster.alarms()).extracting(Finding::id).doesNotContain(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          shared-memory | 1 | {} | ERROR: Unexpected bus error encountered in worker. This might be caused by insufficient shared memory (shm). | "medium":"Memory"
          shared-memory | 2 | {} | NCCL WARN Error: failed to extend /dev/shm/nccl-a1 to 9637892 bytes | /dev/shm
          shared-memory | 1 | {} | Failed to increase the shared memory pool size for key 'triton_python_backend_shm_region_2' | /dev/shm
          shared-memory | 1 | {} | Bus error (core dumped) | /dev/shm
          host-memory | 1 | {resources: {limits: {memory: 6Gi}}} | RuntimeError: DataLoader worker (pid 9) is killed by signal: Killed. | "memory":"12Gi"
          host-memory | 1 | {} | ray.exceptions.OutOfMemoryError: Task was killed due to the node running low on memory. | "requests":{"memory"
          evicted-for-disk | 1 | {} | OSError: [Errno 28] No space left on device | volumeClaimTemplate
          library-path | 1 | {} | cupy: cudaErrorStubLibrary: CUDA driver is a stub library | /usr/local/nvidia/lib64:/usr/local/cuda/lib64"
          library-path | 1 | {env: [{name: LD_LIBRARY_PATH, value: '/usr/local/cuda/compat:/opt/lib'}]} | Error 804: forward compatibility was attempted on non supported HW | /usr/local/nvidia/lib64:/opt/lib"
          devices-hidden | 1 | {env: [{name: CUDA_VISIBLE_DEVICES, value: '-1'}]} | ggml_cuda_init: failed to initialize CUDA: no CUDA-capable device is detected | "$patch":"delete"
          devices-hidden | 2 | {env: [{name: CUDA_VISIBLE_DEVICES, value: '4,0'}]} | RuntimeError: No CUDA GPUs are available | CUDA_VISIBLE_DEVICES
          devices-hidden | 4 | {env: [{name: CUDA_VISIBLE_DEVICES, value: '0'}]} | CUDA error: invalid device ordinal | CUDA_VISIBLE_DEVICES
          devices-hidden | 1 | {env: [{name: NVIDIA_VISIBLE_DEVICES, value: void}]} | RuntimeError: Found no NVIDIA driver on your system. | NVIDIA_VISIBLE_DEVICES
          devices-hidden | 1 | {env: [{name: NVIDIA_DRIVER_CAPABILITIES, value: utility}]} | libcuda.so.1: cannot open shared object file | NVIDIA_DRIVER_CAPABILITIES
          too-few-devices | 2 | {args: [--tensor-parallel-size=4]} | ValueError: The number of required GPUs exceeds the total number of available GPUs | "nvidia.com/gpu":"4"
          too-few-devices | 1 | {command: [sh, -c, 'torchrun --nproc_per_node 16 t.py']} | Duplicate GPU detected : rank 1 and rank 0 both on CUDA device 60 | torchrun --nproc_per_node 1 t.py
          too-few-devices | 1 | {args: [-tp, '2']} | Tensor parallel size (2) cannot be larger than the number of available GPUs (1). | "nvidia.com/gpu":"2"
          too-few-devices | 1 | {} | You requested gpu: [0, 1] But your machine only has: [0] | COUNT
          """)
  void aLogAndASpecGiveACauseAndItsFix(
      String cause, int gpus, String container, String log, String fix) {
    assertThat(commands(crashing(pod(gpus, container), log).only("workload." + cause), 0))
        .contains(fix);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          shared-memory | 1 | {} | UserWarning: There appear to be 1 leaked shared_memory objects to clean up at shutdown
          shared-memory | 1 | {} | OutOfResources: out of resource: shared memory, Required: 131072, Hardware limit: 101376
          shared-memory | 1 | {} | WARNING: The object store is using /tmp instead of /dev/shm because /dev/shm has only 67108864 bytes available.
          shared-memory | 2 | {} | No available shared memory broadcast block found in 60 seconds.
          devices-hidden | 1 | {env: [{name: CUDA_VISIBLE_DEVICES, value: '0,1,2,3'}]} | No CUDA GPUs are available
          devices-hidden | 1 | {env: [{name: CUDA_VISIBLE_DEVICES, value: GPU-20c6958c-3b52}]} | No CUDA GPUs are available
          devices-hidden | 1 | {env: [{name: CUDA_VISIBLE_DEVICES, valueFrom: {configMapKeyRef: {name: a, key: b}}}]} | No CUDA GPUs are available
          devices-hidden | 1 | {env: [{name: NVIDIA_DRIVER_CAPABILITIES, value: 'compute,utility'}]} | No CUDA GPUs are available
          devices-hidden | 1 | {env: [{name: CUDA_VISIBLE_DEVICES, value: ''}]} | KeyError: 'lr'
          library-path | 1 | {env: [{name: LD_LIBRARY_PATH, value: /opt/lib}]} | libcuda.so.1: cannot open shared object file
          library-path | 1 | {env: [{name: LD_LIBRARY_PATH, value: /usr/local/cuda/compat}]} | KeyError: 'lr'
          too-few-devices | 2 | {args: [--nproc-per-node, '2']} | Duplicate GPU detected : rank 1 and rank 0 both on CUDA device 60
          too-few-devices | 2 | {} | World size (2) is larger than the number of available GPUs (0) in this node.
          host-memory | 1 | {} | torch.OutOfMemoryError: CUDA out of memory.
          """)
  void aLookAlikeIsNotThatCause(String cause, int gpus, String container, String log) {
    assertNot("workload." + cause, crashing(pod(gpus, container), log));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          failed to pull and unpack image "r.test/a:1": failed to resolve reference "r.test/a:1": r.test/a:1: not found | no such image | correct-image
          reading manifest 1 in r.test/a: manifest unknown | no such image | correct-image
          Error response from daemon: pull access denied for a, repository does not exist | denies access | pull-secret
          failed to pull and unpack image "a": 429 Too Many Requests - Server message: toomanyrequests | rate limit | pull-secret
          pinging container registry r.test: x509: certificate signed by unknown authority | certificate | reach-registry
          failed to register layer: write /usr/lib/libcublas.so: no space left on device | disk is full | free-disk
          a wording of tomorrow | cannot pull example.test/app:1 | correct-image
          """)
  void aPullErrorGivesItsReason(String message, String summary, String fix) {
    Finding finding =
        TestCluster.of(Manifest.gpuNode("a", 1), pod(1, "{}").stuckOn("a", "ErrImagePull", message))
            .only("workload.image-pull");
    assertThat(finding.summary()).contains(summary);
    assertThat(finding.fixes().get(0).id()).isEqualTo(fix);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          The node was low on resource: ephemeral-storage. | evicted-for-disk | "name":"HF_HUB_CACHE","value":"/models"
          Pod ephemeral local storage usage exceeds the total limit of containers 10Gi. | evicted-for-disk | "ephemeral-storage":"20Gi"
          Usage of EmptyDir volume "cache" exceeds the limit "5Gi". | evicted-for-disk | "sizeLimit":"10240Mi"
          Usage of EmptyDir volume "shm" exceeds the limit "1Gi". | shared-memory | "sizeLimit":null
          The node was low on resource: memory. | host-memory | "requests":{"memory"
          """)
  void anEvictionNamesWhatRanOut(String message, String cause, String fix) {
    Manifest evicted =
        pod(
                1,
                "{resources: {limits: {ephemeral-storage: 10Gi}}, volumeMounts: [{name: cache, mountPath: /cache}, {name: shm, mountPath: /dev/shm/}, {name: models, mountPath: /models}]}")
            .inPodSpec(
                "{nodeName: a, volumes: [{name: cache, emptyDir: {sizeLimit: 5Gi}}, {name: shm, emptyDir: {medium: Memory, sizeLimit: 1Gi}}, {name: models, persistentVolumeClaim: {claimName: m}}]}")
            .merge(
                "status: {phase: Failed, reason: Evicted, message: %s}"
                    .formatted(Tree.of(message).json()));
    assertThat(
            commands(
                TestCluster.of(Manifest.gpuNode("a", 1), evicted).only("workload." + cause), 0))
        .contains(fix);
  }

  @Test
  void anOomKillNamesTheLimit() {
    Finding finding =
        running(pod(1, "{}").limit("memory", "8Gi").crashingOn("a", "OOMKilled", 137), "loading")
            .only("workload.host-memory");
    assertThat(finding.summary()).contains("OOMKilled at its memory limit of 8Gi");
    assertThat(commands(finding, 0)).contains("\"memory\":\"16Gi\"");
  }

  @Test
  void aWellPodsLogCountsOnlyWhenItsSpecAgrees() {
    String log = "An NVIDIA GPU may be present on this machine. Falling back to cpu.";
    String hiding = "env: [{name: CUDA_VISIBLE_DEVICES, value: '1'}]";
    running(pod(1, hiding).runningOn("a"), log).only("workload.devices-hidden");
    assertThat(running(pod(2, hiding).runningOn("a"), log).alarms()).isEmpty();
    assertThat(running(pod(1, hiding).runningOn("a"), "step 1").alarms()).isEmpty();
  }

  @Test
  void onGkeThePathMustHoldTheDriversFolder() {
    Manifest node =
        Manifest.gpuNode("a", 1)
            .label("cloud.google.com/gke-nodepool", "l4")
            .merge("spec: {providerID: 'gce://p/z/a'}");
    Manifest ollama =
        pod(1, "env: [{name: LD_LIBRARY_PATH, value: /usr/lib/ollama}]").runningOn("a");
    Finding finding =
        TestCluster.of(node)
            .with(ollama, "msg=\"no compatible GPUs were discovered\"")
            .only("workload.library-path");
    assertThat(commands(finding, 0)).contains("/usr/local/nvidia/lib64:/usr/lib/ollama");
  }

  @Test
  void oneEccErrorLeadsToTheNode() {
    Manifest failed =
        pod(1, "{}")
            .merge(
                "{spec: {nodeName: a}, status: {phase: Failed, containerStatuses: [{name: main, state: {terminated: {exitCode: 1, reason: Error}}}]}}");
    assertThat(
            running(failed, "CUDA error: uncorrectable ECC error encountered")
                .only("device.faulty")
                .summary())
        .contains(" a");
  }

  @Test
  void aLivenessProbeThatKillsALoadingServerGetsAStartupProbe() {
    assertThat(
            commands(
                running(endedAfter(110, 137), "Loading weights").only("workload.probe-too-early"),
                0))
        .contains("\"startupProbe\":{\"httpGet\":{\"port\":\"http\",\"path\":\"/health\"}");
    running(endedAfter(385, 137).inPodSpec("terminationGracePeriodSeconds: 300"), "Loading weights")
        .only("workload.probe-too-early");
    Manifest trapsSignal = endedAfter(85, 0);
    running(trapsSignal, "INFO: Uvicorn running on http://0.0.0.0:8000")
        .event(
            trapsSignal,
            "Normal",
            "Killing",
            "Container main failed liveness probe, will be restarted")
        .only("workload.probe-too-early");
  }

  @Test
  void moreTimeHelpsNoCrashHangOrMisdirectedProbe() {
    String cause = "workload.probe-too-early";
    Manifest crashes = endedAfter(85, 1);
    assertNot(
        cause,
        running(crashes, "KeyError")
            .event(crashes, "Warning", "Unhealthy", "Liveness probe failed: connection refused"));
    assertNot(cause, running(endedAfter(7200, 137), "serving"));
    assertNot(cause, running(endedAfter(110, 137), "INFO: Uvicorn running on http://0.0.0.0:8080"));
    assertNot(
        cause, running(endedAfter(110, 137), "INFO: Uvicorn running on http://127.0.0.1:8000"));
    Manifest wrongPath = endedAfter(110, 137);
    assertNot(
        cause,
        running(wrongPath, "")
            .event(
                wrongPath,
                "Warning",
                "Unhealthy",
                "Liveness probe failed: HTTP probe failed with statuscode: 404"));
  }

  private static Manifest endedAfter(int seconds, int exitCode) {
    return pod(1, LIVENESS)
        .crashingOn("a", "Error", exitCode)
        .merge(
            "status: {containerStatuses: [{name: main, restartCount: 7, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: %d, startedAt: '%s', finishedAt: '%s'}}}]}"
                .formatted(
                    exitCode,
                    TestCluster.NOW.minusSeconds(60L + seconds),
                    TestCluster.NOW.minusSeconds(60)));
  }
}
