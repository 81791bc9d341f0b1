package dev.gpumedic.cli.build;

import com.googlecode.lanterna.input.KeyStroke;
import com.googlecode.lanterna.terminal.Terminal;
import com.googlecode.lanterna.terminal.virtual.DefaultVirtualTerminal;
import dev.gpumedic.assistant.AccessMode;
import dev.gpumedic.assistant.Assistant;
import dev.gpumedic.cli.command.ScreenLauncher;
import dev.gpumedic.cli.wiring.Console;
import dev.gpumedic.cli.wiring.Options;
import dev.gpumedic.cli.wiring.Session;
import dev.gpumedic.support.Background;
import dev.gpumedic.view.screen.Screen;
import dev.gpumedic.view.screen.terminal.Display;
import dev.gpumedic.view.screen.terminal.Palette;
import dev.gpumedic.view.screen.terminal.Tty;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The screen's part of {@link ClassListRun}: the demo, on a terminal that is only in memory. */
final class ScreenClassListRun implements Display {
  private static final String KEYS = "j23451?";
  private static final Duration BETWEEN_KEYS = Duration.ofMillis(100);

  private final DefaultVirtualTerminal terminal = new DefaultVirtualTerminal();
  private final Tty silent =
      new Tty(InputStream.nullInputStream(), OutputStream.nullOutputStream());

  private ScreenClassListRun() {}

  static void run(Map<String, String> environment) throws IOException {
    PrintStream nowhere = Console.utf8(OutputStream.nullOutputStream());
    ScreenClassListRun display = new ScreenClassListRun();
    try (Session session =
            new Session(
                new Options(),
                new Console(environment, InputStream.nullInputStream(), nowhere, nowhere, ""));
        Assistant assistant = ScreenLauncher.assistant(session, AccessMode.RECORDING, List.of())) {
      Background.start("keys", () -> display.type(assistant));
      new Screen(
              assistant,
              display,
              Palette.of(Map.of("TERM", "xterm-256color"), true),
              session.console().home())
          .run();
    }
  }

  @Override
  public Terminal terminal() {
    return terminal;
  }

  @Override
  public void copy(String text) throws IOException {
    silent.copy(text);
  }

  private void type(Assistant assistant) {
    while (assistant.situation().board().isEmpty() && assistant.refusal().isEmpty()) {
      Background.pause(BETWEEN_KEYS);
    }
    for (int index = 0; index < KEYS.length(); index++) {
      terminal.addInput(new KeyStroke(KEYS.charAt(index), false, false));
      Background.pause(BETWEEN_KEYS);
    }
    terminal.addInput(new KeyStroke('c', true, false));
  }
}
