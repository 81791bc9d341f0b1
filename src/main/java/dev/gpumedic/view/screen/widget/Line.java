package dev.gpumedic.view.screen.widget;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** One row of styled text. All text enters through {@link Cells#showable}, so it stays text. */
public final class Line {
  /** A run of text in one tone. */
  public record Span(String text, Tone tone) {}

  public static final Line EMPTY = new Line(List.of());

  private final List<Span> spans;
  private final int width;

  private Line(List<Span> spans) {
    this.spans = spans;
    this.width = spans.stream().mapToInt(span -> Cells.width(span.text)).sum();
  }

  public static Line of(String text) {
    return of(text, Tone.PLAIN);
  }

  public static Line of(String text, Tone tone) {
    return new Line(List.of(new Span(Cells.showable(text), tone)));
  }

  public static Line blank(int width) {
    return of(" ".repeat(Math.max(0, width)));
  }

  public static Line join(List<Line> lines, Line between) {
    List<Span> all = new ArrayList<>();
    for (int index = 0; index < lines.size(); index++) {
      all.addAll(index == 0 ? List.of() : between.spans);
      all.addAll(lines.get(index).spans);
    }
    return new Line(all);
  }

  public List<Span> spans() {
    return spans;
  }

  public int width() {
    return width;
  }

  public String text() {
    return spans.stream().map(Span::text).collect(Collectors.joining());
  }

  public Line add(String text) {
    return add(of(text));
  }

  public Line add(String text, Tone tone) {
    return add(of(text, tone));
  }

  public Line add(Line more) {
    return join(List.of(this, more), EMPTY);
  }

  public Line in(Tone tone) {
    return new Line(List.of(new Span(text(), tone)));
  }

  /** At most this wide, with an ellipsis where it is cut. */
  public Line cut(int columns) {
    if (width <= columns) {
      return this;
    }
    return columns < 1 ? EMPTY : slice(0, indexAt(text(), 0, columns - 1)).add("…", Tone.FAINT);
  }

  /** Exactly this wide. */
  public Line fit(int columns) {
    Line cut = cut(columns);
    return cut.width == columns ? cut : cut.add(blank(columns - cut.width));
  }

  /** This on the left and {@code right} on the right; the left gives way. */
  public Line spread(Line right, int columns) {
    return fit(columns - right.width).add(right).cut(columns);
  }

  /** Without its first columns, for scrolling sideways. */
  public Line from(int column) {
    String text = text();
    return slice(indexAt(text, 0, column), text.length());
  }

  /** Marks each place where the words stand, whatever their case. */
  Line marking(String words, Tone tone) {
    if (words.isEmpty()) {
      return this;
    }
    String text = text();
    List<Line> parts = new ArrayList<>();
    int done = 0;
    Matcher hit = search(words).matcher(text);
    while (hit.find()) {
      parts.add(slice(done, hit.start()));
      parts.add(slice(hit.start(), hit.end()).in(tone));
      done = hit.end();
    }
    parts.add(slice(done, text.length()));
    return join(parts, EMPTY);
  }

  static Pattern search(String words) {
    return Pattern.compile(
        Cells.showable(words), Pattern.LITERAL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
  }

  /** Broken at spaces, and inside a word only where that is longer than a row. */
  public List<Line> wrap(int columns) {
    if (width <= columns) {
      return List.of(this);
    }
    String text = text();
    List<Line> rows = new ArrayList<>();
    int start = 0;
    while (start < text.length()) {
      int end = Math.max(start + 1, indexAt(text, start, columns));
      int space =
          end == text.length() ? end : text.substring(start, end + 1).lastIndexOf(' ') + start;
      int wordEnd = text.indexOf(' ', end) < 0 ? text.length() : text.indexOf(' ', end);
      boolean atSpace = space > start && (space == end || wordEnd - space <= columns + 1);
      rows.add(slice(start, atSpace ? space : end));
      start = atSpace ? space + 1 : end;
    }
    return rows;
  }

  /** The index at which the text from {@code start} has filled the columns. */
  private static int indexAt(String text, int start, int columns) {
    int index = start;
    int left = columns;
    while (index < text.length() && Cells.width(text.charAt(index)) <= left) {
      left -= Cells.width(text.charAt(index));
      index++;
    }
    return index;
  }

  private Line slice(int start, int end) {
    List<Span> kept = new ArrayList<>();
    int offset = 0;
    for (Span span : spans) {
      int from = Math.max(0, start - offset);
      int to = Math.min(span.text.length(), end - offset);
      if (from < to) {
        kept.add(new Span(span.text.substring(from, to), span.tone));
      }
      offset += span.text.length();
    }
    return new Line(kept);
  }
}
