package dev.gpumedic.view.screen;

import dev.gpumedic.assistant.Assistant;
import dev.gpumedic.assistant.Situation;
import dev.gpumedic.playbook.Verdict;
import dev.gpumedic.view.report.MarkdownReport;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The tabs and the keys that work everywhere. It turns keys into calls, and state into rows. */
final class Cockpit {
  static final int LEAST_COLUMNS = 80;
  static final int LEAST_ROWS = 24;

  private final Desk desk;
  private final Assistant assistant;
  private final Path reportFolder;
  private List<View> tabs;
  private int tab;
  private int firstInsideRow;
  private boolean warnedOfLeaving;
  private boolean quit;

  Cockpit(Desk desk, Path reportFolder) {
    this.desk = desk;
    this.assistant = desk.assistant();
    this.reportFolder = reportFolder;
    this.tabs = newTabs(desk);
    desk.startAt(tabs.get(0));
  }

  boolean hasQuit() {
    return quit;
  }

  List<Line> draw(int width, int height) {
    if (width < LEAST_COLUMNS || height < LEAST_ROWS) {
      return new Layout(width)
          .text(
              "gpumedic needs %d x %d, and this terminal is %d x %d."
                  .formatted(LEAST_COLUMNS, LEAST_ROWS, width, height),
              Tone.STRONG)
          .text("Make it larger, or quit with q and try \"gpumedic walk\".", Tone.PLAIN)
          .lines();
    }
    desk.catchUp();
    Situation situation = desk.situation();
    List<Line> rows =
        new ArrayList<>(
            List.of(
                Header.status(assistant, situation, width),
                Line.join(Header.tabs(tabs, tab), Line.EMPTY)));
    rows.addAll(Header.warning(situation, width));
    firstInsideRow = rows.size() + 1;
    List<Pane> panes = desk.top().draw(width - Frame.MARGINS, height - rows.size() - 3);
    rows.addAll(
        Frame.around(desk.stack().stream().map(View::title).toList(), panes, desk.notice(), width));
    List<Binding> bindings = bindings();
    Predicate<Binding> stays = binding -> List.of("help", "back", "quit").contains(binding.hint());
    rows.add(
        Frame.hints(
            bindings.stream().filter(stays.negate()).toList(),
            bindings.stream().filter(stays).toList(),
            width));
    return rows;
  }

  void press(String key, boolean tooSmall) {
    desk.dismissNotice();
    if (key.equals("ctrl-c") || (tooSmall && key.equals("q"))) {
      leave();
    } else if (!tooSmall && !desk.top().type(key)) {
      warnedOfLeaving = false;
      bindings().stream()
          .filter(binding -> binding.keys().contains(key))
          .findFirst()
          .ifPresent(binding -> binding.action().run());
    }
    desk.top().catchUp();
  }

  /** Pasted characters go into a field, if one has the keys, and never act. */
  void paste(String key) {
    if (key.length() == 1 || key.equals("space")) {
      desk.top().type(key);
    }
  }

  void wheel(int row, int distance) {
    desk.top().scroll(row - firstInsideRow, distance);
  }

  void click(int column, int row) {
    if (row != 1) {
      desk.top().click(row - firstInsideRow);
      return;
    }
    List<Line> labels = Header.tabs(tabs, tab);
    IntStream.range(0, labels.size())
        .filter(
            index ->
                !desk.top().holds()
                    && column < Line.join(labels.subList(0, index + 1), Line.EMPTY).width())
        .findFirst()
        .ifPresent(this::openTab);
  }

  private static List<View> newTabs(Desk desk) {
    return List.of(
        new FindingsView(desk),
        new NodesView(desk),
        new PodsView(desk),
        new PlaybooksView(desk),
        new HistoryView(desk));
  }

  private List<Binding> bindings() {
    View view = desk.top();
    if (view.isTyping()) {
      return view.bindings().stream()
          .filter(binding -> binding.keys().stream().anyMatch(key -> !new TextField().edit(key)))
          .toList();
    }
    return Binding.withoutShadowed(
        Stream.concat(
                view.bindings().stream(),
                view.holds()
                    ? Stream.of(
                        Binding.of("ctrl-c", "twice leaves it unfinished", "Quit", this::leave))
                    : everywhere().stream())
            .toList());
  }

  private List<Binding> everywhere() {
    List<Binding> bindings = new ArrayList<>();
    IntStream.range(0, tabs.size())
        .forEach(
            index ->
                bindings.add(
                    Binding.quiet(String.valueOf(index + 1), "Open a tab", () -> openTab(index))));
    bindings.add(
        Binding.quiet("tab", "The next tab, the previous", () -> openTab((tab + 1) % tabs.size())));
    bindings.add(
        Binding.quiet(
            "shift-tab",
            "The next tab, the previous",
            () -> openTab((tab + tabs.size() - 1) % tabs.size())));
    if (assistant.mode().isLive()) {
      bindings.add(Binding.of("x", "context", "Switch to another context", this::pickContext));
      bindings.add(
          Binding.of(
              "i",
              desk.situation().board().isEmpty() || desk.situation().trouble().isPresent()
                  ? "log in"
                  : "",
              "Log in, if the kubeconfig's plugin needs the terminal",
              () -> desk.handOver(new Desk.Handover("Logging in.", assistant::login, false))));
      bindings.add(
          Binding.quiet("r ctrl-r", "Read logs and metrics again now", assistant::refresh));
    }
    bindings.add(
        Binding.of(
            "n", "namespace", "Show one namespace's workloads, or all", this::pickNamespace));
    bindings.add(
        Binding.of(
            "m", "report", "Save a Markdown incident report in this folder", this::saveReport));
    if (!(desk.top() instanceof HelpView)) {
      bindings.add(Binding.of("?", "help", "This help", () -> desk.open(new HelpView(bindings()))));
    }
    bindings.add(
        desk.stack().size() > 1
            ? Binding.of("esc ← h q", "back", "Back", desk::back)
            : Binding.of("q", "quit", "Quit", this::leave));
    bindings.add(Binding.quiet("ctrl-c", "Quit, from anywhere", this::leave));
    return bindings;
  }

  private void openTab(int index) {
    tab = index;
    desk.startAt(tabs.get(index));
  }

  private void leave() {
    quit = warnedOfLeaving || !desk.top().holds();
    warnedOfLeaving = true;
    desk.tell(
        Verdict.UNKNOWN,
        "A change is under way. Ctrl-C again leaves it; \"gpumedic history\" then shows how far it got.");
  }

  private void pickContext() {
    String current = desk.situation().context();
    desk.openAfter(
        assistant.contexts(),
        names ->
            desk.open(
                new Picker<>(
                    desk,
                    "Contexts",
                    names,
                    name -> List.of(Line.of(name)),
                    current::equals,
                    name -> {
                      assistant.switchTo(name);
                      tabs = newTabs(desk);
                      openTab(tab);
                    })));
  }

  private void pickNamespace() {
    Optional<String> current = desk.situation().namespace();
    desk.openAfter(
        assistant.namespaces(),
        names ->
            desk.open(
                new Picker<>(
                    desk,
                    "Namespaces",
                    Stream.concat(
                            Stream.of(Optional.<String>empty()), names.stream().map(Optional::of))
                        .toList(),
                    name -> List.of(Line.of(name.orElse("all namespaces"))),
                    current::equals,
                    name -> {
                      assistant.narrowTo(name);
                      openTab(tab);
                    })));
  }

  private void saveReport() {
    desk.after(
        assistant.save(reportFolder, MarkdownReport::of),
        file -> desk.tell(Verdict.PASSED, "Saved " + file));
  }
}
