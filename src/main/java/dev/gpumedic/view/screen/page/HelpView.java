package dev.gpumedic.view.screen.page;

import dev.gpumedic.playbook.Verdict;
import dev.gpumedic.view.screen.widget.KeyBinding;
import dev.gpumedic.view.screen.widget.Line;
import dev.gpumedic.view.screen.widget.PromptView;
import dev.gpumedic.view.screen.widget.Symbols;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The keys of the view from which it was opened, drawn from that view's bindings. */
public final class HelpView extends PromptView {
  private static final int KEYS = 20;
  private static final int COLUMN = 76;

  private final List<KeyBinding> listed;

  public HelpView(List<KeyBinding> listed) {
    this.listed = listed;
  }

  @Override
  public String title() {
    return "Help";
  }

  @Override
  public List<Line> body(int width) {
    List<Line> rows =
        listed.stream()
            .collect(
                Collectors.groupingBy(
                    KeyBinding::description, LinkedHashMap::new, Collectors.toList()))
            .values()
            .stream()
            .map(HelpView::row)
            .toList();
    int half = (rows.size() + 1) / 2;
    boolean twoColumns = width >= 2 * COLUMN;
    return !twoColumns
        ? rows
        : IntStream.range(0, half)
            .mapToObj(
                index ->
                    rows.get(index)
                        .fit(width / 2)
                        .add(half + index < rows.size() ? rows.get(half + index) : Line.EMPTY))
            .toList();
  }

  @Override
  public List<Line> prompt(int width) {
    return List.of(
        Line.join(
            List.of(
                Symbols.of(Verdict.PASSED).add(" passed"),
                Symbols.of(Verdict.FAILED).add(" failed"),
                Symbols.of(Verdict.UNKNOWN).add(" could not be checked"),
                Symbols.of(Verdict.SKIPPED).add(" not looked at")),
            Line.blank(3)));
  }

  @Override
  public List<KeyBinding> answers() {
    return List.of();
  }

  /** Bindings that share their description, such as up and down, share a row. */
  private static Line row(List<KeyBinding> alike) {
    return Line.of(
            alike.stream()
                .map(binding -> String.join(" ", binding.keys()))
                .collect(Collectors.joining(", ")),
            alike.get(0).tone())
        .fit(KEYS)
        .add(alike.get(0).description());
  }
}
