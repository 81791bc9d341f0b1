package dev.gpumedic.playbook;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.facts.model.Subject;
import dev.gpumedic.playbook.expression.Template;
import dev.gpumedic.playbook.spec.Step;
import java.util.List;
import java.util.stream.Stream;

/** One step of a trace. Its texts are filled in only when a view wants them. */
public final class StepResult {
  private final Step step;
  private final VerdictTexts wording;
  private final Verdict verdict;
  private final List<Quote> matched;
  private final Unknown lacks;
  private final List<Trace> followed;

  StepResult(
      Step step,
      VerdictTexts wording,
      Verdict verdict,
      List<Quote> matched,
      Unknown lacks,
      List<Trace> followed) {
    this.step = step;
    this.wording = wording;
    this.verdict = verdict;
    this.matched = matched;
    this.lacks = lacks;
    this.followed = followed;
  }

  /** The step as it is written. */
  public Step step() {
    return step;
  }

  /** What it was run on. */
  public Subject subject() {
    return wording.bindings().subject();
  }

  public Verdict verdict() {
    return verdict;
  }

  /** Empty for a step that only follows another playbook. */
  public String question() {
    return wording
        .text(step.ask())
        .orElseGet(() -> Template.fill(step.ask().text(), unused -> "..."));
  }

  /** The command that checks it by hand, or empty. */
  public String byHand() {
    return wording.attempt(() -> wording.bindings().command(step.byHand())).orElse("");
  }

  public List<Quote> evidence() {
    return verdict == Verdict.SKIPPED
        ? List.of()
        : Stream.concat(matched.stream(), wording.quotes(step.saw()).stream()).toList();
  }

  /** The texts in which it looked for signatures. */
  public List<Quote> searched() {
    return step.read().stream()
        .flatMap(text -> wording.attempt(() -> wording.bindings().all(text, Quote.class)).stream())
        .flatMap(List::stream)
        .toList();
  }

  /** The evidence that it asked for and did not have. */
  public Unknown lacks() {
    return lacks;
  }

  public List<Trace> followed() {
    return followed;
  }
}
