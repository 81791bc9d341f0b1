package dev.gpumedic.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.lab.Lab;
import dev.gpumedic.lab.OnLab;
import dev.gpumedic.lab.Spawned;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.support.text.TextFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** The tests share one node, and take it from a fault to its release. */
@OnLab(Lab.Shape.GPU_NODE)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class NodeCareLabTest {
  private static final String REPORT = "/usr/share/replay/smi-q.xml";
  private static final String REASON = "wrong results; see INC-7";
  private static final String WORKLOAD =
      """
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: serve}
      spec:
        selector: {matchLabels: {app: serve}}
        template:
          metadata: {labels: {app: serve}}
          spec:
            dnsPolicy: Default
            terminationGracePeriodSeconds: 0
            containers: [{name: main, image: "lab.invalid/busybox:1", resources: {limits: {nvidia.com/gpu: 1}}}]
      ---
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: keep-one}
      spec: {minAvailable: 1, selector: {matchLabels: {app: serve}}}
      ---
      apiVersion: v1
      kind: Pod
      metadata: {name: scratch}
      spec:
        dnsPolicy: Default
        terminationGracePeriodSeconds: 0
        containers: [{name: main, image: "lab.invalid/busybox:1"}]
      """;

  @TempDir Path state;

  @Test
  @Order(1)
  void nothingChangesWithoutLeave(Lab lab) {
    lab.kubectl("delete", "pod", "train");
    StandIns.wrapRuntime(lab, "/usr/bin/nvidia-container-runtime");
    lab.kubectl("-n", "kube-system", "delete", "pod", "-l", "name=nvidia-device-plugin-ds");
    lab.apply(WORKLOAD);
    Lab.await(
        "the budget to count its pod",
        () -> lab.get("pdb", "keep-one").at("status", "currentHealthy").text().equals("1"));
    remapFailed(lab, "Yes");
    computation(lab, "echo 12 of 1048576 results are wrong; exit 3");

    Tree plan =
        run(lab, 0, "quarantine", "--reason", REASON, "--drain", "--dry-run", "--read-only")
            .json()
            .at("plan", "drain");
    assertThat(plan.at("evicts").json())
        .contains("pod/default/serve-")
        .doesNotContain("plugin", "scratch");
    assertThat(plan.at("leaves").json()).contains("scratch", "no controller");
    assertThat(plan.at("warnings").json()).contains("default/keep-one allows 0 disruptions");
    assertThat(run(lab, 2, "quarantine", "--reason", REASON).err()).contains("add --yes");
    assertThat(run(lab, 2, "test", "--yes", "--read-only").err()).contains("--read-only forbids");
    assertThat(run(lab, 1, "release", "--yes").err()).contains("is not quarantined");
    assertThat(run(lab, 1, "test", "--long", "--yes").json().at("outcome").json())
        .contains("not-run", "in use by pod/default/serve-");
    assertThat(isCordoned(lab)).isFalse();
  }

  @Test
  @Order(2)
  void aBudgetBlocksTheDrainAndTheTicketHasTheFault(Lab lab) {
    Tree outcome =
        run(lab, 1, "quarantine", "--reason", REASON, "--drain", "--wait", "1s", "--yes")
            .json()
            .at("outcome");

    assertThat(outcome.at("drain", "left").json())
        .contains("PodDisruptionBudget default/keep-one", "scratch", "--force");
    assertThat(lab.get("node", Lab.NODE).at("metadata", "annotations").json())
        .contains(REASON, "quarantined-by", "quarantined-at");
    assertThat(TextFile.read(Path.of(outcome.at("ticket").text())))
        .contains(
            "device.faulty",
            "Serial number: 1650000000000",
            "Row remap failed: Yes",
            "Driver: 580.178.04",
            REASON);
    assertSafe(lab);

    interrupt(
        lab,
        "keep-one allows 0 disruptions now (1 healthy, 1 needed)\n",
        "quarantine",
        "--reason",
        REASON,
        "--drain");
    assertThat(lab.kubectl("get", "pods", "--field-selector", "status.phase=Running", "-o", "name"))
        .contains("serve-", "scratch");

    lab.kubectl("delete", "pdb", "keep-one");
    assertThat(
            run(lab, 0, "quarantine", "--reason", REASON, "--drain", "--force", "--yes")
                .json()
                .at("outcome", "drain", "evicted")
                .items())
        .hasSize(2);
    lab.kubectl("delete", "deployment", "serve", "--cascade=foreground");
  }

  @Test
  @Order(3)
  void theTestNamesTheDeviceAndTheReleaseIsRefused(Lab lab) {
    Tree test = run(lab, 1, "test", "--yes").json().at("outcome");
    assertThat(test.at("verdict").text()).isEqualTo("failed");
    assertThat(test.at("devices").json())
        .contains("GPU 0: NVIDIA H100", "12 of 1048576 results are wrong");

    assertThat(run(lab, 1, "release", "--yes").json().at("outcome", "findings").json())
        .contains("device.faulty");
    remapFailed(lab, "No");
    assertThat(run(lab, 1, "release", "--yes").json().at("outcome", "test", "verdict").text())
        .isEqualTo("failed");
    assertSafe(lab);
  }

  @Test
  @Order(4)
  void anInterruptedReleaseLeavesTheNodeCordonedAndNoPod(Lab lab) {
    computation(lab, "sleep 100");

    interrupt(lab, "Testing in pod/", "release");
  }

  @Test
  @Order(5)
  void afterTheRepairOnlyOurOwnQuarantineIsLifted(Lab lab) {
    computation(lab, "echo all 1048576 results are right");
    lab.kubectl("label", "node", Lab.NODE, "k8saas.nvidia.com/cordon-by=NVSentinel");
    assertThat(run(lab, 1, "release", "--yes").err()).contains("NVSentinel", "only its own");
    lab.kubectl("label", "node", Lab.NODE, "k8saas.nvidia.com/cordon-by-");

    assertThat(run(lab, 0, "release", "--yes").json().at("outcome", "test", "verdict").text())
        .isEqualTo("passed");

    assertThat(isCordoned(lab)).isFalse();
    assertThat(lab.get("node", Lab.NODE).at("metadata", "annotations").json())
        .doesNotContain("quarantine");
    assertThat(lab.diagnosticPods()).isEmpty();
    assertThat(lab.cli().run("history").out())
        .contains(
            "Quarantine lab-node: " + REASON,
            "Drain lab-node: 2 pods evicted",
            "Test of lab-node: GPU 0",
            "Release lab-node");
    lab.kubectl("cordon", Lab.NODE);
    assertThat(run(lab, 1, "release", "--yes").err()).contains("cordoned, but not by");
  }

  private void interrupt(Lab lab, String once, String command, String... flags) {
    List<String> words = words(command, flags);
    words.add("--yes");
    try (Spawned process = new Spawned(lab, state, words)) {
      Lab.await(once, () -> process.output().contains(once) || process.hasEnded());
      assertThat(process.hasEnded()).as(process.output()).isFalse();
      process.interrupt();
    }
    assertSafe(lab);
    assertThat(lab.cli().with("XDG_STATE_HOME", state.toString()).run("history").out())
        .contains("interrupted");
  }

  private static void assertSafe(Lab lab) {
    assertThat(isCordoned(lab)).isTrue();
    assertThat(lab.diagnosticPods()).isEmpty();
  }

  private static boolean isCordoned(Lab lab) {
    return lab.get("node", Lab.NODE).at("spec", "unschedulable").text().equals("true");
  }

  private static void remapFailed(Lab lab, String value) {
    lab.plant(
        REPORT, lab.hostFile(REPORT).replaceFirst("(<remapped_row_failure>)\\w+", "$1" + value));
  }

  /** The lab has no GPU to compute on, so a script stands in for Python. */
  private static void computation(Lab lab, String script) {
    lab.plant("/opt/injected/bin/python3", "#!/bin/sh\n" + script + "\n");
  }

  private static Cli.Result run(Lab lab, int exit, String command, String... flags) {
    Cli.Result result = lab.cli().run(words(command, flags).toArray(String[]::new));
    assertThat(result.exit()).as(result.out() + result.err()).isEqualTo(exit);
    return result;
  }

  private static List<String> words(String command, String... flags) {
    List<String> words =
        new ArrayList<>(List.of(command, Lab.NODE, "-o", "json", "--probe-image", Lab.IMAGE));
    if (!command.equals("quarantine")) {
      words.addAll(List.of("--test-image", Lab.IMAGE));
    }
    words.addAll(List.of(flags));
    return words;
  }
}
