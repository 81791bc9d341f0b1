package dev.gpumedic.facts.scheduling;

import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.support.Lazy;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/**
 * Nodes that no standing filter tells apart, so that a pod is judged against one of them and not
 * all.
 */
final class NodeGroup {
  private final List<NodeFacts> nodes;
  private final Lazy<List<NodeUsage>> usage;
  private final Lazy<List<NodeFacts>> unidentified =
      new Lazy<>(
          () -> nodes().stream().filter(node -> Unknown.ifKnown(node::cpuOnly).isEmpty()).toList());
  private final Map<Set<String>, List<NodeUsage>> roomiest = new ConcurrentHashMap<>();
  private final Map<String, Long> free = new ConcurrentHashMap<>();
  private final Lazy<Map<Ref, Set<NodeUsage>>> byOwner = new Lazy<>(this::indexOwners);
  private final Lazy<List<NodeUsage>> emptying = new Lazy<>(this::findEmptying);

  NodeGroup(List<NodeFacts> nodes, Capacity capacity) {
    this.nodes = nodes;
    this.usage = new Lazy<>(() -> capacity.usage(nodes));
  }

  List<NodeFacts> nodes() {
    return nodes;
  }

  NodeFacts sample() {
    return nodes.get(0);
  }

  /** The nodes whose hardware neither their machine type nor a probe has shown. */
  List<NodeFacts> unidentified() {
    return unidentified.get();
  }

  List<NodeUsage> usage() {
    return usage.get();
  }

  /**
   * The nodes that no other beats in every one of these resources. If any has room for a pod, one
   * of these has.
   */
  List<NodeUsage> roomiest(Set<String> resources) {
    return roomiest.computeIfAbsent(
        Set.copyOf(resources),
        wanted -> {
          List<NodeUsage> best = new ArrayList<>();
          for (NodeUsage next : usage()) {
            if (best.stream().noneMatch(kept -> hasAsMuch(kept, next, wanted))) {
              best.removeIf(kept -> hasAsMuch(next, kept, wanted));
              best.add(next);
            }
          }
          return best;
        });
  }

  long free(String resource) {
    return free.computeIfAbsent(
        resource, name -> usage().stream().mapToLong(each -> each.free(name).whole()).sum());
  }

  /** The nodes where pods of this controller run. */
  Set<NodeUsage> running(Ref owner) {
    return byOwner.get().getOrDefault(owner, Set.of());
  }

  /**
   * The nodes where pods are ending within their grace period, as they will be once those have
   * gone.
   */
  List<NodeUsage> emptying() {
    return emptying.get();
  }

  private List<NodeUsage> findEmptying() {
    Instant overdue = sample().cluster().now().minusSeconds(60);
    Predicate<Pod> ending =
        pod -> pod.metadata().deletionTimestamp().filter(overdue::isBefore).isPresent();
    return usage().stream()
        .filter(each -> each.pods().stream().anyMatch(ending))
        .map(each -> each.without(ending))
        .toList();
  }

  private Map<Ref, Set<NodeUsage>> indexOwners() {
    Map<Ref, Set<NodeUsage>> index = new HashMap<>();
    for (NodeUsage each : usage()) {
      each.pods()
          .forEach(
              pod ->
                  index
                      .computeIfAbsent(PodFacts.ownerOf(pod), unused -> new LinkedHashSet<>())
                      .add(each));
    }
    return index;
  }

  private static boolean hasAsMuch(NodeUsage one, NodeUsage other, Set<String> resources) {
    return resources.stream()
        .allMatch(resource -> one.free(resource).compareTo(other.free(resource)) >= 0);
  }
}
