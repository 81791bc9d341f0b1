package dev.gpumedic.remedy.preview;

import dev.gpumedic.change.Reach;
import dev.gpumedic.change.Risk;
import dev.gpumedic.remedy.step.FixObstacle;
import java.util.List;
import java.util.Optional;

/**
 * What a fix or an undo would do. Everything that it shows is redacted.
 *
 * @param decision whether it overrules what someone set on purpose
 * @param reach what it does to running pods, directly or through a controller
 * @param context the cluster's context, or the name of the saved evidence
 * @param restarts what will restart, a sentence each
 * @param warnings what to know first; where to mend the source comes before the rest
 * @param obstacles why it cannot be applied; it can be if there are none
 * @param needsPerson why {@code --yes} may not stand in for a typed confirmation
 */
public record Preview(
    String title,
    Risk risk,
    boolean decision,
    Reach reach,
    String context,
    List<Step> steps,
    List<String> restarts,
    List<String> warnings,
    DryRun dryRun,
    List<FixObstacle> obstacles,
    List<String> needsPerson,
    Confirmation confirmation,
    ResolvedPlan plan) {

  /**
   * One change.
   *
   * @param diff unified; empty where the description says it all
   * @param commands the same by hand, for a POSIX shell
   */
  public record Step(String description, String diff, List<String> commands) {}

  /** What the API server said when it was asked to try the changes without keeping them. */
  public enum DryRun {
    ACCEPTED,
    /** The obstacles say why. */
    REJECTED,
    /** There is no cluster, or nothing for its API server to try. */
    NOT_RUN
  }

  /** Why {@code --yes} is not enough. */
  public Optional<String> refusesYes(boolean allowDisruption) {
    if (!needsPerson.isEmpty() || allowDisruption || !reach.isDisruptive()) {
      return needsPerson.stream().findFirst();
    }
    return Optional.of(
        String.join(" ", reach.warnings())
            + " Confirm it in a terminal, or add --allow-disruption.");
  }

  public boolean canBeApplied() {
    return obstacles.isEmpty();
  }
}
