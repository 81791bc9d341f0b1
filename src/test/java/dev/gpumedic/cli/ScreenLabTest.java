package dev.gpumedic.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.lab.Lab;
import dev.gpumedic.lab.OnLab;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

/** The tests share one broken node, which the last of them mends. */
@OnLab(Lab.Shape.GPU_NODE)
@EnabledIf("dev.gpumedic.cli.Tmux#isInstalled")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ScreenLabTest {
  @TempDir Path home;

  @Test
  @Order(1)
  void walkAsksForTheSymptomAndReadsThePastedHostScript(Lab lab) throws IOException {
    lab.plant("/tmp/host-script", lab.cli().run("host-script").out());
    String output = lab.onNode("sh -s " + Lab.NODE + " </tmp/host-script | base64");

    try (Tmux terminal = new Tmux(home, lab.environment())) {
      terminal.enter("gpumedic walk; echo ended-$?").sees("A number, a few words");
      terminal.press("node-he", "Tab").sees("> node-health").press("Enter").sees("Step 1 of");
      terminal.enter("skip").sees("gpumedic host-script | ssh").sees("[paste,");
      terminal.paste(output).enter(".").sees("PCI bus");
      terminal
          .sees("[next,")
          .enter("skip")
          .sees("failed")
          .enter("why")
          .sees("Tests for")
          .press("Enter");

      assertThat(terminal.sees("ended-1").tmux("capture-pane", "-p", "-J", "-S", "-"))
          .contains("runtime.not-configured", "confirmed");
    }
    assertThat(lab.diagnosticPods()).isEmpty();
  }

  @Test
  @Order(2)
  void fromLaunchThroughProbeShellAndFixToTheFindingResolving(Lab lab) throws IOException {
    try (Tmux terminal = new Tmux(home, lab.environment())) {
      terminal
          .enter("gpumedic --probe-image " + Lab.IMAGE + "; echo ended-$?")
          .sees("p looks at the node");
      terminal.press("l").sees("container nvidia").sees("│ ▸ ").press("q");
      terminal.press("p").sees("hostPID: true");
      assertThat(lab.diagnosticPods()).isEmpty();
      terminal.press("Enter").sees("runtime.not-configured  confirmed");

      terminal
          .press("f")
          .sees("goes on to the confirmation")
          .sees("+")
          .press("Enter")
          .sees("Type \"" + Lab.NODE + "\"");
      terminal.enter(Lab.NODE).sees("enter done").sees("is gone").press("Enter").sees("RESOLVED");
      assertThat(lab.get("pod", "train").at("status", "phase").text()).isEqualTo("Running");
      terminal.press("5").sees("verified");

      terminal.press("2", "s").sees("Open a shell on").press("Enter").sees("# ");
      terminal.enter("echo node-$((6*7))").sees("node-42").enter("exit").sees("default/train");
      terminal.press("q").sees("ended-0");
    }
    Lab.await("the diagnostic pods to go", () -> lab.diagnosticPods().isEmpty());
  }
}
