package dev.gpumedic.remedy.preview;

import dev.gpumedic.support.Background;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import java.util.function.Supplier;

/** Reads many hosts at once for a preview, where each takes a pod and some seconds. */
final class HostPrefetch {
  private static final int WIDTH = 8;

  private HostPrefetch() {}

  /** Does the work for every item. Each supplier gives its result, or throws what it threw. */
  static <K, T> Map<K, Supplier<T>> all(List<K> items, Function<K, T> work) {
    Map<K, Supplier<T>> results = new LinkedHashMap<>();
    List<Runnable> tasks = new ArrayList<>();
    for (K item : items) {
      FutureTask<T> task = new FutureTask<>(() -> work.apply(item));
      tasks.add(task);
      results.put(item, () -> Background.await(task));
    }
    Background.runAll("preview", WIDTH, tasks);
    return results;
  }
}
