package dev.gpumedic.view.screen.widget;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A list that can be filtered, above the details of the chosen row. The choice follows its row. */
public abstract class ListView<T> implements View {
  private static final int LEAST_DETAIL = 12;
  private static final int HINTS_BEFORE_FILTER = 5;

  private final Filter filter = new Filter();
  private final Scroller list = new Scroller();
  private final Scroller detail = new Scroller();
  private Optional<Object> chosenKey = Optional.empty();
  private int chosenIndex;

  public abstract List<T> rows();

  /** What stays the same about a row when the rest changes. */
  public abstract Object key(T row);

  public abstract List<Line> cells(T row, int width);

  /** The column that takes the spare room. */
  public abstract int stretching(int width);

  /** What stands in place of an empty list. */
  public abstract List<Line> nothing(int width);

  public abstract List<KeyBinding> actions(T row);

  /** The text that the filter searches. */
  public abstract String words(T row);

  public List<String> headings(int width) {
    return List.of();
  }

  /** Empty for a list without details. */
  public Optional<Line> detailTitle(T row) {
    return Optional.empty();
  }

  public List<Line> details(T row, int width, int height) {
    return List.of();
  }

  /** The row that is chosen until the user moves. */
  public int firstChoice(List<T> rows) {
    return 0;
  }

  @Override
  public final List<Pane> draw(int width, int height) {
    List<T> rows = shown();
    if (rows.isEmpty()) {
      List<Line> lines =
          rows().isEmpty()
              ? nothing(width)
              : List.of(Line.of("Nothing matches. Esc clears the filter.", Tone.FAINT));
      return List.of(new Pane(filter.label(), Line.EMPTY, detail.window(lines, height), height));
    }
    T chosen = choose(rows);
    Optional<Line> title = detailTitle(chosen);
    int heading = headings(width).isEmpty() ? 0 : 1;
    int listHeight =
        title.isEmpty()
            ? height
            : Math.min(rows().size() + heading, Math.max(heading + 1, listRoom(height)));
    List<Line> lines = table(list.window(rows, listHeight - heading, chosenIndex), width);
    Pane upper =
        new Pane(
            filter.label(),
            Line.of((chosenIndex + 1) + "/" + rows.size(), Tone.FAINT),
            lines,
            listHeight);
    if (title.isEmpty()) {
      return List.of(upper);
    }
    int rest = height - listHeight - 1;
    List<Line> details = detail.window(details(chosen, width, rest), rest);
    Line more =
        detail.isAtEnd()
            ? detail.position()
            : Line.of("space", Tone.ACCENT).add(" more ↓", Tone.FAINT);
    return List.of(upper, new Pane(title.get(), more, details, rest));
  }

  /** The most rows that the list takes from the details. */
  public int listRoom(int height) {
    return Math.min(height * 3 / 5, height - LEAST_DETAIL);
  }

  @Override
  public final List<KeyBinding> bindings() {
    List<T> rows = shown();
    List<KeyBinding> bindings = new ArrayList<>();
    if (!rows.isEmpty() && !filter.isTyping()) {
      bindings.addAll(actions(choose(rows)));
    }
    bindings.addAll(
        Math.min(bindings.size(), HINTS_BEFORE_FILTER),
        filter.bindings("filter", "Show only the rows that hold some words"));
    bindings.addAll(
        List.of(
            KeyBinding.quiet("↓ j", "Down, up", () -> move(1)),
            KeyBinding.quiet("↑ k", "Down, up", () -> move(-1)),
            KeyBinding.quiet("pgdn", "A page down, up", () -> move(list.height())),
            KeyBinding.quiet("pgup", "A page down, up", () -> move(-list.height())),
            KeyBinding.quiet("g home", "To the top, the end", () -> move(-rows.size())),
            KeyBinding.quiet("G end", "To the top, the end", () -> move(rows.size())),
            KeyBinding.quiet(
                "space",
                "Scroll the details down, up",
                () -> detail.to(detail.isAtEnd() ? 0 : detail.top() + detail.height() - 1)),
            KeyBinding.quiet(
                "b", "Scroll the details down, up", () -> detail.by(1 - detail.height()))));
    return bindings;
  }

  @Override
  public final boolean type(String key) {
    return filter.type(key);
  }

  @Override
  public final boolean isTyping() {
    return filter.isTyping();
  }

  @Override
  public final void scroll(int row, int distance) {
    if (row <= list.height() && !shown().isEmpty()) {
      move(Integer.signum(distance));
    } else {
      detail.by(distance);
    }
  }

  @Override
  public final void click(int row) {
    int inList = row - (headings(0).isEmpty() ? 0 : 1);
    if (inList >= 0 && inList < list.height()) {
      move(list.top() + inList - chosenIndex);
    }
  }

  private List<Line> table(List<T> visible, int width) {
    List<List<Line>> cells = new ArrayList<>();
    if (!headings(width).isEmpty()) {
      cells.add(headings(width).stream().map(heading -> Line.of(heading, Tone.FAINT)).toList());
    }
    int chosenRow = cells.size() + chosenIndex - list.top();
    visible.forEach(row -> cells.add(cells(row, width)));
    List<Line> lines = TableLayout.of(cells, stretching(width), width - 2);
    return IntStream.range(0, lines.size())
        .mapToObj(
            index ->
                index == chosenRow
                    ? Line.of("▸ ").add(lines.get(index)).in(Tone.SELECTED)
                    : Line.blank(2).add(lines.get(index)))
        .toList();
  }

  private List<T> shown() {
    Predicate<String> matches = filter.matcher();
    return filter.words().isEmpty()
        ? rows()
        : rows().stream().filter(row -> matches.test(words(row))).toList();
  }

  private T choose(List<T> rows) {
    chosenIndex =
        chosenKey
            .map(
                key ->
                    IntStream.range(0, rows.size())
                        .filter(index -> key(rows.get(index)).equals(key))
                        .findFirst()
                        .orElse(filter.isTyping() ? 0 : Math.min(chosenIndex, rows.size() - 1)))
            .orElseGet(() -> firstChoice(rows));
    T chosen = rows.get(chosenIndex);
    chosenKey = Optional.of(key(chosen));
    return chosen;
  }

  private void move(int distance) {
    List<T> rows = shown();
    if (!rows.isEmpty()) {
      choose(rows);
      chosenIndex = Math.max(0, Math.min(rows.size() - 1, chosenIndex + distance));
      chosenKey = Optional.of(key(rows.get(chosenIndex)));
      detail.to(0);
    }
  }
}
