package dev.gpumedic.remedy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.change.HostChange;
import dev.gpumedic.cli.Cli;
import dev.gpumedic.lab.Lab;
import dev.gpumedic.lab.OnLab;
import dev.gpumedic.remedy.preview.Preview;
import dev.gpumedic.support.Background;
import dev.gpumedic.support.document.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** Changes to a node with real systemd. The tests share one machine, and only the last mends it. */
@OnLab(Lab.Shape.GPU_VM)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class RealHostVmTest {
  private static final String CONFIG = "/etc/containerd/config.toml";
  private static final String RUNTIME = "/usr/bin/nvidia-container-runtime";
  private static final String PODS = " --probe-image " + Lab.IMAGE + " --probe-timeout 5m";
  private static final String FIX =
      "fix runtime.not-configured node/lab-node --probe --yes --wait 10m --restore-after 5m" + PODS;
  private static final String RESTORE_UNITS = "find /etc/systemd/system -name 'gpumedic*'";
  private static final Duration PATIENCE = Duration.ofMinutes(15);

  @TempDir Path state;

  @Test
  @Order(1)
  void aPowerCutBeforeTheConfirmationIsRestoredBeforeTheRuntimeStarts(Lab lab) {
    assertThat(restoredAfter(lab, "echo b >/proc/sysrq-trigger").out())
        .contains("restarted before the change was confirmed");

    String show = "systemctl show --value -p ";
    long restored =
        Long.parseLong(
            lab.onNode(
                "journalctl -b -u gpumedic-restore -o json -n 1 | grep -o 'MONOTONIC_TIMESTAMP\":\"[0-9]*' | tr -dc 0-9"));
    long started =
        Long.parseLong(lab.onNode(show + "ExecMainStartTimestampMonotonic containerd").strip());
    assertThat(restored).isLessThan(started);
  }

  @Test
  @Order(2)
  void theDockerFixsPrintedCommandsConfigureARealDaemon(Lab lab) throws IOException {
    lab.onNode("systemctl start docker && docker load -i /etc/kubernetes/busybox.tar");
    assertThat(lab.onNode("docker info --format '{{.DefaultRuntime}}'").strip()).isEqualTo("runc");
    Path script = Files.writeString(state.resolve("host.sh"), lab.cli().run("host-script").out());
    Cli.Result read =
        lab.paste(
            "src/test/lab/vm run 'GPUMEDIC_PATIENCE=200 sh -s lab-node' <" + script + " | base64");
    Path host = Files.write(state.resolve("host.tgz"), Base64.getMimeDecoder().decode(read.out()));
    // The kubelet here uses containerd, so the saved node is made to name Docker.
    Path objects =
        Files.writeString(
            state.resolve("objects.json"),
            lab.kubectl("get", "nodes,pods,daemonsets", "-A", "-o", "json")
                .replaceAll("\"containerd://\\d+\\.[^\"]*\"", "\"docker://20.10.24\""));

    Cli.Result report =
        run(lab, "diagnose -o json --from " + objects + " --host-evidence " + host + PODS);
    assertThat(report.causes())
        .as(report.out() + report.err())
        .startsWith("runtime.not-configured");
    Tree fix = report.json().at("findings").items().get(0).at("fixes").items().get(0);
    Cli.Result pasted =
        lab.paste(
            fix.at("commands").items().stream().map(Tree::text).collect(Collectors.joining("\n")));

    assertThat(pasted.exit()).as(pasted.out() + pasted.err()).isZero();
    assertThat(lab.onNode("docker info --format '{{.DefaultRuntime}}'").strip())
        .isEqualTo("nvidia");
    lab.onNode("docker run --name sample --network none " + Lab.IMAGE + " true");
    assertThat(lab.onNode("docker inspect --format '{{.HostConfig.Runtime}}' sample").strip())
        .isEqualTo("nvidia");
    lab.onNode("systemctl stop docker.socket docker");
  }

  @Test
  @Order(3)
  void aRestartEndsContainersOnlyWhereTheUnitsKillModeReachesThem(Lab lab) {
    String dropIn = "/run/systemd/system/containerd.service.d";
    try (LabRemedy remedy = new LabRemedy(lab, state)) {
      assertThat(restarts(remedy, "containerd")).contains("not touched");
      assertThat(restarts(remedy, "kubelet"))
          .as("its cgroup holds no container")
          .contains("not touched");

      lab.onNode(
          "mkdir -p %s && printf '[Service]\\nKillMode=control-group\\n' >%s/kill.conf && systemctl daemon-reload"
              .formatted(dropIn, dropIn));

      assertThat(restarts(remedy, "containerd"))
          .contains("KillMode is control-group")
          .doesNotContain("not touched");
    } finally {
      lab.onNode("rm -rf " + dropIn + " && systemctl daemon-reload");
    }
  }

  @Test
  @Order(4)
  void aCleanRebootBeforeTheConfirmationIsARestore(Lab lab) {
    assertThat(restoredAfter(lab, "systemctl reboot").out())
        .contains("told to end")
        .doesNotContain("stranded");
  }

  @Test
  @Order(5)
  void aConfirmedChangeLeavesNothingToRunAtBootAndCanBeUndone(Lab lab) {
    awaitTheFault(lab);
    String original = lab.onNode("cat " + CONFIG);

    Cli.Result fixed = run(lab, FIX);

    assertThat(fixed.exit()).as(fixed.out() + fixed.err()).isZero();
    assertThat(lab.onNode("cat " + CONFIG)).contains(RUNTIME);
    assertThat(lab.onNode(RESTORE_UNITS)).isEmpty();

    Cli.Result undone = run(lab, "undo --yes --restore-after 5m" + PODS);

    assertThat(undone.exit()).as(undone.out() + undone.err()).isZero();
    assertThat(lab.onNode("cat " + CONFIG)).isEqualTo(original);
  }

  /** Runs the fix with a runtime that starts no pod, and brings the machine down while it waits. */
  private Cli.Result restoredAfter(Lab lab, String bringDown) {
    awaitTheFault(lab);
    String original = lab.onNode("cat " + CONFIG);
    // The fix is never confirmed, and never refused either: its new pod hangs.
    lab.onNode(
        """
        cp -p %1$s /root/runtime && rm -rf /var/lib/gpumedic
        printf '#!/bin/sh\\ncase "$*" in *--bundle*) sleep 600; exit 1 ;; esac\\nexec runc "$@"\\n' >%1$s && sync
        (until grep -qs waiting /var/lib/gpumedic/jobs/*/state; do sleep 1; done; %2$s) >/dev/null 2>&1 </dev/null &
        """
            .formatted(RUNTIME, bringDown));
    String boot = lab.onNode("cat /proc/sys/kernel/random/boot_id");

    Cli.Result result = run(lab, FIX);

    assertThat(result.exit()).as(result.out() + result.err()).isEqualTo(1);
    assertThat(result.out())
        .as(result.err())
        .contains("has restored itself")
        .doesNotContain("host-script");
    assertThat(
            lab.onNode(
                "cp -p /root/runtime " + RUNTIME + " && cat /proc/sys/kernel/random/boot_id"))
        .isNotEqualTo(boot);
    assertThat(lab.onNode("cat " + CONFIG)).isEqualTo(original);
    assertThat(lab.onNode(RESTORE_UNITS)).isEmpty();
    assertThat(run(lab, "history").out()).contains("restored");
    return result;
  }

  private void awaitTheFault(Lab lab) {
    Lab.await(
        "the fault to show",
        PATIENCE,
        () -> {
          Background.pause(Duration.ofSeconds(2));
          return run(lab, "diagnose -o json").causes().contains("runtime.not-configured");
        });
  }

  private static String restarts(LabRemedy remedy, String service) {
    Preview preview =
        remedy.preview(new HostChange(Lab.NODE, List.of(), Optional.of(service), Map.of()));
    assertThat(preview.obstacles()).isEmpty();
    return String.join("\n", preview.restarts());
  }

  private Cli.Result run(Lab lab, String line) {
    return lab.cli().with("XDG_STATE_HOME", state.toString()).run(line.split(" ", -1));
  }
}
