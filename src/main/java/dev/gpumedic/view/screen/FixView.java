package dev.gpumedic.view.screen;

import dev.gpumedic.assistant.Task;
import dev.gpumedic.assistant.Treatment;
import dev.gpumedic.change.Risk;
import dev.gpumedic.playbook.Verdict;
import dev.gpumedic.remedy.Outcome;
import dev.gpumedic.remedy.Preview;
import dev.gpumedic.remedy.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A fix or an undo: its preview, the typed confirmation, its progress and how it came out. */
final class FixView extends PromptView {
  private final Desk desk;
  private final String title;
  private final List<Supplier<Task<Treatment>>> choices;
  private int choice;
  private Task<Treatment> previewing;
  private final TextField typed = new TextField();
  private boolean confirming;
  private boolean mistyped;
  private Optional<Task<Outcome>> applying = Optional.empty();

  FixView(Desk desk, String title, List<Supplier<Task<Treatment>>> choices) {
    this.desk = desk;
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
    return applying.filter(Task::isRunning).isPresent();
  }

  @Override
  public boolean type(String key) {
    mistyped &= !confirming;
    return confirming && typed.edit(key);
  }

  @Override
  List<Line> body(int width) {
    return previewing
        .value()
        .map(treatment -> preview(treatment.preview(), width))
        .orElseGet(() -> desk.waiting(previewing.failure(), "Reading what it would change", width));
  }

  @Override
  List<Line> prompt(int width) {
    Layout layout = new Layout(width);
    previewing
        .value()
        .ifPresent(
            treatment -> {
              Preview preview = treatment.preview();
              if (applying.isPresent()) {
                progress(treatment.progress(), applying.get(), layout);
              } else if (!preview.canBeApplied()) {
                preview
                    .obstacles()
                    .forEach(
                        obstacle ->
                            layout.hanging(
                                Marks.of(
                                        obstacle.sort() == Preview.Obstacle.Sort.REFUSED
                                            ? Verdict.FAILED
                                            : Verdict.SKIPPED)
                                    .add(" "),
                                Layout.split(obstacle.sentence(), Tone.WARN)));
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
                        .add(Marks.key("enter", "goes on to the confirmation.")));
              }
            });
    return layout.lines();
  }

  @Override
  List<Binding> answers() {
    if (applying.isPresent()) {
      return holds() ? List.of() : List.of(Binding.of("enter", "done", "Go back", desk::back));
    }
    List<Binding> bindings = new ArrayList<>();
    if (choices.size() > 1 && !confirming) {
      bindings.add(Binding.of("f", "next fix", "Preview the next fix", this::previewNext));
    }
    if (previewing.value().isEmpty()) {
      return bindings;
    }
    Treatment treatment = previewing.value().get();
    if (confirming) {
      return List.of(
          Binding.of(
                  "enter", "apply", "Apply it, if what you typed is right", () -> apply(treatment))
              .asDangerous(),
          Binding.of(
              "esc",
              "cancel",
              "Back to the preview",
              () -> {
                confirming = false;
                typed.clear();
              }));
    }
    if (treatment.preview().canBeApplied()) {
      bindings.add(
          0,
          Binding.of("enter", "confirm", "Go on to the confirmation", () -> confirming = true)
              .asDangerous());
    }
    bindings.add(
        new Actions(desk)
            .copy("the commands", () -> String.join("\n", commands(treatment.preview()))));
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

  private void apply(Treatment treatment) {
    applying = desk.assistant().apply(treatment, typed.text());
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
    Layout layout = new Layout(width).text(preview.title(), Tone.STRONG).gap();
    preview
        .reach()
        .warnings()
        .forEach(
            warning -> layout.hanging(Line.of("! ", Tone.BAD), Layout.split(warning, Tone.BAD)));
    preview
        .warnings()
        .forEach(
            warning -> layout.hanging(Line.of("! ", Tone.WARN), Layout.split(warning, Tone.WARN)));
    layout
        .gap()
        .field("Risk", Marks.of(preview.risk(), preview.decision(), preview.reach()))
        .field("Ends", Marks.names(preview.reach().disrupts()))
        .field("Effects", String.join("\n", preview.reach().sideEffects()))
        .field("Restarts", String.join("\n", preview.restarts()));
    if (preview.dryRun() == Preview.DryRun.ACCEPTED) {
      layout.field("Dry run", Marks.of(Verdict.PASSED).add(" The API server accepts it."));
    }
    layout.gap();
    for (int index = 0; index < preview.steps().size(); index++) {
      Preview.Step step = preview.steps().get(index);
      layout.hanging(
          Line.of((index + 1) + ". ", Tone.ACCENT), Layout.split(step.description(), Tone.PLAIN));
      if (!step.diff().isEmpty()) {
        layout.hanging(Line.blank(3), Marks.diff(step.diff())).gap();
      }
    }
    preview
        .obstacles()
        .forEach(obstacle -> layout.gap().field("Changed", Marks.diff(obstacle.diff())));
    layout
        .gap()
        .text(
            commands(preview).isEmpty()
                ? ""
                : preview.risk() == Risk.MANUAL ? "Run this" : "The same by hand",
            Tone.ACCENT);
    Marks.commands(commands(preview)).forEach(layout::add);
    return layout.trimmed();
  }

  private void progress(List<Progress> steps, Task<Outcome> task, Layout layout) {
    for (int index = 0; index < steps.size(); index++) {
      boolean current = task.isRunning() && index == steps.size() - 1;
      Progress step = steps.get(index);
      layout.hanging(
          (current ? Marks.spinner(desk.assistant().now()) : Marks.of(Verdict.SKIPPED)).add(" "),
          Layout.split(
              step.text(),
              step.stage() == Progress.Stage.RESTORING
                  ? Tone.WARN
                  : current ? Tone.PLAIN : Tone.FAINT));
    }
    if (steps.isEmpty() && task.isRunning()) {
      layout.add(Marks.spinner(desk.assistant().now()).add(" Starting"));
    }
    task.failure()
        .ifPresent(
            sentence ->
                layout.hanging(
                    Marks.of(Verdict.FAILED).add(" "), Layout.split(sentence, Tone.BAD)));
    task.value()
        .ifPresent(
            outcome -> {
              Marks.diff(outcome.diff()).forEach(layout::add);
              layout.hanging(
                  Marks.of(outcome.succeeded() ? Verdict.PASSED : Verdict.FAILED).add(" "),
                  Layout.split(outcome.summary(), outcome.succeeded() ? Tone.GOOD : Tone.BAD));
              layout.field(
                  "Uncovered",
                  outcome.uncovered().stream()
                      .map(finding -> Line.of(finding.summary(), Tone.WARN))
                      .toList());
            });
  }
}
