package dev.gpumedic.view.screen.page;

import dev.gpumedic.assistant.BackgroundTask;
import dev.gpumedic.assistant.PreviewedChange;
import dev.gpumedic.change.Risk;
import dev.gpumedic.playbook.Verdict;
import dev.gpumedic.remedy.preview.Preview;
import dev.gpumedic.remedy.step.FixObstacle;
import dev.gpumedic.remedy.step.FixOutcome;
import dev.gpumedic.remedy.step.FixProgress;
import dev.gpumedic.view.screen.widget.KeyBinding;
import dev.gpumedic.view.screen.widget.Line;
import dev.gpumedic.view.screen.widget.PaneLayout;
import dev.gpumedic.view.screen.widget.PromptView;
import dev.gpumedic.view.screen.widget.Symbols;
import dev.gpumedic.view.screen.widget.TextField;
import dev.gpumedic.view.screen.widget.Tone;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A fix or an undo: its preview, the typed confirmation, its progress and how it came out. */
public final class FixView extends PromptView {
  private final ScreenContext screen;
  private final String title;
  private final List<Supplier<BackgroundTask<PreviewedChange>>> choices;
  private int choice;
  private BackgroundTask<PreviewedChange> previewing;
  private final TextField typed = new TextField();
  private boolean confirming;
  private boolean mistyped;
  private Optional<BackgroundTask<FixOutcome>> applying = Optional.empty();

  public FixView(
      ScreenContext screen, String title, List<Supplier<BackgroundTask<PreviewedChange>>> choices) {
    this.screen = screen;
    this.title = title;
    this.choices = choices;
    this.previewing = choices.get(0).get();
  }

  @Override
  public String title() {
    return choices.size() == 1 ? title : title + " " + (choice + 1) + " of " + choices.size();
  }

  @Override
  public boolean holds() {
    return applying.filter(BackgroundTask::isRunning).isPresent();
  }

  @Override
  public boolean type(String key) {
    mistyped &= !confirming;
    return confirming && typed.edit(key);
  }

  @Override
  public List<Line> body(int width) {
    return previewing
        .value()
        .map(previewed -> preview(previewed.preview(), width))
        .orElseGet(
            () -> screen.waiting(previewing.failure(), "Reading what it would change", width));
  }

  @Override
  public List<Line> prompt(int width) {
    PaneLayout layout = new PaneLayout(width);
    previewing
        .value()
        .ifPresent(
            previewed -> {
              Preview preview = previewed.preview();
              if (applying.isPresent()) {
                progress(previewed.progress(), applying.get(), layout);
              } else if (!preview.canBeApplied()) {
                preview
                    .obstacles()
                    .forEach(
                        obstacle ->
                            layout.hanging(
                                Symbols.of(
                                        obstacle.sort() == FixObstacle.Sort.REFUSED
                                            ? Verdict.FAILED
                                            : Verdict.SKIPPED)
                                    .add(" "),
                                PaneLayout.split(obstacle.sentence(), Tone.WARN)));
              } else if (confirming) {
                layout
                    .text(preview.confirmation().question(), Tone.WARN)
                    .add(
                        Line.of("› ", Tone.ACCENT)
                            .add(typed.withCursor())
                            .add(
                                mistyped ? "  That is not it; nothing was changed." : "",
                                Tone.BAD));
              } else {
                layout.add(
                    Line.of("This is a preview, for " + preview.context() + ".  ")
                        .add(Symbols.key("enter", "goes on to the confirmation.")));
              }
            });
    return layout.lines();
  }

  @Override
  public List<KeyBinding> answers() {
    if (applying.isPresent()) {
      return holds() ? List.of() : List.of(KeyBinding.of("enter", "done", "Go back", screen::back));
    }
    List<KeyBinding> bindings = new ArrayList<>();
    if (choices.size() > 1 && !confirming) {
      bindings.add(KeyBinding.of("f", "next fix", "Preview the next fix", this::previewNext));
    }
    if (previewing.value().isEmpty()) {
      return bindings;
    }
    PreviewedChange previewed = previewing.value().get();
    if (confirming) {
      return List.of(
          KeyBinding.of(
                  "enter", "apply", "Apply it, if what you typed is right", () -> apply(previewed))
              .asDangerous(),
          KeyBinding.of(
              "esc",
              "cancel",
              "Back to the preview",
              () -> {
                confirming = false;
                typed.clear();
              }));
    }
    if (previewed.preview().canBeApplied()) {
      bindings.add(
          0,
          KeyBinding.of("enter", "confirm", "Go on to the confirmation", () -> confirming = true)
              .asDangerous());
    }
    bindings.add(
        new RowActions(screen)
            .copy("the commands", () -> String.join("\n", commands(previewed.preview()))));
    return bindings;
  }

  @Override
  public boolean isTyping() {
    return confirming;
  }

  private void previewNext() {
    choice = (choice + 1) % choices.size();
    previewing = choices.get(choice).get();
  }

  private void apply(PreviewedChange previewed) {
    applying = screen.assistant().apply(previewed, typed.text());
    confirming = applying.isEmpty();
    mistyped = confirming;
    typed.clear();
  }

  private static List<String> commands(Preview preview) {
    List<String> commands =
        preview.steps().stream().flatMap(step -> step.commands().stream()).toList();
    return commands.isEmpty()
        ? commands
        : Stream.concat(preview.reach().comments().stream(), commands.stream()).toList();
  }

  private static List<Line> preview(Preview preview, int width) {
    PaneLayout layout = new PaneLayout(width).text(preview.title(), Tone.STRONG).gap();
    preview
        .reach()
        .warnings()
        .forEach(
            warning ->
                layout.hanging(Line.of("! ", Tone.BAD), PaneLayout.split(warning, Tone.BAD)));
    preview
        .warnings()
        .forEach(
            warning ->
                layout.hanging(Line.of("! ", Tone.WARN), PaneLayout.split(warning, Tone.WARN)));
    layout
        .gap()
        .field("Risk", Symbols.of(preview.risk(), preview.decision(), preview.reach()))
        .field("Ends", Symbols.names(preview.reach().disrupts()))
        .field("Effects", String.join("\n", preview.reach().sideEffects()))
        .field("Restarts", String.join("\n", preview.restarts()));
    if (preview.dryRun() == Preview.DryRun.ACCEPTED) {
      layout.field("Dry run", Symbols.of(Verdict.PASSED).add(" The API server accepts it."));
    }
    layout.gap();
    for (int index = 0; index < preview.steps().size(); index++) {
      Preview.Step step = preview.steps().get(index);
      layout.hanging(
          Line.of((index + 1) + ". ", Tone.ACCENT),
          PaneLayout.split(step.description(), Tone.PLAIN));
      if (!step.diff().isEmpty()) {
        layout.hanging(Line.blank(3), Symbols.diff(step.diff())).gap();
      }
    }
    preview
        .obstacles()
        .forEach(obstacle -> layout.gap().field("Changed", Symbols.diff(obstacle.diff())));
    layout
        .gap()
        .text(
            commands(preview).isEmpty()
                ? ""
                : preview.risk() == Risk.MANUAL ? "Run this" : "The same by hand",
            Tone.ACCENT);
    Symbols.commands(commands(preview)).forEach(layout::add);
    return layout.trimmed();
  }

  private void progress(
      List<FixProgress> steps, BackgroundTask<FixOutcome> task, PaneLayout layout) {
    for (int index = 0; index < steps.size(); index++) {
      boolean current = task.isRunning() && index == steps.size() - 1;
      FixProgress step = steps.get(index);
      layout.hanging(
          (current ? Symbols.spinner(screen.assistant().now()) : Symbols.of(Verdict.SKIPPED))
              .add(" "),
          PaneLayout.split(
              step.text(),
              step.stage() == FixProgress.Stage.RESTORING
                  ? Tone.WARN
                  : current ? Tone.PLAIN : Tone.FAINT));
    }
    if (steps.isEmpty() && task.isRunning()) {
      layout.add(Symbols.spinner(screen.assistant().now()).add(" Starting"));
    }
    task.failure()
        .ifPresent(
            sentence ->
                layout.hanging(
                    Symbols.of(Verdict.FAILED).add(" "), PaneLayout.split(sentence, Tone.BAD)));
    task.value()
        .ifPresent(
            outcome -> {
              Symbols.diff(outcome.diff()).forEach(layout::add);
              layout.hanging(
                  Symbols.of(outcome.succeeded() ? Verdict.PASSED : Verdict.FAILED).add(" "),
                  PaneLayout.split(outcome.summary(), outcome.succeeded() ? Tone.GOOD : Tone.BAD));
              layout.field(
                  "Uncovered",
                  outcome.uncovered().stream()
                      .map(finding -> Line.of(finding.summary(), Tone.WARN))
                      .toList());
            });
  }
}
