package dev.gpumedic.playbook;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.Subject;
import dev.gpumedic.facts.published.SubjectKind;
import dev.gpumedic.playbook.expression.Bindings;
import dev.gpumedic.playbook.expression.ExpressionError;
import dev.gpumedic.playbook.spec.Cause;
import dev.gpumedic.playbook.spec.Playbook;
import dev.gpumedic.playbook.spec.Signature;
import dev.gpumedic.playbook.spec.Step;
import dev.gpumedic.support.document.Located;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Walks one playbook's steps on one subject, until one finds a cause. */
final class PlaybookRun {
  private final PlaybookRunner runner;
  private final Playbook playbook;
  private final VerdictTexts wording;
  private final Bindings bindings;
  private final List<StepResult> results = new ArrayList<>();
  private final List<Trace.Lead> leads = new ArrayList<>();
  private final Set<String> passed = new HashSet<>();
  private final Set<String> open = new HashSet<>();

  // Of the step in hand.
  private final List<Unknown> lacks = new ArrayList<>();
  private final List<Quote> matched = new ArrayList<>();
  private final List<Trace> followed = new ArrayList<>();

  PlaybookRun(PlaybookRunner runner, Playbook playbook, Subject subject) {
    this.runner = runner;
    this.playbook = playbook;
    this.wording = runner.wording(subject, "");
    this.bindings = wording.bindings();
  }

  Trace underSymptom() {
    Verdict symptom = symptom();
    return symptom == Verdict.FAILED ? walk(symptom) : trace(symptom);
  }

  Trace anyway() {
    return walk(symptom());
  }

  private Verdict symptom() {
    return attempt(() -> bindings.allHold(playbook.when()))
        .map(there -> there ? Verdict.FAILED : Verdict.PASSED)
        .orElse(Verdict.UNKNOWN);
  }

  private Trace walk(Verdict symptom) {
    for (Step step : playbook.steps()) {
      lacks.clear();
      matched.clear();
      followed.clear();
      int found = leads.size();
      Verdict verdict =
          attempt(() -> bindings.allHold(step.conditions()) ? answer(step) : Verdict.SKIPPED)
              .orElse(Verdict.UNKNOWN);
      results.add(
          new StepResult(
              step,
              wording,
              verdict,
              List.copyOf(matched),
              Unknown.ofAll(lacks),
              List.copyOf(followed)));
      // A step with several candidates says nothing against any one of them.
      if (step.otherwise().causes().size() == 1 && verdict != Verdict.FAILED) {
        (verdict == Verdict.UNKNOWN ? open : passed).add(step.otherwise().causes().get(0).text());
      }
      if (leads.size() > found && !step.goOn()) {
        break;
      }
    }
    return trace(symptom);
  }

  private Trace trace(Verdict symptom) {
    Subject subject = bindings.subject();
    List<Ref> affected = new ArrayList<>();
    if (!leads.isEmpty()) {
      affected.addAll(subject.canBeAffected() ? List.of(subject.ref()) : List.of());
      affected.addAll(wording.refs(playbook.affects()));
    }
    return new Trace(
        playbook,
        subject.ref(),
        symptom,
        results,
        leads.stream().map(lead -> lead.through(affected)).toList(),
        ruledOut(),
        open);
  }

  private Verdict answer(Step step) {
    if (step.follow().isGiven()) {
      return follow(step.follow(), step.with());
    }
    if (step.signatures().isGiven()) {
      return search(step);
    }
    if (bindings.holds(step.ok())) {
      return Verdict.PASSED;
    }
    Step.Otherwise otherwise = step.otherwise();
    boolean follows = otherwise.follow().isGiven();
    if (!follows || follow(otherwise.follow(), otherwise.with()) != Verdict.FAILED) {
      List<String> candidates = otherwise.causes().stream().map(Located::text).toList();
      List<String> standing =
          notRuledOut(candidates).isEmpty() ? candidates : notRuledOut(candidates);
      List<String> left = otherwise.lastResort() ? withUnsettled(standing) : standing;
      for (Subject subject : subjects(follows ? Located.NOTHING : otherwise.with())) {
        KnownLines known =
            KnownLines.beside(
                left.isEmpty() ? "" : left.get(0), subject, runner, () -> setsWeighed(subject));
        matched.addAll(known.evidence());
        Optional<Explainer.Hit> likely =
            known.likely().filter(hit -> !notRuledOut(hit.causes().subList(0, 1)).isEmpty());
        conclude(
            step,
            subject,
            Stream.of(
                    likely.map(hit -> hit.causes().subList(0, 1)).orElse(List.of()),
                    left,
                    notRuledOut(known.causes()))
                .flatMap(List::stream)
                .distinct()
                .toList(),
            likely.map(Explainer.Hit::line).orElse(""));
      }
    }
    return Verdict.FAILED;
  }

  /** The signature sets of the playbooks that have run on this subject on the way here. */
  private Set<String> setsWeighed(Subject subject) {
    Stream<Trace> earlier =
        results.stream()
            .flatMap(result -> result.followed().stream())
            .flatMap(
                trace ->
                    Stream.concat(
                        Stream.of(trace),
                        trace.allSteps().flatMap(result -> result.followed().stream())));
    return Stream.concat(
            results.stream()
                .filter(result -> result.verdict() != Verdict.SKIPPED)
                .map(StepResult::step),
            earlier
                .filter(trace -> trace.subject().equals(subject.ref()))
                .flatMap(trace -> trace.playbook().steps().stream()))
        .filter(step -> step.signatures().isGiven())
        .map(step -> step.signatures().text())
        .collect(Collectors.toSet());
  }

  private Verdict follow(Located name, Located with) {
    Playbook next = runner.knowledge().playbook(name.text()).orElseThrow();
    for (Subject subject : subjects(with)) {
      attempt(() -> as(subject, next.kind()))
          .flatMap(found -> found)
          .ifPresent(found -> followed.add(runner.run(next, found)));
    }
    followed.forEach(trace -> leads.addAll(trace.leads()));
    if (followed.size() == 1) {
      passed.addAll(followed.get(0).ruledOut());
      open.addAll(followed.get(0).open());
    }
    if (followed.stream().anyMatch(trace -> !trace.leads().isEmpty())) {
      return Verdict.FAILED;
    }
    if (!lacks.isEmpty() || followed.stream().anyMatch(PlaybookRun::isUnsettled)) {
      return Verdict.UNKNOWN;
    }
    return followed.isEmpty() ? Verdict.SKIPPED : Verdict.PASSED;
  }

  private static boolean isUnsettled(Trace trace) {
    return trace.symptom() == Verdict.UNKNOWN
        || trace.steps().stream().anyMatch(step -> step.verdict() == Verdict.UNKNOWN);
  }

  private Verdict search(Step step) {
    List<SignatureSearch> texts =
        step.read().stream()
            .flatMap(
                text -> attempt(() -> bindings.all(text, Quote.class)).orElse(List.of()).stream())
            .map(SignatureSearch::new)
            .toList();
    for (Signature signature : runner.knowledge().signatures(step.signatures().text())) {
      List<String> left = notRuledOut(signature.candidates().stream().map(Located::text).toList());
      Optional<Quote> line =
          left.isEmpty()
              ? Optional.empty()
              : texts.stream().flatMap(text -> text.find(signature).stream()).findFirst();
      if (line.isPresent()) {
        matched.add(line.get());
        if (conclude(
            step,
            bindings.subject(),
            doubted(left, signature, line.get(), texts),
            line.get().text())) {
          return Verdict.FAILED;
        }
        matched.clear();
      }
    }
    return lacks.isEmpty() ? Verdict.PASSED : Verdict.UNKNOWN;
  }

  /**
   * A workload's log confirms no fault of its host, since an image can bring a library of its own,
   * and no error after which the program went on until something else ended it.
   */
  private List<String> doubted(
      List<String> candidates, Signature signature, Quote line, List<SignatureSearch> texts) {
    if (candidates.size() > 1
        || signature.needsContext()
        || !(bindings.subject() instanceof PodFacts pod && pod.workload())
        || !line.source().endsWith(" log")) {
      return candidates;
    }
    boolean ofHost = runner.knowledge().requireCause(candidates.get(0)).isFor(SubjectKind.NODE);
    return ofHost || texts.stream().noneMatch(text -> text.findsInLastFailure(signature))
        ? Stream.concat(candidates.stream(), Stream.of(Explainer.UNEXPLAINED)).distinct().toList()
        : candidates;
  }

  /**
   * The first candidate that has a subject here is the cause, and the others are its alternatives.
   */
  private boolean conclude(Step step, Subject from, List<String> named, String line) {
    List<Quote> lines = List.copyOf(matched);
    List<String> candidates = named.stream().filter(each -> canApply(each, from, line)).toList();
    for (String candidate : candidates) {
      Cause cause = runner.knowledge().cause(candidate, SubjectKind.of(from)).orElseThrow();
      Optional<Subject> subject = attempt(() -> as(from, cause.kind())).flatMap(found -> found);
      if (subject.isPresent()) {
        List<String> others = candidates.stream().filter(each -> !each.equals(candidate)).toList();
        Supplier<List<Quote>> evidence =
            () -> Stream.concat(lines.stream(), wording.quotes(step.saw()).stream()).toList();
        Conclusion conclusion =
            new Conclusion(cause, runner.wording(subject.get(), line), others, evidence);
        leads.add(new Trace.Lead(SiteSignatures.explain(conclusion, runner), List.of()));
        return true;
      }
    }
    return false;
  }

  /** Only a condition that is known to be false rules a cause out, and it asks for no evidence. */
  private boolean canApply(String candidate, Subject from, String line) {
    Cause cause = runner.knowledge().cause(candidate, SubjectKind.of(from)).orElseThrow();
    return cause.conditions().isEmpty()
        || Unknown.ifKnown(
                () ->
                    as(from, cause.kind())
                        .map(it -> runner.wording(it, line).bindings().allHold(cause.conditions()))
                        .orElse(true))
            .orElse(true);
  }

  private List<Subject> subjects(Located with) {
    return with.isGiven() ? bindings.all(with, Subject.class) : List.of(bindings.subject());
  }

  private Optional<Subject> as(Subject subject, Located kind) {
    return new Bindings(bindings.cluster(), subject, "").as(kind.text());
  }

  private List<String> withUnsettled(List<String> candidates) {
    Stream<StepResult> earlier =
        Stream.concat(
            results.stream(),
            Stream.concat(
                    results.stream().flatMap(result -> result.followed().stream()),
                    followed.stream())
                .flatMap(Trace::allSteps));
    List<String> unsettled =
        earlier
            .filter(result -> result.verdict() == Verdict.UNKNOWN)
            .map(StepResult::step)
            .flatMap(
                step ->
                    Stream.concat(
                        step.otherwise().causes().stream(),
                        runner.knowledge().signatures(step.signatures().text()).stream()
                            .flatMap(signature -> signature.candidates().stream())))
            .map(Located::text)
            .toList();
    return Stream.concat(candidates.stream(), notRuledOut(unsettled).stream()).distinct().toList();
  }

  private Set<String> ruledOut() {
    return passed.isEmpty()
        ? Set.of()
        : passed.stream().filter(cause -> !open.contains(cause)).collect(Collectors.toSet());
  }

  private List<String> notRuledOut(List<String> candidates) {
    return candidates.stream()
        .filter(cause -> !passed.contains(cause) || open.contains(cause))
        .toList();
  }

  private <T> Optional<T> attempt(Supplier<T> read) {
    try {
      return Unknown.askFor(this::lack, read);
    } catch (ExpressionError mistake) {
      lack(MissingEvidence.of(mistake, bindings.subject()));
      return Optional.empty();
    }
  }

  private void lack(Unknown missing) {
    lacks.add(missing);
    runner.wants().require(missing);
  }
}
