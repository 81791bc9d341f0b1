package dev.gpumedic.view.screen.widget;

import java.util.ArrayList;
import java.util.List;

/** Lays text out at one width: paragraphs, and fields with their labels in a column. */
public final class PaneLayout {
  private static final int LABEL = 10;

  /** Longer rows of prose are hard to read. */
  private static final int WIDEST = 150;

  private final int width;
  private final List<Line> lines = new ArrayList<>();

  public PaneLayout(int width) {
    this.width = Math.min(width, WIDEST);
  }

  public int width() {
    return width;
  }

  public List<Line> lines() {
    return lines;
  }

  /** Without an empty row at the end. */
  public List<Line> trimmed() {
    return gap().lines.subList(0, Math.max(0, lines.size() - 1));
  }

  public PaneLayout add(Line line) {
    lines.addAll(line.wrap(width));
    return this;
  }

  public PaneLayout text(String text, Tone tone) {
    split(text, tone).forEach(this::add);
    return this;
  }

  /** One empty row, never two. */
  public PaneLayout gap() {
    if (!lines.isEmpty() && lines.get(lines.size() - 1).width() > 0) {
      lines.add(Line.EMPTY);
    }
    return this;
  }

  public PaneLayout field(String label, String text) {
    return field(label, split(text, Tone.PLAIN));
  }

  public PaneLayout field(String label, Line value) {
    return field(label, List.of(value));
  }

  /** Nothing, if there are no values. */
  public PaneLayout field(String label, List<Line> values) {
    return hanging(Line.of(label, Tone.ACCENT).fit(LABEL), values);
  }

  /** The values, each row after the first indented as far as {@code lead} reaches. */
  public PaneLayout hanging(Line lead, List<Line> values) {
    Line margin = lead;
    for (Line value : values) {
      for (Line row : value.wrap(width - lead.width())) {
        lines.add(margin.add(row));
        margin = Line.blank(lead.width());
      }
    }
    return this;
  }

  public static List<Line> split(String text, Tone tone) {
    return text.stripTrailing().lines().map(line -> Line.of(line, tone)).toList();
  }
}
