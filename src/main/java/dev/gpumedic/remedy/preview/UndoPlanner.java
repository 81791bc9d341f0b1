package dev.gpumedic.remedy.preview;

import dev.gpumedic.remedy.journal.History;
import dev.gpumedic.remedy.journal.Journal;
import dev.gpumedic.remedy.journal.JournalEntry;
import dev.gpumedic.remedy.step.ApplyContext;
import dev.gpumedic.remedy.step.FixObstacle;
import dev.gpumedic.remedy.step.FixStep;
import dev.gpumedic.remedy.step.HostEdit;
import dev.gpumedic.remedy.step.ObjectCreation;
import dev.gpumedic.remedy.step.ObjectEdit;
import dev.gpumedic.remedy.step.PodRestart;
import dev.gpumedic.support.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Works out what takes a journal entry back, from where its targets stand now. */
public final class UndoPlanner {
  private UndoPlanner() {}

  public static JournalEntry choose(
      Journal.Contents contents, Optional<String> id, JournalEntry.Place here) {
    return id.map(wanted -> named(contents, wanted)).orElseGet(() -> latest(contents, here));
  }

  /**
   * Why the latest entry that can be undone may not be the one that is meant: whoever follows a fix
   * that left nothing with an undo does not want last week's taken back.
   */
  public static Optional<String> doubt(Journal.Contents contents, JournalEntry chosen) {
    return contents.entries().stream()
        .filter(
            each ->
                each.cluster().is(chosen.cluster())
                    && each.state() != History.State.UNDONE
                    && each.time().isAfter(chosen.time()))
        .findFirst()
        .map(
            later ->
                "The journal's latest entry (%s, %s) left nothing to undo. To undo the earlier one, name it: \"gpumedic undo %s\"."
                    .formatted(later.id(), later.title(), chosen.id()));
  }

  /** {@code doubt} is why {@code --yes} is not enough. */
  public static Preview preview(
      ApplyContext applyContext,
      JournalEntry entry,
      JournalEntry.Place here,
      Optional<String> doubt) {
    PreviewBuilder draft = new PreviewBuilder(applyContext);
    doubt.ifPresent(draft::warn);
    doubt.ifPresent(draft::needPerson);
    if (entry.cluster().is(here)) {
      reverse(applyContext, entry, draft);
    } else {
      draft.obstruct(
          new FixObstacle(
              FixObstacle.Sort.FORBIDDEN,
              "%s was applied to another cluster (context %s, %s); name that one with --context."
                  .formatted(entry.id(), entry.cluster().context(), entry.cluster().server()),
              ""));
    }
    return draft.finish(
        "Undo " + entry.id() + ": " + entry.title(),
        entry.risk(),
        Set.of(),
        ResolvedPlan.toUndo(entry, draft.deeds()));
  }

  /**
   * The last step first; but pods restart after what they depend on is back, as they did in the
   * fix.
   */
  private static void reverse(ApplyContext applyContext, JournalEntry entry, PreviewBuilder draft) {
    Map<JournalEntry.Step, Supplier<List<FixStep>>> reversals =
        HostPrefetch.all(
            entry.steps().stream()
                .filter(step -> step.stage() != JournalEntry.Stage.PLANNED)
                .toList(),
            step -> step.action().reversal(applyContext));
    List<PodRestart> restarts = new ArrayList<>();
    boolean due = false;
    for (int at = entry.steps().size() - 1; at >= 0; at--) {
      JournalEntry.Step step = entry.steps().get(at);
      if (step.action() instanceof PodRestart restart) {
        if (at + 1 < entry.steps().size()
            && !(entry.steps().get(at + 1).action() instanceof PodRestart)) {
          flush(restarts, due, draft);
          due = false;
        }
        restarts.add(0, restart);
      } else if (reversals.containsKey(step)) {
        List<FixStep> reversal = draft.attempt(reversals.get(step)).orElse(List.of());
        reversal.forEach(fixStep -> add(applyContext, fixStep, draft));
        // An undo that was cut short may have put the files back and left the pods.
        due |=
            !reversal.isEmpty()
                || (step.stage() == JournalEntry.Stage.DONE && step.action() instanceof HostEdit);
        if (step.action() instanceof ObjectCreation creation && !creation.isReversible()) {
          draft.warn(
              creation.address().ref()
                  + " stays, since deleting it would delete all that is in it.");
        }
      }
    }
    flush(restarts, due, draft);
    if (draft.deeds().isEmpty() && !draft.isObstructed()) {
      draft.warn("Everything is already as it was before the fix, so only the journal changes.");
    }
  }

  /** The operator remembers that a held node is due, even once the template is back. */
  private static void add(ApplyContext applyContext, FixStep fixStep, PreviewBuilder draft) {
    if (fixStep instanceof ObjectEdit edit && LiveReach.releasesBusyNode(applyContext, fixStep)) {
      draft.warn(
          edit.address().ref()
              + " stays held back from driver upgrades, since releasing it could evict its pods. Remove the label when it is idle.");
    } else {
      UncordonGuard.obstacles(applyContext, List.of(fixStep)).forEach(draft::obstruct);
      UncordonGuard.uncordons(List.of(fixStep))
          .forEach(
              edit -> {
                draft.markDecision();
                draft.warn("It uncordons " + edit.address().ref() + " without testing it.");
              });
      draft.add(fixStep, List.of());
    }
  }

  private static void flush(List<PodRestart> restarts, boolean due, PreviewBuilder draft) {
    if (due) {
      restarts.forEach(restart -> draft.add(restart, List.of()));
    }
    restarts.clear();
  }

  private static JournalEntry named(Journal.Contents contents, String id) {
    JournalEntry entry =
        contents.entries().stream()
            .filter(each -> each.id().equals(id))
            .findFirst()
            .orElseThrow(
                () ->
                    Failure.usage(
                        contents.problems().stream()
                            .filter(problem -> problem.contains(id + ".json"))
                            .findFirst()
                            .orElse(
                                "The journal has no entry \""
                                    + id
                                    + "\"; \"gpumedic history\" lists them.")));
    if (!entry.canBeUndone()) {
      throw Failure.usage(
          id
              + switch (entry.stateNow()) {
                case UNDONE -> " has been undone already.";
                case IN_PROGRESS ->
                    " is still in progress, in process "
                        + entry.writer().pid()
                        + "; wait for it to finish.";
                default -> " left nothing that can be undone.";
              });
    }
    return entry;
  }

  /**
   * It never reaches past an entry that it cannot read or that is in progress, since that may be
   * the one that is meant.
   */
  private static JournalEntry latest(Journal.Contents contents, JournalEntry.Place here) {
    if (!contents.problems().isEmpty()) {
      throw Failure.usage(
          contents.problems().get(0) + " Name the entry to undo; \"gpumedic history\" lists them.");
    }
    List<JournalEntry> open =
        contents.entries().stream()
            .filter(each -> each.canBeUndone() || each.stateNow() == History.State.IN_PROGRESS)
            .toList();
    return open.stream()
        .filter(each -> each.cluster().is(here))
        .findFirst()
        .map(entry -> named(contents, entry.id()))
        .orElseThrow(
            () ->
                Failure.usage(
                    open.isEmpty()
                        ? "There is nothing to undo; \"gpumedic history\" lists what was applied."
                        : "There is nothing to undo in this cluster. The latest fix was applied to another cluster (context %s, %s); name that one with --context."
                            .formatted(
                                open.get(0).cluster().context(), open.get(0).cluster().server())));
  }
}
