package dev.gpumedic.facts.runtime;

import static dev.gpumedic.facts.runtime.RuntimeNode.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The runtime has its handler, and a container still gets no working GPU. */
class ToolkitHooksTest {
  private final RuntimeNode node = containerd(RUNC + HANDLER + DEFAULT);

  private Finding startFails(String message, String cause) {
    return node.withWorkingPlugin(Manifest.devicePlugin())
        .with(Manifest.gpuPod("ml", "train", 1).stuckOn("gpu-1", "RunContainerError", message))
        .only(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          toolkit.hook-failed   | nvidia-container-cli: mount error: file creation failed: /x/libcuda.so.1: file exists
          toolkit.hook-failed   | nvidia-container-cli.real: ldcache error: process /sbin/ldconfig failed with error code: 1
          toolkit.hook-failed   | error running createContainer hook 2: exit status 3, stderr: No help topic for enable-cuda-compat
          toolkit.device-filter | nvidia-container-cli: mount error: failed to add device rules: load program
          toolkit.cdi-spec      | failed to fulfil mount request: open /usr/lib/libcuda.so.550.1: no such file or directory
          """)
  void theHooksErrorNamesTheCause(String cause, String message) {
    assertThat(startFails(message, cause).evidence().toString()).contains(message);
  }

  @ParameterizedTest
  @CsvSource({"Amazon Linux 2, yum update", "Amazon Linux 2023.6, dnf update"})
  void theFixUsesTheSystemsOwnPackageManager(String system, String command) {
    node.object("status: {nodeInfo: {osImage: '" + system + "'}}");
    Finding finding = startFails("nvidia-container-cli: ldcache error: x", "toolkit.hook-failed");
    assertThat(finding.fixes().toString()).contains(command);
  }

  @Test
  void aHardenedToolkitGivesAnUnprivilegedPluginNoDriver() {
    Manifest plugin =
        Manifest.devicePlugin()
            .inContainer("env: [{name: DEVICE_LIST_STRATEGY, value: volume-mounts}]");
    Finding finding =
        node.file(
                "/etc/nvidia-container-runtime/config.toml",
                """
                accept-nvidia-visible-devices-envvar-when-unprivileged = false
                accept-nvidia-visible-devices-as-volume-mounts = true
                """)
            .advertising(0)
            .with(plugin)
            .with(plugin.replica("x").crashingOn("gpu-1", "Error", 1), NO_LIBRARY)
            .only("plugin.missing-privilege");
    assertThat(finding.subjects()).containsExactly(plugin.ref());
    assertThat(finding.fixes().get(0).diff()).contains("SYS_ADMIN");
  }

  private TestCluster licence(String status) {
    return node.command(
            "nvidia-smi",
            """
            <?xml version="1.0" ?>
            <nvidia_smi_log><driver_version>580.178.04</driver_version><attached_gpus>1</attached_gpus>
            <gpu id="00000000:00:06.0"><product_name>GRID A100-4C</product_name>
            <vgpu_software_licensed_product><license_status>%s</license_status></vgpu_software_licensed_product>
            </gpu></nvidia_smi_log>
            """
                .formatted(status))
        .withWorkingPlugin(Manifest.devicePlugin());
  }

  @Test
  void aVgpuIsUnlicensedOnlyOnceItIsRestricted() {
    licence("Unlicensed (Restricted)").only("driver.unlicensed");
    assertThat(licence("Unlicensed (Unrestricted)").alarms()).isEmpty();
    assertThat(licence("Licensed (Expiry: 2027-1-1)").alarms()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "amd.com/gpu, docker.io/rocm/k8s-device-plugin:1.31",
    "gpu.intel.com/i915, intel/intel-gpu-plugin:0.32.0",
    "aws.amazon.com/neuron, public.ecr.aws/neuron/neuron-device-plugin:2.22"
  })
  void aVendorWithoutAHandlerIsNeverToldToAddOne(String resource, String image) {
    Manifest plugin = Manifest.devicePlugin().inContainer("{name: plugin, image: '" + image + "'}");
    assertThat(
            TestCluster.of(Manifest.node("gpu-1").advertises(resource, 0, 0), plugin)
                .with(plugin.replica("x").crashingOn("gpu-1", "Error", 1), "")
                .alarms())
        .isNotEmpty()
        .flatMap(Finding::alternatives, finding -> finding.id())
        .noneMatch(each -> each.toString().matches(".*(runtime|toolkit)\\.not-.*"));
  }
}
