package dev.gpumedic.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.lab.Lab;
import dev.gpumedic.lab.OnLab;
import dev.gpumedic.lab.Spawned;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** Ctrl-C just after a node's edit, and the commands that follow it. */
@OnLab(Lab.Shape.GPU_NODE)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class InterruptionLabTest {
  private static final String ONBOARD =
      "onboard lab-node --yes --restore-after 5m " + OnboardRun.IMAGES;
  private static final String PENDING = "/var/lib/gpumedic/pending";
  private static final String RUNTIME = "/usr/bin/nvidia-container-runtime";

  @TempDir Path state;

  @Test
  @Order(1)
  void anUndoThatNoPodCanServeNamesTheBackupAndAKilledJobIsResumed(Lab lab) {
    lab.kubectl("delete", "pod", "train");
    String original = lab.hostFile(StandIns.CONTAINERD);
    String runtime = lab.hostFile(RUNTIME);
    lab.plant(RUNTIME, "#!/bin/sh\nexit 1\n");
    interruptOnboarding(lab);
    lab.onNode("kill -9 $(ls /run/gpumedic)");

    Cli.Result undo = run(lab, "undo --yes");

    lab.plant(RUNTIME, runtime);
    assertThat(undo.exit()).isEqualTo(1);
    assertThat(undo.err())
        .contains("restores its files by itself", "/file-1/backup " + StandIns.CONTAINERD);

    assertThat(run(lab, "cleanup").err()).contains("lab-node has restored its files");
    assertThat(lab.hostFile(StandIns.CONTAINERD)).isEqualTo(original);
    assertThat(run(lab, "history").out()).contains("restored");
  }

  @Test
  @Order(3)
  void aSecondOnboardingSettlesTheFirstAndLeavesNoRestoreAhead(Lab lab) {
    interruptOnboarding(lab);

    Cli.Result seen = run(lab, "diagnose");
    assertThat(seen.exit()).isNotZero();
    assertThat(seen.err()).contains("was interrupted", "restores its files");
    assertThat(
            lab.cli()
                .run("diagnose", "--probe=all", "--probe-image", Lab.IMAGE, "-o", "json")
                .causes())
        .as("from a machine that has no journal of it")
        .contains("node.change-unconfirmed");

    Cli.Result again = run(lab, ONBOARD);

    assertThat(again.exit()).as(again.out() + again.err()).isZero();
    assertThat(lab.hostPath(PENDING)).doesNotExist();
    assertThat(lab.onNode("cat /var/lib/gpumedic/jobs/*/state")).endsWith("restored\nkept\n");
    assertThat(lab.hostFile(StandIns.CONTAINERD)).contains(RUNTIME);
    assertThat(run(lab, "diagnose").err()).doesNotContain("interrupted");
    assertThat(lab.diagnosticPods()).isEmpty();
  }

  @Test
  @Order(2)
  void aChangeThatWasConfirmedStaysAndAFixRunAgainFinishesIt(Lab lab) {
    interruptOnboarding(lab);
    lab.onNode(
        "id=$(cat %s) && sh /var/lib/gpumedic/jobs/$id/job.sh decide $id keep".formatted(PENDING));

    Cli.Result again =
        run(
            lab,
            "fix runtime.not-configured node/lab-node --probe --yes --probe-image " + Lab.IMAGE);

    assertThat(again.exit()).as(again.out() + again.err()).isZero();
    assertThat(again.err()).contains("had been confirmed", "Recreate the pods");
    assertThat(run(lab, "history").out()).contains("applied").doesNotContain("interrupted");
    assertThat(run(lab, "undo --yes").exit()).isZero();
  }

  private void interruptOnboarding(Lab lab) {
    try (Spawned first = new Spawned(lab, state, List.of(ONBOARD.split(" ", -1)))) {
      Lab.await("the edit", () -> Files.exists(lab.hostPath(PENDING)) || first.hasEnded());
      first.interrupt();
      assertThat(lab.hostPath(PENDING)).as(first.output()).exists();
    }
    Lab.await(
        "the job to wait",
        () -> lab.onNode("cat /var/lib/gpumedic/jobs/*/state").contains("waiting"));
  }

  private Cli.Result run(Lab lab, String line) {
    return lab.cli().with("XDG_STATE_HOME", state.toString()).run(line.split(" ", -1));
  }
}
