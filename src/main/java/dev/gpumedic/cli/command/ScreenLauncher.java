package dev.gpumedic.cli.command;

import dev.gpumedic.assistant.AccessMode;
import dev.gpumedic.assistant.Assistant;
import dev.gpumedic.assistant.Backend;
import dev.gpumedic.assistant.KubeContexts;
import dev.gpumedic.cli.wiring.Console;
import dev.gpumedic.cli.wiring.ExitCode;
import dev.gpumedic.cli.wiring.Options;
import dev.gpumedic.cli.wiring.Reports;
import dev.gpumedic.cli.wiring.Session;
import dev.gpumedic.source.archive.DemoRecording;
import dev.gpumedic.support.Failure;
import dev.gpumedic.view.screen.Screen;
import dev.gpumedic.view.screen.terminal.Palette;
import dev.gpumedic.view.screen.terminal.Tty;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Optional;

/** Opens the full-screen assistant, or prints the diagnosis where there is no terminal for it. */
public final class ScreenLauncher {
  /** The session's own context, and the others of its kubeconfig. */
  private record SessionContexts(Session session, AccessMode mode, List<String> targets)
      implements KubeContexts {
    @Override
    public List<String> names() {
      return session.cluster().contexts();
    }

    @Override
    public Backend open(Optional<String> context) {
      if (context.isEmpty()) {
        return new SessionBackend(session, mode, targets);
      }
      // What the flags say of one cluster's objects and hosts does not hold for another.
      Session other = session.inContext(context.get());
      other.options().hostEvidence = List.of();
      other.options().probe = Optional.empty();
      return new SessionBackend(other, mode, List.of());
    }
  }

  private ScreenLauncher() {}

  static int open(Session session) {
    return open(session, List.of());
  }

  /** With targets, on only what bears on them. */
  public static int open(Session session, List<String> targets) {
    if (!hasScreen(session)) {
      DiagnoseCommand diagnose = new DiagnoseCommand(session);
      diagnose.targets = targets;
      return diagnose.call();
    }
    Options flags = session.options();
    if (!flags.from.isEmpty() || !flags.hostEvidence.isEmpty()) {
      // Reading files prints remarks, which would land on the screen.
      session.cluster().unattended();
      session.source();
    }
    return show(
        session,
        !flags.from.isEmpty()
            ? AccessMode.SAVED
            : flags.readOnly ? AccessMode.READ_ONLY : AccessMode.LIVE,
        targets);
  }

  static int openRecording(Session session) {
    return hasScreen(session)
        ? show(session, AccessMode.RECORDING, List.of())
        : Reports.print(
            session,
            session.diagnostician(DemoRecording.open()).diagnose(session.focus(List.of())));
  }

  public static Assistant assistant(Session session, AccessMode mode, List<String> targets) {
    return new Assistant(new SessionContexts(session, mode, targets), Clock.systemUTC());
  }

  private static boolean hasScreen(Session session) {
    Console console = session.console();
    return console.isInteractive()
        && !console.isDumb()
        && session.options().format == Options.Format.TEXT
        && !session.options().from.contains("-");
  }

  private static int show(Session session, AccessMode mode, List<String> targets) {
    Console console = session.console();
    try (Assistant assistant = assistant(session, mode, targets)) {
      new Screen(
              assistant,
              new Tty(console.in(), console.out()),
              Palette.of(console.environment(), session.usesColor()),
              Path.of("").toAbsolutePath())
          .run();
      // The reason for an empty screen stays in the scrollback, and decides the exit code.
      Optional<Failure> refusal = assistant.refusal();
      if (refusal.isPresent()) {
        throw refusal.get();
      }
      return ExitCode.DONE;
    } catch (IOException exception) {
      throw Failure.cannotRun(
          "The terminal failed: " + exception.getMessage() + ". \"gpumedic diagnose\" needs none.");
    }
  }
}
