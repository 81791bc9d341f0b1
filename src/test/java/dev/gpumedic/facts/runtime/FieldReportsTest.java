package dev.gpumedic.facts.runtime;

import static dev.gpumedic.facts.runtime.RuntimeNode.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.testing.Manifest;
import org.junit.jupiter.api.Test;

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
}
