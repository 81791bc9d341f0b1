package dev.gpumedic.remedy.apply;

import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.remedy.journal.History;
import dev.gpumedic.remedy.journal.Journal;
import dev.gpumedic.remedy.journal.JournalEntry;
import dev.gpumedic.remedy.step.ApplyContext;
import dev.gpumedic.remedy.step.FixHalted;
import dev.gpumedic.remedy.step.FixOutcome;
import dev.gpumedic.remedy.step.FixProgress;
import dev.gpumedic.remedy.step.FixStep;
import dev.gpumedic.remedy.step.HostEdit;
import dev.gpumedic.remedy.step.PodRestart;
import dev.gpumedic.remedy.verify.RegressionCheck;
import dev.gpumedic.remedy.verify.Verification;
import dev.gpumedic.source.cluster.connect.ApiError;
import dev.gpumedic.support.Background;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Carries out one plan, and keeps the journal a step ahead of it. */
public final class FixApplier {
  private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(5);
  private static final Duration CONTROLLERS_RESPOND_WITHIN = Duration.ofSeconds(5);
  private static final Duration NEW_PODS_WITHIN = Duration.ofSeconds(20);

  private final ApplyContext applyContext;
  private final Journal journal;
  private final Consumer<FixProgress> progress;
  private volatile JournalEntry entry;

  public FixApplier(
      ApplyContext applyContext,
      Journal journal,
      JournalEntry entry,
      Consumer<FixProgress> progress) {
    this.applyContext = applyContext;
    this.journal = journal;
    this.entry = entry;
    this.progress = progress;
  }

  public FixOutcome apply(RegressionCheck verification) {
    entry = entry.begunAt(Instant.now());
    return sayingIfCutShort(() -> applyAll(verification));
  }

  public FixOutcome undo(List<FixStep> reversal, RegressionCheck harm) {
    return sayingIfCutShort(() -> undoAll(reversal, harm));
  }

  /** Whoever presses Ctrl-C in mid-change must learn where that leaves things. */
  private FixOutcome sayingIfCutShort(Supplier<FixOutcome> work) {
    Thread onSignal =
        new Thread(
            () -> progress.accept(new FixProgress(FixProgress.Stage.APPLYING, entry.ifCutShort())),
            "say what is left");
    try {
      Runtime.getRuntime().addShutdownHook(onSignal);
    } catch (IllegalStateException shuttingDown) {
      throw Failure.notDone("Interrupted.");
    }
    try {
      return work.get();
    } finally {
      try {
        Runtime.getRuntime().removeShutdownHook(onSignal);
      } catch (IllegalStateException shuttingDown) {
        // It is speaking now.
      }
    }
  }

  private FixOutcome applyAll(RegressionCheck verification) {
    try {
      recheck(entry.steps().stream().map(JournalEntry.Step::action).toList());
      for (int at = 0; at < entry.steps().size(); at++) {
        if (at > 0 && entry.steps().get(at).action() instanceof HostEdit) {
          verification.requireNoLoss();
        }
        perform(at);
      }
      save(entry.in(History.State.APPLIED));
    } catch (FixHalted halt) {
      return halted(halt);
    }
    return verified(await(verification));
  }

  private FixOutcome undoAll(List<FixStep> reversal, RegressionCheck harm) {
    History.State before = entry.stateNow();
    int done = 0;
    try {
      recheck(reversal);
      save(entry.in(History.State.IN_PROGRESS));
      for (FixStep fixStep : reversal) {
        progress.accept(new FixProgress(FixProgress.Stage.APPLYING, fixStep.describe()));
        FixHalted.during(FixOutcome.Status.FAILED, () -> fixStep.perform(applyContext, progress));
        done++;
      }
      save(entry.in(History.State.UNDONE));
      awaitNewPods(reversal);
      List<String> lost = harm.awaitLoss(CONTROLLERS_RESPOND_WITHIN);
      return outcome(
          lost.isEmpty() ? FixOutcome.Status.UNDONE : FixOutcome.Status.NOT_VERIFIED,
          "Undone: "
              + entry.title()
              + "."
              + (lost.isEmpty() ? "" : " Something has got worse: " + Words.list(lost) + "."),
          "",
          List.of());
    } catch (FixHalted halt) {
      boolean untouched = done == 0 && halt.status() != FixOutcome.Status.FAILED;
      String trouble = record(untouched ? before : History.State.FAILED);
      return outcome(
          untouched ? halt.status() : FixOutcome.Status.FAILED,
          halt.sentence()
              + (untouched
                  ? " The fix is still in place."
                  : " The undo is not complete; " + entry.undoCommand() + " continues it.")
              + trouble,
          halt.diff(),
          List.of());
    }
  }

  private void awaitNewPods(List<FixStep> reversal) {
    Instant end = Instant.now().plus(NEW_PODS_WITHIN);
    try {
      for (FixStep fixStep : reversal) {
        if (fixStep instanceof PodRestart restart) {
          restart.awaitNewPods(applyContext, end);
        }
      }
    } catch (ApiError | Failure unreadable) {
      // The undo is complete all the same.
    }
  }

  /** All of them before the first is touched. A host checks its own files, under its lock. */
  private void recheck(List<? extends FixStep> fixSteps) {
    progress.accept(
        new FixProgress(
            FixProgress.Stage.CHECKING, "Checking that nothing has changed since the preview"));
    FixHalted.during(
        FixOutcome.Status.REFUSED,
        () -> {
          fixSteps.forEach(fixStep -> fixStep.recheck(applyContext));
          return fixSteps;
        });
  }

  private void perform(int at) {
    FixStep.Recorded fixStep = entry.steps().get(at).action();
    save(entry.with(at, fixStep, JournalEntry.Stage.BEGUN));
    progress.accept(new FixProgress(FixProgress.Stage.APPLYING, fixStep.describe()));
    try {
      entry =
          entry.with(
              at,
              FixHalted.during(
                  FixOutcome.Status.FAILED, () -> fixStep.perform(applyContext, progress)),
              JournalEntry.Stage.DONE);
    } catch (FixHalted halt) {
      if (halt.status() != FixOutcome.Status.FAILED) {
        entry = entry.with(at, fixStep, JournalEntry.Stage.PLANNED);
      }
      throw halt;
    }
  }

  private FixOutcome halted(FixHalted halt) {
    if (!entry.hasBegun() && halt.status() == FixOutcome.Status.REFUSED) {
      journal.discard(entry);
      return new FixOutcome(
          FixOutcome.Status.REFUSED,
          halt.sentence() + " Nothing was changed.",
          Optional.empty(),
          halt.diff(),
          List.of());
    }
    boolean restored = !entry.hasBegun();
    String trouble = record(restored ? History.State.RESTORED : History.State.FAILED);
    return outcome(
        restored ? FixOutcome.Status.RESTORED : FixOutcome.Status.FAILED,
        halt.sentence()
            + (entry.canBeUndone()
                ? " The fix stopped there; " + entry.undoCommand() + " undoes what was done."
                : "")
            + trouble,
        halt.diff(),
        List.of());
  }

  private Verification.Check await(Verification verification) {
    Instant end = Instant.now().plus(verification.patience());
    Duration pause = FIRST_PAUSE;
    String told = "";
    while (true) {
      Verification.Check check;
      try {
        check = FixHalted.during(FixOutcome.Status.FAILED, verification::check);
      } catch (FixHalted unreachable) {
        check = Verification.Check.notYet(unreachable.sentence());
      }
      if (check.state() != Verification.State.NOT_YET || !Instant.now().isBefore(end)) {
        return check;
      }
      if (!check.seen().equals(told)) {
        told = check.seen();
        progress.accept(new FixProgress(FixProgress.Stage.VERIFYING, "Verifying: " + told));
      }
      Background.pause(pause);
      pause = Collections.min(List.of(pause.plusMillis(250), LONGEST_PAUSE));
    }
  }

  private FixOutcome verified(Verification.Check check) {
    String seen =
        check.seen().isEmpty() || check.seen().endsWith(".") ? check.seen() : check.seen() + ".";
    return switch (check.state()) {
      case MENDED ->
          ended(
              FixOutcome.Status.VERIFIED,
              History.State.VERIFIED,
              "Applied and verified: " + seen,
              check);
      case NOT_CHECKABLE ->
          ended(
              FixOutcome.Status.APPLIED,
              History.State.APPLIED,
              ("Applied. " + seen).strip(),
              check);
      case UNCOVERED ->
          ended(
              FixOutcome.Status.NOT_VERIFIED,
              History.State.NOT_VERIFIED,
              "Applied, and it uncovered the next fault: " + seen,
              check);
      case WORSE ->
          ended(
              FixOutcome.Status.NOT_VERIFIED,
              History.State.NOT_VERIFIED,
              "Applied, and something has got worse: " + seen,
              check);
      case NOT_YET ->
          ended(
              FixOutcome.Status.NOT_VERIFIED,
              History.State.NOT_VERIFIED,
              "Applied, but not verified: " + seen,
              check);
    };
  }

  private FixOutcome ended(
      FixOutcome.Status status, History.State state, String summary, Verification.Check check) {
    // Another gpumedic may have undone it while this one watched.
    boolean untouched =
        journal.read().entries().stream()
            .anyMatch(
                each -> each.id().equals(entry.id()) && each.state() == History.State.APPLIED);
    String trouble = untouched ? record(state) : "";
    return outcome(
        status,
        summary
            + (untouched && entry.canBeUndone() ? " To undo it: " + entry.undoCommand() + "." : "")
            + trouble,
        "",
        check.uncovered());
  }

  private void save(JournalEntry next) {
    entry = FixHalted.during(FixOutcome.Status.REFUSED, () -> journal.save(next));
  }

  /**
   * For the last write, whose failure must not hide what happened. Returns what to add to the
   * summary.
   */
  private String record(History.State state) {
    entry = entry.in(state);
    try {
      journal.save(entry);
      return "";
    } catch (Failure failure) {
      return " " + failure.sentence();
    }
  }

  private FixOutcome outcome(
      FixOutcome.Status status, String summary, String diff, List<Finding> uncovered) {
    return new FixOutcome(status, summary, Optional.of(entry.id()), diff, uncovered);
  }
}
