package dev.gpumedic.view.screen.widget;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Draws the borders round a view's panes, and the hint bar under them. */
public final class Frame {
  /** A border and a space on each side. */
  public static final int MARGINS = 4;

  /** From this many columns on, lists show more. */
  public static final int WIDE = 120;

  private Frame() {}

  public static List<Line> around(
      List<String> trail, List<Pane> panes, Optional<Line> notice, int width) {
    List<Line> rows = new ArrayList<>();
    for (Pane pane : panes) {
      rows.add(
          rows.isEmpty()
              ? border(
                  "╭",
                  trail(trail, width - pane.title().width() - pane.note().width() - 10)
                      .add(pane.title()),
                  pane.note(),
                  "╮",
                  width)
              : border("├", pane.title(), pane.note(), "┤", width));
      for (int row = 0; row < pane.height(); row++) {
        rows.add(inside(row < pane.lines().size() ? pane.lines().get(row) : Line.EMPTY, width));
      }
    }
    List<Line> told = notice.map(line -> line.wrap(width - 2 * MARGINS)).orElse(List.of());
    if (told.size() > 1) {
      // A long notice covers the last rows, so that nothing moves.
      List<Line> cover =
          Stream.concat(
                  Stream.of(border("├", Line.EMPTY, Line.EMPTY, "┤", width)),
                  told.stream().limit(rows.size() / 2).map(line -> inside(line, width)))
              .toList();
      rows.subList(rows.size() - cover.size(), rows.size()).clear();
      rows.addAll(cover);
    }
    rows.add(border("╰", told.size() == 1 ? told.get(0) : Line.EMPTY, Line.EMPTY, "╯", width));
    return rows;
  }

  /** As many of the view's hints as fit beside those that always stay. */
  public static Line hints(List<KeyBinding> some, List<KeyBinding> always, int width) {
    Line right =
        always.stream()
            .filter(binding -> !binding.hint().isEmpty())
            .map(Frame::hint)
            .reduce(Line.EMPTY, Line::add);
    Line left = Line.blank(1);
    for (KeyBinding binding : some) {
      Line longer = binding.hint().isEmpty() ? left : left.add(hint(binding));
      left = longer.width() + right.width() <= width ? longer : left;
    }
    return left.spread(right, width);
  }

  private static Line hint(KeyBinding binding) {
    return Line.of(binding.keys().get(0), binding.tone()).add(" " + binding.hint() + "  ");
  }

  /** The first titles give way to the last. */
  private static Line trail(List<String> titles, int room) {
    Line last = Line.of(titles.get(titles.size() - 1), Tone.STRONG);
    Line whole =
        Line.of(
                titles.subList(0, titles.size() - 1).stream()
                    .map(title -> title + " › ")
                    .collect(Collectors.joining()),
                Tone.FAINT)
            .add(last);
    return whole.width() <= room || titles.size() == 1
        ? whole.cut(Math.max(room, MARGINS))
        : trail(titles.subList(1, titles.size()), room);
  }

  private static Line inside(Line line, int width) {
    return Line.of("│ ", Tone.FAINT).add(line.fit(width - MARGINS)).add(" │", Tone.FAINT);
  }

  private static Line border(String start, Line title, Line note, String end, int width) {
    Line right = spaced(note).add("─" + end, Tone.FAINT);
    Line left =
        Line.of(start + "─", Tone.FAINT).add(spaced(title.cut(width - right.width() - MARGINS)));
    return left.add("─".repeat(width - left.width() - right.width()), Tone.FAINT).add(right);
  }

  private static Line spaced(Line line) {
    return line.width() == 0 ? line : Line.blank(1).add(line).add(" ");
  }
}
