package dev.gpumedic.onboard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.cli.Cli;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.lab.Lab;
import dev.gpumedic.lab.OnLab;
import dev.gpumedic.source.cluster.ClusterApi;
import dev.gpumedic.support.Background;
import dev.gpumedic.support.document.Tree;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

/** The node has no kubelet, so the test pod is scheduled and never starts. */
@OnLab(Lab.Shape.CONTROL_PLANE)
class DraTestLabTest {
  @Test
  void theProbeRoleClaimsTheFreeDevicesAndTheClaimGoesWithThePod(Lab lab) {
    lab.apply(lab.cli().run("rbac").out());
    lab.kubectl(
        "create", "clusterrolebinding", "viewer", "--clusterrole=gpumedic-probe", "--user=viewer");
    lab.apply(DraTestPlanTest.node().tree().json());
    lab.apply(DraTestPlanTest.deviceClass("gpu.nvidia.com").tree().json());
    lab.apply(DraTestPlanTest.slice().tree().json());

    Future<Cli.Result> run =
        Background.compute("test", () -> lab.viewerCli().run("test", "n", "--yes"));
    try (ClusterApi api = lab.cluster()) {
      Lab.await(
          "the test pod to be scheduled",
          () ->
              run.isDone()
                  || api.list(Kinds.POD, Scope.ALL).stream()
                      .anyMatch(pod -> pod.spec().nodeName().equals("n")));
      assertThat(run.isDone()).as(() -> Background.await(run).toString()).isFalse();
      Pod pod = api.list(Kinds.POD, Scope.ALL).get(0);
      Tree claim = api.get(Kinds.RESOURCE_CLAIM, pod.namespace(), pod.name()).orElseThrow();
      assertThat(claim.at("status", "allocation", "devices", "results").items())
          .extracting(result -> result.at("device").text())
          .containsExactlyInAnyOrder("gpu-0", "gpu-1");
      Tree made = api.get(Kinds.POD, pod.namespace(), pod.name()).orElseThrow();
      Tree resources = made.at("spec", "containers").items().get(0).at("resources");
      assertThat(resources.at("claims").items()).hasSize(1);
      assertThat(resources.at("limits").fields()).isEmpty();

      lab.kubectl("-n", pod.namespace(), "delete", "pod", pod.name(), "--force");

      assertThat(Background.await(run).out()).contains("something deleted its pod");
      Lab.await("the claim to go", () -> api.list(Kinds.RESOURCE_CLAIM, Scope.ALL).isEmpty());
    }
  }
}
