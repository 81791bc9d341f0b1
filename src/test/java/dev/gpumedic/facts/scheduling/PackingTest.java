package dev.gpumedic.facts.scheduling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.support.document.Quantity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PackingTest {
  @Test
  void itRefusesOnlyWhatNoPlacementHoldsAndIsExactForOneSet() {
    Random random = new Random(18);
    int refused = 0;
    for (int round = 0; round < 2000; round++) {
      Map<String, Map<String, Quantity>> nodes = new TreeMap<>();
      for (int node = random.nextInt(4); node >= 0; node--) {
        nodes.put("n" + node, amounts(random, 9));
      }
      List<Packing.Pods> sets = new ArrayList<>();
      for (int set = random.nextInt(3); set >= 0; set--) {
        Set<String> eligible = new TreeSet<>(nodes.keySet());
        eligible.removeIf(node -> random.nextInt(5) == 0);
        sets.add(new Packing.Pods(amounts(random, 4), 1 + random.nextInt(3), eligible));
      }
      boolean placeable =
          place(
              sets.stream().flatMap(set -> Stream.generate(() -> set).limit(set.count())).toList(),
              nodes);

      if (placeable || sets.size() == 1) {
        assertThat(new Packing(nodes).holds(sets)).as("%s on %s", sets, nodes).isEqualTo(placeable);
        refused += placeable ? 0 : 1;
      }
    }
    assertThat(refused).isGreaterThan(50);
  }

  @Test
  void aMasterAndItsWorkersCompeteForTheSameNodes() {
    Map<String, Quantity> eight = Map.of("gpu", Quantity.of(8));
    Map<String, Quantity> four = Map.of("gpu", Quantity.of(4));
    Packing packing = new Packing(Map.of("a", eight, "b", eight, "c", four, "d", four));
    Set<String> all = packing.nodes().keySet();

    assertThat(
            packing.holds(
                List.of(new Packing.Pods(eight, 1, all), new Packing.Pods(eight, 2, all))))
        .isFalse();
  }

  private static boolean place(List<Packing.Pods> pods, Map<String, Map<String, Quantity>> free) {
    return pods.isEmpty()
        || pods.get(0).eligible().stream()
            .anyMatch(
                node -> {
                  Map<String, Quantity> left = new HashMap<>(free.getOrDefault(node, Map.of()));
                  pods.get(0)
                      .requests()
                      .forEach((name, amount) -> left.merge(name, amount, Quantity::minus));
                  Map<String, Map<String, Quantity>> after = new HashMap<>(free);
                  after.put(node, left);
                  return left.values().stream().allMatch(amount -> amount.millis() >= 0)
                      && place(pods.subList(1, pods.size()), after);
                });
  }

  private static Map<String, Quantity> amounts(Random random, int most) {
    return Map.of(
        "gpu", Quantity.of(1 + random.nextInt(most)), "cpu", Quantity.of(1 + random.nextInt(most)));
  }
}
