package dev.gpumedic.view.text;

import java.util.regex.Pattern;

/** Keeps text from a cluster as text in Markdown. */
public final class Markdown {
  // An underscore inside a word is no emphasis; "@" and "://" would become a mention and a link.
  private static final Pattern MARKUP =
      Pattern.compile(
          "[\\\\`*\\[\\]<>|&~#!$@]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])|:(?=//)|(?<=www)\\.|^[-+=]|(?<=^\\d{1,9})[.)]");
  private static final Pattern BACKTICKS = Pattern.compile("`+");

  private Markdown() {}

  /** On one line, with no markup left in it. */
  public static String text(String text) {
    return MARKUP.matcher(TerminalText.line(text).strip()).replaceAll("\\\\$0");
  }

  public static String code(String text) {
    String line = TerminalText.line(text);
    String fence = "`".repeat(longestFence(line) + 1);
    return line.contains("`") ? fence + " " + line + " " + fence : fence + line + fence;
  }

  /** A fenced block that nothing in the text can close, and the blank line after it. */
  public static String block(String language, String text) {
    String fence = "`".repeat(Math.max(3, longestFence(text) + 1));
    return fence
        + language
        + "\n"
        + TerminalText.text(text).stripTrailing()
        + "\n"
        + fence
        + "\n\n";
  }

  private static int longestFence(String text) {
    return BACKTICKS.matcher(text).results().mapToInt(run -> run.group().length()).max().orElse(0);
  }
}
