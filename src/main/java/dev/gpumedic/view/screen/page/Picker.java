package dev.gpumedic.view.screen.page;

import dev.gpumedic.view.screen.widget.KeyBinding;
import dev.gpumedic.view.screen.widget.Line;
import dev.gpumedic.view.screen.widget.ListView;
import dev.gpumedic.view.screen.widget.Tone;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Asks for one of a list. */
public final class Picker<T> extends ListView<T> {
  private final ScreenContext screen;
  private final String title;
  private final List<T> options;
  private final Function<T, List<Line>> cells;
  private final Predicate<T> current;
  private final Consumer<T> then;

  public Picker(
      ScreenContext screen,
      String title,
      List<T> options,
      Function<T, List<Line>> cells,
      Predicate<T> current,
      Consumer<T> then) {
    this.screen = screen;
    this.title = title;
    this.options = options;
    this.cells = cells;
    this.current = current;
    this.then = then;
  }

  @Override
  public String title() {
    return title;
  }

  @Override
  public List<T> rows() {
    return options;
  }

  @Override
  public Object key(T row) {
    return row;
  }

  @Override
  public List<Line> cells(T row, int width) {
    return Stream.concat(
            cells.apply(row).stream(),
            Stream.of(Line.of(current.test(row) ? "current" : "", Tone.GOOD)))
        .toList();
  }

  @Override
  public int stretching(int width) {
    return cells.apply(options.get(0)).size();
  }

  @Override
  public int firstChoice(List<T> rows) {
    return IntStream.range(0, rows.size())
        .filter(index -> current.test(rows.get(index)))
        .findFirst()
        .orElse(0);
  }

  @Override
  public List<Line> nothing(int width) {
    return List.of(Line.of("There is none to choose from.", Tone.FAINT));
  }

  @Override
  public String words(T row) {
    return Line.join(cells.apply(row), Line.blank(1)).text();
  }

  @Override
  public List<KeyBinding> actions(T row) {
    return List.of(
        KeyBinding.of(
            "enter → l",
            "choose",
            "Choose this one",
            () -> {
              screen.back();
              then.accept(row);
            }));
  }
}
