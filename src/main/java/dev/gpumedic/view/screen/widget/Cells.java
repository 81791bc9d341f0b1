package dev.gpumedic.view.screen.widget;

import com.googlecode.lanterna.TerminalTextUtils;
import dev.gpumedic.view.text.TerminalText;
import org.jline.utils.WCWidth;

/** How many of a terminal's columns a text takes. */
public final class Cells {
  private static final int UNSHOWABLE = 0xfffd;

  private Cells() {}

  /**
   * The text as one safe line in which each {@code char} is one or two columns wide. Where Lanterna
   * and terminals disagree on a width, as with emoji, the rest of the row would shift.
   */
  static String showable(String text) {
    String plain = TerminalText.line(text);
    if (plain.chars().allMatch(character -> character <= '~')) {
      return plain;
    }
    StringBuilder shown = new StringBuilder();
    plain
        .codePoints()
        .filter(point -> WCWidth.wcwidth(point) > 0)
        .map(
            point ->
                Character.isBmpCodePoint(point) && WCWidth.wcwidth(point) == width((char) point)
                    ? point
                    : UNSHOWABLE)
        .forEach(shown::appendCodePoint);
    return shown.toString();
  }

  public static int width(char character) {
    return character > '~' && TerminalTextUtils.isCharDoubleWidth(character) ? 2 : 1;
  }

  static int width(String text) {
    int width = 0;
    for (int index = 0; index < text.length(); index++) {
      width += width(text.charAt(index));
    }
    return width;
  }
}
