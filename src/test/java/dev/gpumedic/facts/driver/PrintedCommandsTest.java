package dev.gpumedic.facts.driver;

import static dev.gpumedic.facts.driver.Scenes.NO_NVML;
import static dev.gpumedic.facts.driver.Scenes.commands;
import static dev.gpumedic.facts.driver.Scenes.crashing;
import static dev.gpumedic.facts.driver.Scenes.withOs;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.testing.Manifest;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands that depend on a node's processor and operating system. */
class PrintedCommandsTest {
  private static String fix(String os, String architecture, GpuHost host, String cause) {
    Manifest node =
        withOs(Manifest.gpuNode("n1", 0), os)
            .merge("status: {nodeInfo: {architecture: " + architecture + "}}");
    if (os.matches("Amazon.*|Bottlerocket.*")) {
      node = node.label("eks.amazonaws.com/nodegroup", "gpu");
    }
    return commands(crashing(node, NO_NVML).host(host.of("n1")).only(cause));
  }

  @ParameterizedTest
  @CsvSource({
    "Rocky Linux 9.4, amd64, architecture=x86_64",
    "Rocky Linux 9.4, arm64, architecture=sbsa",
    "Rocky Linux 9.4, amd64, dnf module enable -y nvidia-driver:open-dkms",
    "Amazon Linux 2023, amd64, --ami-type AL2023_x86_64_NVIDIA",
    "Amazon Linux 2023, arm64, --ami-type AL2023_ARM_64_NVIDIA",
    "Bottlerocket OS 1.40, arm64, --ami-type BOTTLEROCKET_ARM_64_NVIDIA"
  })
  void theDriverFitsTheProcessor(String os, String architecture, String wanted) {
    assertThat(fix(os, architecture, new GpuHost().withoutDriver(), "driver.not-installed"))
        .contains(wanted);
  }

  @ParameterizedTest
  @CsvSource({
    "Ubuntu 24.04 LTS, apt-get install, dnf |zypper ",
    "Rocky Linux 9.4, dnf install, apt-get |zypper ",
    "SUSE Linux Enterprise Server 15 SP6, zypper --gpg-auto-import-keys install, apt-get |dnf ",
    "Gentoo Linux, install-guide, apt-get |dnf |zypper "
  })
  void theToolkitComesFromTheSystemsPackageManager(String os, String wanted, String others) {
    GpuHost host =
        new GpuHost()
            .file("/etc/containerd/config.toml", "version = 2\n")
            .moving("/usr/bin/nvidia-container-runtime", "/usr/bin/crun");

    assertThat(fix(os, "amd64", host, "toolkit.not-installed"))
        .contains(wanted)
        .doesNotContainPattern(others);
  }
}
