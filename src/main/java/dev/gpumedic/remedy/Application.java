package dev.gpumedic.remedy;

import dev.gpumedic.cluster.connect.ApiError;
import dev.gpumedic.cluster.connect.Background;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.Failure;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Carries out one plan, and keeps the journal a step ahead of it. */
final class Application {
  private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(5);
  private static final Duration NEW_PODS_WITHIN = Duration.ofSeconds(20);

  private final Bench bench;
  private final Journal journal;
  private final Consumer<Progress> progress;
  private volatile Entry entry;

  Application(Bench bench, Journal journal, Entry entry, Consumer<Progress> progress) {
    this.bench = bench;
    this.journal = journal;
    this.entry = entry;
    this.progress = progress;
  }

  Outcome apply(HarmWatch verification) {
    return sayingIfCutShort(() -> applyAll(verification));
  }

  Outcome undo(List<Deed> reversal) {
    return sayingIfCutShort(() -> undoAll(reversal));
  }

  /** Whoever presses Ctrl-C in mid-change must learn where that leaves things. */
  private Outcome sayingIfCutShort(Supplier<Outcome> work) {
    Thread onSignal =
        new Thread(
            () -> progress.accept(new Progress(Progress.Stage.APPLYING, entry.ifCutShort())),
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

  private Outcome applyAll(HarmWatch verification) {
    try {
      recheck(entry.steps().stream().map(Entry.Step::deed).toList());
      for (int at = 0; at < entry.steps().size(); at++) {
        if (at > 0 && entry.steps().get(at).deed() instanceof HostEdit) {
          verification.requireNoLoss();
        }
        perform(at);
      }
      save(entry.in(History.State.APPLIED));
    } catch (Halt halt) {
      return halted(halt);
    }
    return verified(await(verification));
  }

  private Outcome undoAll(List<Deed> reversal) {
    History.State before = entry.stateNow();
    int done = 0;
    try {
      recheck(reversal);
      save(entry.in(History.State.IN_PROGRESS));
      for (Deed deed : reversal) {
        progress.accept(new Progress(Progress.Stage.APPLYING, deed.describe()));
        Halt.during(Outcome.Status.FAILED, () -> deed.perform(bench, progress));
        done++;
      }
      save(entry.in(History.State.UNDONE));
      awaitNewPods(reversal);
      return outcome(Outcome.Status.UNDONE, "Undone: " + entry.title() + ".", "", List.of());
    } catch (Halt halt) {
      boolean untouched = done == 0 && halt.status() != Outcome.Status.FAILED;
      String trouble = record(untouched ? before : History.State.FAILED);
      return outcome(
          untouched ? halt.status() : Outcome.Status.FAILED,
          halt.sentence()
              + (untouched
                  ? " The fix is still in place."
                  : " The undo is not complete; " + entry.undoCommand() + " goes on with it.")
              + trouble,
          halt.diff(),
          List.of());
    }
  }

  private void awaitNewPods(List<Deed> reversal) {
    Instant end = Instant.now().plus(NEW_PODS_WITHIN);
    try {
      for (Deed deed : reversal) {
        if (deed instanceof Restart restart) {
          restart.awaitNewPods(bench, end);
        }
      }
    } catch (ApiError | Failure unreadable) {
      // The undo is complete all the same.
    }
  }

  /** All of them before the first is touched. A host checks its own files, under its lock. */
  private void recheck(List<? extends Deed> deeds) {
    progress.accept(
        new Progress(
            Progress.Stage.CHECKING, "Checking that nothing has changed since the preview"));
    Halt.during(
        Outcome.Status.REFUSED,
        () -> {
          deeds.forEach(deed -> deed.recheck(bench));
          return deeds;
        });
  }

  private void perform(int at) {
    Deed.Recorded deed = entry.steps().get(at).deed();
    save(entry.with(at, deed, Entry.Stage.BEGUN));
    progress.accept(new Progress(Progress.Stage.APPLYING, deed.describe()));
    try {
      entry =
          entry.with(
              at,
              Halt.during(Outcome.Status.FAILED, () -> deed.perform(bench, progress)),
              Entry.Stage.DONE);
    } catch (Halt halt) {
      if (halt.status() != Outcome.Status.FAILED) {
        entry = entry.with(at, deed, Entry.Stage.PLANNED);
      }
      throw halt;
    }
  }

  private Outcome halted(Halt halt) {
    if (!entry.hasBegun() && halt.status() == Outcome.Status.REFUSED) {
      journal.discard(entry);
      return new Outcome(
          Outcome.Status.REFUSED,
          halt.sentence() + " Nothing was changed.",
          Optional.empty(),
          halt.diff(),
          List.of());
    }
    boolean restored = !entry.hasBegun();
    String trouble = record(restored ? History.State.RESTORED : History.State.FAILED);
    return outcome(
        restored ? Outcome.Status.RESTORED : Outcome.Status.FAILED,
        halt.sentence()
            + (entry.canBeUndone()
                ? " The fix stopped there; " + entry.undoCommand() + " takes back what was done."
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
        check = Halt.during(Outcome.Status.FAILED, verification::check);
      } catch (Halt unreachable) {
        check = Verification.Check.notYet(unreachable.sentence());
      }
      if (check.state() != Verification.State.NOT_YET || !Instant.now().isBefore(end)) {
        return check;
      }
      if (!check.seen().equals(told)) {
        told = check.seen();
        progress.accept(new Progress(Progress.Stage.VERIFYING, "Verifying: " + told));
      }
      Background.pause(pause);
      pause = Collections.min(List.of(pause.plusMillis(250), LONGEST_PAUSE));
    }
  }

  private Outcome verified(Verification.Check check) {
    String seen =
        check.seen().isEmpty() || check.seen().endsWith(".") ? check.seen() : check.seen() + ".";
    return switch (check.state()) {
      case MENDED ->
          ended(
              Outcome.Status.VERIFIED,
              History.State.VERIFIED,
              "Applied and verified: " + seen,
              check);
      case NOT_CHECKABLE ->
          ended(Outcome.Status.APPLIED, History.State.APPLIED, ("Applied. " + seen).strip(), check);
      case UNCOVERED ->
          ended(
              Outcome.Status.NOT_VERIFIED,
              History.State.NOT_VERIFIED,
              "Applied, and it uncovered the next fault: " + seen,
              check);
      case WORSE ->
          ended(
              Outcome.Status.NOT_VERIFIED,
              History.State.NOT_VERIFIED,
              "Applied, and something has got worse: " + seen,
              check);
      case NOT_YET ->
          ended(
              Outcome.Status.NOT_VERIFIED,
              History.State.NOT_VERIFIED,
              "Applied, but not verified: " + seen,
              check);
    };
  }

  private Outcome ended(
      Outcome.Status status, History.State state, String summary, Verification.Check check) {
    // Another gpumedic may have undone it while this one watched.
    boolean untouched =
        journal.read().entries().stream()
            .anyMatch(
                each -> each.id().equals(entry.id()) && each.state() == History.State.APPLIED);
    String trouble = untouched ? record(state) : "";
    return outcome(
        status,
        summary
            + (untouched && entry.canBeUndone()
                ? " To take it back: " + entry.undoCommand() + "."
                : "")
            + trouble,
        "",
        check.uncovered());
  }

  private void save(Entry next) {
    entry = Halt.during(Outcome.Status.REFUSED, () -> journal.save(next));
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

  private Outcome outcome(
      Outcome.Status status, String summary, String diff, List<Finding> uncovered) {
    return new Outcome(status, summary, Optional.of(entry.id()), diff, uncovered);
  }
}
