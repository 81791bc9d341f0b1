package dev.gpumedic.playbook;

import com.google.re2j.PatternSyntaxException;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.facts.driver.FaultCodes;
import dev.gpumedic.facts.published.PublishedFacts;
import dev.gpumedic.facts.published.SubjectKind;
import dev.gpumedic.playbook.check.DeclarationChecker;
import dev.gpumedic.playbook.check.ExpressionChecker;
import dev.gpumedic.playbook.check.PlaybookProblem;
import dev.gpumedic.playbook.expression.TypeChecker;
import dev.gpumedic.playbook.fix.FixMaker;
import dev.gpumedic.playbook.search.LinePattern;
import dev.gpumedic.playbook.spec.Cause;
import dev.gpumedic.playbook.spec.ErrorCodes;
import dev.gpumedic.playbook.spec.Playbook;
import dev.gpumedic.playbook.spec.PlaybookFile;
import dev.gpumedic.playbook.spec.Signature;
import dev.gpumedic.playbook.spec.Step;
import dev.gpumedic.support.Spelling;
import dev.gpumedic.support.document.Located;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the mistakes in playbook files before anything runs. */
final class PlaybookChecker {
  private final Knowledge knowledge;
  private final TypeChecker compiler;
  private final List<PlaybookProblem> problems = new ArrayList<>();
  private final Set<String> defined = new HashSet<>();
  private String file = "";

  PlaybookChecker(Knowledge knowledge, TypeChecker compiler) {
    this.knowledge = knowledge;
    this.compiler = compiler;
  }

  List<PlaybookProblem> check(List<PlaybookFile> files) {
    for (PlaybookFile each : files) {
      file = each.name();
      each.playbooks()
          .forEach(
              playbook ->
                  inspection("playbook", playbook.id(), playbook.kind())
                      .ifPresent(inspection -> check(playbook, inspection)));
      each.causes()
          .forEach(
              cause ->
                  inspection("cause", cause.id(), cause.kind())
                      .ifPresent(inspection -> check(cause, inspection)));
      each.signatures().forEach(this::check);
      each.tables().stream()
          .filter(table -> table.at("table").text().equals(ErrorCodes.TABLE))
          .flatMap(table -> ErrorCodes.read(table).signatures().stream())
          .forEach(this::check);
      DeclarationChecker.clashes(each.declarations(), knowledge.declarations())
          .forEach(problem -> report(new Located("", 1), problem));
    }
    return problems.stream()
        .distinct()
        .sorted(Comparator.comparing(PlaybookProblem::file).thenComparing(PlaybookProblem::line))
        .toList();
  }

  private Optional<ExpressionChecker> inspection(String sort, Located id, Located kindName) {
    Optional<SubjectKind> kind = SubjectKind.named(kindName.text());
    boolean rewords =
        sort.equals("cause")
            && kind.flatMap(each -> knowledge.cause(id.text(), each))
                .filter(each -> each.id().equals(id) && !knowledge.causes().contains(each))
                .isPresent();
    if (!rewords) {
      define(sort, id);
    }
    if (kind.isEmpty()) {
      report(
          kindName.isGiven() ? kindName : id,
          "\"for\" should be one of "
              + SubjectKind.ALL.stream().map(SubjectKind::name).collect(Collectors.joining(", ")));
    }
    return kind.map(
        found ->
            new ExpressionChecker(compiler, knowledge.declarations(), found, id, this::report));
  }

  private void check(Playbook playbook, ExpressionChecker inspection) {
    inspection.require(
        !playbook.title().isEmpty() && !playbook.steps().isEmpty(),
        playbook.id(),
        "a playbook needs a title and steps");
    boolean followed =
        knowledge.playbooks().stream()
            .anyMatch(other -> followedBy(other).contains(playbook.name()));
    inspection.require(
        followed || !playbook.when().isEmpty(),
        playbook.id(),
        "it would never run: give it a \"when\", or follow it from another playbook");
    inspection.require(
        !leadsTo(playbook, playbook.name(), new HashSet<>()),
        playbook.id(),
        "it ends up following itself");
    inspection.require(
        !playbook.catchAll() || !playbook.when().isEmpty(),
        playbook.id(),
        "a catch-all needs a \"when\" that says what is failing");
    playbook.when().forEach(inspection::condition);
    playbook.affects().forEach(inspection::refs);
    playbook.steps().forEach(step -> check(step, inspection));
  }

  private void check(Step step, ExpressionChecker inspection) {
    List<Located> forms =
        Stream.of(step.ok(), step.signatures(), step.follow()).filter(Located::isGiven).toList();
    Step.Otherwise otherwise = step.otherwise();
    inspection.require(
        forms.size() == 1, step.ask(), "a step needs exactly one of ok, signatures and follow");
    inspection.require(
        step.ask().isGiven() || step.follow().isGiven(),
        forms.isEmpty() ? step.ask() : forms.get(0),
        "this step needs an \"ask\"");
    inspection.require(
        step.ok().isGiven() == (otherwise.follow().isGiven() || !otherwise.causes().isEmpty()),
        step.ask(),
        "\"ok\" and \"otherwise\" go together");
    inspection.require(
        step.signatures().isGiven() != step.read().isEmpty(),
        step.ask(),
        "\"signatures\" and \"read\" go together");
    inspection.require(
        step.follow().isGiven() || !step.with().isGiven(),
        step.with(),
        "this \"with\" belongs under \"otherwise\"");
    inspection.template(step.ask());
    inspection.command(step.byHand());
    inspection.condition(step.ok());
    step.conditions().forEach(inspection::condition);
    step.saw().forEach(inspection::evidence);
    step.read().forEach(text -> inspection.gives(text, Quote.class));
    checkFollow(step.follow(), step.with(), inspection);
    checkFollow(otherwise.follow(), otherwise.with(), inspection);
    inspection
        .subjects(otherwise.follow().isGiven() ? Located.NOTHING : otherwise.with())
        .ifPresent(from -> otherwise.causes().forEach(cause -> checkCause(cause, from)));
    if (step.signatures().isGiven()) {
      inspection.require(
          !knowledge.signatures(step.signatures().text()).isEmpty(),
          step.signatures(),
          "no signature is in this set");
    }
  }

  private void checkFollow(Located name, Located with, ExpressionChecker inspection) {
    if (!name.isGiven()) {
      return;
    }
    Optional<Playbook> next = knowledge.playbook(name.text());
    inspection.require(
        next.isPresent(),
        name,
        "there is no playbook \""
            + name.text()
            + "\"."
            + Spelling.hint(
                name.text(), knowledge.playbooks().stream().map(Playbook::name).toList()));
    next.ifPresent(
        found ->
            inspection
                .subjects(with)
                .ifPresent(from -> checkKind(name, from, found.kind().text())));
  }

  private void checkCause(Located name, SubjectKind from) {
    existing(name)
        .flatMap(cause -> knowledge.cause(cause.name(), from))
        .ifPresent(cause -> checkKind(name, from, cause.kind().text()));
  }

  private Optional<Cause> existing(Located name) {
    Optional<Cause> cause = knowledge.cause(name.text());
    if (cause.isEmpty()) {
      report(
          name,
          "there is no cause \""
              + name.text()
              + "\"."
              + Spelling.hint(name.text(), knowledge.causes().stream().map(Cause::name).toList()));
    }
    return cause;
  }

  private void checkKind(Located name, SubjectKind from, String wanted) {
    if (!from.name().equals(wanted)
        && !wanted.equals("cluster")
        && !PublishedFacts.of(from.type()).containsKey(wanted)) {
      report(
          name,
          name.text()
              + " is for a "
              + wanted
              + ", which a "
              + from.name()
              + " does not lead to; name one under \"with\"");
    }
  }

  private void check(Cause cause, ExpressionChecker inspection) {
    inspection.require(
        !cause.title().isEmpty()
            && !cause.summary().isEmpty()
            && !cause.explanation().isEmpty()
            && !cause.fixes().isEmpty(),
        cause.id(),
        "a cause needs a title, a summary, an explanation and fixes");
    cause.conditions().forEach(inspection::condition);
    cause.summary().forEach(inspection::template);
    cause.subjects().forEach(inspection::refs);
    cause.affected().forEach(inspection::refs);
    cause.saw().forEach(inspection::evidence);
    inspection.template(cause.groupBy());
    cause.fixes().forEach(fix -> FixMaker.check(fix, inspection));
  }

  private void check(Signature signature) {
    define("signature", signature.id());
    if (!signature.matches().isGiven()
        || (signature.candidates().isEmpty() && signature.means().isEmpty())
        || signature.set().isEmpty()) {
      report(signature.id(), "a signature needs in, matches, and candidates or means");
    }
    for (Located pattern : List.of(signature.matches(), signature.within(), signature.unless())) {
      try {
        LinePattern.compile(pattern.text());
      } catch (PatternSyntaxException exception) {
        report(pattern, "this is not an RE2 pattern: " + exception.getDescription());
      }
    }
    if (signature
        .withCodes(knowledge.vendors().tables())
        .get(0)
        .matches()
        .text()
        .contains(FaultCodes.PLACEHOLDER)) {
      report(
          signature.matches(),
          "no fault code has that vendor and action; write <codes VENDOR ACTION>");
    }
    signature.set().forEach(set -> checkSet(set, signature.id()));
    List<SubjectKind> searchers =
        knowledge.playbooks().stream()
            .filter(
                playbook ->
                    playbook.steps().stream()
                        .anyMatch(step -> signature.set().contains(step.signatures().text())))
            .flatMap(playbook -> SubjectKind.named(playbook.kind().text()).stream())
            .toList();
    signature
        .candidates()
        .forEach(
            candidate ->
                existing(candidate)
                    .ifPresent(cause -> searchers.forEach(from -> checkCause(candidate, from))));
  }

  /** A set that no step searches serves {@code explain} alone, so only a near miss is a mistake. */
  private void checkSet(String set, Located signature) {
    List<String> searched =
        knowledge.playbooks().stream()
            .flatMap(playbook -> playbook.steps().stream())
            .map(Step::signatures)
            .filter(Located::isGiven)
            .map(Located::text)
            .toList();
    if (!searched.contains(set)) {
      searched.stream()
          .filter(known -> Spelling.distance(set, known) <= 2)
          .findFirst()
          .ifPresent(
              known ->
                  report(
                      signature,
                      "no step searches the set \"" + set + "\". Did you mean " + known + "?"));
    }
  }

  private boolean leadsTo(Playbook from, String goal, Set<String> visited) {
    return followedBy(from).stream()
        .filter(visited::add)
        .anyMatch(
            name ->
                name.equals(goal)
                    || knowledge
                        .playbook(name)
                        .filter(next -> leadsTo(next, goal, visited))
                        .isPresent());
  }

  private static List<String> followedBy(Playbook playbook) {
    return playbook.steps().stream()
        .flatMap(step -> Stream.of(step.follow(), step.otherwise().follow()))
        .filter(Located::isGiven)
        .map(Located::text)
        .toList();
  }

  private void define(String sort, Located id) {
    if (!defined.add(sort + " " + id.text())) {
      report(id, "the " + sort + " " + id.text() + " is defined twice");
    }
  }

  private void report(Located where, String problem) {
    problems.add(new PlaybookProblem(file, where.line(), problem));
  }
}
