package dev.gpumedic.fleet.upgrade;

import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Controller;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.operator.Operands;
import dev.gpumedic.facts.operator.OperatorPolicy;
import dev.gpumedic.facts.reach.DisruptionBudget;
import dev.gpumedic.facts.reach.DriverRoll;
import dev.gpumedic.facts.reach.UserPods;
import dev.gpumedic.fleet.drain.EvictionRules;
import dev.gpumedic.support.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The pods that must leave a node for its driver to be replaced, and those that would refuse to.
 */
final class Evictions {
  private Evictions() {}

  static List<Concern> on(NodeFacts node, Consumer<Unknown> lacking) {
    Optional<DriverRoll> roll = roll(node);
    List<String> name = List.of(node.name());
    List<Concern> concerns = new ArrayList<>();
    boolean automatic = roll.filter(each -> each.nodes().contains(node)).isPresent();
    if (roll.isPresent() && !automatic) {
      concerns.add(
          new Concern(
              Concern.Effect.WARNING,
              "These nodes keep their driver for now, since they are held back from upgrades or automatic upgrades are off",
              List.of(node.ref())));
      return concerns;
    }
    List<PodFacts> pods =
        roll.map(each -> each.evicted(name))
            .orElseGet(() -> UserPods.usingDevicesOn(node.cluster(), name));
    List<Pod> together = pods.stream().map(PodFacts::object).toList();
    for (PodFacts pod : pods) {
      Optional<Controller> job = Unknown.askFor(lacking, () -> job(pod)).flatMap(found -> found);
      List<EvictionRules.Cost> costs = EvictionRules.costs(pod.object(), job, together);
      costs.stream()
          .filter(cost -> cost.sort() == EvictionRules.Sort.FAILS_JOB)
          .forEach(
              cost ->
                  concerns.add(
                      about(
                          pod,
                          Concern.Effect.WARNING,
                          "Evicting these pods fails their Job, which allows no retry for that")));
      concerns.add(
          Unknown.askFor(lacking, () -> obstacle(pod, costs, together, roll))
              .orElse(
                  Optional.of(
                      about(
                          pod,
                          Concern.Effect.UNKNOWN,
                          "These pods must be evicted, and a disruption budget that was not read may block that")))
              .orElse(
                  about(
                      pod,
                      Concern.Effect.EVICTS,
                      automatic
                          ? "The operator evicts these pods, one node after another"
                          : "These pods must be evicted before the driver is replaced")));
    }
    return concerns;
  }

  private static Optional<Controller> job(PodFacts pod) {
    return EvictionRules.jobOf(pod.object())
        .flatMap(
            name ->
                pod
                    .cluster()
                    .snapshot()
                    .list(Kinds.JOB, new Scope.InNamespace(pod.namespace()))
                    .stream()
                    .filter(job -> job.name().equals(name))
                    .findFirst());
  }

  private static Optional<Concern> obstacle(
      PodFacts pod, List<EvictionRules.Cost> costs, List<Pod> together, Optional<DriverRoll> roll) {
    if (pod.owner().is(Kinds.DAEMON_SET)) {
      return Optional.of(
          about(
              pod,
              Concern.Effect.BLOCKS,
              "A DaemonSet's pod uses devices and is never evicted; remove it from the nodes first"));
    }
    return costs.stream()
        .flatMap(cost -> refusal(cost.sort(), roll).stream())
        .findFirst()
        .map(why -> about(pod, Concern.Effect.BLOCKS, why))
        .or(() -> budget(pod, together));
  }

  /** The operator drains as kubectl does. */
  private static Optional<String> refusal(EvictionRules.Sort sort, Optional<DriverRoll> roll) {
    return switch (sort) {
      case NO_CONTROLLER ->
          Optional.of(
                  "A pod with no controller is not evicted without force; let it finish, or delete it")
              .filter(why -> roll.filter(DriverRoll::evictsBarePods).isEmpty());
      case EMPTY_DIR, SHARED_MEMORY ->
          Optional.of(
                  "A pod with an emptyDir volume is not evicted until deleting its data is allowed (deleteEmptyDir)")
              .filter(why -> roll.filter(DriverRoll::deletesEmptyDirs).isEmpty());
      case FAILS_JOB -> Optional.empty();
    };
  }

  private static Optional<Concern> budget(PodFacts pod, List<Pod> together) {
    if (!pod.phase().equals("Running")) {
      return Optional.empty();
    }
    return DisruptionBudget.beside(pod).stream()
        .filter(budget -> EvictionRules.beyond(budget, together).contains(pod.object()))
        .min(Comparator.comparing(budget -> budget.status().disruptionsAllowed()))
        .map(
            budget -> {
              Ref ref = new Ref("poddisruptionbudget", budget.namespace(), budget.name());
              int allowed = budget.status().disruptionsAllowed();
              return allowed < 1
                  ? about(pod, Concern.Effect.BLOCKS, ref + " allows no disruption now")
                  : about(
                      pod,
                      Concern.Effect.WARNING,
                      "These pods must be evicted, and %s allows only %s now, so some must wait until others run elsewhere"
                          .formatted(ref, Words.count(allowed, "disruption")));
            });
  }

  private static Concern about(PodFacts pod, Concern.Effect effect, String text) {
    return new Concern(effect, text, List.of(pod.ref()));
  }

  /** Empty where no operator installs the node's driver. */
  private static Optional<DriverRoll> roll(NodeFacts node) {
    Operands operands = Operands.of(node);
    return operands
        .driverPool()
        .or(() -> operands.policy().map(OperatorPolicy::ref))
        .flatMap(source -> DriverRoll.of(node.cluster(), source))
        .filter(
            roll -> roll.driverPods().stream().anyMatch(pod -> pod.nodeName().equals(node.name())));
  }
}
