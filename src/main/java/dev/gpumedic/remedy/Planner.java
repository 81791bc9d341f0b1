package dev.gpumedic.remedy;

import dev.gpumedic.change.Change;
import dev.gpumedic.change.Create;
import dev.gpumedic.change.Fix;
import dev.gpumedic.change.HostChange;
import dev.gpumedic.change.ObjectChange;
import dev.gpumedic.change.RestartPods;
import dev.gpumedic.change.Risk;
import dev.gpumedic.evidence.Ref;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.playbook.reach.Trigger;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Reads the targets of a fix afresh, and works out what exactly it would do to them. */
final class Planner {
  private final Bench bench;
  private final Proposal proposal;
  private final Fix fix;
  private final Draft draft;
  private final Instant time = Instant.now();
  private final String id = Entry.newId(time);
  private final Set<Ref> edited = new HashSet<>();

  private Planner(Bench bench, Proposal proposal) {
    this.bench = bench;
    this.proposal = proposal;
    this.fix = proposal.fix();
    this.draft = new Draft(bench);
  }

  /** The fix is not a manual one. */
  static Preview preview(Bench bench, Proposal proposal) {
    return new Planner(bench, proposal).preview();
  }

  private Preview preview() {
    Entry.Place place = Entry.Place.of(bench.cluster());
    fix.notes().forEach(draft::warn);
    List<HostChange> hosts =
        fix.changes().stream()
            .filter(HostChange.class::isInstance)
            .map(HostChange.class::cast)
            .toList();
    Map<HostChange, Supplier<Optional<HostEdit>>> met =
        Lookahead.all(
            hosts, host -> HostEdit.of(bench, host, id + "-" + (hosts.indexOf(host) + 1)));
    for (Change change : fix.changes()) {
      if (change instanceof HostChange host) {
        planHost(host, Objects.requireNonNull(met.get(host)));
      } else {
        plan(change);
      }
    }
    if (draft.deeds().isEmpty() && !draft.isObstructed()) {
      draft.obstruct(
          Preview.Obstacle.refused("All of this fix is in place already; diagnose again."));
    }
    if (!proposal.certain()) {
      String doubt = proposal.purpose() + " is only the likely cause";
      draft.warn(doubt + ".");
      if (fix.risk() == Risk.NODE) {
        draft.needPerson(
            doubt
                + ", and --yes changes no host on a guess. Settle it with --probe, or confirm it in a terminal.");
      }
    }
    if (fix.decision()) {
      draft.markDecision();
      if (!proposal.named()) {
        draft.needPerson(
            "This fix overrules what someone set on purpose. Confirm it in a terminal, or name it: gpumedic fix %s --fix %s --yes."
                .formatted(proposal.purpose(), fix.id()));
      }
    }
    List<Entry.Step> steps =
        draft.deeds().stream()
            .map(deed -> new Entry.Step((Deed.Recorded) deed, Entry.Stage.PLANNED))
            .toList();
    Entry entry =
        new Entry(
            id,
            time,
            place,
            Optional.of(bench.shells().pods().settings()).filter(unused -> !hosts.isEmpty()),
            proposal.purpose(),
            fix.id(),
            fix.title(),
            proposal.subjects(),
            fix.risk().reported(fix.decision(), fix.reach()),
            History.State.IN_PROGRESS,
            Entry.Writer.current(),
            steps);
    return draft.finish(fix.title(), fix.risk(), fix.reach().spared(), Plan.toApply(entry));
  }

  private void plan(Change change) {
    if (change instanceof ObjectChange object) {
      planEdit(object.target());
    } else if (change instanceof Create create) {
      plan(List.of(change), () -> Creation.of(bench, create));
    } else if (change instanceof RestartPods restart) {
      plan(List.of(change), () -> Optional.of(new Restart(restart.controller(), restart.node())));
    } else {
      draft.show(Outline.step(change, fix.workstation()));
      draft.foresee(Trigger.of(change));
    }
    if (change instanceof Create
        || (change instanceof ObjectChange object && object.target().namespace().isEmpty())) {
      Outline.restart(change).ifPresent(draft::restart);
    }
  }

  /** Returns whether there is anything to do. A change that cannot be planned is still shown. */
  private boolean plan(List<? extends Change> changes, Supplier<Optional<? extends Deed>> meet) {
    Optional<Optional<? extends Deed>> met = draft.attempt(meet);
    if (met.isEmpty()) {
      changes.forEach(change -> draft.show(Outline.step(change, fix.workstation())));
      return false;
    }
    met.get()
        .ifPresent(
            deed ->
                draft.add(
                    deed,
                    changes.stream()
                        .flatMap(change -> change.commands(fix.workstation()).stream())
                        .toList()));
    return met.get().isPresent();
  }

  /** All changes to one object are one write, so its pods are replaced once. */
  private void planEdit(Ref target) {
    if (edited.add(target)) {
      List<ObjectChange> changes =
          fix.changes().stream()
              .filter(ObjectChange.class::isInstance)
              .map(ObjectChange.class::cast)
              .filter(change -> change.target().equals(target))
              .toList();
      plan(changes, () -> Edit.of(bench, changes));
    }
  }

  private void planHost(HostChange host, Supplier<Optional<HostEdit>> met) {
    if (!plan(List.of(host), met::get)) {
      return;
    }
    List<Restart> restarts =
        draft
            .attempt(() -> Restart.afterHostChange(bench.pods(new Scope.OnNode(host.node()))))
            .orElse(List.of());
    restarts.stream()
        .filter(restart -> !isListed(restart))
        .forEach(restart -> draft.add(restart, List.of()));
  }

  private boolean isListed(Restart restart) {
    return fix.changes().stream()
        .anyMatch(
            change ->
                change instanceof RestartPods listed
                    && listed.controller().equals(restart.controller())
                    && (listed.node().isEmpty() || listed.node().equals(restart.node())));
  }
}
