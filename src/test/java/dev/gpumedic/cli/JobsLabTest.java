package dev.gpumedic.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.lab.Lab;
import dev.gpumedic.lab.OnLab;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.support.text.TextFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@OnLab(Lab.Shape.NODE)
class JobsLabTest {
  private static final int RANKS = 3;

  @TempDir Path home;

  @Test
  void anIndexedJobGetsOneFindingOnWhicheverRankRaised(Lab lab) throws IOException {
    lab.kubectl(
        "patch",
        "node",
        Lab.NODE,
        "--subresource=status",
        "-p",
        "{\"status\":{\"capacity\":{\"nvidia.com/gpu\":\"9\"}}}");
    for (String node : List.of("0", "1")) {
      lab.plant(
          "/replay/" + node,
          TextFile.read(Path.of("src/test/resources/ranks/rank-raises.node" + node + ".log")));
    }
    for (int culprit = 0; culprit < RANKS; culprit++) {
      lab.apply(job(culprit));
    }
    Lab.await(
        "every rank to fail",
        () ->
            lab.get("pods", "--field-selector=status.phase=Failed").at("items").items().size()
                == RANKS * RANKS);

    for (int culprit = 0; culprit < RANKS; culprit++) {
      Cli.Result result = lab.cli().run("diagnose", "job/train" + culprit, "-o", "json");
      assertThat(result.causes()).containsExactly("workload.own-error");
      Tree finding = result.json().at("findings").items().get(0);
      assertThat(finding.at("subjects").items())
          .map(Tree::text)
          .singleElement()
          .asString()
          .startsWith("pod/default/train%d-%d-".formatted(culprit, culprit));
    }
    if (Tmux.isInstalled()) {
      try (Tmux terminal = new Tmux(home, lab.environment())) {
        terminal.enter("gpumedic").sees("FileNotFoundError").press("R").sees("LAST WORDS");
        assertThat(terminal.tmux("capture-pane", "-p")).containsPattern("▸ first +train(\\d)-\\1-");
      }
    }
  }

  private static String job(int culprit) {
    return """
        apiVersion: batch/v1
        kind: Job
        metadata: {name: train%1$d, namespace: default}
        spec:
          completionMode: Indexed
          completions: %2$d
          parallelism: %2$d
          backoffLimitPerIndex: 0
          template:
            spec:
              subdomain: ranks
              dnsPolicy: Default
              restartPolicy: Never
              volumes: [{name: replay, hostPath: {path: /replay}}]
              containers:
              - name: main
                image: %3$s
                command: [sh, -c, "if [ $JOB_COMPLETION_INDEX = %1$d ]; then cat /replay/1; else cat /replay/0; fi; exit 1"]
                volumeMounts: [{name: replay, mountPath: /replay}]
                resources: {limits: {nvidia.com/gpu: 1}}
        """
        .formatted(culprit, RANKS, Lab.IMAGE);
  }
}
