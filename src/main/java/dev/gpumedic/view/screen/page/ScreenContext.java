package dev.gpumedic.view.screen.page;

import dev.gpumedic.assistant.Assistant;
import dev.gpumedic.assistant.AssistantState;
import dev.gpumedic.assistant.BackgroundTask;
import dev.gpumedic.assistant.Dashboard;
import dev.gpumedic.assistant.ProbePlan;
import dev.gpumedic.playbook.Verdict;
import dev.gpumedic.view.screen.terminal.Display;
import dev.gpumedic.view.screen.widget.Line;
import dev.gpumedic.view.screen.widget.PaneLayout;
import dev.gpumedic.view.screen.widget.Symbols;
import dev.gpumedic.view.screen.widget.Tone;
import dev.gpumedic.view.screen.widget.View;
import dev.gpumedic.view.text.TerminalText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** What views share: the assistant, the navigation stack and the notice at the foot. */
public final class ScreenContext {
  private static final Duration NOTICE_SHOWN = Duration.ofSeconds(10);

  /** A task, and what to do on the drawing thread once it has ended. */
  private record Errand(BackgroundTask<?> task, Runnable then) {}

  /** Work that needs the terminal for itself. */
  public record Handover(String announcement, Runnable work, boolean pauseAfter) {}

  private final Assistant assistant;
  private final Display display;
  private final List<View> stack = new ArrayList<>();
  private final List<Errand> errands = new ArrayList<>();
  private Optional<Handover> handover = Optional.empty();
  private AssistantState situation;
  private final List<BackgroundTask<?>> probes = new ArrayList<>();
  private Line notice = Line.EMPTY;
  private Instant noticeEnds = Instant.MIN;

  public ScreenContext(Assistant assistant, Display display) {
    this.assistant = assistant;
    this.display = display;
    this.situation = assistant.situation();
  }

  public Assistant assistant() {
    return assistant;
  }

  /** Between two calls the situation holds still, so that one frame shows one diagnosis. */
  public void catchUp() {
    // In this order, a probe that has ended has left its diagnosis in the situation.
    probes.removeIf(probe -> !probe.isRunning());
    situation = assistant.situation();
    top().catchUp();
  }

  public AssistantState situation() {
    return situation;
  }

  public Optional<Dashboard> board() {
    return situation.board();
  }

  public List<View> stack() {
    return stack;
  }

  public View top() {
    return stack.get(stack.size() - 1);
  }

  public void startAt(View root) {
    stack.clear();
    stack.add(root);
  }

  public void open(View view) {
    stack.add(view);
  }

  public void back() {
    if (stack.size() > 1) {
      stack.remove(stack.size() - 1);
    }
  }

  public void tell(Verdict how, String sentence) {
    notice = Symbols.of(how).add(" " + sentence, Tone.STRONG);
    noticeEnds = assistant.now().plus(NOTICE_SHOWN);
  }

  public Optional<Line> notice() {
    return assistant.now().isBefore(noticeEnds) ? Optional.of(notice) : Optional.empty();
  }

  public void dismissNotice() {
    noticeEnds = Instant.MIN;
  }

  /** Goes on with the task's value, or tells its failure. */
  public <T> void after(BackgroundTask<T> task, Consumer<T> then) {
    errands.add(
        new Errand(
            task,
            () -> {
              task.value().ifPresent(then);
              task.failure().ifPresent(sentence -> tell(Verdict.FAILED, sentence));
            }));
  }

  void probe(ProbePlan plan, Consumer<List<String>> then) {
    BackgroundTask<List<String>> probe = assistant.probe(plan);
    probes.add(probe);
    after(probe, then);
  }

  /** Whether the board is from before a probe that the user has started. */
  boolean isProbing() {
    return !probes.isEmpty();
  }

  /** The same for a value that opens a view, unless the user has gone elsewhere meanwhile. */
  public <T> void openAfter(BackgroundTask<T> task, Consumer<T> opening) {
    View asking = top();
    after(
        task,
        value -> {
          if (top().equals(asking)) {
            opening.accept(value);
          }
        });
  }

  /** Says whether any had ended. */
  public boolean finishErrands() {
    List<Errand> ended = errands.stream().filter(errand -> !errand.task.isRunning()).toList();
    errands.removeAll(ended);
    ended.forEach(errand -> errand.then.run());
    return !ended.isEmpty();
  }

  /** Goes straight on where there is only one to choose from. */
  public <T> void pick(
      String title, List<T> options, Function<T, List<Line>> cells, Consumer<T> then) {
    if (options.size() == 1) {
      then.accept(options.get(0));
    } else {
      open(new Picker<>(this, title, options, cells, option -> false, then));
    }
  }

  void copy(String what, String text) {
    try {
      // What is pasted into a shell is as harmless as what the screen shows.
      display.copy(TerminalText.text(text));
      tell(Verdict.PASSED, "Sent " + what + " to the terminal's clipboard.");
    } catch (IOException exception) {
      throw new UncheckedIOException(exception);
    }
  }

  public void handOver(Handover work) {
    handover = Optional.of(work);
  }

  public Optional<Handover> takeHandover() {
    Optional<Handover> taken = handover;
    handover = Optional.empty();
    return taken;
  }

  /** What stands in place of a view's content until its task has a value. */
  public List<Line> waiting(Optional<String> failure, String doing, int width) {
    return new PaneLayout(width)
        .add(
            failure
                .map(sentence -> Symbols.of(Verdict.FAILED).add(" " + sentence))
                .orElseGet(
                    () -> Symbols.spinner(assistant.now()).add(" " + doing + "…", Tone.FAINT)))
        .lines();
  }

  /** What stands in place of a tab's content until the first diagnosis. */
  public List<Line> unread(int width) {
    if (situation.trouble().isEmpty()) {
      return waiting(Optional.empty(), "Reading the cluster", width);
    }
    return new PaneLayout(width)
        .hanging(
            Symbols.of(Verdict.FAILED).add(" "),
            PaneLayout.split(situation.trouble().get().sentence(), Tone.STRONG))
        .gap()
        .add(
            Line.of("  It is tried again every few seconds.  ", Tone.FAINT)
                .add(Symbols.key("x", "picks another context.")))
        .lines();
  }
}
