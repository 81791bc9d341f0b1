package dev.gpumedic.remedy.verify;

import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.reach.UserPods;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What is well, among what a fix could reach, at one moment.
 *
 * @param pods the users' Ready pods, by UID
 * @param stack for each of the stack's controllers on each node, whether its pods are Ready
 */
record HealthBaseline(
    ClusterFacts facts,
    Map<String, NodeFacts> nodes,
    Map<String, PodFacts> pods,
    Map<String, Boolean> stack) {
  /**
   * The part of a cluster to look at.
   *
   * @param fleet every accelerator node, for a change that an operator or a DaemonSet spreads
   * @param owners workloads, wherever their pods run
   */
  record Area(boolean fleet, Set<String> nodes, Set<Ref> owners) {}

  static HealthBaseline of(ClusterFacts facts, Area area) {
    Map<String, NodeFacts> nodes = new LinkedHashMap<>();
    Set<PodFacts> pods = new LinkedHashSet<>();
    if (area.fleet()) {
      facts.nodes().stream()
          .filter(
              node ->
                  node.allocatableDevices() > 0
                      || area.nodes().contains(node.name())
                      || Unknown.ifKnown(node::accelerated).orElse(false))
          .forEach(node -> nodes.put(node.name(), node));
      facts.snapshot().list(Kinds.POD).stream()
          .filter(pod -> nodes.containsKey(pod.spec().nodeName()))
          .forEach(pod -> pods.add(facts.pod(pod)));
    } else {
      Unknown.mapAll(area.nodes(), facts::node).stream()
          .flatMap(Optional::stream)
          .forEach(node -> nodes.put(node.name(), node));
      Unknown.mapAll(area.nodes(), node -> facts.snapshot().list(Kinds.POD, new Scope.OnNode(node)))
          .stream()
          .flatMap(List::stream)
          .forEach(pod -> pods.add(facts.pod(pod)));
    }
    area.owners().forEach(owner -> pods.addAll(UserPods.of(facts, owner)));
    Map<String, PodFacts> users = new LinkedHashMap<>();
    Map<String, Boolean> stack = new LinkedHashMap<>();
    for (PodFacts pod : pods) {
      if (pod.inStack() && pod.owner().is(Kinds.DAEMON_SET)) {
        stack.merge(
            "the pod of " + pod.owner() + " on " + pod.nodeName(), pod.ready(), Boolean::logicalOr);
      } else if (UserPods.includes(pod)
          && pod.ready()
          && (!area.fleet()
              || UserPods.usesDevices(pod)
              || area.nodes().contains(pod.nodeName())
              || area.owners().contains(pod.owner()))) {
        users.put(pod.object().metadata().uid(), pod);
      }
    }
    return new HealthBaseline(facts, nodes, users, stack);
  }

  /**
   * How nodes and the stack have got worse since. {@code exempt} are nodes that were not well, or
   * that the fix closes.
   */
  List<String> declineUntil(HealthBaseline now, Set<Ref> exempt) {
    List<String> worse = new ArrayList<>();
    nodes.forEach(
        (name, before) -> {
          NodeFacts after = now.nodes.get(name);
          if (after == null || exempt.contains(before.ref()) || after.leaving()) {
            return;
          }
          if (before.ready() && !after.ready()) {
            worse.add(before.ref() + " is no longer Ready");
          } else if (!before.cordoned() && after.cordoned()) {
            worse.add(before.ref() + " has been cordoned");
          } else if (after.allocatableDevices() < before.allocatableDevices()) {
            worse.add(
                "%s advertises %d of the %d devices that it had"
                    .formatted(
                        before.ref(), after.allocatableDevices(), before.allocatableDevices()));
          }
        });
    stack.forEach(
        (what, ready) -> {
          if (ready && !now.stack.getOrDefault(what, true)) {
            worse.add(what + " is no longer Ready");
          }
        });
    return worse;
  }

  /** The same pod as it is now; empty if it is gone. */
  Optional<Pod> find(PodFacts earlier) {
    return facts
        .snapshot()
        .find(Kinds.POD, earlier.namespace(), earlier.name())
        .filter(pod -> pod.metadata().uid().equals(earlier.object().metadata().uid()));
  }

  long readyPodsOf(Ref owner) {
    return UserPods.of(facts, owner).stream().filter(PodFacts::ready).count();
  }
}
