package dev.gpumedic.fleet.drain;

import dev.gpumedic.change.Reach;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.kube.HostPod;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.reach.DisruptionBudget;
import dev.gpumedic.source.cluster.ClusterApi;
import dev.gpumedic.source.cluster.connect.ApiError;
import dev.gpumedic.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a drain would do to a node's pods.
 *
 * @param evicts the pods that it asks the API server to evict
 * @param keeps the pods that it leaves, since evicting them would lose something for good
 * @param warnings the budgets that may block it, and what {@code --force} gives up
 */
public record DrainPlan(String node, List<Pod> evicts, List<Blocker> keeps, List<String> warnings) {
  /** A pod that stays on the node, and why, as a clause. */
  public record Blocker(Ref pod, String why) {}

  /** With {@code force}, it keeps no pod. */
  public static DrainPlan of(ClusterApi cluster, String node, boolean force) {
    List<Pod> evicts = new ArrayList<>();
    List<Blocker> keeps = new ArrayList<>();
    List<String> warnings = new ArrayList<>();
    for (Pod pod : evictable(cluster, node)) {
      Optional<String> loss = loss(pod);
      if (loss.isPresent() && !force) {
        keeps.add(new Blocker(Kinds.POD.ref(pod), loss.get() + "; --force evicts it anyway"));
      } else {
        evicts.add(pod);
        loss.ifPresent(why -> warnings.add(Kinds.POD.ref(pod) + ": " + why + "."));
      }
    }
    evicts.stream()
        .map(Pod::namespace)
        .distinct()
        .forEach(namespace -> warnings.addAll(tightBudgets(cluster, namespace, evicts)));
    return new DrainPlan(node, evicts, keeps, warnings);
  }

  public Reach reach() {
    return new Reach(
        List.of(
            new Reach.Effect(
                "Draining " + node + " evicts its pods",
                evicts.stream().map(Kinds.POD::ref).toList(),
                true)),
        Set.of());
  }

  /** A DaemonSet or the kubelet would put the others straight back. */
  static List<Pod> evictable(ClusterApi cluster, String node) {
    return cluster.list(Kinds.POD, new Scope.OnNode(node)).stream()
        .filter(pod -> !pod.isFinished())
        .filter(
            pod ->
                pod.metadata()
                    .controller()
                    .filter(owner -> Set.of("DaemonSet", "Node").contains(owner.kind()))
                    .isEmpty())
        .filter(pod -> !pod.labels().containsKey(HostPod.PURPOSE))
        .toList();
  }

  private static Optional<String> loss(Pod pod) {
    if (pod.metadata().deletionTimestamp().isPresent()) {
      return Optional.empty();
    } else if (pod.metadata().controller().isEmpty()) {
      return Optional.of("it has no controller, so nothing would start it again");
    }
    // One in memory is nearly always /dev/shm, which holds nothing past its processes.
    return pod.spec().volumes().stream()
        .filter(
            volume -> volume.emptyDir().filter(dir -> !dir.medium().equals("Memory")).isPresent())
        .findFirst()
        .map(volume -> "the data in its emptyDir \"" + volume.name() + "\" would be lost");
  }

  private static List<String> tightBudgets(ClusterApi cluster, String namespace, List<Pod> pods) {
    try {
      List<String> warnings = new ArrayList<>();
      for (DisruptionBudget budget : Budgets.in(cluster, namespace)) {
        List<String> covered =
            pods.stream()
                .filter(pod -> budget.covers(pod) && pod.status().phase().equals("Running"))
                .map(pod -> Kinds.POD.ref(pod).toString())
                .toList();
        if (covered.size() > budget.status().disruptionsAllowed()) {
          warnings.add(
              Budgets.describe(budget)
                  + ", so it may block the eviction of "
                  + Words.list(covered)
                  + ".");
        }
      }
      return warnings;
    } catch (ApiError unreadable) {
      return List.of(
          "The disruption budgets in "
              + namespace
              + " cannot be read ("
              + unreadable.said()
              + "). The API server still enforces them.");
    }
  }
}
