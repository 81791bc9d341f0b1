package dev.gpumedic.plan;

import dev.gpumedic.support.document.Tree;
import java.util.List;

/**
 * A checked order for a node pool. gpumedic never places it.
 *
 * @param details the figures behind the checks, for programs
 * @param commands the order, or where the plan is blocked, what gets past the block
 * @param next what to do once the pool exists
 */
public record PoolPlan(
    String title, List<Check> checks, Tree details, List<String> commands, List<String> next) {
  /** One thing that was looked at. */
  public record Check(String topic, Result result, String text) {}

  /** A warning or an unchecked item does not block the order. */
  public enum Result {
    OK,
    WARNING,
    UNCHECKED,
    BLOCKED
  }

  public boolean isBlocked() {
    return blocks(checks);
  }

  static boolean blocks(List<Check> checks) {
    return checks.stream().anyMatch(check -> check.result() == Result.BLOCKED);
  }
}
