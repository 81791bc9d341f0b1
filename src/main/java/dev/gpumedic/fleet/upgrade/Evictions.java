package dev.gpumedic.fleet.upgrade;

import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.operator.Operands;
import dev.gpumedic.facts.operator.OperatorPolicy;
import dev.gpumedic.facts.reach.DisruptionBudget;
import dev.gpumedic.facts.reach.DriverRoll;
import dev.gpumedic.facts.reach.UserPods;
import java.util.ArrayList;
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
              "These nodes keep their driver until you release them, since they are held or automatic upgrades are off",
              List.of(node.ref())));
      return concerns;
    }
    for (PodFacts pod :
        roll.map(each -> each.evicted(name))
            .orElseGet(() -> UserPods.usingDevicesOn(node.cluster(), name))) {
      Optional<Optional<String>> refusal = Unknown.askFor(lacking, () -> refusal(pod, roll));
      if (refusal.isEmpty()) {
        concerns.add(
            new Concern(
                Concern.Effect.UNKNOWN,
                "A disruption budget that was not read may block these pods' eviction",
                List.of(pod.ref())));
      }
      concerns.add(
          refusal
              .flatMap(why -> why)
              .map(why -> new Concern(Concern.Effect.BLOCKS, why, List.of(pod.ref())))
              .orElseGet(
                  () ->
                      new Concern(
                          Concern.Effect.EVICTS,
                          automatic
                              ? "The operator evicts these pods, one node after another"
                              : "These pods must be evicted before the driver is replaced",
                          List.of(pod.ref()))));
    }
    return concerns;
  }

  /** kubectl's drain rules, which the operator uses too. */
  private static Optional<String> refusal(PodFacts pod, Optional<DriverRoll> roll) {
    if (pod.owner().kind().equals("daemonset")) {
      return Optional.of(
          "A DaemonSet's pod uses devices and is never evicted; remove it from the nodes first");
    }
    if (pod.object().metadata().controller().isEmpty()
        && roll.filter(DriverRoll::evictsBarePods).isEmpty()) {
      return Optional.of(
          "A pod with no controller is not evicted without force; let it finish, or delete it");
    }
    if (pod.spec().volumes().stream().anyMatch(volume -> volume.emptyDir().isPresent())
        && roll.filter(DriverRoll::deletesEmptyDirs).isEmpty()) {
      return Optional.of(
          "A pod with an emptyDir volume is not evicted until deleting its data is allowed (deleteEmptyDir)");
    }
    return DisruptionBudget.blocking(pod).map(budget -> budget + " allows no disruption now");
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
