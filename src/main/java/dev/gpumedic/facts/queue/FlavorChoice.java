package dev.gpumedic.facts.queue;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/** Gives each pod set one flavor of a resource group, so that their sums stay within the quotas. */
final class FlavorChoice {
  /** Past this many tries the search stops, and does not say "never". */
  private static final int MOST_TRIES = 100_000;

  /** One resource of one flavor. */
  record Slot(String flavor, String resource) {}

  /** What a pod set asks for in all, in thousandths, and the flavors that it may get. */
  record Demand(Map<String, Long> requests, List<String> flavors) {}

  /** More is asked of a quota than it gives. */
  record Shortage(Slot slot, long asked, long given) {
    long lacking() {
      return asked - given;
    }
  }

  private final List<Demand> demands;
  private final ToLongFunction<Slot> quota;
  private List<Shortage> least = List.of();
  private double leastShare = Double.MAX_VALUE;
  private int tries;

  private FlavorChoice(List<Demand> demands, ToLongFunction<Slot> quota) {
    this.demands = demands;
    this.quota = quota;
  }

  /** The shortages of the choice that comes nearest. Empty if some choice fits. */
  static List<Shortage> shortages(List<Demand> demands, ToLongFunction<Slot> quota) {
    FlavorChoice choice = new FlavorChoice(demands, quota);
    choice.search(0, new LinkedHashMap<>());
    return choice.tries > MOST_TRIES ? List.of() : choice.least;
  }

  private void search(int next, Map<Slot, Long> asked) {
    List<Shortage> shortages =
        asked.entrySet().stream()
            .map(
                each ->
                    new Shortage(each.getKey(), each.getValue(), quota.applyAsLong(each.getKey())))
            .filter(each -> each.lacking() > 0)
            .toList();
    // Each term only grows as pod sets are added, so a partial choice that is no better can stop.
    double share =
        shortages.stream().mapToDouble(each -> (double) each.lacking() / each.asked()).sum();
    if (share >= leastShare || ++tries > MOST_TRIES) {
      return;
    }
    if (next == demands.size()) {
      least = shortages;
      leastShare = share;
      return;
    }
    Demand demand = demands.get(next);
    for (String flavor : demand.flavors()) {
      Map<Slot, Long> more = new LinkedHashMap<>(asked);
      demand
          .requests()
          .forEach((name, amount) -> more.merge(new Slot(flavor, name), amount, Long::sum));
      search(next + 1, more);
    }
  }
}
