package dev.gpumedic.remedy.preview;

import dev.gpumedic.remedy.journal.JournalEntry;
import dev.gpumedic.remedy.step.FixStep;
import java.util.List;
import java.util.Optional;

/** The targets as a preview found them. It holds raw bytes, so nothing in it can be shown. */
public final class ResolvedPlan {
  /** For a preview that cannot be applied. */
  public static final ResolvedPlan NONE = new ResolvedPlan(Optional.empty(), Optional.empty());

  private final Optional<JournalEntry> entry;
  private final Optional<List<FixStep>> reversal;

  private ResolvedPlan(Optional<JournalEntry> entry, Optional<List<FixStep>> reversal) {
    this.entry = entry;
    this.reversal = reversal;
  }

  static ResolvedPlan toApply(JournalEntry entry) {
    return new ResolvedPlan(Optional.of(entry), Optional.empty());
  }

  static ResolvedPlan toUndo(JournalEntry entry, List<FixStep> reversal) {
    return new ResolvedPlan(Optional.of(entry), Optional.of(reversal));
  }

  public Optional<JournalEntry> entry() {
    return entry;
  }

  /** Present for an undo. */
  public Optional<List<FixStep>> reversal() {
    return reversal;
  }
}
