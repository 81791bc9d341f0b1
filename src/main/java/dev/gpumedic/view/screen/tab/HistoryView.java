package dev.gpumedic.view.screen.tab;

import dev.gpumedic.assistant.AccessMode;
import dev.gpumedic.remedy.journal.History;
import dev.gpumedic.support.Words;
import dev.gpumedic.view.screen.page.FixView;
import dev.gpumedic.view.screen.page.ScreenContext;
import dev.gpumedic.view.screen.widget.KeyBinding;
import dev.gpumedic.view.screen.widget.LatestAnswer;
import dev.gpumedic.view.screen.widget.Line;
import dev.gpumedic.view.screen.widget.ListView;
import dev.gpumedic.view.screen.widget.PaneLayout;
import dev.gpumedic.view.screen.widget.Symbols;
import dev.gpumedic.view.screen.widget.Tone;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/** What was applied from this machine, and the way to undo it. */
public final class HistoryView extends ListView<History.Item> {
  private final ScreenContext screen;
  private final LatestAnswer<History> answer;
  private Optional<History> history = Optional.empty();

  public HistoryView(ScreenContext screen) {
    this.screen = screen;
    this.answer = new LatestAnswer<>(screen.assistant()::history);
  }

  @Override
  public String title() {
    return "History";
  }

  @Override
  public void catchUp() {
    history = screen.board().flatMap(answer::value);
  }

  @Override
  public List<History.Item> rows() {
    return history.map(History::items).orElse(List.of());
  }

  @Override
  public Object key(History.Item row) {
    return row.id();
  }

  @Override
  public List<String> headings(int width) {
    return List.of("WHEN", "CONTEXT", "FIX", "STATE");
  }

  @Override
  public int stretching(int width) {
    return 2;
  }

  @Override
  public List<Line> cells(History.Item row, int width) {
    return List.of(
        Line.of(
            Words.age(Duration.between(row.time(), screen.assistant().now())) + " ago", Tone.FAINT),
        Line.of(row.context()),
        Line.of(row.title()),
        state(row));
  }

  @Override
  public List<Line> nothing(int width) {
    if (screen.board().isEmpty()) {
      return screen.unread(width);
    }
    return history
        .map(
            read ->
                new PaneLayout(width)
                    .text(
                        screen.situation().mode() == AccessMode.RECORDING
                            ? "Nothing is applied to a recording."
                            : "Nothing has been applied from this machine.",
                        Tone.PLAIN)
                    .text("Each fix is listed here, with its undo.", Tone.FAINT)
                    .gap()
                    .text(String.join("\n", read.problems()), Tone.WARN)
                    .lines())
        .orElseGet(() -> screen.waiting(answer.failure(), "Reading the journal", width));
  }

  @Override
  public String words(History.Item row) {
    return String.join(
        " ",
        row.id(),
        row.context(),
        row.title(),
        row.purpose(),
        state(row).text(),
        row.subjects().toString());
  }

  @Override
  public Optional<Line> detailTitle(History.Item row) {
    return Optional.of(Line.of(row.id(), Tone.STRONG));
  }

  @Override
  public List<Line> details(History.Item row, int width, int height) {
    return new PaneLayout(width)
        .text(row.title(), Tone.STRONG)
        .gap()
        .field("State", state(row))
        .field("When", row.time().truncatedTo(ChronoUnit.SECONDS).toString())
        .field("For", row.purpose())
        .field("Where", Symbols.names(row.subjects()))
        .field("Did", String.join("\n", row.steps()))
        .gap()
        .field(
            "Journal",
            PaneLayout.split(String.join("\n", history.orElseThrow().problems()), Tone.WARN))
        .trimmed();
  }

  @Override
  public List<KeyBinding> actions(History.Item row) {
    return row.canBeUndone()
        ? List.of(
            KeyBinding.of(
                    "u enter",
                    "undo",
                    "Preview the undo, which is applied only once confirmed",
                    () ->
                        screen.open(
                            new FixView(
                                screen,
                                "Undo",
                                List.of(() -> screen.assistant().previewUndo(row)))))
                .asDangerous())
        : List.of();
  }

  private static Line state(History.Item item) {
    Tone tone =
        switch (item.state()) {
          case VERIFIED, APPLIED -> Tone.GOOD;
          case IN_PROGRESS, NOT_VERIFIED, RESTORED -> Tone.WARN;
          case INTERRUPTED, FAILED -> Tone.BAD;
          case UNDONE -> Tone.FAINT;
        };
    return Line.of(Words.of(item.state()).replace('-', ' '), tone);
  }
}
