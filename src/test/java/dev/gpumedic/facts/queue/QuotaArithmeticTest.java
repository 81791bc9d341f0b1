package dev.gpumedic.facts.queue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.facts.queue.FlavorChoice.Demand;
import dev.gpumedic.facts.queue.FlavorChoice.Slot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Holds the quota arithmetic against searches that know only what a valid state is. */
class QuotaArithmeticTest {
  private static final String OWN = "q0";
  private static final long INVALID = Long.MIN_VALUE;
  private static final List<String> FLAVORS = List.of("a", "b", "c");
  private static final List<String> RESOURCES = List.of("gpu", "cpu");

  @Test
  void aQueueGetsTheMostThatBreaksNoLimit() {
    Random random = new Random(16);
    int borrowing = 0;
    for (int round = 0; round < 2000; round++) {
      List<String> queues = new ArrayList<>();
      QuotaTree idle = tree(random, random.nextInt(4), queues);
      Map<String, Long> used = new HashMap<>();
      for (int unit = random.nextInt(30); unit > 0; unit--) {
        String queue = queues.get(random.nextInt(queues.size()));
        used.merge(queue, Math.min(1, most(idle, used, queue)), Long::sum);
      }
      QuotaTree busy = using(idle, used);

      assertThat(busy.available(OWN)).as("%s", busy).isEqualTo(most(idle, used, OWN));
      assertThat(busy.maximum(OWN)).as("%s", busy).isEqualTo(most(idle, Map.of(), OWN));
      borrowing += busy.available(OWN) > 8 ? 1 : 0;
    }
    assertThat(borrowing).isGreaterThan(50);
  }

  @Test
  void flavorsFallShortOnlyIfEveryChoiceDoes() {
    Random random = new Random(17);
    Set<Boolean> answers = new HashSet<>();
    for (int round = 0; round < 2000; round++) {
      Map<Slot, Long> quotas = new HashMap<>();
      FLAVORS.forEach(
          flavor ->
              RESOURCES.forEach(
                  name -> quotas.put(new Slot(flavor, name), (long) random.nextInt(12))));
      List<Demand> demands = new ArrayList<>();
      for (int set = random.nextInt(4); set >= 0; set--) {
        int first = random.nextInt(3);
        demands.add(
            new Demand(
                Map.of("gpu", 1L + random.nextInt(6), "cpu", 1L + random.nextInt(6)),
                FLAVORS.subList(first, first + 1 + random.nextInt(3 - first))));
      }
      List<FlavorChoice.Shortage> shortages =
          FlavorChoice.shortages(demands, slot -> quotas.getOrDefault(slot, 0L));

      assertThat(shortages.isEmpty())
          .as("%s in %s", demands, quotas)
          .isEqualTo(fits(demands, quotas));
      shortages.forEach(each -> quotas.merge(each.slot(), each.lacking(), Long::sum));
      assertThat(fits(demands, quotas)).as("with what it lacks added").isTrue();
      answers.add(shortages.isEmpty());
    }
    assertThat(answers).hasSize(2);
  }

  private static boolean fits(List<Demand> demands, Map<Slot, Long> left) {
    return demands.isEmpty()
        ? left.values().stream().allMatch(amount -> amount >= 0)
        : demands.get(0).flavors().stream()
            .anyMatch(
                flavor -> {
                  Map<Slot, Long> after = new HashMap<>(left);
                  demands
                      .get(0)
                      .requests()
                      .forEach(
                          (name, amount) ->
                              after.merge(new Slot(flavor, name), -amount, Long::sum));
                  return fits(demands.subList(1, demands.size()), after);
                });
  }

  private static long most(QuotaTree root, Map<String, Long> used, String queue) {
    Map<String, Long> more = new HashMap<>(used);
    long added = -1;
    while (balance(root, more) >= 0) {
      more.merge(queue, 1L, Long::sum);
      added++;
    }
    return added;
  }

  /** What it has left. Below zero it borrows, and a child passes up no more than it may lend. */
  private static long balance(QuotaTree node, Map<String, Long> used) {
    long balance = node.nominal() - used.getOrDefault(node.name(), 0L);
    for (QuotaTree child : node.children()) {
      long own = balance(child, used);
      if (own == INVALID || -own > child.borrowingLimit().orElse(Long.MAX_VALUE)) {
        return INVALID;
      }
      balance += Math.min(own, child.lendingLimit().orElse(own));
    }
    return balance;
  }

  private static QuotaTree tree(Random random, int depth, List<String> queues) {
    List<QuotaTree> children = new ArrayList<>();
    for (int child = depth == 0 ? 0 : 1 + random.nextInt(3); child > 0; child--) {
      children.add(tree(random, random.nextInt(depth), queues));
    }
    String name = depth == 0 ? "q" + queues.size() : "cohort";
    if (depth == 0) {
      queues.add(name);
    }
    return new QuotaTree(
        name, random.nextInt(depth == 0 ? 9 : 3), limit(random), limit(random), 0, children);
  }

  private static Optional<Long> limit(Random random) {
    return random.nextBoolean() ? Optional.empty() : Optional.of((long) random.nextInt(8));
  }

  private static QuotaTree using(QuotaTree node, Map<String, Long> used) {
    return new QuotaTree(
        node.name(),
        node.nominal(),
        node.borrowingLimit(),
        node.lendingLimit(),
        used.getOrDefault(node.name(), 0L),
        node.children().stream().map(child -> using(child, used)).toList());
  }
}
