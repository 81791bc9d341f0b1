package dev.gpumedic.facts.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.HostEvidence;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** RDMA ports and NVLinks are judged by like nodes, and a job's transport by its log and spec. */
class FabricTest {
  private static final String RDMA = "rdma/shared_ib";
  private static final String UP = "4: ACTIVE/400";
  private static final String DOWN = "1: DOWN/10";

  @Test
  void aPortIsDownThatLikeNodesHaveUp() {
    Finding finding = hosts(ports(UP, DOWN), ports(UP, UP), ports(UP, UP)).only("fabric.port-down");

    assertThat(finding.subjects()).containsExactly(Ref.node("n1"));
    assertThat(finding.summary()).contains("mlx5_1 port 1 is DOWN");
  }

  @Test
  void aPortIsSlowOrMissing() {
    assertThat(hosts(ports(UP, "4: ACTIVE/100"), ports(UP, UP)).only("fabric.port-down").summary())
        .contains("runs at 100");
    assertThat(hosts(ports(UP), ports(UP, UP)).only("fabric.port-down").summary())
        .contains("does not exist");
  }

  @Test
  void uncabledPortsAreNoFault() {
    assertThat(hosts(ports(UP, DOWN), ports(UP, DOWN), ports(UP, UP)).alarms()).isEmpty();
    assertThat(hosts(ports(UP, DOWN), ports(DOWN, UP)).alarms()).isEmpty();
  }

  @Test
  void portsThatWereNotLookedForAreUnknown() {
    TestCluster cluster = nodes(1).host(new GpuHost().of("n1"));

    assertThat(cluster.alarms()).isEmpty();
    assertThat(cluster.diagnose().unchecked()).anyMatch(each -> each.what().contains("infiniband"));
  }

  @Test
  void anNvlinkIsDown() {
    Finding finding = hosts(links("<inactive>"), links("25 GB/s")).only("fabric.nvlink-down");

    assertThat(finding.subjects()).containsExactly(Ref.node("n1"));
    assertThat(hosts(links("<inactive>"), links("<inactive>")).alarms()).isEmpty();
  }

  @Test
  void gpuDirectNeedsAModuleOrDmaBuf() {
    String closed = "NVRM version: NVIDIA UNIX x86_64 Kernel Module  " + GpuHost.VERSION;
    GpuHost host = ports(UP).file("/proc/driver/nvidia/version", closed);

    hosts(host).only("fabric.gpudirect-missing");
    assertThat(hosts(host.file("/proc/modules", "nvidia 1\nnvidia_peermem 1\n")).alarms())
        .isEmpty();
  }

  @Test
  void aFailingPodsLogNamesTheCause() {
    Map.of(
            "Call to ibv_create_cq failed with error Cannot allocate memory",
            "fabric.memlock",
            "Bootstrap : no socket interface found",
            "fabric.wrong-interface",
            "NET/OFI Couldn't open CQ. RC: -12, ERROR: Cannot allocate memory",
            "fabric.memlock",
            "UCX  WARN  IB Async event on mlx5_0: port error on port 1",
            "fabric.port-down",
            "[gloo/transport/tcp/device.cc:196] Unable to find interface for: [10.0.0.4]",
            "fabric.wrong-interface",
            "Error: network AWS Libfabric not found.",
            "fabric.rdma-not-given",
            "NET/IB : mlx5_2:1 Got non-fatal async event: port error(10)",
            "fabric.port-down",
            "MNNVL (cliqueSize 8) is available but not working on this system. Check the IMEX channel configuration",
            "fabric.imex")
        .forEach(
            (line, cause) ->
                nodes(1)
                    .with(
                        Manifest.gpuPod("ml", "train", 1).crashingOn("n1", "Error", 1),
                        "NCCL WARN " + line + "\n")
                    .only(cause));
  }

  @Test
  void aJobRunsOverSockets() {
    Finding finding = job("NCCL INFO Using network Socket\n", false).only("fabric.tcp-fallback");

    assertThat(finding.alternatives()).isEmpty();
    assertThat(Scenes.commands(finding)).contains(RDMA);
    assertThat(job("step 1\n", false).only("fabric.tcp-fallback").alternatives()).isNotEmpty();
    assertThat(job("step 1\n", true).alarms()).isEmpty();
  }

  @Test
  void aJobLeavesGpuDirectOff() {
    String log =
        "NCCL INFO Using network IB\nNCCL INFO Connected all rings, use ring PXN 0 GDR 0\n";

    assertThat(job(log, true).only("fabric.gpudirect-missing").alternatives())
        .containsExactly("fabric.gpudirect-unused");
  }

  @Test
  void errorCountersCountOnlyAgainstAJobThatLostPackets() {
    String lost =
        "NCCL WARN NET/IB: Got completion from peer 10.0.0.9<4100> with status=12 opcode=129 vendor err 129\n";
    Finding finding = withCounters(57, Optional.of(lost)).only("fabric.port-down");

    assertThat(finding.subjects()).containsExactly(Ref.node("n2"));
    assertThat(finding.summary()).contains("link_downed count of 57");
    withCounters(4, Optional.of(lost)).only("workload.unexplained");
    assertThat(withCounters(57, Optional.empty()).alarms()).isEmpty();
  }

  private static TestCluster withCounters(int downs, Optional<String> failure) {
    String counter = "/sys/class/infiniband/mlx5_0/ports/1/counters/link_downed";
    TestCluster cluster =
        hosts(ports(UP).file(counter, "1\n"), ports(UP).file(counter, downs + "\n"));
    Manifest job = Manifest.controller(Kinds.JOB, "ml", "train", "main", "example.test/app:1");
    for (int rank = 0; rank < 2 && failure.isPresent(); rank++) {
      cluster.with(
          job.replica("" + rank)
              .crashingOn("n" + (rank + 1), "Error", 1)
              .label("batch.kubernetes.io/job-completion-index", "" + rank)
              .inPodSpec("subdomain: train")
              .limit("nvidia.com/gpu", "1")
              .limit(RDMA, "1"),
          failure.get());
    }
    return cluster;
  }

  /** As in kubernetes-sigs/dra-driver-nvidia-gpu#524. */
  @Test
  void anImexDaemonThatFindsTheHostsRunningIsNamed() {
    Manifest daemon =
        Manifest.controller(
            Kinds.DAEMON_SET,
            "dra",
            "domain",
            "compute-domain-daemon",
            "nvcr.io/nvidia/k8s-dra-driver-gpu:v25.8.1");
    Finding finding =
        nodes(1)
            .with(daemon)
            .with(
                daemon.replica("a").crashingOn("n1", "Error", 1),
                "[ERROR] [tid 41] Failed to allocate Imex session: NV_ERR_IN_USE\n")
            .only("fabric.imex");

    assertThat(Scenes.commands(finding)).contains("mask --now nvidia-imex.service");
  }

  private static TestCluster job(String log, boolean rdma) {
    Manifest job = Manifest.controller(Kinds.JOB, "ml", "train", "main", "example.test/app:1");
    TestCluster cluster = nodes(2);
    for (int rank = 0; rank < 2; rank++) {
      Manifest pod =
          job.podOn("n" + (rank + 1))
              .label("batch.kubernetes.io/job-completion-index", "" + rank)
              .inPodSpec("subdomain: train")
              .limit("nvidia.com/gpu", "1");
      cluster.with(rdma ? pod.limit(RDMA, "1") : pod, log);
    }
    return cluster;
  }

  private static GpuHost links(String second) {
    String gpu = "GPU %d: A100 (UUID: GPU-1)\n\t Link 0: 25 GB/s\n\t Link 1: %s\n";
    return ports(UP).command("nvlink", 0, gpu.formatted(0, "25 GB/s") + gpu.formatted(1, second));
  }

  /** Each is "state/rate". */
  private static GpuHost ports(String... ports) {
    GpuHost host = new GpuHost();
    for (int at = 0; at < ports.length; at++) {
      String folder = "/sys/class/infiniband/mlx5_" + at + "/ports/1/";
      String[] parts = ports[at].split("/", -1);
      host.file(folder + "state", parts[0] + "\n")
          .file(folder + "rate", parts[1] + " Gb/sec\n")
          .file(folder + "link_layer", "InfiniBand\n");
    }
    return host;
  }

  private static TestCluster hosts(GpuHost... hosts) {
    TestCluster cluster = nodes(hosts.length);
    for (int at = 0; at < hosts.length; at++) {
      HostEvidence host = hosts[at].of("n" + (at + 1));
      cluster.host(
          new HostEvidence(host.node(), host.files(), host.commands(), Map.of(), List.of("/**")));
    }
    return cluster;
  }

  private static TestCluster nodes(int count) {
    TestCluster cluster = TestCluster.of(Manifest.devicePlugin());
    for (int at = 1; at <= count; at++) {
      cluster
          .with(Manifest.gpuNode("n" + at, 2).advertises(RDMA, 63, 63))
          .with(Manifest.devicePlugin().podOn("n" + at), Scenes.REGISTERED);
    }
    return cluster;
  }
}
