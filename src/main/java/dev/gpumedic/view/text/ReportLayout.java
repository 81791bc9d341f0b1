package dev.gpumedic.view.text;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Lays text out for a line-by-line terminal: labels in the margin, and sentences wrapped beside
 * them.
 */
public final class ReportLayout {
  /** For a pipe or a file, where a sentence on one line is easier to search. */
  public static final int UNWRAPPED = Integer.MAX_VALUE;

  private static final int MARGIN = 12;

  private final AnsiStyle paint;
  private final int width;
  private final StringBuilder text = new StringBuilder();

  public ReportLayout(AnsiStyle paint, int width) {
    this.paint = paint;
    this.width = width;
  }

  public AnsiStyle paint() {
    return paint;
  }

  /** A line that has been through {@link AnsiStyle} already. */
  public ReportLayout painted(String line) {
    text.append(line).append('\n');
    return this;
  }

  public ReportLayout blank() {
    return text.isEmpty() ? this : painted("");
  }

  public ReportLayout heading(String title) {
    return blank().hanging("", 0, title, paint::bold);
  }

  public ReportLayout paragraph(int indent, String sentences) {
    return hanging(" ".repeat(indent), indent, sentences, paint::plain);
  }

  /** A label in the margin; an empty one continues the row above. */
  public ReportLayout row(String label, String sentences) {
    return row(label, sentences, paint::plain);
  }

  public ReportLayout row(String label, String sentences, UnaryOperator<String> style) {
    return hanging(margin(label), MARGIN, sentences, style);
  }

  /** The label on the first row only. */
  public ReportLayout rows(String label, List<String> items) {
    for (int at = 0; at < items.size(); at++) {
      row(at == 0 ? label : "", items.get(at));
    }
    return this;
  }

  public String margin(String label) {
    return "  " + paint.faint(label) + " ".repeat(Math.max(1, MARGIN - 2 - label.length()));
  }

  /**
   * Commands are never wrapped. A here-document must start in the first column, or it would not end
   * when pasted.
   */
  public ReportLayout commands(List<String> commands) {
    String indent = commands.stream().anyMatch(command -> command.contains("\n")) ? "" : "    ";
    commands.stream()
        .flatMap(String::lines)
        .forEach(
            line ->
                painted(indent + (line.startsWith("#") ? paint.faint(line) : paint.cyan(line))));
    return this;
  }

  /** Wraps after a painted prefix that takes up {@code indent} columns. */
  public ReportLayout hanging(
      String prefix, int indent, String sentences, UnaryOperator<String> style) {
    String start = prefix;
    for (String line : TerminalText.text(sentences).strip().split("\n", -1)) {
      for (String part : wrap(line, Math.max(20, width - indent))) {
        painted((start + style.apply(part)).stripTrailing());
        start = " ".repeat(indent);
      }
    }
    return this;
  }

  @Override
  public String toString() {
    return text.toString();
  }

  /** Breaks at spaces only, so that a path or a name can be copied whole. */
  private static List<String> wrap(String line, int columns) {
    List<String> parts = new ArrayList<>();
    String rest = line;
    while (rest.length() > columns) {
      int space = rest.lastIndexOf(' ', columns);
      int at = space > 0 ? space : rest.indexOf(' ', columns);
      if (at < 0) {
        break;
      }
      parts.add(rest.substring(0, at));
      rest = rest.substring(at + 1);
    }
    parts.add(rest);
    return parts;
  }
}
