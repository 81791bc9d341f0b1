package dev.gpumedic.remedy.preview;

import dev.gpumedic.change.Change;
import dev.gpumedic.change.CreateObject;
import dev.gpumedic.change.Fix;
import dev.gpumedic.change.HostChange;
import dev.gpumedic.change.ObjectChange;
import dev.gpumedic.change.RestartPods;
import dev.gpumedic.change.Risk;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.playbook.reach.Trigger;
import dev.gpumedic.remedy.journal.History;
import dev.gpumedic.remedy.journal.JournalEntry;
import dev.gpumedic.remedy.select.Proposal;
import dev.gpumedic.remedy.step.ApplyContext;
import dev.gpumedic.remedy.step.FixObstacle;
import dev.gpumedic.remedy.step.FixStep;
import dev.gpumedic.remedy.step.HostEdit;
import dev.gpumedic.remedy.step.ObjectCreation;
import dev.gpumedic.remedy.step.ObjectEdit;
import dev.gpumedic.remedy.step.PodRestart;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Reads the targets of a fix afresh, and works out what exactly it would do to them. */
public final class FixPlanner {
  private final ApplyContext applyContext;
  private final Proposal proposal;
  private final Fix fix;
  private final PreviewBuilder draft;
  private final Instant time = Instant.now();
  private final String id = JournalEntry.newId(time);
  private final Set<Ref> edited = new HashSet<>();

  private FixPlanner(ApplyContext applyContext, Proposal proposal) {
    this.applyContext = applyContext;
    this.proposal = proposal;
    this.fix = proposal.fix();
    this.draft = new PreviewBuilder(applyContext);
  }

  /** The fix is not a manual one. */
  public static Preview preview(ApplyContext applyContext, Proposal proposal) {
    return new FixPlanner(applyContext, proposal).preview();
  }

  private Preview preview() {
    JournalEntry.Place place = JournalEntry.Place.of(applyContext.cluster());
    fix.notes().forEach(draft::warn);
    List<HostChange> hosts =
        fix.changes().stream()
            .filter(HostChange.class::isInstance)
            .map(HostChange.class::cast)
            .toList();
    Map<HostChange, Supplier<Optional<HostEdit>>> met =
        HostPrefetch.all(
            hosts, host -> HostEdit.of(applyContext, host, id + "-" + (hosts.indexOf(host) + 1)));
    for (Change change : fix.changes()) {
      if (change instanceof HostChange host) {
        planHost(host, Objects.requireNonNull(met.get(host)));
      } else {
        plan(change);
      }
    }
    if (draft.deeds().isEmpty() && !draft.isObstructed()) {
      draft.obstruct(FixObstacle.refused("All of this fix is in place already; diagnose again."));
    }
    if (!proposal.certain()) {
      String doubt = proposal.purpose() + " is only the likely cause";
      draft.warn(doubt + ".");
      if (fix.risk() == Risk.NODE) {
        draft.needPerson(
            doubt
                + ", and --yes does not change a host on a guess. Check it with --probe, or confirm the fix in a"
                + " terminal.");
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
    List<JournalEntry.Step> steps =
        draft.deeds().stream()
            .map(
                fixStep ->
                    new JournalEntry.Step((FixStep.Recorded) fixStep, JournalEntry.Stage.PLANNED))
            .toList();
    JournalEntry entry =
        new JournalEntry(
            id,
            time,
            place,
            Optional.of(applyContext.shells().pods().settings()).filter(unused -> !hosts.isEmpty()),
            proposal.purpose(),
            fix.id(),
            fix.title(),
            proposal.subjects(),
            fix.risk().reported(fix.decision(), fix.reach()),
            History.State.IN_PROGRESS,
            JournalEntry.Writer.current(),
            steps);
    return draft.finish(fix.title(), fix.risk(), fix.reach().spared(), ResolvedPlan.toApply(entry));
  }

  private void plan(Change change) {
    if (change instanceof ObjectChange object) {
      planEdit(object.target());
    } else if (change instanceof CreateObject create) {
      plan(List.of(change), () -> ObjectCreation.of(applyContext, create));
    } else if (change instanceof RestartPods restart) {
      plan(
          List.of(change), () -> Optional.of(new PodRestart(restart.controller(), restart.node())));
    } else {
      draft.show(OfflinePreview.step(change, fix.workstation()));
      draft.foresee(Trigger.of(change));
    }
    if (change instanceof CreateObject
        || (change instanceof ObjectChange object && object.target().namespace().isEmpty())) {
      OfflinePreview.restart(change).ifPresent(draft::restart);
    }
  }

  /** Returns whether there is anything to do. A change that cannot be planned is still shown. */
  private boolean plan(List<? extends Change> changes, Supplier<Optional<? extends FixStep>> meet) {
    Optional<Optional<? extends FixStep>> met = draft.attempt(meet);
    if (met.isEmpty()) {
      changes.forEach(change -> draft.show(OfflinePreview.step(change, fix.workstation())));
      return false;
    }
    met.get()
        .ifPresent(
            fixStep ->
                draft.add(
                    fixStep,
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
      plan(changes, () -> ObjectEdit.of(applyContext, changes));
    }
  }

  private void planHost(HostChange host, Supplier<Optional<HostEdit>> met) {
    if (!plan(List.of(host), met::get)) {
      return;
    }
    List<PodRestart> restarts =
        draft
            .attempt(
                () -> PodRestart.afterHostChange(applyContext.pods(new Scope.OnNode(host.node()))))
            .orElse(List.of());
    restarts.stream()
        .filter(restart -> !isListed(restart))
        .forEach(restart -> draft.add(restart, List.of()));
  }

  private boolean isListed(PodRestart restart) {
    return fix.changes().stream()
        .anyMatch(
            change ->
                change instanceof RestartPods listed
                    && listed.controller().equals(restart.controller())
                    && (listed.node().isEmpty() || listed.node().equals(restart.node())));
  }
}
