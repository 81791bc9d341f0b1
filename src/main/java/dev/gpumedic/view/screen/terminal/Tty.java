package dev.gpumedic.view.screen.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.googlecode.lanterna.TerminalSize;
import com.googlecode.lanterna.terminal.Terminal;
import com.googlecode.lanterna.terminal.ansi.ANSITerminal;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.text.ShellWords;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jline.utils.Signals;
import org.jspecify.annotations.Nullable;

/**
 * The user's terminal. Private mode is also raw mode, so leaving it puts everything back, as does
 * the end of the process. Lanterna's own UnixTerminal starts five programs before the first frame,
 * and does not restore the user's interrupt key.
 */
public final class Tty extends ANSITerminal implements Display {
  private static final String MOUSE_AND_PASTE_ON = "\033[?1000h\033[?1006h\033[?2004h";
  private static final String MOUSE_AND_PASTE_OFF = "\033[?2004l\033[?1006l\033[?1000l";
  private static final int FRAME_BYTES = 1 << 16;

  private final Thread restorer = new Thread(this::restoreAtExit, "restore terminal");
  private Optional<String> savedSettings = Optional.empty();
  private volatile TerminalSize size = new TerminalSize(80, 24);
  private @Nullable Object earlierResizeHandler;
  private boolean ended;

  public Tty(InputStream in, OutputStream out) {
    super(in, new BufferedOutputStream(out, FRAME_BYTES), UTF_8);
    getInputDecoder().addProfile(() -> List.of(new MouseReports(), new PasteMarks()));
    Runtime.getRuntime().addShutdownHook(restorer);
  }

  @Override
  public Terminal terminal() {
    return this;
  }

  @Override
  public void copy(String text) throws IOException {
    putString("\033]52;c;" + Base64.getEncoder().encodeToString(text.getBytes(UTF_8)) + "\007");
    flush();
  }

  @Override
  public void putString(String text) throws IOException {
    writeToTerminal(text.getBytes(UTF_8));
  }

  @Override
  public synchronized void flush() throws IOException {
    // The drawing thread runs on during shutdown, and must not draw over the user's shell.
    if (!ended) {
      super.flush();
    }
  }

  @Override
  public synchronized void enterPrivateMode() throws IOException {
    List<String> answers = shell("stty -g && stty size && stty raw -echo icrnl").lines().toList();
    if (answers.size() != 2) {
      throw Failure.cannotRun(
          "stty cannot set this terminal up; \"gpumedic diagnose\" needs none.");
    }
    savedSettings = Optional.of(answers.get(0));
    resize(answers.get(1));
    earlierResizeHandler = Signals.register("WINCH", this::measure);
    putString(MOUSE_AND_PASTE_ON);
    super.enterPrivateMode();
  }

  @Override
  public synchronized void exitPrivateMode() throws IOException {
    if (savedSettings.isEmpty()) {
      return;
    }
    String settings = savedSettings.get();
    savedSettings = Optional.empty();
    Signals.unregister("WINCH", earlierResizeHandler);
    try {
      putString(MOUSE_AND_PASTE_OFF);
      super.exitPrivateMode();
    } finally {
      shell(ShellWords.command(List.of("stty", settings)));
    }
  }

  @Override
  protected TerminalSize findTerminalSize() {
    return size;
  }

  private synchronized void restoreAtExit() {
    try {
      exitPrivateMode();
    } catch (IOException gone) {
      // After a hang-up there is no terminal to restore.
    }
    ended = true;
  }

  private void measure() {
    try {
      resize(shell("stty size").strip());
    } catch (IOException unmeasured) {
      // The last size stays until the next signal.
    }
  }

  /** A serial line or a bare pseudo-terminal answers "0 0". */
  private void resize(String rowsAndColumns) {
    Matcher numbers = Pattern.compile("([1-9]\\d*) ([1-9]\\d*)").matcher(rowsAndColumns);
    if (numbers.matches()) {
      size =
          new TerminalSize(Integer.parseInt(numbers.group(2)), Integer.parseInt(numbers.group(1)));
    }
    onResized(size);
  }

  private static String shell(String script) throws IOException {
    Process process =
        new ProcessBuilder("sh", "-c", script)
            .redirectInput(ProcessBuilder.Redirect.INHERIT)
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try (InputStream output = process.getInputStream()) {
      return new String(output.readAllBytes(), UTF_8);
    }
  }
}
