package dev.gpumedic.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.lab.Lab;
import dev.gpumedic.lab.OnLab;
import dev.gpumedic.support.document.Tree;
import org.junit.jupiter.api.Test;

/** OpenShift's objects on the real API server. The test plays the GPU Operator. */
@OnLab(Lab.Shape.GPU_NODE)
class OnboardOpenShiftLabTest {
  private static final String NAMESPACE = "nvidia-gpu-operator";

  @Test
  void itCreatesThePolicyAndFollowsTheOperatorStageByStage(Lab lab) {
    StandIns.removeWorkloadAndPlugin(lab);
    StandIns.wrapRuntime(lab, "/usr/bin/nvidia-container-runtime");
    subscribe(lab);
    String host = lab.hostFile(StandIns.CONTAINERD);

    OnboardRun run = OnboardRun.beside(() -> operate(lab), lab, "--yes").exits(0);

    assertThat(run.result().json().at("detected", "setUp").text()).isEqualTo("openshift");
    assertThat(run.changes()).containsExactly("driver");
    assertThat(lab.get("clusterpolicy", "gpu-cluster-policy").at("spec", "driver", "enabled"))
        .isEqualTo(Tree.of(true));
    assertThat(run.result().err())
        .containsSubsequence(
            "plugin stage: waits for the driver", "driver stage: the driver's pod is Ready");
    assertThat(run.models()).containsExactly("NVIDIA H100 80GB HBM3");
    assertThat(lab.hostFile(StandIns.CONTAINERD)).isEqualTo(host);
    assertThat(lab.kubectl("get", "events", "-A"))
        .doesNotContain("gpumedic-probe", "gpumedic-change");
    assertThat(OnboardRun.of(lab, "--yes").exits(0).changes()).isEmpty();
  }

  private static void subscribe(Lab lab) {
    lab.kubectl("label", "node", Lab.NODE, "node.openshift.io/os_id=rhcos");
    lab.kubectl("create", "namespace", NAMESPACE);
    StandIns.define(lab, "ClusterPolicy", "clusterpolicies", "nvidia.com/v1", "Cluster");
    StandIns.define(
        lab,
        "ClusterServiceVersion",
        "clusterserviceversions",
        "operators.coreos.com/v1alpha1",
        "Namespaced");
    lab.apply(
        """
        apiVersion: operators.coreos.com/v1alpha1
        kind: ClusterServiceVersion
        metadata:
          name: gpu-operator-certified.v25.3.2
          namespace: nvidia-gpu-operator
          annotations:
            alm-examples: >-
              [{"apiVersion": "nvidia.com/v1alpha1", "kind": "NVIDIADriver", "metadata": {"name": "gpu-driver"}},
              {"apiVersion": "nvidia.com/v1", "kind": "ClusterPolicy", "metadata": {"name": "gpu-cluster-policy"},
              "spec": {"driver": {"enabled": true}}}]
        """);
    StandIns.run(lab, "Deployment", NAMESPACE, "gpu-operator", "", "");
    lab.kubectl("-n", NAMESPACE, "rollout", "status", "deployment/gpu-operator");
  }

  private static void operate(Lab lab) {
    Lab.await(
        "the policy", () -> lab.kubectl("get", "clusterpolicies").contains("gpu-cluster-policy"));
    StandIns.run(
        lab,
        "DaemonSet",
        NAMESPACE,
        "nvidia-driver-ctr",
        "readinessProbe: {exec: {command: ['true']}, initialDelaySeconds: 10, periodSeconds: 1}",
        "nodeSelector: {nvidia.com/gpu.deploy.driver: 'true'}");
    StandIns.run(
        lab,
        "DaemonSet",
        NAMESPACE,
        "nvidia-device-plugin",
        "readinessProbe: {exec: {command: ['true']}, initialDelaySeconds: 16, periodSeconds: 1}",
        "nodeSelector: {nvidia.com/gpu.deploy.device-plugin: 'true'}");
    lab.kubectl(
        "label",
        "node",
        Lab.NODE,
        "nvidia.com/gpu.deploy.driver=true",
        "nvidia.com/gpu.deploy.device-plugin=true");
    StandIns.advertise(lab, "app=nvidia-device-plugin", "nvidia.com/gpu", 1);
  }
}
