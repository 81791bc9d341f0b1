package dev.gpumedic.onboard;

import dev.gpumedic.change.Fix;
import dev.gpumedic.change.Risk;
import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.remedy.Remedy;
import dev.gpumedic.remedy.preview.Preview;
import dev.gpumedic.remedy.select.Proposal;
import dev.gpumedic.remedy.step.FixObstacle;
import dev.gpumedic.remedy.step.FixOutcome;
import dev.gpumedic.remedy.verify.Verification;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Takes one finding through the fix flow, as far as the user allows. */
final class StageFixer {
  /** What the run does next. */
  enum Next {
    /** Something was changed, by gpumedic or by hand. */
    LOOK_AGAIN,
    /** The stage has its item. */
    SETTLED
  }

  private final Remedy remedy;
  private final NodeInspector inspector;
  private final Checklist checklist;
  private final OnboardingListener listener;
  private final OnboardingOptions options;

  /** A fix that did not help once is not applied twice. */
  private final Set<List<Object>> tried = new HashSet<>();

  StageFixer(
      Remedy remedy,
      NodeInspector inspector,
      Checklist checklist,
      OnboardingListener listener,
      OnboardingOptions options) {
    this.remedy = remedy;
    this.inspector = inspector;
    this.checklist = checklist;
    this.listener = listener;
    this.options = options;
  }

  Optional<Fix> offer(Finding finding, Diagnosis seen) {
    return inspector
        .ask(
            seen,
            node ->
                new FixSelection(options.images(), inspector.workstation(node)).of(finding, node))
        .orElseGet(() -> finding.fixes().stream().findFirst())
        .map(fix -> inspector.joined() ? fix : UnjoinedNode.onHostOnly(fix));
  }

  Next mend(StagePlaybook part, Finding finding, Diagnosis seen) {
    Stage stage = part.stageOf(finding);
    listener.found(stage, finding);
    Optional<Fix> offer = offer(finding, seen);
    if (offer.isEmpty()) {
      return byHand(stage, finding, List.of());
    }
    Fix fix = offer.get();
    Preview preview = remedy.preview(Proposal.of(finding, fix));
    Optional<String> needsPerson = preview.refusesYes(options.allowDisruption());
    listener.previewed(preview);
    Optional<FixObstacle> refusal =
        preview.obstacles().stream()
            .filter(each -> each.sort() == FixObstacle.Sort.REFUSED)
            .findFirst();
    if (refusal.isPresent()) {
      return stop(stage, finding, refusal.get().sentence(), fix.commands());
    } else if (options.dryRun()) {
      checklist.tick(
          new StageResult(
              stage,
              StageResult.State.PLANNED,
              (fix.risk() == Risk.MANUAL ? "By hand: " : "") + fix.title(),
              finding.id(),
              fix.commands()));
      return Next.SETTLED;
    } else if (!preview.canBeApplied()) {
      return byHand(stage, finding, fix.commands());
    } else if (!tried.add(List.of(finding.id(), finding.subjects()))) {
      return stop(stage, finding, "It has come back after its fix.", fix.commands());
    } else if (options.leave() == OnboardingOptions.Leave.GIVEN && needsPerson.isPresent()) {
      return stop(stage, finding, needsPerson.get(), fix.commands());
    }
    Optional<String> withheld = withheld(preview);
    if (withheld.isPresent()) {
      checklist.unconfirmed();
      return stop(stage, finding, withheld.get(), fix.commands());
    }
    return apply(part, finding, fix, preview);
  }

  private Optional<String> withheld(Preview preview) {
    if (options.leave() == OnboardingOptions.Leave.NOBODY) {
      return Optional.of(
          "There is no terminal to confirm the change in; add --yes, or --dry-run to preview it.");
    }
    return options.leave() == OnboardingOptions.Leave.GIVEN || listener.confirms(preview)
        ? Optional.empty()
        : Optional.of("The change was not confirmed.");
  }

  private Next apply(StagePlaybook part, Finding finding, Fix fix, Preview preview) {
    Stage stage = part.stageOf(finding);
    FixOutcome outcome =
        remedy.apply(
            preview,
            () -> gone(part, finding, fix),
            progress -> listener.working(List.of(progress.text())));
    if (outcome.status() != FixOutcome.Status.RESTORED
        && outcome.status() != FixOutcome.Status.REFUSED) {
      outcome
          .entry()
          .ifPresent(
              entry -> checklist.applied(new OnboardingSummary.Applied(stage, fix.title(), entry)));
    }
    return outcome.succeeded()
        ? Next.LOOK_AGAIN
        : stop(stage, finding, outcome.summary(), List.of());
  }

  /**
   * On a new node the symptom stays until the last stage, so a fix answers only for its own cause.
   */
  private Verification.Check gone(StagePlaybook part, Finding finding, Fix fix) {
    if (!fix.hosts().isEmpty()) {
      inspector.forgetHost();
    }
    Diagnosis now = inspector.walk(part);
    if (now.findings().stream().anyMatch(each -> each.id().equals(finding.id()))) {
      return Verification.Check.notYet(finding.id() + " is still there");
    }
    return now.traces().stream().anyMatch(trace -> trace.open().contains(finding.id()))
        ? new Verification.Check(
            Verification.State.NOT_CHECKABLE, NodeInspector.sentence(now.unchecked()), List.of())
        : Verification.Check.mended(finding.id() + " is gone");
  }

  private Next byHand(Stage stage, Finding finding, List<String> commands) {
    if (options.leave() == OnboardingOptions.Leave.ASK
        && inspector.joined()
        && listener.looksAgain()) {
      inspector.forgetHost();
      return Next.LOOK_AGAIN;
    }
    return stop(
        stage,
        finding,
        inspector.joined()
            ? "You have to do this step by hand."
            : "Fix that, and run the host script again.",
        commands);
  }

  private Next stop(Stage stage, Finding finding, String why, List<String> commands) {
    checklist.tick(
        new StageResult(
            stage,
            StageResult.State.BLOCKED,
            finding.summary() + ". " + why,
            finding.id(),
            commands));
    return Next.SETTLED;
  }
}
