package dev.gpumedic.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gpumedic.lab.Lab;
import dev.gpumedic.lab.OnLab;
import dev.gpumedic.lab.Spawned;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.support.text.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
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
  private static final Pattern ENTRY_ID = Pattern.compile("\\d{8}-\\d{6}-\\w+");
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

  @Test
  @Order(6)
  void aCordonThatWasThereBeforeOutlastsTheQuarantine(Lab lab) {
    assertThat(text(lab, "quarantine", "--reason", "mine", "--dry-run", "--read-only"))
        .contains("It is cordoned already")
        .doesNotContain("Refused");
    quarantine(lab, "mine");

    assertThat(run(lab, 0, "release", "--yes").json().at("outcome", "summary").text())
        .contains("It stays cordoned");

    assertThat(isCordoned(lab)).isTrue();
    assertThat(annotations(lab)).doesNotContain("quarantine");
    lab.kubectl("uncordon", Lab.NODE);
  }

  @Test
  @Order(7)
  void anUndoLiftsOnlyWhatAReleaseWould(Lab lab) {
    quarantine(lab, "oops");
    String id = latestEntry(lab);
    lab.kubectl("label", "node", Lab.NODE, "dgxc.nvidia.com/nvsentinel-state=remediating");
    assertThat(undo(lab, 1, id).err()).contains("Uncordoning cancels its repair");
    lab.kubectl("label", "node", Lab.NODE, "dgxc.nvidia.com/nvsentinel-state-");

    lab.kubectl("taint", "node", Lab.NODE, "maintenance=true:NoSchedule");
    assertThat(run(lab, 1, "release", "--yes").err())
        .contains("lab-node has the taint maintenance=true:NoSchedule. gpumedic lifts only");
    lab.kubectl("taint", "node", Lab.NODE, "maintenance-");
    assertThat(isCordoned(lab)).isTrue();

    assertThat(undo(lab, 0, id).json().at("plan", "risk").text()).isEqualTo("restart");
    assertThat(isCordoned(lab)).isFalse();
  }

  @Test
  @Order(8)
  void aSecondReasonIsAddedAndALaterCordonIsNotOurs(Lab lab) {
    quarantine(lab, "RMA 123");
    String id = latestEntry(lab);
    assertThat(text(lab, "quarantine", "--reason", "drain", "--yes"))
        .containsSubsequence("RMA 123", "drain (added by", "That record stays");
    assertThat(annotations(lab))
        .contains("\"gpumedic.dev/quarantine-reason\":\"RMA 123\"", "drain (added by");
    assertThat(undo(lab, 1, id).err()).contains("was recorded since");

    lab.kubectl("uncordon", Lab.NODE);
    lab.kubectl("cordon", Lab.NODE);
    assertThat(run(lab, 1, "release", "--yes").err()).contains("not by gpumedic", "ended earlier");
    assertThat(undo(lab, 1, id).err()).contains("not by gpumedic");
    assertThat(lab.cli().run("diagnose").out()).contains("node.cordoned").doesNotContain("RMA 123");
    lab.kubectl("uncordon", Lab.NODE);
  }

  @Test
  @Order(9)
  void aFailedLongTestGoesInTheTicketAndOnlyALongTestClearsIt(Lab lab) {
    diagnostic(lab, "Fail");
    run(lab, 1, "test", "--long", "--yes");

    assertThat(TextFile.read(Path.of(quarantine(lab, "Xid 79").at("ticket").text())))
        .contains("failed the long test", "GPU 0: memory: uncorrectable ECC");
    assertThat(annotations(lab)).doesNotContain("RMA 123", "added by");
    assertThat(undo(lab, 1, latestEntry(lab)).err()).contains("failed the long test");
    run(lab, 0, "test", "--yes");
    assertThat(run(lab, 1, "release", "--yes").err()).contains("gpumedic release lab-node --long");

    diagnostic(lab, "Pass");
    run(lab, 0, "release", "--long", "--yes");
    assertThat(annotations(lab)).doesNotContain("gpumedic.dev");
  }

  @Test
  @Order(10)
  void anAgentsFaultGoesInTheTicketAndNoFileIsOverwritten(Lab lab) {
    StandIns.patchStatus(
        lab,
        "{\"status\":{\"conditions\":[{\"type\":\"GpuXidError\",\"status\":\"True\",\"message\":\"ErrorCode:48\"}]}}");

    String ticket = quarantine(lab, "xid").at("ticket").text();

    assertThat(TextFile.read(Path.of(ticket)))
        .contains("condition GpuXidError: True: ErrorCode:48");
    assertThat(run(lab, 2, "quarantine", "--reason", "xid", "--ticket", ticket, "--yes").err())
        .contains("exists already");
  }

  @Test
  @Order(11)
  void aJobWithoutARetryIsKeptAndAnInterruptedDrainSaysWhatItEvicted(Lab lab) {
    lab.apply(
        """
        apiVersion: batch/v1
        kind: Job
        metadata: {name: once}
        spec:
          backoffLimit: 0
          template:
            spec:
              nodeName: lab-node
              restartPolicy: Never
              dnsPolicy: Default
              terminationGracePeriodSeconds: 300
              containers: [{name: main, image: "lab.invalid/busybox:1", command: [sleep, "300"]}]
        """);
    Lab.await("the Job's pod", () -> lab.kubectl("get", "pods").matches("(?s).*once-\\S+ +1/1.*"));

    assertThat(
            run(lab, 1, "quarantine", "--reason", "xid", "--drain", "--yes")
                .json()
                .at("outcome", "drain", "left")
                .json())
        .contains("evicting it would fail job/default/once");

    interrupt(
        lab, "Evicting pod/default/once-", "quarantine", "--reason", "xid", "--drain", "--force");
    assertThat(lab.cli().with("XDG_STATE_HOME", state.toString()).run("history").out())
        .contains("Drain lab-node: evicted pod/default/once-");
  }

  /** The Job's pod is still terminating, so the drain waits. */
  @Test
  @Order(12)
  void theScreenOutlastsAStoppedDrainAndAsksForTheTestsImage(Lab lab) throws IOException {
    assumeTrue(Tmux.isInstalled());
    try (Tmux terminal = new Tmux(state, lab.environment())) {
      terminal.enter("gpumedic --probe-image " + Lab.IMAGE).sees("node.quarantined");
      terminal.press("2", "e").sees("Release it").press("j", "Enter").sees("Why is").enter("xid");
      terminal.sees("to go on:").enter(Lab.NODE).sees("Evicting pod/").press("C-c");
      terminal.sees("but not drained").sees("Enter returns").press("Enter").sees("HELD BY");

      terminal.press("e").sees("Release it").press("j", "j", "j", "Enter");
      terminal.sees("The test's image").enter(Lab.IMAGE).sees("holds 1 GPU (nvidia.com/gpu)");
      terminal.sees("uses the free devices").enter(Lab.NODE).sees("1 GPU passed, but");
      terminal.press("Enter").sees("HELD BY").press("m").sees("Saved");
    }
    try (Stream<Path> files = Files.list(state)) {
      assertThat(files.filter(file -> file.toString().endsWith(".md")).map(TextFile::read))
          .singleElement()
          .asString()
          .containsSubsequence(
              "## Change: Drain", "It failed.", "## Check: Test of", "It succeeded.");
    }
  }

  private static Tree quarantine(Lab lab, String reason) {
    return run(lab, 0, "quarantine", "--reason", reason, "--yes").json().at("outcome");
  }

  private static String latestEntry(Lab lab) {
    return lab.cli()
        .run("history")
        .out()
        .lines()
        .flatMap(line -> ENTRY_ID.matcher(line).results())
        .findFirst()
        .orElseThrow()
        .group();
  }

  private static Cli.Result undo(Lab lab, int exit, String id) {
    Cli.Result result = lab.cli().run("undo", id, "--yes", "-o", "json");
    assertThat(result.exit()).as(result.out() + result.err()).isEqualTo(exit);
    return result;
  }

  private static String annotations(Lab lab) {
    return lab.get("node", Lab.NODE).at("metadata", "annotations").json();
  }

  private static String text(Lab lab, String command, String... flags) {
    List<String> words = words(command, flags);
    words.removeAll(List.of("-o", "json"));
    return lab.cli().run(words.toArray(String[]::new)).out();
  }

  private static void diagnostic(Lab lab, String status) {
    lab.plant("/opt/injected/bin/nv-hostengine", "#!/bin/sh\n");
    lab.plant(
        "/opt/injected/bin/dcgmi",
        """
        #!/bin/sh
        echo '{"DCGM Diagnostic": {"test_categories": [{"tests": [{"name": "memory", "results": [
          {"entity_group": "GPU", "entity_id": 0, "status": "%s", "warnings": [{"warning": "uncorrectable ECC"}]}]}]}]}}'
        """
            .formatted(status));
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
