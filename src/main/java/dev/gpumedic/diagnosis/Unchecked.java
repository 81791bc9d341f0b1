package dev.gpumedic.diagnosis;

import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.Unread;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.playbook.MissingEvidence;
import dev.gpumedic.support.Words;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Something that the diagnosis could not look at.
 *
 * @param failed whether a read that it needed was denied or broke off
 */
public record Unchecked(String what, String why, boolean failed) {
  /** One entry for each reason: forty hosts that were not probed are one line. */
  static List<Unchecked> of(MissingEvidence missingEvidence, Snapshot snapshot) {
    Map<Unread, Set<String>> byReason = new LinkedHashMap<>();
    Set<Need> required = missingEvidence.required();
    if (required.contains(new Need.Listing(Kinds.POD, Scope.ALL))) {
      required.removeIf(
          need -> need instanceof Need.Listing pods && pods.scope() instanceof Scope.OnNode);
    }
    for (Need need : required) {
      Unread why =
          snapshot
              .whyUnread(need)
              .map(recorded -> DownNodes.why(need, recorded, snapshot))
              .orElse(Unread.failed("the diagnosis kept needing more evidence, and gave up"));
      byReason.computeIfAbsent(why, unused -> new LinkedHashSet<>()).add(need.describe());
    }
    for (Unknown.Gap gap : missingEvidence.gaps()) {
      byReason
          .computeIfAbsent(
              gap.failure() ? Unread.failed(gap.why()) : Unread.unavailable(gap.why()),
              unused -> new LinkedHashSet<>())
          .add(gap.what());
    }
    return byReason.entrySet().stream()
        .sorted(Comparator.comparing(entry -> entry.getKey().reason()))
        .map(
            entry ->
                new Unchecked(
                    Words.list(List.copyOf(entry.getValue())),
                    entry.getKey().why(),
                    entry.getKey().reason() == Unread.Reason.FAILED))
        .toList();
  }
}
