package dev.gpumedic.view.screen;

import dev.gpumedic.assistant.Assistant;
import dev.gpumedic.assistant.AssistantState;
import dev.gpumedic.playbook.Verdict;
import dev.gpumedic.view.report.IncidentReport;
import dev.gpumedic.view.screen.page.HelpView;
import dev.gpumedic.view.screen.page.Picker;
import dev.gpumedic.view.screen.page.ScreenContext;
import dev.gpumedic.view.screen.tab.FindingsView;
import dev.gpumedic.view.screen.tab.HistoryView;
import dev.gpumedic.view.screen.tab.NodesView;
import dev.gpumedic.view.screen.tab.PlaybooksView;
import dev.gpumedic.view.screen.tab.PodsView;
import dev.gpumedic.view.screen.widget.Frame;
import dev.gpumedic.view.screen.widget.KeyBinding;
import dev.gpumedic.view.screen.widget.Line;
import dev.gpumedic.view.screen.widget.Pane;
import dev.gpumedic.view.screen.widget.PaneLayout;
import dev.gpumedic.view.screen.widget.TextField;
import dev.gpumedic.view.screen.widget.Tone;
import dev.gpumedic.view.screen.widget.View;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The tabs and the keys that work everywhere. It turns keys into calls, and state into rows. */
final class MainWindow {
  static final int LEAST_COLUMNS = 80;
  static final int LEAST_ROWS = 24;

  private final ScreenContext screen;
  private final Assistant assistant;
  private final Path reportFolder;
  private List<View> tabs;
  private int tab;
  private int firstInsideRow;
  private boolean warnedOfLeaving;
  private boolean quit;

  MainWindow(ScreenContext screen, Path reportFolder) {
    this.screen = screen;
    this.assistant = screen.assistant();
    this.reportFolder = reportFolder;
    this.tabs = newTabs(screen);
    screen.startAt(tabs.get(0));
  }

  boolean hasQuit() {
    return quit;
  }

  List<Line> draw(int width, int height) {
    if (width < LEAST_COLUMNS || height < LEAST_ROWS) {
      return new PaneLayout(width)
          .text(
              "gpumedic needs %d x %d, and this terminal is %d x %d."
                  .formatted(LEAST_COLUMNS, LEAST_ROWS, width, height),
              Tone.STRONG)
          .text("Make it larger, or quit with q and try \"gpumedic walk\".", Tone.PLAIN)
          .lines();
    }
    screen.catchUp();
    AssistantState situation = screen.situation();
    List<Line> rows =
        new ArrayList<>(
            List.of(
                Header.status(assistant, situation, width),
                Line.join(Header.tabs(tabs, tab), Line.EMPTY)));
    rows.addAll(Header.warning(situation, width));
    firstInsideRow = rows.size() + 1;
    List<Pane> panes = screen.top().draw(width - Frame.MARGINS, height - rows.size() - 3);
    rows.addAll(
        Frame.around(
            screen.stack().stream().map(View::title).toList(), panes, screen.notice(), width));
    List<KeyBinding> bindings = bindings();
    Predicate<KeyBinding> stays =
        binding -> List.of("help", "back", "quit").contains(binding.hint());
    rows.add(
        Frame.hints(
            bindings.stream().filter(stays.negate()).toList(),
            bindings.stream().filter(stays).toList(),
            width));
    return rows;
  }

  void press(String key, boolean tooSmall) {
    screen.dismissNotice();
    if (key.equals("ctrl-c") || (tooSmall && key.equals("q"))) {
      leave();
    } else if (!tooSmall && !screen.top().type(key)) {
      warnedOfLeaving = false;
      bindings().stream()
          .filter(binding -> binding.keys().contains(key))
          .findFirst()
          .ifPresent(binding -> binding.action().run());
    }
    screen.top().catchUp();
  }

  /** Pasted characters go into a field, if one has the keys, and never act. */
  void paste(String key) {
    if (key.length() == 1 || key.equals("space")) {
      screen.top().type(key);
    }
  }

  void wheel(int row, int distance) {
    screen.top().scroll(row - firstInsideRow, distance);
  }

  void click(int column, int row) {
    if (row != 1) {
      screen.top().click(row - firstInsideRow);
      return;
    }
    List<Line> labels = Header.tabs(tabs, tab);
    IntStream.range(0, labels.size())
        .filter(
            index ->
                !screen.top().holds()
                    && column < Line.join(labels.subList(0, index + 1), Line.EMPTY).width())
        .findFirst()
        .ifPresent(this::openTab);
  }

  private static List<View> newTabs(ScreenContext screen) {
    return List.of(
        new FindingsView(screen),
        new NodesView(screen),
        new PodsView(screen),
        new PlaybooksView(screen),
        new HistoryView(screen));
  }

  private List<KeyBinding> bindings() {
    View view = screen.top();
    if (view.isTyping()) {
      return view.bindings().stream()
          .filter(binding -> binding.keys().stream().anyMatch(key -> !new TextField().edit(key)))
          .toList();
    }
    return KeyBinding.withoutShadowed(
        Stream.concat(
                view.bindings().stream(),
                view.holds()
                    ? Stream.of(
                        KeyBinding.of("ctrl-c", "twice leaves it unfinished", "Quit", this::leave))
                    : everywhere().stream())
            .toList());
  }

  private List<KeyBinding> everywhere() {
    List<KeyBinding> bindings = new ArrayList<>();
    IntStream.range(0, tabs.size())
        .forEach(
            index ->
                bindings.add(
                    KeyBinding.quiet(
                        String.valueOf(index + 1), "Open a tab", () -> openTab(index))));
    bindings.add(
        KeyBinding.quiet(
            "tab", "The next tab, the previous", () -> openTab((tab + 1) % tabs.size())));
    bindings.add(
        KeyBinding.quiet(
            "shift-tab",
            "The next tab, the previous",
            () -> openTab((tab + tabs.size() - 1) % tabs.size())));
    if (assistant.mode().isLive()) {
      bindings.add(KeyBinding.of("x", "context", "Switch to another context", this::pickContext));
      bindings.add(
          KeyBinding.of(
              "i",
              screen.situation().board().isEmpty() || screen.situation().trouble().isPresent()
                  ? "log in"
                  : "",
              "Log in, if the kubeconfig's plugin needs the terminal",
              () ->
                  screen.handOver(
                      new ScreenContext.Handover("Logging in.", assistant::login, false))));
      bindings.add(
          KeyBinding.quiet("r ctrl-r", "Read logs and metrics again now", assistant::refresh));
    }
    bindings.add(
        KeyBinding.of(
            "n", "namespace", "Show one namespace's workloads, or all", this::pickNamespace));
    bindings.add(
        KeyBinding.of(
            "m", "report", "Save a Markdown incident report in this folder", this::saveReport));
    if (!(screen.top() instanceof HelpView)) {
      bindings.add(
          KeyBinding.of("?", "help", "This help", () -> screen.open(new HelpView(bindings()))));
    }
    bindings.add(
        screen.stack().size() > 1
            ? KeyBinding.of("esc ← h q", "back", "Back", screen::back)
            : KeyBinding.of("q", "quit", "Quit", this::leave));
    bindings.add(KeyBinding.quiet("ctrl-c", "Quit, from anywhere", this::leave));
    return bindings;
  }

  private void openTab(int index) {
    tab = index;
    screen.startAt(tabs.get(index));
  }

  private void leave() {
    quit = warnedOfLeaving || !screen.top().holds();
    warnedOfLeaving = true;
    screen.tell(
        Verdict.UNKNOWN,
        "A change is under way. Ctrl-C again leaves it; \"gpumedic history\" then shows how far it got.");
  }

  private void pickContext() {
    String current = screen.situation().context();
    screen.openAfter(
        assistant.contexts(),
        names ->
            screen.open(
                new Picker<>(
                    screen,
                    "Contexts",
                    names,
                    name -> List.of(Line.of(name)),
                    current::equals,
                    name -> {
                      assistant.switchTo(name);
                      tabs = newTabs(screen);
                      openTab(tab);
                    })));
  }

  private void pickNamespace() {
    Optional<String> current = screen.situation().namespace();
    screen.openAfter(
        assistant.namespaces(),
        names ->
            screen.open(
                new Picker<>(
                    screen,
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
    screen.after(
        assistant.save(reportFolder, IncidentReport::of),
        file -> screen.tell(Verdict.PASSED, "Saved " + file));
  }
}
