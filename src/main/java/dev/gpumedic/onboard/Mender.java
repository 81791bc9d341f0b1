package dev.gpumedic.onboard;

import dev.gpumedic.change.Fix;
import dev.gpumedic.change.Risk;
import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.remedy.Outcome;
import dev.gpumedic.remedy.Preview;
import dev.gpumedic.remedy.Proposal;
import dev.gpumedic.remedy.Remedy;
import dev.gpumedic.remedy.Verification;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Takes one finding through the fix flow, as far as the user allows. */
final class Mender {
  /** What the run does next. */
  enum Next {
    /** Something was changed, by gpumedic or by hand. */
    LOOK_AGAIN,
    /** The stage has its item. */
    SETTLED
  }

  private final Remedy remedy;
  private final Lookout lookout;
  private final Checklist checklist;
  private final Guide guide;
  private final Wishes wishes;

  /** A fix that did not help once is not applied twice. */
  private final Set<List<Object>> tried = new HashSet<>();

  Mender(Remedy remedy, Lookout lookout, Checklist checklist, Guide guide, Wishes wishes) {
    this.remedy = remedy;
    this.lookout = lookout;
    this.checklist = checklist;
    this.guide = guide;
    this.wishes = wishes;
  }

  Optional<Fix> offer(Finding finding, Diagnosis seen) {
    return lookout
        .ask(seen, node -> new Offers(wishes.images(), lookout.workstation(node)).of(finding, node))
        .orElseGet(() -> finding.fixes().stream().findFirst())
        .map(fix -> lookout.joined() ? fix : Newcomer.onHostOnly(fix));
  }

  Next mend(Part part, Finding finding, Diagnosis seen) {
    Stage stage = part.stageOf(finding);
    guide.found(stage, finding);
    Optional<Fix> offer = offer(finding, seen);
    if (offer.isEmpty()) {
      return byHand(stage, finding, List.of());
    }
    Fix fix = offer.get();
    Preview preview = remedy.preview(Proposal.of(finding, fix));
    Optional<String> needsPerson = preview.refusesYes(wishes.allowDisruption());
    guide.previewed(preview);
    Optional<Preview.Obstacle> refusal =
        preview.obstacles().stream()
            .filter(each -> each.sort() == Preview.Obstacle.Sort.REFUSED)
            .findFirst();
    if (refusal.isPresent()) {
      return stop(stage, finding, refusal.get().sentence(), fix.commands());
    } else if (wishes.dryRun()) {
      checklist.tick(
          new Item(
              stage,
              Item.State.PLANNED,
              (fix.risk() == Risk.MANUAL ? "By hand: " : "") + fix.title(),
              finding.id(),
              fix.commands()));
      return Next.SETTLED;
    } else if (!preview.canBeApplied()) {
      return byHand(stage, finding, fix.commands());
    } else if (!tried.add(List.of(finding.id(), finding.subjects()))) {
      return stop(stage, finding, "It has come back after its fix.", fix.commands());
    } else if (wishes.leave() == Wishes.Leave.GIVEN && needsPerson.isPresent()) {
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
    if (wishes.leave() == Wishes.Leave.NOBODY) {
      return Optional.of(
          "There is no terminal to confirm the change in; add --yes, or --dry-run to only look.");
    }
    return wishes.leave() == Wishes.Leave.GIVEN || guide.confirms(preview)
        ? Optional.empty()
        : Optional.of("The change was not confirmed.");
  }

  private Next apply(Part part, Finding finding, Fix fix, Preview preview) {
    Stage stage = part.stageOf(finding);
    Outcome outcome =
        remedy.apply(
            preview,
            () -> gone(part, finding, fix),
            progress -> guide.working(List.of(progress.text())));
    if (outcome.status() != Outcome.Status.RESTORED && outcome.status() != Outcome.Status.REFUSED) {
      outcome
          .entry()
          .ifPresent(entry -> checklist.applied(new Summary.Applied(stage, fix.title(), entry)));
    }
    return outcome.succeeded()
        ? Next.LOOK_AGAIN
        : stop(stage, finding, outcome.summary(), List.of());
  }

  /**
   * On a new node the symptom stays until the last stage, so a fix answers only for its own cause.
   */
  private Verification.Check gone(Part part, Finding finding, Fix fix) {
    if (!fix.hosts().isEmpty()) {
      lookout.forgetHost();
    }
    Diagnosis now = lookout.walk(part);
    if (now.findings().stream().anyMatch(each -> each.id().equals(finding.id()))) {
      return Verification.Check.notYet(finding.id() + " is still there");
    }
    return now.traces().stream().anyMatch(trace -> trace.open().contains(finding.id()))
        ? new Verification.Check(
            Verification.State.NOT_CHECKABLE, Lookout.sentence(now.unchecked()), List.of())
        : Verification.Check.mended(finding.id() + " is gone");
  }

  private Next byHand(Stage stage, Finding finding, List<String> commands) {
    if (wishes.leave() == Wishes.Leave.ASK && lookout.joined() && guide.looksAgain()) {
      lookout.forgetHost();
      return Next.LOOK_AGAIN;
    }
    return stop(
        stage,
        finding,
        lookout.joined() ? "This step is yours." : "Mend that, and run the host script again.",
        commands);
  }

  private Next stop(Stage stage, Finding finding, String why, List<String> commands) {
    checklist.tick(
        new Item(
            stage, Item.State.BLOCKED, finding.summary() + ". " + why, finding.id(), commands));
    return Next.SETTLED;
  }
}
