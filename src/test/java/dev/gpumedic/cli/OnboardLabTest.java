package dev.gpumedic.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.lab.Lab;
import dev.gpumedic.lab.OnLab;
import dev.gpumedic.support.text.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

/** The tests share one node whose runtime is unset, and take it step by step to a workload. */
@OnLab(Lab.Shape.GPU_NODE)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class OnboardLabTest {
  @TempDir Path home;

  @Test
  @Order(1)
  void nothingChangesWithoutLeave(Lab lab) {
    String before = lab.hostFile(StandIns.CONTAINERD);

    OnboardRun plan = OnboardRun.of(lab, "--dry-run").exits(0);
    OnboardRun unasked = OnboardRun.of(lab).exits(2);
    OnboardRun readOnly = OnboardRun.of(lab, "--yes", "--read-only").exits(2);

    assertThat(plan.state("runtime")).isEqualTo("planned");
    assertThat(plan.stage("runtime").at("commands").json()).contains("default_runtime_name");
    assertThat(unasked.detail("runtime")).contains("add --yes");
    assertThat(readOnly.result().err()).contains("--read-only forbids");
    assertThat(lab.hostFile(StandIns.CONTAINERD)).isEqualTo(before);
    assertThat(lab.diagnosticPods()).isEmpty();
  }

  @Test
  @Order(2)
  void aHostThatHasNotJoinedIsCheckedFromItsEvidence(Lab lab) throws IOException {
    lab.plant("/tmp/host-script", lab.cli().run("host-script").out());
    Path evidence =
        Files.write(
            home.resolve("new.tgz"),
            Base64.getMimeDecoder()
                .decode(lab.onNode("sh -s new-host </tmp/host-script | base64")));

    OnboardRun run =
        new OnboardRun(
                lab.cli()
                    .run(
                        "onboard",
                        "new-host",
                        "--yes",
                        "--host-evidence",
                        evidence.toString(),
                        "-o",
                        "json"))
            .exits(1);

    assertThat(run.state("driver")).isEqualTo("ok");
    assertThat(run.stage("runtime").at("commands").json())
        .contains("default_runtime_name")
        .doesNotContain("kubectl");
    assertThat(run.result().err()).contains("not joined yet").doesNotContain("is not used");
  }

  @Test
  @Order(3)
  void itMendsTheRuntimeAndEvictsNobodyForItsTest(Lab lab) {
    lab.kubectl("delete", "pod", "train");
    OnboardRun first = OnboardRun.of(lab, "--yes").exits(0);
    assertThat(first.changes()).containsExactly("runtime");
    assertThat(first.models()).containsExactly("NVIDIA H100 80GB HBM3");
    assertThat(List.of(first.state("taint"), first.state("monitoring"))).containsOnly("skipped");
    assertThat(first.stage("isolation").at("commands").json()).contains("volume-mounts");

    String mended = lab.hostFile(StandIns.CONTAINERD);
    assertThat(OnboardRun.of(lab, "--yes").exits(0).changes()).isEmpty();
    assertThat(lab.hostFile(StandIns.CONTAINERD)).isEqualTo(mended);

    lab.apply(
        Resources.text("examples/containerd/workload.yaml")
            .replaceAll("image: .*", "image: " + Lab.IMAGE)
            .replace("nvidia-smi -L", "sleep inf"));
    lab.awaitRunning("default", "gpu-sample");
    assertThat(OnboardRun.of(lab, "--yes").exits(1).detail("workload"))
        .contains("did not run", "pod/default/gpu-sample");
    assertThat(lab.get("pod", "gpu-sample").at("status", "phase").text()).isEqualTo("Running");
    assertThat(lab.diagnosticPods()).isEmpty();
    lab.kubectl("delete", "pod", "gpu-sample", "--now");
  }

  @Test
  @Order(4)
  void aTestThatCannotPassSaysWhyAndLeavesNoPod(Lab lab) {
    assertThat(
            OnboardRun.of(lab, "--yes", "--test-image", "lab.invalid/absent:1")
                .exits(1)
                .detail("workload"))
        .contains("cannot pull lab.invalid/absent:1", "--test-image");
    assertThat(lab.diagnosticPods()).isEmpty();
  }

  @Test
  @Order(5)
  @EnabledIf("dev.gpumedic.cli.Tmux#isInstalled")
  void atATerminalItOffersTheOptionalStagesAndSavesItsSummary(Lab lab) throws IOException {
    try (Tmux terminal = new Tmux(home, lab.environment())) {
      terminal.enter("gpumedic onboard lab-node " + OnboardRun.IMAGES + "; echo ended-$?");
      terminal.sees("[no, yes]").enter("y").sees("confirm >").enter("yes");
      terminal.sees("Monitoring is optional").press("Enter");
      terminal
          .sees("a file] >")
          .press("Tab")
          .sees("> onboard-lab-node.md")
          .press("Enter")
          .sees("ended-0");
    }

    assertThat(lab.get("node", Lab.NODE).at("spec", "taints").json()).contains("nvidia.com/gpu");
    assertThat(Files.readString(home.resolve("onboard-lab-node.md")))
        .contains("| Taint | changed |", "H100", "gpumedic undo", "tolerations:");
  }
}
