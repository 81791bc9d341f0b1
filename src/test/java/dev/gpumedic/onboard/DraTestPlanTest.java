package dev.gpumedic.onboard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.diagnosis.FailOnPolicy;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class DraTestPlanTest {
  @Test
  void itClaimsDevicesOfTheDriversOwnClass() {
    TestPlan plan = plan(2, deviceClass("a-vfio"), deviceClass("gpu.nvidia.com"));

    assertThat(plan.obstacle()).isEmpty();
    assertThat(plan.claim()).contains(new TestClaim("gpu.nvidia.com", 2));
    assertThat(plan.distinct()).isEqualTo(2);
  }

  @Test
  void itGuessesAtNoOtherClass() {
    Manifest serving = deviceClass("gpus").merge("spec: {extendedResourceName: nvidia.com/gpu}");

    assertThat(plan(1, deviceClass("a-vfio")).obstacle().orElseThrow())
        .contains("no DeviceClass is named gpu.nvidia.com");
    assertThat(plan(1, serving).claim()).contains(new TestClaim("gpus", 1));
  }

  @Test
  void itNamesThePodThatHoldsADevice() {
    Manifest held =
        Manifest.of(Kinds.RESOURCE_CLAIM, "ml", "held")
            .merge(
                """
                status:
                  reservedFor: [{name: train}]
                  allocation: {devices: {results: [{driver: gpu.nvidia.com, pool: gpus, device: gpu-0}]}}
                """);

    assertThat(plan(2, deviceClass("gpu.nvidia.com"), held).obstacle().orElseThrow())
        .contains("1 of 2 are free", "ml/train", "Nothing was evicted");
  }

  static Manifest node() {
    return Manifest.gpuNode("n", 0);
  }

  static Manifest deviceClass(String name) {
    return Manifest.of(Kinds.DEVICE_CLASS, "", name)
        .merge("spec: {selectors: [{cel: {expression: \"device.driver == 'gpu.nvidia.com'\"}}]}");
  }

  static Manifest slice() {
    return Manifest.of(Kinds.RESOURCE_SLICE, "", "gpus")
        .merge(
            """
            spec:
              driver: gpu.nvidia.com
              nodeName: "n"
              pool: {name: gpus, generation: 1, resourceSliceCount: 1}
              devices: [{name: gpu-0}, {name: gpu-1}]
            """);
  }

  private static TestPlan plan(int devices, Manifest... objects) {
    return TestPlan.of(
        TestCluster.of(node(), slice()).with(objects).facts().node("n").orElseThrow(),
        new OnboardingOptions(
            OnboardingOptions.Leave.GIVEN,
            false,
            devices,
            Optional.empty(),
            Optional.empty(),
            new OnboardingOptions.Images(Optional.empty(), Optional.empty(), Optional.empty()),
            Duration.ofMinutes(1),
            FailOnPolicy.DEFAULT));
  }
}
