package dev.gpumedic.facts.model;

import dev.gpumedic.evidence.kube.Container;
import dev.gpumedic.evidence.kube.PodSpec;
import dev.gpumedic.support.document.Quantity;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** What a pod's spec asks of a node. */
public final class PodRequests {
  private PodRequests() {}

  /** Its effective request for each accelerator resource, without a card's memory and cores. */
  public static Map<String, Long> devices(PodSpec spec, ClusterFacts cluster) {
    Map<String, Long> devices = new TreeMap<>();
    requests(spec)
        .forEach(
            (name, amount) -> {
              if (cluster.resourceNames().isAccelerator(name)) {
                devices.put(name, amount.whole());
              }
            });
    if (devices.size() > 1
        && !devices.keySet().stream().allMatch(name -> CardSharing.isPart(cluster, name))) {
      devices.keySet().removeIf(name -> CardSharing.isPart(cluster, name));
    }
    return devices;
  }

  /**
   * Its effective request: the larger of what runs together and what each init container needs,
   * plus overhead.
   */
  public static Map<String, Quantity> requests(PodSpec spec) {
    Map<String, Quantity> running = new TreeMap<>();
    Map<String, Quantity> startup = new HashMap<>();
    for (Container container : spec.initContainers()) {
      if (isSidecar(container)) {
        add(running, requests(container));
      } else {
        requests(container)
            .forEach(
                (name, amount) ->
                    startup.merge(
                        name,
                        amount.plus(running.getOrDefault(name, Quantity.ZERO)),
                        Quantity::max));
      }
    }
    spec.containers().forEach(container -> add(running, requests(container)));
    startup.forEach((name, amount) -> running.merge(name, amount, Quantity::max));
    spec.resources().limits().forEach(running::putIfAbsent);
    running.putAll(spec.resources().requests());
    add(running, spec.overhead());
    running.values().removeIf(amount -> amount.millis() <= 0);
    return running;
  }

  /** A request that is missing equals its limit. */
  public static Map<String, Quantity> requests(Container container) {
    Container.Resources resources = container.resources();
    if (resources.requests().keySet().containsAll(resources.limits().keySet())) {
      return resources.requests();
    }
    Map<String, Quantity> all = new HashMap<>(resources.limits());
    all.putAll(resources.requests());
    return all;
  }

  public static boolean isSidecar(Container container) {
    return container.restartPolicy().equals("Always");
  }

  public static void add(Map<String, Quantity> sums, Map<String, Quantity> more) {
    more.forEach((name, amount) -> sums.merge(name, amount, Quantity::plus));
  }
}
