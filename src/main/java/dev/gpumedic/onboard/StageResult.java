package dev.gpumedic.onboard;

import java.util.List;

/**
 * How one stage stands.
 *
 * @param cause the id of what was found there, or empty
 * @param commands what is left to do there, for a POSIX shell
 */
public record StageResult(
    Stage stage, State state, String detail, String cause, List<String> commands) {
  /** A public contract, as the JSON has them. */
  public enum State {
    /** It was in order. */
    OK,
    /** It is in order since this run changed it. */
    CHANGED,
    /** It is optional, or does not apply. */
    SKIPPED,
    UNCHECKED,
    /** A run that is not a dry run would act here. */
    PLANNED,
    /** The run stopped here. */
    BLOCKED,
    NOT_REACHED
  }

  static StageResult of(Stage stage, State state, String detail) {
    return new StageResult(stage, state, detail, "", List.of());
  }
}
