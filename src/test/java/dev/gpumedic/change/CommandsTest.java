package dev.gpumedic.change;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.cli.Cli;
import dev.gpumedic.evidence.kube.LabelSelector;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.evidence.kube.Taint;
import dev.gpumedic.lab.Programs;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.testing.TestCluster;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CommandsTest {
  private static final String HOSTILE = "a b'\"; echo $(echo RAN) `echo RAN`\nEOF\necho RAN *";

  @TempDir Path folder;

  static Stream<Change> changes() {
    Ref target = new Ref("deployment", HOSTILE, HOSTILE);
    Tree body = Tree.of(HOSTILE).under("spec", "field");
    return Stream.of(
        new SetLabel(target, HOSTILE, Optional.of(HOSTILE)),
        new Cordon(HOSTILE, true),
        new SetTaint(HOSTILE, new Taint(HOSTILE, HOSTILE, "NoSchedule"), true),
        new Patch(target, Patch.Type.MERGE, body, Tree.none(), Risk.SAFE),
        new SetVariables(target, HOSTILE, List.of(body), List.of()),
        new CreateObject(body),
        new RestartPods(target, LabelSelector.of(Map.of("app", HOSTILE)), HOSTILE),
        new RecreateWorkload(target, RecreateWorkload.Shape.JOB, body, Tree.none()),
        new RecreateWorkload(target, RecreateWorkload.Shape.UNKNOWN, body, Tree.none()),
        new SourceChange(target, HOSTILE, false, body, Optional.empty()),
        new SourceChange(
            target,
            HOSTILE,
            true,
            body,
            Optional.of(new SourceChange.Release(HOSTILE, HOSTILE, HOSTILE, HOSTILE, HOSTILE))));
  }

  @Test
  void printedCommandsStartPodsAsThisRunDid() {
    Workstation mirrored = new Workstation("kubectl", List.of(), "mirror/busybox", "ops", "key");
    HostChange restart = new HostChange("gpu-1", List.of(), Optional.of("containerd"), Map.of());

    assertThat(TestCluster.WORKSTATION.probeFlags()).isEqualTo("--probe");
    assertThat(mirrored.probeFlags())
        .isEqualTo(
            "--probe --probe-image=mirror/busybox --probe-namespace=ops --probe-pull-secret=key");
    assertThat(restart.commands(mirrored).get(0))
        .contains("-n ops", "--image=mirror/busybox", "\"imagePullSecrets\":[{\"name\":\"key\"}]")
        .contains("activeDeadlineSeconds", "\"app.kubernetes.io/managed-by\":\"gpumedic\"")
        .contains("NVIDIA_VISIBLE_DEVICES", "systemctl restart containerd");
  }

  @ParameterizedTest
  @MethodSource("changes")
  void textFromTheClusterStaysTextWhenACommandIsPasted(Change change) {
    String script =
        "cd "
            + folder
            + "; kubectl() { :; }; helm() { :; }\n"
            + String.join("\n", change.commands(TestCluster.WORKSTATION));

    assertThat(Programs.run(Map.of(), "", List.of("sh", "-e", "-c", script)))
        .isEqualTo(new Cli.Result(0, "", ""));
  }
}
