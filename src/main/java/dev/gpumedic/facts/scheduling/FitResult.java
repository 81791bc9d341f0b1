package dev.gpumedic.facts.scheduling;

import dev.gpumedic.facts.workload.PlannedWorkload;
import dev.gpumedic.support.document.Quantity;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What would become of a workload if it were applied now.
 *
 * @param wanted the pods that would run at once
 * @param room the nodes that could take some, and how many each
 * @param blocked the other nodes, the nearest first
 * @param refusals why the API server would create none of its pods, or not all
 * @param admitted how many pods its quotas allow, up to {@code wanted}
 * @param unmodelled the rules that may yet keep it off a node with room
 */
public record FitResult(
    PlannedWorkload workload,
    Map<String, Quantity> requests,
    long wanted,
    Map<String, Long> room,
    List<NodeFit> blocked,
    List<String> refusals,
    long admitted,
    List<String> unmodelled,
    Optional<UnblockingEdit> wayIn) {
  /** The answer in a word. */
  public enum Outcome {
    FITS,
    UNDECIDED,
    PARTLY,
    DOES_NOT_FIT,
    REFUSED
  }

  /** How many pods the nodes have room for, which may be more than are wanted. */
  public long capacity() {
    return room.values().stream().mapToLong(each -> each).sum();
  }

  public long fitting() {
    return Math.min(admitted, capacity());
  }

  /** The same, for a workload that its queue holds back. */
  public FitResult notAdmitted() {
    return new FitResult(workload, requests, wanted, room, blocked, refusals, 0, unmodelled, wayIn);
  }

  /** The same, with one more thing that is not allowed for. */
  public FitResult doubting(String rule) {
    List<String> rules = Stream.concat(unmodelled.stream(), Stream.of(rule)).toList();
    return new FitResult(
        workload, requests, wanted, room, blocked, refusals, admitted, rules, wayIn);
  }

  public Outcome outcome() {
    if (!refusals.isEmpty() && admitted == 0) {
      return Outcome.REFUSED;
    } else if (fitting() < wanted || (workload.onEveryNode() && wanted == 0)) {
      return fitting() == 0 ? Outcome.DOES_NOT_FIT : Outcome.PARTLY;
    }
    return unmodelled.isEmpty() || wanted == 0 ? Outcome.FITS : Outcome.UNDECIDED;
  }
}
