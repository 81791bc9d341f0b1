package dev.gpumedic.view.screen.page;

import dev.gpumedic.assistant.BackgroundTask;
import dev.gpumedic.assistant.LogChoice;
import dev.gpumedic.assistant.LogText;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.view.screen.widget.KeyBinding;
import dev.gpumedic.view.screen.widget.Line;
import dev.gpumedic.view.screen.widget.Pane;
import dev.gpumedic.view.screen.widget.TextPane;
import dev.gpumedic.view.screen.widget.Tone;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A container's log, opened at the line that a finding quotes, and followed as it grows. */
final class LogView extends TextView {
  private static final Duration REREAD = Duration.ofSeconds(3);

  private final List<LogChoice> choices;
  private final List<Quote> quotes;
  private Need.Log log;
  private BackgroundTask<LogText> reading;
  private Instant askedAt;
  private Optional<LogText> text = Optional.empty();
  private Optional<String> failure = Optional.empty();

  LogView(ScreenContext screen, List<LogChoice> choices, List<Quote> quotes) {
    super(screen);
    this.choices = choices;
    this.quotes = quotes;
    this.log = choices.get(0).log();
    this.reading = screen.assistant().log(log, quotes);
    this.askedAt = screen.assistant().now();
  }

  @Override
  public String title() {
    return log.pod();
  }

  @Override
  public void catchUp() {
    if (reading.isRunning()) {
      return;
    }
    failure = reading.failure();
    reading.value().filter(read -> !text.equals(Optional.of(read))).ifPresent(this::show);
    if (screen.assistant().mode().isLive()
        && askedAt.plus(REREAD).isBefore(screen.assistant().now())) {
      read();
    }
  }

  @Override
  public List<Pane> draw(int width, int height) {
    Line title = log.previous() ? Line.of(" ").add(" previous ", Tone.BADGE) : Line.EMPTY;
    Line container =
        Line.of(log.namespace() + "/" + log.pod(), Tone.FAINT)
            .add("  container " + log.container(), Tone.FAINT)
            .add(text.isPresent() && failure.isPresent() ? "  not updating" : "", Tone.WARN);
    Pane body =
        text.isEmpty()
            ? new Pane(
                title, Line.EMPTY, screen.waiting(failure, "Reading the log", width), height - 1)
            : pane.draw(title, width, height - 1);
    return List.of(
        new Pane(
            body.title(),
            body.note(),
            Stream.concat(Stream.of(container), body.lines().stream()).toList(),
            height));
  }

  @Override
  public List<KeyBinding> bindings() {
    List<KeyBinding> bindings = new ArrayList<>();
    if (!pane.isTyping()) {
      bindings.add(
          KeyBinding.of(
              "p",
              log.previous() ? "current" : "previous",
              "Switch between the current and the previous container's log",
              () ->
                  open(
                      new Need.Log(log.namespace(), log.pod(), log.container(), !log.previous()))));
      if (choices.size() > 1) {
        bindings.add(
            KeyBinding.of(
                "enter",
                "other logs",
                "Choose another pod or container",
                () ->
                    screen.open(
                        new Picker<>(
                            screen,
                            "Logs",
                            choices,
                            LogView::cells,
                            choice -> choice.log().equals(log),
                            choice -> open(choice.log())))));
      }
    }
    bindings.addAll(pane.bindings());
    text.ifPresent(read -> bindings.add(new RowActions(screen).copy("the log", read::text)));
    return bindings;
  }

  private static List<Line> cells(LogChoice choice) {
    return List.of(
        Line.of(choice.log().namespace() + "/" + choice.log().pod()),
        Line.of(choice.log().container(), Tone.FAINT),
        Line.of(choice.decisive() ? "quoted" : "", Tone.BAD));
  }

  private void open(Need.Log other) {
    log = other;
    text = Optional.empty();
    failure = Optional.empty();
    pane = new TextPane();
    read();
  }

  private void read() {
    reading = screen.assistant().log(log, quotes);
    askedAt = screen.assistant().now();
  }

  private void show(LogText read) {
    List<String> lines = read.text().lines().toList();
    pane.show(
        lines.isEmpty()
            ? List.of(Line.of("This log is empty.", Tone.FAINT))
            : IntStream.range(0, lines.size())
                .mapToObj(
                    index ->
                        read.decisive().contains(index)
                            ? Line.of("▸ " + lines.get(index), Tone.ALARM)
                            : Line.of(lines.get(index)))
                .toList());
    if (text.isEmpty()) {
      pane.reveal(read.decisive().stream().max(Comparator.naturalOrder()).orElse(lines.size()));
    }
    text = Optional.of(read);
  }
}
