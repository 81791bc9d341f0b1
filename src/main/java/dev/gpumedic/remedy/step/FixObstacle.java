package dev.gpumedic.remedy.step;

/**
 * A reason why a fix cannot be applied.
 *
 * @param diff for a target that has changed, the difference
 */
public record FixObstacle(Sort sort, String sentence, String diff) {
  /** Decides the exit code. */
  public enum Sort {
    /** The fix is for the user to run. */
    MANUAL,
    /** {@code --read-only}, saved evidence, or an undo in another cluster. */
    FORBIDDEN,
    /** RBAC, admission, or a target that is not as it should be. */
    REFUSED
  }

  public static FixObstacle refused(String sentence) {
    return new FixObstacle(Sort.REFUSED, sentence, "");
  }
}
