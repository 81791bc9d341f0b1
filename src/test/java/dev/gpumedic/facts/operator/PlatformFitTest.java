package dev.gpumedic.facts.operator;

import dev.gpumedic.testing.TestCluster;
import org.junit.jupiter.api.Test;

/** An operator that does not fit the platform, the driver or the GPU. */
class PlatformFitTest {
  private final OperatorCluster cluster = OperatorCluster.nvidia();

  private TestCluster withoutCniPlugin() {
    return cluster
        .withoutSandbox()
        .build()
        .event(
            cluster.pod(cluster.validator),
            "Warning",
            "FailedCreatePodSandBox",
            "failed to setup network: failed to find plugin \"ptp\" in path [/opt/cni/bin]");
  }

  @Test
  void theStockCniFolderIsTheToolkitsDoingWhereThePlatformHasItsOwn() {
    cluster.node.label("cloud.google.com/gke-nodepool", "l4");
    withoutCniPlugin().only("operator.toolkit-broke-config");
  }

  @Test
  void elsewhereTheStockCniFolderIsTheRightOne() {
    withoutCniPlugin().only("component.unexplained");
  }

  @Test
  void aValidatorWithoutCodeForTheGpuIsOfAnotherRelease() {
    cluster
        .validationFails(9, "Failed to launch vectorAdd (error code no kernel image is available)!")
        .build()
        .only("operator.version-mismatch");
  }
}
