package dev.gpumedic.assistant;

import java.time.Instant;
import java.util.Optional;

/**
 * All that the screen shows without being asked.
 *
 * @param board empty until the first diagnosis
 * @param activity what is under way, or empty
 * @param trouble why the board is stale, or why there is none
 */
public record AssistantState(
    String context,
    AccessMode mode,
    Optional<String> namespace,
    Optional<Dashboard> board,
    String activity,
    Optional<Lapse> trouble) {
  /** {@code since} is when the board was last known to be true. */
  public record Lapse(String sentence, Instant since) {}

  AssistantState doing(String now) {
    return new AssistantState(context, mode, namespace, board, now, trouble);
  }

  AssistantState troubled(Optional<Lapse> now) {
    return new AssistantState(context, mode, namespace, board, activity, now);
  }

  AssistantState narrowed(Optional<String> to) {
    return new AssistantState(context, mode, to, Optional.empty(), activity, trouble);
  }

  AssistantState showing(Dashboard now) {
    return new AssistantState(context, mode, namespace, Optional.of(now), "", Optional.empty());
  }
}
