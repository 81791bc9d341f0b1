package dev.gpumedic.view.text;

import java.text.Normalizer;

/** Keeps text from a cluster or a file as text: no escape sequence in it reaches a terminal. */
public final class TerminalText {
  private TerminalText() {}

  /** Control characters become visible, such as {@code \x1b}. Line breaks stay. */
  public static String text(String text) {
    if (text.chars()
        .allMatch(character -> (character >= ' ' && character <= '~') || character == '\n')) {
      return text;
    }
    StringBuilder shown = new StringBuilder();
    Normalizer.normalize(text.replace("\r\n", "\n"), Normalizer.Form.NFC)
        .codePoints()
        .forEach(point -> shown.append(visible(point)));
    return shown.toString();
  }

  /** The same, on one line. */
  public static String line(String text) {
    return text(text).replace('\n', ' ');
  }

  private static String visible(int point) {
    if (point == '\t') {
      return "    ";
    }
    if (point != '\n' && Character.isISOControl(point)) {
      return "\\x%02x".formatted(point);
    }
    // These reorder or break the text around them.
    boolean deceptive =
        (point >= 0x2028 && point <= 0x202e) || (point >= 0x2066 && point <= 0x2069);
    return deceptive ? "\\u%04x".formatted(point) : Character.toString(point);
  }
}
