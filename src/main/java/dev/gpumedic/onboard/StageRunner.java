package dev.gpumedic.onboard;

import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.facts.operator.Operands;
import dev.gpumedic.facts.stack.ComponentPlacement;
import dev.gpumedic.playbook.StepResult;
import dev.gpumedic.playbook.Trace;
import dev.gpumedic.playbook.Verdict;
import dev.gpumedic.support.Background;
import dev.gpumedic.support.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Takes a part's stages from how they stand to in order: it waits, mends and looks again. */
final class StageRunner {
  private static final String UNCONFIRMED = "node.change-unconfirmed";

  /** Nothing is wrong; time alone ends these. */
  private static final Set<String> AWAITED =
      Set.of("node.starting", "operator.installing", "onboard.metrics-awaited", UNCONFIRMED);

  /** After a change pods come and go, and causes with them. What outlasts this is real. */
  private static final Duration SETTLES = Duration.ofSeconds(15);

  private static final Duration SHORTEST_POLL = Duration.ofSeconds(1);
  private static final Duration LONGEST_POLL = Duration.ofSeconds(10);

  private final NodeInspector inspector;
  private final Checklist checklist;
  private final StageFixer fixer;
  private final OnboardingListener listener;
  private final OnboardingOptions options;
  private Instant settledAt = Instant.MIN;

  StageRunner(
      NodeInspector inspector,
      Checklist checklist,
      StageFixer fixer,
      OnboardingListener listener,
      OnboardingOptions options) {
    this.inspector = inspector;
    this.checklist = checklist;
    this.fixer = fixer;
    this.listener = listener;
    this.options = options;
  }

  /** Whether the run can go on. */
  boolean through(StagePlaybook part) {
    return through(part, inspector.walk(part));
  }

  /** The same for an optional part, which is mended only if {@code wanted} says so. */
  boolean offering(StagePlaybook part, Predicate<Finding> wanted, String howToAsk) {
    Diagnosis seen = inspector.walk(part);
    Optional<Finding> finding = seen.findings().stream().findFirst();
    if (finding.isEmpty() || wanted.test(finding.get())) {
      return through(part, seen);
    }
    checklist.tick(
        new StageResult(
            part.stageOf(finding.get()),
            StageResult.State.SKIPPED,
            finding.get().summary() + "; " + howToAsk,
            finding.get().id(),
            List.of()));
    return true;
  }

  void conclude(Stage stage, Diagnosis seen) {
    if (checklist.has(stage)) {
      return;
    }
    List<Verdict> verdicts =
        seen.traces().stream()
            .flatMap(Trace::allSteps)
            .filter(step -> !stage.isOfHost() || step.step().layer().equals(stage.layer()))
            .map(StepResult::verdict)
            .toList();
    Optional<String> detail = inspector.ask(seen, node -> StageDetails.of(stage, node));
    if (verdicts.contains(Verdict.UNKNOWN) || detail.isEmpty()) {
      checklist.tick(
          StageResult.of(
              stage, StageResult.State.UNCHECKED, NodeInspector.sentence(seen.unchecked())));
    } else {
      checklist.pass(stage, detail.get());
    }
  }

  private boolean through(StagePlaybook part, Diagnosis first) {
    Instant began = Instant.now();
    for (Diagnosis seen = first; ; seen = inspector.walk(part)) {
      Optional<Finding> found =
          seen.findings().stream().filter(each -> !options.gate().ignores(each)).findFirst();
      if (found.isEmpty() && !seen.findings().isEmpty()) {
        accept(part, seen.findings().get(0));
        return true;
      } else if (found.isEmpty()) {
        for (Stage stage : part.stages()) {
          conclude(stage, seen);
        }
        return true;
      }
      Finding finding = found.get();
      Stage stage = part.stageOf(finding);
      if (options.dryRun()
          && (AWAITED.contains(finding.id()) || checklist.mentions(finding.id()))) {
        checklist.tick(
            StageResult.of(
                stage,
                StageResult.State.PLANNED,
                AWAITED.contains(finding.id())
                    ? finding.summary()
                    : "follows from the steps above"));
        return true;
      } else if (AWAITED.contains(finding.id()) || isUnsettled(part, seen)) {
        Duration waited = Duration.between(began, Instant.now());
        if (waited.compareTo(options.patience()) > 0) {
          checklist.tick(
              new StageResult(
                  stage,
                  StageResult.State.BLOCKED,
                  finding.summary()
                      + ". It has not finished in "
                      + Words.age(options.patience())
                      + "; --wait gives it longer.",
                  finding.id(),
                  List.of()));
          return false;
        }
        await(finding, seen, waited);
        continue;
      }
      for (Stage earlier : part.stages().subList(0, part.stages().indexOf(stage))) {
        conclude(earlier, seen);
      }
      if (fixer.mend(part, finding, seen) == StageFixer.Next.SETTLED) {
        return !checklist.has(StageResult.State.BLOCKED);
      }
      began = Instant.now();
      settledAt = began.plus(SETTLES);
    }
  }

  /** A playbook ends at its first cause, so nothing of the part can be called in order. */
  private void accept(StagePlaybook part, Finding finding) {
    part.stages().stream()
        .filter(stage -> !checklist.has(stage))
        .forEach(
            stage ->
                checklist.tick(
                    new StageResult(
                        stage,
                        StageResult.State.SKIPPED,
                        "--ignore accepts that " + finding.summary(),
                        finding.id(),
                        List.of())));
  }

  /** Before there is a plugin or an operator, no pod can be on its way. */
  private boolean isUnsettled(StagePlaybook part, Diagnosis seen) {
    return Instant.now().isBefore(settledAt)
        && !part.equals(StagePlaybook.TAINT)
        && inspector
            .ask(
                seen,
                node ->
                    ComponentPlacement.plugin(node).controller().isPresent()
                        || Operands.of(node).operator().isPresent())
            .orElse(true);
  }

  private void await(Finding finding, Diagnosis seen, Duration waited) {
    if (finding.id().equals(UNCONFIRMED)) {
      inspector.forgetHost();
    }
    List<String> stages =
        finding.id().equals("operator.installing")
            ? inspector.ask(seen, StageDetails::progress).orElse(List.of())
            : List.of();
    if (!stages.isEmpty()) {
      // The operator is changing the host.
      inspector.forgetHost();
      listener.working(stages);
    } else {
      listener.working(
          List.of(
              AWAITED.contains(finding.id())
                  ? finding.summary()
                  : "Waiting for the pods to settle"));
    }
    Background.pause(
        Collections.min(List.of(LONGEST_POLL, SHORTEST_POLL.plus(waited.dividedBy(30)))));
  }
}
