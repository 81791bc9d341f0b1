package dev.gpumedic.view.text;

import java.util.function.UnaryOperator;
import org.fusesource.jansi.Ansi;

/**
 * Styles text for a line-by-line terminal. Every method makes its text {@link TerminalText} first.
 */
public record AnsiStyle(boolean enabled) {
  public static final AnsiStyle NONE = new AnsiStyle(false);

  public String plain(String text) {
    return TerminalText.text(text);
  }

  public String bold(String text) {
    return styled(text, Ansi::bold);
  }

  public String faint(String text) {
    return styled(text, ansi -> ansi.a(Ansi.Attribute.INTENSITY_FAINT));
  }

  public String red(String text) {
    return styled(text, Ansi::fgRed);
  }

  public String green(String text) {
    return styled(text, Ansi::fgGreen);
  }

  public String yellow(String text) {
    return styled(text, Ansi::fgYellow);
  }

  public String cyan(String text) {
    return styled(text, Ansi::fgCyan);
  }

  /** One line of a unified diff. */
  public String diff(String line) {
    if (line.startsWith("+++") || line.startsWith("---") || line.startsWith("@@")) {
      return faint(line);
    }
    return line.startsWith("+") ? green(line) : line.startsWith("-") ? red(line) : plain(line);
  }

  private String styled(String text, UnaryOperator<Ansi> style) {
    return enabled ? style.apply(new Ansi()).a(plain(text)).reset().toString() : plain(text);
  }
}
