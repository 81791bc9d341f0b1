package dev.gpumedic.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.cli.Cli;
import dev.gpumedic.cli.Gpumedic;
import dev.gpumedic.cli.wiring.Console;
import dev.gpumedic.lab.Lab;
import dev.gpumedic.lab.OnLab;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.testing.Manifest;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands from end to end, with the real scheduler. */
@OnLab(Lab.Shape.CONTROL_PLANE)
class FixCommandLabTest {
  private static final String TOLERATE = "workload.taint-not-tolerated";

  @TempDir Path state;

  @BeforeAll
  static void plant(Lab lab) {
    for (Manifest node :
        List.of(
            Manifest.gpuNode("gpu-1", 4).label("pool", "a").taint("team", "a", "NoSchedule"),
            Manifest.gpuNode("gpu-2", 4).label("pool", "b"))) {
      lab.apply(node.tree().with("apiVersion", "v1").json());
    }
    lab.apply(
        """
        apiVersion: apps/v1
        kind: Deployment
        metadata: {name: serve, namespace: default}
        spec:
          strategy: {type: Recreate}
          selector: {matchLabels: {app: serve}}
          template:
            metadata: {labels: {app: serve}}
            spec:
              terminationGracePeriodSeconds: 0
              nodeSelector: {pool: a}
              containers: [{name: main, image: server, resources: {limits: {nvidia.com/gpu: 1}}}]
        ---
        apiVersion: v1
        kind: Pod
        metadata: {name: bare, namespace: default}
        spec:
          nodeSelector: {pool: a}
          containers: [{name: main, image: trainer, resources: {limits: {nvidia.com/gpu: 1}}}]
        """);
    Lab.await(
        "both findings",
        () ->
            Collections.frequency(lab.cli().run("diagnose", "-o", "json").causes(), TOLERATE) == 2);
  }

  @Test
  void aWaitingDeploymentIsMendedAndPutBack(Lab lab) {
    assertThat(cli(lab).run("fix", TOLERATE, "--yes").err())
        .contains("has 2 findings; name a subject");

    Cli.Result unnamed = cli(lab).run("fix", TOLERATE, "deployment/serve", "--yes");
    assertThat(unnamed.exit()).as("another team's taint is a decision").isEqualTo(2);
    assertThat(unnamed.err()).contains("--fix adjust-pod");

    Cli.Result fixed =
        cli(lab)
            .run("fix", TOLERATE, "deployment/serve", "--fix", "adjust-pod", "--yes", "-o", "json");

    assertThat(fixed.exit()).as(fixed.out() + fixed.err()).isZero();
    assertThat(fixed.json().at("plan", "dryRun").text()).isEqualTo("accepted");
    assertThat(fixed.json().at("outcome", "status").text()).isEqualTo("verified");
    assertThat(lab.get("pods", "-l", "app=serve").at("items").items())
        .singleElement()
        .extracting(pod -> pod.at("spec", "nodeName").text())
        .isEqualTo("gpu-1");
    String id = fixed.json().at("outcome", "id").text();
    assertThat(cli(lab).run("undo", "--dry-run").exit()).isZero();
    assertThat(cli(lab).run("undo", id, "--yes").exit()).isZero();
    assertThat(lab.get("deployment/serve").at("spec", "template", "spec").fields())
        .doesNotContainKey("tolerations");
    assertThat(cli(lab).run("undo", id, "--yes").err()).contains("has been undone already");
  }

  @Test
  void aManualFixIsShownAndNeverRun(Lab lab) {
    Tree before = lab.get("pod/bare").at("metadata", "uid");

    Cli.Result result = cli(lab).run("fix", TOLERATE, "pod/bare", "--yes");

    assertThat(result.exit()).isEqualTo(2);
    assertThat(result.out()).contains("replace --force");
    assertThat(lab.get("pod/bare").at("metadata", "uid")).isEqualTo(before);
  }

  @Test
  void onlyTheTypedWordConfirmsAndOnlyThatClusterIsUndone(Lab lab) throws IOException {
    lab.kubectl("cordon", "gpu-2");
    for (String typed : List.of("", "y\n", "\n")) {
      assertThat(uncordon(lab, typed).exit()).isEqualTo(2);
    }
    assertThat(lab.get("node/gpu-2").at("spec").fields()).containsKey("unschedulable");

    Cli.Result result = uncordon(lab, "yes\r\n");

    assertThat(result.exit()).as(result.out() + result.err()).isZero();
    assertThat(result.err()).contains("in context lab. Type \"yes\"");
    assertThat(lab.get("node/gpu-2").at("spec").fields()).doesNotContainKey("unschedulable");

    String id =
        cli(lab).run("history", "-o", "json").json().at("entries").items().get(0).at("id").text();
    Path entry = state.resolve("gpumedic/journal/" + id + ".json");
    Files.writeString(
        entry,
        Files.readString(entry)
            .replace(lab.get("namespace/kube-system").at("metadata", "uid").text(), "another-uid"));
    for (Cli.Result undo :
        List.of(cli(lab).run("undo", "--yes"), cli(lab).run("undo", id, "--yes"))) {
      assertThat(undo.exit()).isEqualTo(2);
      assertThat(undo.err()).contains("another cluster");
    }
    assertThat(lab.get("node/gpu-2").at("spec").fields()).doesNotContainKey("unschedulable");
  }

  @Test
  void nothingIsChangedWithoutAJournal(Lab lab) throws IOException {
    lab.kubectl("cordon", "gpu-2");
    Files.writeString(state.resolve("gpumedic"), "a file where the folder should be");

    Cli.Result result = cli(lab).run("fix", "node.cordoned", "--yes");

    assertThat(result.exit()).isEqualTo(1);
    assertThat(result.out() + result.err()).contains("Cannot write the journal");
    assertThat(lab.get("node/gpu-2").at("spec").fields()).containsKey("unschedulable");
    lab.kubectl("uncordon", "gpu-2");
  }

  private Cli.Result uncordon(Lab lab, String typed) {
    Map<String, String> environment = new HashMap<>(lab.environment());
    environment.putAll(Map.of("HOME", state.toString(), "XDG_STATE_HOME", state.toString()));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Console terminal =
        new Console(
            environment,
            new ByteArrayInputStream(typed.getBytes(UTF_8)),
            Console.utf8(out),
            Console.utf8(err),
            "01");
    int exit = Gpumedic.run(List.of("fix", "node.cordoned", "node/gpu-2"), terminal);
    return new Cli.Result(exit, out.toString(UTF_8), err.toString(UTF_8));
  }

  private Cli cli(Lab lab) {
    return lab.cli().with("XDG_STATE_HOME", state.toString());
  }
}
