package dev.gpumedic.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.support.text.TextFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledIf("dev.gpumedic.cli.Tmux#isInstalled")
class TerminalTest {
  private static final String CHECKED =
      "stty intr ^X; before=$(stty -g); gpumedic demo; [ $before = $(stty -g) ] && echo same-$((1+1))";

  @TempDir Path home;

  @ParameterizedTest
  @ValueSource(strings = {"q", "C-c", "SIGTERM"})
  void theTerminalIsAsItWasHoweverTheScreenEnds(String way) throws IOException {
    try (Tmux terminal = new Tmux(home, Map.of())) {
      terminal.enter(CHECKED).sees("RECORDING");
      assertThat(modes(terminal)).isEqualTo("1 1 0");

      if (way.equals("SIGTERM")) {
        terminal.terminate();
      } else {
        terminal.press(way);
      }

      assertThat(terminal.sees("same-2").text()).doesNotContain("RECORDING");
      assertThat(modes(terminal)).isEqualTo("0 0 1");
    }
  }

  @Test
  void theDemoProbesIgnoresAPastePreviewsCopiesAndResizes() throws IOException {
    try (Tmux terminal = new Tmux(home, Map.of())) {
      terminal
          .enter("gpumedic demo")
          .sees("p looks at the node")
          .press("p")
          .sees("hostPID: true")
          .press("Enter")
          .sees("✗ runtime");
      terminal
          .paste("2\nq\nq")
          .press("f")
          .sees("This is a recording, so nothing can be changed")
          .press("c")
          .sees("clipboard");
      assertThat(terminal.tmux("show-buffer")).contains("containerd");

      terminal.tmux("resize-window", "-x", "60", "-y", "20");
      terminal.sees("this terminal is 60 x 20");
      terminal.tmux("resize-window", "-x", "250", "-y", "70");
      terminal.sees("╰" + "─".repeat(248) + "╯");
    }
  }

  @Test
  void aDumbTerminalGetsTheDiagnosisMarkedAsARecording() throws IOException {
    try (Tmux terminal = new Tmux(home, Map.of())) {
      terminal.enter("TERM=dumb gpumedic demo >report; echo ended-$?").sees("ended-1");

      assertThat(TextFile.read(home.resolve("report")))
          .contains("a recording", "gpu-3")
          .doesNotContain("\033");
    }
  }

  /** The alternate screen, mouse reports and the cursor. */
  private static String modes(Tmux terminal) {
    return terminal
        .tmux("display", "-p", "#{alternate_on} #{mouse_any_flag} #{cursor_flag}")
        .strip();
  }
}
