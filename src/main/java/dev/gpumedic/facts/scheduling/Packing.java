package dev.gpumedic.facts.scheduling;

import dev.gpumedic.support.document.Quantity;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Whether nodes can hold sets of pods all at once. It is exact for one set. For several it tests
 * bounds that every placement must meet, so a "no" is always right.
 *
 * @param nodes what each node offers, by its name
 */
record Packing(Map<String, Map<String, Quantity>> nodes) {
  /** Pods that ask for the same, and the nodes that they may use. */
  record Pods(Map<String, Quantity> requests, long count, Set<String> eligible) {
    long request(String resource) {
      return requests.getOrDefault(resource, Quantity.ZERO).millis();
    }
  }

  /** How many of them the nodes hold, with no other set beside them. */
  long room(Pods pods) {
    return pods.eligible().stream()
        .mapToLong(
            node ->
                pods.requests().keySet().stream()
                    .mapToLong(resource -> offer(node, resource) / pods.request(resource))
                    .min()
                    .orElse(pods.count()))
        .sum();
  }

  boolean holds(List<Pods> sets) {
    return sets.stream()
        .allMatch(
            set ->
                room(set) >= set.count()
                    && set.requests().keySet().stream()
                        .allMatch(resource -> holdsFrom(sets, resource, set.request(resource))));
  }

  /** The pods that ask for at least this much need as many places of that size, and their sum. */
  private boolean holdsFrom(List<Pods> sets, String resource, long size) {
    List<Pods> large = sets.stream().filter(set -> set.request(resource) >= size).toList();
    long[] offers =
        large.stream()
            .flatMap(set -> set.eligible().stream())
            .distinct()
            .mapToLong(node -> offer(node, resource))
            .filter(offer -> offer >= size)
            .toArray();
    // As doubles, since the memory of a large cluster in thousandths of a byte overflows a long.
    return large.stream().mapToLong(set -> set.count() * (set.request(resource) / size)).sum()
            <= Arrays.stream(offers).map(offer -> offer / size).sum()
        && large.stream().mapToDouble(set -> (double) set.count() * set.request(resource)).sum()
            <= Arrays.stream(offers).asDoubleStream().sum();
  }

  private long offer(String node, String resource) {
    return nodes.getOrDefault(node, Map.of()).getOrDefault(resource, Quantity.ZERO).millis();
  }
}
