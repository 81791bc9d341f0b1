package dev.gpumedic.view.screen;

import dev.gpumedic.assistant.AccessMode;
import dev.gpumedic.assistant.Assistant;
import dev.gpumedic.assistant.AssistantState;
import dev.gpumedic.assistant.Dashboard;
import dev.gpumedic.assistant.UnwellPod;
import dev.gpumedic.diagnosis.Overview;
import dev.gpumedic.support.Words;
import dev.gpumedic.view.screen.widget.Line;
import dev.gpumedic.view.screen.widget.Symbols;
import dev.gpumedic.view.screen.widget.Tone;
import dev.gpumedic.view.screen.widget.View;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The rows above the frame: where we are, in what mode, how it stands, and the tabs. */
final class Header {
  private static final int WARNING_ROWS = 4;
  private static final String GAP = "   ";

  private Header() {}

  /**
   * The context and the mode never give way; the figures lose their nouns, and then go from the
   * last.
   */
  static Line status(Assistant assistant, AssistantState situation, int width) {
    Line mode =
        switch (assistant.mode()) {
          case LIVE -> Line.EMPTY;
          case READ_ONLY -> badge("READ-ONLY");
          case SAVED -> badge("SAVED");
          case RECORDING -> badge("RECORDING");
        };
    Line state = state(assistant, situation).cut(width / 3).add(" ");
    Line namespace =
        situation
            .namespace()
            .map(name -> Line.of("  -n " + name, Tone.WARN).cut(width / 5))
            .orElse(Line.EMPTY);
    Line name = Line.of(" gpumedic  ", Tone.ACCENT);
    Line left =
        name.add(
                keepingEnd(
                    situation.context(),
                    width - name.width() - mode.width() - namespace.width() - state.width() - 2))
            .add(mode)
            .add(namespace);
    int room = width - state.width() - 2;
    int free = room - left.width();
    for (Line figure :
        situation.board().map(board -> fittedFigures(board, free)).orElse(List.of())) {
      Line longer = left.add(GAP).add(figure);
      if (longer.width() > room) {
        break;
      }
      left = longer;
    }
    return left.spread(state, width);
  }

  /** One for each tab, with the number of things that it has to show. */
  static List<Line> tabs(List<View> tabs, int open) {
    return IntStream.range(0, tabs.size())
        .mapToObj(
            index -> {
              Line tab =
                  Line.of(" " + (index + 1), Tone.ACCENT)
                      .add(" " + tabs.get(index).title())
                      .add(tabs.get(index).count())
                      .add(" ");
              return Line.blank(1).add(index == open ? tab.in(Tone.SELECTED) : tab);
            })
        .toList();
  }

  /** Why what is shown is stale, or may not last; nothing while neither holds. */
  static List<Line> warning(AssistantState situation, int width) {
    if (situation.board().isEmpty()) {
      return List.of();
    }
    List<Line> rows =
        situation
            .trouble()
            .map(lapse -> Line.of("Reconnecting: " + lapse.sentence(), Tone.BAD))
            .orElseGet(() -> warnings(situation.board().get().warnings()))
            .wrap(width - 2);
    return rows.stream()
        .filter(row -> row.width() > 0)
        .limit(WARNING_ROWS)
        .map(row -> Line.blank(1).add(row))
        .toList();
  }

  private static Line warnings(List<String> all) {
    return all.isEmpty()
        ? Line.EMPTY
        : Line.of((all.size() == 1 ? "! " : "! 1 of " + all.size() + ": ") + all.get(0), Tone.WARN);
  }

  private static Line badge(String word) {
    return Line.blank(1).add(" " + word + " ", Tone.BADGE);
  }

  /** The contexts of one cloud account differ only at their ends. */
  private static Line keepingEnd(String context, int room) {
    Line whole = Line.of(context, Tone.STRONG);
    return whole.width() <= room
        ? whole
        : Line.of("…", Tone.FAINT).add(whole.from(whole.width() - room + 2));
  }

  /** The last, the number of nodes, is not worth shorter words. */
  private static List<Line> fittedFigures(Dashboard dashboard, int room) {
    List<Line> full = figures(dashboard, false);
    int needed =
        full.subList(0, full.size() - 1).stream()
            .mapToInt(figure -> GAP.length() + figure.width())
            .sum();
    return needed <= room ? full : figures(dashboard, true);
  }

  private static List<Line> figures(Dashboard dashboard, boolean brief) {
    Overview overview = dashboard.diagnosis().overview();
    List<Line> figures = new ArrayList<>();
    if (overview.expectedDevices() > 0) {
      figures.add(
          Line.of(
                  overview.advertisedDevices() + "/" + overview.expectedDevices(),
                  overview.advertisedDevices() < overview.expectedDevices() ? Tone.BAD : Tone.GOOD)
              .add(" " + overview.deviceNoun() + (brief ? "s" : "s advertised"), Tone.FAINT));
    }
    String pod = brief ? "" : "pod";
    long failing = dashboard.pods().stream().filter(each -> !each.waits()).count();
    if (failing > 0) {
      figures.add(figure(failing, Tone.BAD, pod, "failing"));
    }
    long waiting = overview.waitingPods();
    figures.add(figure(waiting, waiting > 0 ? Tone.WARN : Tone.FAINT, pod, "waiting"));
    long queued = dashboard.pods().stream().filter(UnwellPod::isQueued).count();
    if (queued > 0) {
      figures.add(figure(queued, Tone.FAINT, brief ? "" : "job", "queued"));
    }
    figures.add(Line.of(Words.count(overview.acceleratorNodes(), "node"), Tone.FAINT));
    return figures;
  }

  private static Line figure(long count, Tone tone, String noun, String state) {
    String counted = noun.isEmpty() ? "" : " " + noun + (count == 1 ? "" : "s");
    return Line.of(String.valueOf(count), tone).add(counted + " " + state, Tone.FAINT);
  }

  private static Line state(Assistant assistant, AssistantState situation) {
    if (situation.trouble().isPresent()) {
      return Line.of(
          situation.board().isEmpty()
              ? " NOT CONNECTED "
              : " STALE "
                  + Words.age(Duration.between(situation.trouble().get().since(), assistant.now()))
                  + " ",
          Tone.ALARM);
    }
    if (!situation.activity().isEmpty()) {
      return Symbols.spinner(assistant.now()).add(" " + situation.activity());
    }
    if (assistant.mode() == AccessMode.SAVED) {
      return Line.of(
          situation
              .board()
              .map(dashboard -> dashboard.diagnosis().snapshot().now())
              .filter(assistant.now()::isAfter)
              .map(then -> Words.age(Duration.between(then, assistant.now())) + " old")
              .orElse(""),
          Tone.FAINT);
    }
    return assistant.mode().isLive()
        ? Line.of("● ", Tone.GOOD).add("live", Tone.FAINT)
        : Line.EMPTY;
  }
}
