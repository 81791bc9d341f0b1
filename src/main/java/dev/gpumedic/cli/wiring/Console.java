package dev.gpumedic.cli.wiring;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gpumedic.support.text.TextFile;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * The streams and the environment of one run, injected so that tests run the real command line.
 *
 * @param terminals which of the streams are terminals, as the digits of their descriptors
 */
public record Console(
    Map<String, String> environment,
    InputStream in,
    PrintStream out,
    PrintStream err,
    String terminals) {
  /** Java 17 cannot tell for each stream whether it is a terminal, so the launcher says. */
  public static Console ofProcess() {
    return new Console(
        System.getenv(),
        System.in,
        utf8(new FileOutputStream(FileDescriptor.out)),
        utf8(new FileOutputStream(FileDescriptor.err)),
        System.getProperty("gpumedic.terminals", ""));
  }

  public static PrintStream utf8(OutputStream bytes) {
    return new PrintStream(bytes, true, UTF_8);
  }

  /** Whether a person can be asked something. */
  public boolean isInteractive() {
    return terminals.contains("0") && terminals.contains("1");
  }

  public boolean inIsTerminal() {
    return terminals.contains("0");
  }

  /** The terminal's width as the launcher found it, up to a length of line that is easy to read. */
  public int columns() {
    return Math.min(
        120,
        Optional.ofNullable(System.getProperty("gpumedic.columns"))
            .filter(text -> text.matches("[1-9]\\d{1,3}"))
            .map(Integer::parseInt)
            .orElse(100));
  }

  /** The text of a file that the user named; "-" is standard input. */
  public String read(String name) {
    return name.equals("-") ? TextFile.read(in, "standard input") : TextFile.read(Path.of(name));
  }

  public boolean outIsTerminal() {
    return terminals.contains("1");
  }

  boolean errIsTerminal() {
    return terminals.contains("2");
  }

  public boolean isDumb() {
    return variable("TERM").equals(Optional.of("dumb"));
  }

  /** Empty if it is unset or blank. */
  public Optional<String> variable(String name) {
    return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
  }

  public Path home() {
    return Path.of(variable("HOME").orElse(System.getProperty("user.home")));
  }

  public Path configFolder() {
    return folder("XDG_CONFIG_HOME", ".config");
  }

  public Path stateFolder() {
    return folder("XDG_STATE_HOME", ".local/state");
  }

  private Path folder(String variable, String underHome) {
    return variable(variable).map(Path::of).orElse(home().resolve(underHome)).resolve("gpumedic");
  }
}
