package dev.gpumedic.fleet.drain;

import dev.gpumedic.change.Reach;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.kube.Controller;
import dev.gpumedic.evidence.kube.HostPod;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.reach.DisruptionBudget;
import dev.gpumedic.source.cluster.ClusterApi;
import dev.gpumedic.source.cluster.connect.ApiError;
import dev.gpumedic.support.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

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
    List<Pod> pods = evictable(cluster, node);
    Map<Ref, Optional<Controller>> jobs = new HashMap<>();
    Function<Ref, Optional<Controller>> readOnce =
        ref ->
            jobs.computeIfAbsent(
                ref, unused -> cluster.find(Kinds.JOB, ref.namespace(), ref.name()));
    for (Pod pod : pods) {
      Optional<String> loss = loss(pod, pods, readOnce);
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

  static List<Pod> evictable(ClusterApi cluster, String node) {
    return cluster.list(Kinds.POD, new Scope.OnNode(node)).stream()
        .filter(pod -> !pod.isFinished())
        .filter(pod -> !pod.belongsToItsNode())
        .filter(pod -> !pod.labels().containsKey(HostPod.PURPOSE))
        .toList();
  }

  private static Optional<String> loss(
      Pod pod, List<Pod> together, Function<Ref, Optional<Controller>> jobs) {
    if (pod.metadata().deletionTimestamp().isPresent()) {
      return Optional.empty();
    }
    List<String> losses = new ArrayList<>();
    Optional<Controller> job = Optional.empty();
    try {
      job =
          EvictionRules.jobOf(pod)
              .flatMap(name -> jobs.apply(Kinds.JOB.ref(pod.namespace(), name)));
    } catch (ApiError unreadable) {
      losses.add("evicting it may fail its Job, which cannot be read (" + unreadable.said() + ")");
    }
    EvictionRules.costs(pod, job, together).stream()
        .filter(cost -> cost.sort() != EvictionRules.Sort.SHARED_MEMORY)
        .forEach(cost -> losses.add(cost.why()));
    return losses.isEmpty() ? Optional.empty() : Optional.of(String.join(", and ", losses));
  }

  private static List<String> tightBudgets(ClusterApi cluster, String namespace, List<Pod> pods) {
    try {
      List<String> warnings = new ArrayList<>();
      for (DisruptionBudget budget : Budgets.in(cluster, namespace)) {
        List<String> covered =
            EvictionRules.beyond(budget, pods).stream()
                .map(pod -> Kinds.POD.ref(pod).toString())
                .toList();
        if (!covered.isEmpty()) {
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
