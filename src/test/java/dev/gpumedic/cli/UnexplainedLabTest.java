package dev.gpumedic.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.lab.Lab;
import dev.gpumedic.lab.OnLab;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

@OnLab(Lab.Shape.NODE)
@EnabledIf("dev.gpumedic.cli.Tmux#isInstalled")
class UnexplainedLabTest {
  @TempDir Path home;

  @Test
  void aPodThatCrashesWithUnknownWordsIsTheFirstThingOnTheScreen(Lab lab) throws IOException {
    lab.kubectl(
        "patch",
        "node",
        Lab.NODE,
        "--subresource=status",
        "-p",
        "{\"status\":{\"capacity\":{\"nvidia.com/gpu\":\"1\"}}}");
    lab.apply(
        """
        apiVersion: v1
        kind: Pod
        metadata: {name: render, namespace: default}
        spec:
          dnsPolicy: Default
          restartPolicy: Never
          containers:
          - name: main
            image: %s
            command: [sh, -c, "echo 'fatal: GPU flange 7 is bent'; echo shutting down; exit 3"]
            resources: {limits: {nvidia.com/gpu: 1}}
        """
            .formatted(Lab.IMAGE));
    Lab.await(
        "the pod to fail",
        () -> lab.get("pod", "render").at("status", "phase").text().equals("Failed"));

    try (Tmux terminal = new Tmux(home, lab.environment())) {
      terminal.enter("gpumedic; echo ended-$((1+1))").sees("fatal: GPU flange 7 is bent");
      assertThat(terminal.tmux("capture-pane", "-p"))
          .containsPattern("▸ ERROR .* unknown reason +render ");
      terminal.press("t").sees("GPU flange .+ is bent").press("Enter").sees("Saved").press("q");

      terminal
          .sees("ended-2")
          .enter("gpumedic diagnose")
          .sees("site.fatal-gpu-flange-is-bent, confirmed");
    }
  }
}
