package dev.gpumedic.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.lab.Lab;
import dev.gpumedic.lab.OnLab;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.testing.Manifest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A stand-in for the GPU Operator answers a patch of its policy by rolling the driver. */
@OnLab(Lab.Shape.CONTROL_PLANE)
class DriverRollLabTest {
  private static final String HOLD = "nvidia.com/gpu-driver-upgrade.skip";
  private static final String PLAYBOOK =
      """
      id: site
      title: The policy is marked
      for: node
      when: node.name == 'new'
      steps: [{ask: Marked?, ok: "'mended' in node.labels", otherwise: site.fault}]
      ---
      cause: site.fault
      title: A fault
      for: node
      summary: It is not tolerated
      explanation: The stack does not tolerate it.
      fixes:
        - id: tolerate
          title: Tolerate it
          changes:
            - target: node.operands.policy.ref
              patch: {spec: {daemonsets: {tolerations: [{key: dedicated, operator: Exists}]}}}
        - id: harmless
          title: Restart the exporter
          changes:
            - target: node.operands.policy.ref
              patch: {spec: {dcgmExporter: {version: next}}}
      """;

  @TempDir Path folder;

  @Test
  void aRunningJobSurvivesUnlessItsEndIsAllowed(Lab lab) throws IOException {
    plant(lab);
    String pod = runningPod(lab, "job-name=train");
    runningPod(lab, "app=driver");

    Cli.Result refused = fix(lab, "--fix", "tolerate");
    assertThat(refused.exit()).as(refused.err()).isEqualTo(2);
    assertThat(refused.err()).contains(pod, "--allow-disruption");
    assertThat(policy(lab).at("daemonsets").isNull()).isTrue();

    Cli.Result held = withOperator(lab);
    assertThat(held.out()).contains("Hold node/busy back", "Applied");
    assertThat(lab.get("pod/" + pod).at("status", "phase").text()).isEqualTo("Running");
    Cli.Result undone = cli(lab).run("undo", "--yes");
    assertThat(undone.exit()).as(undone.err()).isZero();
    assertThat(undone.out()).contains("node/busy stays held back");

    lab.kubectl("label", "node/busy", HOLD + "-");
    Cli.Result allowed = withOperator(lab, "--fix", "tolerate", "--allow-disruption");
    assertThat(allowed.out())
        .contains("As allowed, the fix stops pod/default/" + pod)
        .doesNotContain("and verified");

    lab.kubectl("uncordon", "busy");
    String next = runningPod(lab, "job-name=train");
    Cli.Result surprised = withOperator(lab, "--fix", "harmless", "--wait", "3m");
    assertThat(surprised.exit()).isEqualTo(1);
    assertThat(surprised.out()).contains("has got worse: pod/default/" + next, "gpumedic undo");

    lab.kubectl("uncordon", "busy");
    String last = runningPod(lab, "job-name=train");
    Cli.Result harmful = withOperator(lab, () -> cli(lab).run("undo", "--yes"));
    assertThat(harmful.exit()).as(harmful.err()).isEqualTo(1);
    assertThat(harmful.out()).contains("Undone", "has got worse: pod/default/" + last);
  }

  /**
   * On any change to its policy it cordons the node and deletes the Job's pod, unless the node is
   * held.
   */
  private Cli.Result withOperator(Lab lab, String... flags) {
    return withOperator(lab, () -> fix(lab, flags));
  }

  private Cli.Result withOperator(Lab lab, Supplier<Cli.Result> command) {
    Tree before = policy(lab);
    CompletableFuture<Cli.Result> running = CompletableFuture.supplyAsync(command);
    Lab.await("the policy to change", () -> running.isDone() || !policy(lab).equals(before));
    if (!policy(lab).equals(before)
        && lab.get("node/busy").at("metadata", "labels", HOLD).isNull()) {
      lab.kubectl("cordon", "busy");
      lab.kubectl("delete", "pod", "-l", "job-name=train", "--force", "--wait=false");
    }
    return running.join();
  }

  private Cli.Result fix(Lab lab, String... flags) {
    List<String> words =
        new ArrayList<>(
            List.of(
                "fix",
                "site.fault",
                "--yes",
                "--playbooks",
                folder.resolve("playbooks").toString()));
    words.addAll(List.of(flags));
    if (!words.contains("--wait")) {
      words.addAll(List.of("--wait", "1s"));
    }
    return cli(lab).run(words.toArray(String[]::new));
  }

  private Cli cli(Lab lab) {
    return lab.cli().with("XDG_STATE_HOME", folder.toString());
  }

  private static Tree policy(Lab lab) {
    return lab.get("clusterpolicy/policy").at("spec");
  }

  /** The lab's bare nodes have no kubelet to report a status. */
  private static String runningPod(Lab lab, String label) {
    String[] bound = {
      "pods", "-l", label, "--field-selector", "spec.nodeName=busy,status.phase=Pending"
    };
    Lab.await("a pod with " + label, () -> !lab.get(bound).at("items").items().isEmpty());
    String name = lab.get(bound).at("items").items().get(0).at("metadata", "name").text();
    lab.kubectl(
        "patch",
        "pod",
        name,
        "--subresource=status",
        "-p",
        "{\"status\":{\"phase\":\"Running\",\"conditions\":[{\"type\":\"Ready\",\"status\":\"True\"}]}}");
    return name;
  }

  private void plant(Lab lab) throws IOException {
    Files.writeString(
        Files.createDirectory(folder.resolve("playbooks")).resolve("site.yaml"), PLAYBOOK);
    lab.apply(
        """
        apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata: {name: clusterpolicies.nvidia.com}
        spec:
          group: nvidia.com
          scope: Cluster
          names: {kind: ClusterPolicy, plural: clusterpolicies}
          versions:
            - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
        """);
    Lab.await("the policy's kind", () -> lab.paste("kubectl get clusterpolicies").exit() == 0);
    lab.apply(Manifest.gpuNode("busy", 8).tree().with("apiVersion", "v1").json());
    lab.apply(
        Manifest.gpuNode("new", 0)
            .taint("dedicated", "a", "NoSchedule")
            .tree()
            .with("apiVersion", "v1")
            .json());
    for (Manifest controller :
        List.of(
            Manifest.controller(
                Kinds.DAEMON_SET,
                "default",
                "driver",
                "nvidia-driver-ctr",
                "nvcr.io/nvidia/driver:580"),
            Manifest.controller(
                Kinds.DEPLOYMENT,
                "default",
                "gpu-operator",
                "gpu-operator",
                "nvcr.io/nvidia/gpu-operator:v26.3.3"))) {
      lab.apply(controller.tree().with("apiVersion", "apps/v1").json());
    }
    lab.apply(
        """
        apiVersion: nvidia.com/v1
        kind: ClusterPolicy
        metadata: {name: policy}
        spec: {driver: {upgradePolicy: {autoUpgrade: true}}}
        ---
        apiVersion: batch/v1
        kind: Job
        metadata: {name: train, namespace: default}
        spec:
          template:
            spec:
              restartPolicy: Never
              containers: [{name: main, image: trainer, resources: {limits: {nvidia.com/gpu: 8}}}]
        """);
  }
}
