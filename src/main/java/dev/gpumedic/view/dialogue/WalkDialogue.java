package dev.gpumedic.view.dialogue;

import dev.gpumedic.assistant.PlaybookWalker;
import dev.gpumedic.assistant.Walk;
import dev.gpumedic.assistant.WalkStep;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.playbook.Verdict;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.Words;
import dev.gpumedic.view.report.Phrases;
import dev.gpumedic.view.text.AnsiStyle;
import dev.gpumedic.view.text.ReportLayout;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** One playbook on one target, a step at a time. Verdicts are words, for a screen reader's sake. */
public final class WalkDialogue {
  private static final List<String> WORDS = List.of("next", "back", "skip", "why", "quit");

  private final Dialogue dialogue;
  private final PlaybookWalker walker;
  private final Supplier<ReportLayout> sheets;
  private Walk walk;

  public WalkDialogue(
      Dialogue dialogue, PlaybookWalker walker, Supplier<ReportLayout> sheets, Walk walk) {
    this.dialogue = dialogue;
    this.walker = walker;
    this.sheets = sheets;
    this.walk = walk;
  }

  /**
   * The walk as it stood after its last step; empty if the user left before that.
   *
   * @param attended if not, the end of the answers means "show the rest"
   */
  public Optional<Walk> run(boolean attended) {
    dialogue.say(
        sheets
            .get()
            .heading(
                walk.playbook().name() + " on " + walk.target() + ": " + walk.playbook().title())
            .paragraph(
                0,
                "In "
                    + Phrases.origin(walk.diagnosis())
                    + "."
                    + (walk.symptom() == Verdict.PASSED && !walk.playbook().when().isEmpty()
                        ? " It does not have this symptom, so a step that fails need not be a fault."
                        : "")));
    int at = 0;
    while (at < steps().size()) {
      WalkStep step = steps().get(at);
      show(step, at);
      String answer = answer(step).orElse(attended ? "quit" : "next");
      switch (answer) {
        case "quit" -> {
          return Optional.empty();
        }
        case "back" -> at = Math.max(0, at - 1);
        case "skip" -> at = afterSkipping(at);
        case "next" -> at++;
        default -> at = placeOf(step, at);
      }
    }
    return Optional.of(walk);
  }

  private List<WalkStep> steps() {
    return walk.checks().stream()
        .filter(check -> !check.heading() && check.verdict() != Verdict.SKIPPED)
        .toList();
  }

  /** New evidence can settle earlier steps too, and end the walk at one of them. */
  private int placeOf(WalkStep step, int was) {
    List<WalkStep> steps = steps();
    return IntStream.range(0, steps.size())
        .filter(index -> steps.get(index).place().equals(step.place()))
        .findFirst()
        .orElse(Math.max(0, Math.min(was, steps.size() - 1)));
  }

  private int afterSkipping(int at) {
    List<WalkStep> steps = steps();
    List<Need> declined = steps.get(at).lacks();
    return IntStream.range(at + 1, steps.size())
        .filter(
            index ->
                steps.get(index).verdict() == Verdict.FAILED
                    || !declined.containsAll(steps.get(index).lacks()))
        .findFirst()
        .orElse(steps.size());
  }

  private void show(WalkStep step, int at) {
    AnsiStyle paint = dialogue.paint();
    ReportLayout sheet =
        sheets
            .get()
            .painted("")
            .hanging(
                "",
                0,
                "Step "
                    + (at + 1)
                    + " of "
                    + steps().size()
                    + step.layer().map(layer -> ", " + Words.of(layer)).orElse("")
                    + (step.subject().equals(walk.target()) ? "" : ", on " + step.subject())
                    + ": "
                    + step.question(),
                paint::bold);
    sheet.row(
        "Result",
        Words.of(step.verdict()),
        switch (step.verdict()) {
          case PASSED -> paint::green;
          case FAILED -> paint::red;
          case UNKNOWN, SKIPPED -> paint::yellow;
        });
    sheet
        .rows(
            "Seen",
            step.evidence().stream().map(quote -> quote.source() + ": " + quote.text()).toList())
        .rows("Needs", step.gaps());
    if (!step.byHand().isEmpty()) {
      sheet.painted(sheet.margin("By hand") + paint.cyan(step.byHand().strip()));
    }
    dialogue.say(sheet);
  }

  /** One of the words, or "supplied" once the step has new evidence. */
  private Optional<String> answer(WalkStep step) {
    step.lacks().stream().findFirst().ifPresent(this::instruct);
    while (true) {
      Optional<String> answer =
          step.lacks().isEmpty() ? dialogue.choose(WORDS) : supply(step.lacks().get(0));
      if (!answer.equals(Optional.of("why"))) {
        return answer;
      }
      explain(step);
    }
  }

  private void instruct(Need need) {
    ReportLayout sheet =
        sheets
            .get()
            .paragraph(
                2,
                "For gpumedic to judge it, run this elsewhere"
                    + (need.probes() && walker.isLive()
                        ? " (--probe does it for you, where pods may run)"
                        : "")
                    + ":")
            .commands(List.of(walker.command(need, walk)));
    dialogue.say(
        sheet.paragraph(
            2, "Paste its output and then a line with only \".\", or name a file of it."));
  }

  private Optional<String> supply(Need need) {
    while (true) {
      Optional<String> text =
          dialogue.paste(
              "[paste, " + String.join(", ", WORDS) + "]",
              line -> word(line).isPresent() || file(line).isPresent());
      if (text.isEmpty() || word(text.get()).isPresent()) {
        return text.flatMap(WalkDialogue::word);
      }
      try {
        file(text.get())
            .ifPresentOrElse(
                file -> walker.learn(need, file), () -> walker.learn(need, text.get()));
        walk = walker.walk(walk.playbook(), walk.target());
        return Optional.of("supplied");
      } catch (Failure failure) {
        dialogue.say(sheets.get().paragraph(2, failure.sentence()));
      }
    }
  }

  private static Optional<String> word(String line) {
    return Dialogue.meant(WORDS, line);
  }

  private static Optional<Path> file(String line) {
    try {
      return Optional.of(Path.of(line.strip())).filter(Files::isRegularFile);
    } catch (InvalidPathException notOne) {
      return Optional.empty();
    }
  }

  private void explain(WalkStep step) {
    ReportLayout sheet = sheets.get();
    step.tests()
        .forEach(
            cause ->
                sheet.row(
                    "Tests for",
                    cause.title() + " (" + cause.name() + "). " + cause.explanation()));
    if (step.tests().isEmpty()) {
      sheet.row("Why", "It looks for a known message, or leads to the steps that name a cause.");
    }
    dialogue.say(
        sheet.row(
            "Order",
            "Steps go from the bottom of the stack up, so the first that fails is the root cause."));
  }
}
