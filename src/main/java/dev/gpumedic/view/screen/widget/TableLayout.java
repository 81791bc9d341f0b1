package dev.gpumedic.view.screen.widget;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Lines cells up in columns. One column takes the room that the others leave. */
final class TableLayout {
  private static final int GAP = 2;
  private static final int LEAST_STRETCH = 12;

  private TableLayout() {}

  static List<Line> of(List<List<Line>> rows, int stretching, int width) {
    if (rows.isEmpty()) {
      return List.of();
    }
    int[] widths =
        IntStream.range(0, rows.get(0).size())
            .map(column -> rows.stream().mapToInt(row -> row.get(column).width()).max().orElse(0))
            .toArray();
    widths[stretching] = Math.max(1, Math.min(widths[stretching], LEAST_STRETCH));
    int room = width - GAP * (int) (Arrays.stream(widths).filter(each -> each > 0).count() - 1);
    for (int excess = Arrays.stream(widths).sum() - room; excess > 0; excess--) {
      widths[widest(widths)]--;
    }
    widths[stretching] += room - Arrays.stream(widths).sum();
    return rows.stream()
        .map(
            row ->
                Line.join(
                    IntStream.range(0, widths.length)
                        .filter(column -> widths[column] > 0)
                        .mapToObj(column -> row.get(column).fit(widths[column]))
                        .toList(),
                    Line.blank(GAP)))
        .toList();
  }

  private static int widest(int[] widths) {
    return IntStream.range(0, widths.length)
        .reduce((one, other) -> widths[other] > widths[one] ? other : one)
        .orElseThrow();
  }
}
