package dev.gpumedic.remedy.journal;

import dev.gpumedic.change.Risk;
import dev.gpumedic.evidence.kube.Ref;
import java.time.Instant;
import java.util.List;

/**
 * The journal, without its raw bytes.
 *
 * @param problems a sentence for each journal file that could not be read
 */
public record History(List<Item> items, List<String> problems) {
  /**
   * One applied fix.
   *
   * @param steps what it changed, a sentence each
   */
  public record Item(
      String id,
      Instant time,
      String context,
      String purpose,
      String title,
      List<Ref> subjects,
      Risk risk,
      State state,
      List<String> steps,
      boolean canBeUndone) {}

  /** How far it got. */
  public enum State {
    /** A running gpumedic is still at it. */
    IN_PROGRESS,
    /** gpumedic ended in the middle of it, or of its undo. */
    INTERRUPTED,
    VERIFIED,
    APPLIED,
    NOT_VERIFIED,
    RESTORED,
    FAILED,
    UNDONE
  }
}
