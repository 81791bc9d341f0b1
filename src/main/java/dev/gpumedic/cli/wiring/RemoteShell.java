package dev.gpumedic.cli.wiring;

import dev.gpumedic.source.cluster.Exec;
import dev.gpumedic.source.cluster.pod.DiagnosticPod;
import dev.gpumedic.source.cluster.pod.NodeShell;
import dev.gpumedic.support.Background;
import dev.gpumedic.support.Failure;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import org.jline.terminal.Attributes;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** Joins this process's streams, or its terminal, to a command on a node. */
final class RemoteShell {
  private static final Duration NO_LIMIT = Duration.ofDays(1);
  private static final Duration KEY_POLL = Duration.ofMillis(8);
  private static final int BUFFER_BYTES = 16 << 10;

  private final Console console;

  RemoteShell(Console console) {
    this.console = console;
  }

  /** With no words, a shell. Returns the exit status. */
  int run(DiagnosticPod pod, List<String> words, boolean withTerminal) {
    List<String> command = NodeShell.command(console.variable("TERM").orElse("xterm"), words);
    if (withTerminal) {
      return inTerminal(pod, command);
    }
    Exec.Input input =
        !words.isEmpty() && console.terminals().contains("0") ? Exec.Input.NONE : Exec.Input.PIPE;
    return pod.attach(
        command,
        input,
        failing(console.out()),
        console.err(),
        exec -> {
          if (input == Exec.Input.PIPE) {
            Background.start("input", () -> pipe(exec));
          }
          return exec.await(NO_LIMIT);
        });
  }

  private int inTerminal(DiagnosticPod pod, List<String> command) {
    // Closing the terminal restores its modes, and JLine does so on a signal too.
    try (Terminal terminal =
        TerminalBuilder.builder().system(true).provider("exec").dumb(true).build()) {
      terminal.enterRawMode();
      Attributes raw = terminal.getAttributes();
      raw.setLocalFlag(Attributes.LocalFlag.ISIG, false); // Ctrl-C is for the command on the node.
      raw.setOutputFlag(Attributes.OutputFlag.OPOST, false);
      terminal.setAttributes(raw);
      return pod.attach(
          command,
          Exec.Input.TERMINAL,
          console.out(),
          console.out(),
          exec -> {
            terminal.handle(Terminal.Signal.WINCH, unused -> resize(exec, terminal.getSize()));
            resize(exec, terminal.getSize());
            Background.start("keys", () -> keys(exec));
            return exec.await(NO_LIMIT);
          });
    } catch (IOException exception) {
      throw Failure.cannotRun("Cannot use this terminal: " + exception.getMessage() + ".");
    }
  }

  private static void resize(Exec exec, Size size) {
    exec.resize(size.getColumns(), size.getRows());
  }

  /** It polls: a read that waited would take the next key from whoever has the terminal then. */
  private void keys(Exec exec) {
    byte[] buffer = new byte[BUFFER_BYTES];
    try {
      while (!exec.hasEnded()) {
        if (console.in().available() > 0) {
          exec.write(buffer, console.in().read(buffer));
        } else {
          Background.pause(KEY_POLL);
        }
      }
    } catch (IOException terminalGone) {
      exec.endInput();
    }
  }

  private void pipe(Exec exec) {
    byte[] buffer = new byte[BUFFER_BYTES];
    try {
      for (int length = console.in().read(buffer);
          length >= 0 && !exec.hasEnded();
          length = console.in().read(buffer)) {
        exec.write(buffer, length);
      }
    } catch (IOException exception) {
      console
          .err()
          .println("gpumedic: Cannot read standard input: " + exception.getMessage() + ".");
    }
    exec.endInput();
  }

  /** A PrintStream hides that its reader has gone, and an endless command would never stop. */
  private static OutputStream failing(PrintStream stream) {
    return new FilterOutputStream(stream) {
      @Override
      public void write(byte[] bytes, int from, int length) throws IOException {
        stream.write(bytes, from, length);
        if (stream.checkError()) {
          throw new IOException("standard output was closed");
        }
      }
    };
  }
}
