package dev.gpumedic.facts.job;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells the runs of a job apart by the kubelet's times, where the pods of earlier ones remain. */
final class Attempts {
  private Attempts() {}

  /** The oldest first. A run begins with a pod that replaces one of the run before. */
  static List<List<Rank>> of(List<Rank> ranks) {
    List<List<Rank>> attempts = new ArrayList<>();
    List<Rank> current = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (Rank rank :
        ranks.stream()
            .sorted(
                Comparator.comparing(
                        (Rank each) -> each.pod().object().metadata().creationTimestamp())
                    .thenComparing(Rank::started))
            .toList()) {
      if (!names.add(rank.name())) {
        attempts.add(current);
        current = new ArrayList<>();
        names.retainAll(List.of(rank.name()));
      }
      current.add(rank);
    }
    attempts.add(current);
    return attempts;
  }
}
