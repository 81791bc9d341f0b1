package dev.gpumedic.playbook.fix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.change.Fix;
import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.HostEvidence;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No fix is made from values that make no sense, and none asks for the impossible. */
class SensibleFixesTest {
  private static String commands(List<Finding> findings) {
    return findings.stream()
        .flatMap(finding -> finding.fixes().stream())
        .flatMap(fix -> fix.commands().stream())
        .collect(Collectors.joining("\n"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "create: {apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: '{{ node.model }}'}}",
        "label: {'{{ node.model }}': 'true'}",
        "runOnNode: 'systemctl restart {{ node.model }}'",
        "host: {toolkit: {nvidia-container-cli: {no-cgroups: false}}}"
      })
  void anEmptyNameOrScriptLeavesTheFixOut(String change) {
    Finding finding =
        TestCluster.of(Manifest.gpuNode("gpu-1", 1).merge("spec: {unschedulable: true}"))
            .host(
                new HostEvidence(
                    "gpu-1",
                    Map.of(
                        "/etc/nvidia-container-runtime/config.toml",
                        "[nvidia-container-cli]\nno-cgroups = false\n"),
                    Map.of(),
                    Map.of(),
                    List.of()))
            .playbooks(
                """
                cause: node.cordoned
                title: Cordoned
                for: node
                summary: It is cordoned
                explanation: It is cordoned.
                fixes:
                  - {id: blank, title: Blank, changes: [{%s}]}
                  - {id: sound, title: Sound, changes: [{run: "grep -c '' {{ node.name }}"}]}
                """
                    .formatted(change))
            .only("node.cordoned");
    assertThat(finding.fixes()).extracting(Fix::id).containsExactly("sound");
  }

  @Test
  void aDevicesMemoryIsNeverTakenForACount() {
    Manifest pod = Manifest.gpuPod("ml", "chat", 1).limit("nvidia.com/gpumem", "8000");
    assertThat(commands(TestCluster.of(Manifest.gpuNode("gpu-1", 20), pod).alarms()))
        .contains("kubectl get")
        .doesNotContain("patch");
  }

  @Test
  void aVendorWithoutAHandlerIsGivenNoRuntimeClass() {
    Manifest plugin =
        Manifest.controller(
            Kinds.DAEMON_SET, "kube-system", "amdgpu", "amdgpu-dp-cntr", "rocm/k8s-device-plugin");
    Finding finding =
        TestCluster.of(Manifest.node("gpu-1").label("amd.com/gpu.present", "true"), plugin)
            .with(plugin.podOn("gpu-1"), "Starting\n")
            .only("plugin.started-too-early");
    assertThat(finding.alternatives()).noneMatch(cause -> cause.startsWith("runtime."));
  }

  @Test
  void aNewDevicePluginStaysOffTheNodesThatDraServes() {
    Manifest slice =
        Manifest.of(Kinds.RESOURCE_SLICE, "", "slice")
            .merge("spec: {driver: gpu.nvidia.com, nodeName: dra-1, devices: [{name: gpu-0}]}");
    Finding finding =
        TestCluster.of(Manifest.gpuNode("dra-1", 0), Manifest.gpuNode("gpu-1", 0), slice)
            .only("plugin.not-installed");
    assertThat(commands(List.of(finding))).containsSubsequence("NotIn", "dra-1");
  }

  @Test
  void aNodeWhoseKubeletIsDeadIsToldNeitherProbeNorShell() {
    Diagnosis diagnosis =
        TestCluster.of(
                Manifest.gpuNode("gpu-1", 2)
                    .merge("status: {conditions: [{type: Ready, status: Unknown}]}"),
                Manifest.gpuPod("ml", "train", 1).runningOn("gpu-1"))
            .diagnose();
    assertThat(commands(diagnosis.findings()))
        .contains("by SSH or its console")
        .doesNotContain("gpumedic shell", "--probe");
    assertThat(diagnosis.unchecked())
        .anyMatch(each -> each.why().contains("host-script"))
        .noneMatch(each -> each.why().contains("--probe"));
  }
}
