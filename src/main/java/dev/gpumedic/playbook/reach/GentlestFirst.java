package dev.gpumedic.playbook.reach;

import dev.gpumedic.change.Change;
import dev.gpumedic.change.Fix;
import dev.gpumedic.change.HoldDriverUpgrade;
import dev.gpumedic.change.Risk;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.reach.DriverRoll;
import dev.gpumedic.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Gives a finding's fixes their reach, and puts the gentlest first.
 *
 * @param named what the finding names
 */
public record GentlestFirst(ClusterFacts cluster, Set<Ref> named, Consumer<Unknown> lacking) {
  public List<Fix> of(List<Fix> fixes) {
    List<Fix> offered = new ArrayList<>();
    for (Fix fix : fixes) {
      Fix plain = assessed(fix);
      holding(plain).ifPresent(offered::add);
      offered.add(plain);
    }
    // Manual steps keep their place: a fix that only contains a fault must not pass for its cure.
    if (!offered.isEmpty()
        && offered.get(0).risk() != Risk.MANUAL
        && offered.get(0).reach().isDisruptive()) {
      offered.stream()
          .filter(
              fix -> fix.risk() != Risk.MANUAL && !fix.decision() && !fix.reach().isDisruptive())
          .findFirst()
          .ifPresent(
              gentle -> {
                offered.remove(gentle);
                offered.add(0, gentle);
              });
    }
    return List.copyOf(offered);
  }

  private Fix assessed(Fix fix) {
    return fix.withReach(ReachAnalysis.of(triggers(fix).toList(), cluster, named, lacking));
  }

  /** The same fix after the working nodes are held back, if that spares them a roll. */
  private Optional<Fix> holding(Fix plain) {
    if (plain.reach().effects().isEmpty()) {
      return Optional.empty();
    }
    List<HoldDriverUpgrade> holds =
        triggers(plain)
            .flatMap(
                trigger ->
                    trigger instanceof Trigger.Edited edited
                        ? DriverRoll.of(cluster, edited.target()).stream()
                        : Stream.<DriverRoll>empty())
            .distinct()
            .flatMap(roll -> Unknown.ifKnown(() -> holds(roll)).orElse(List.of()).stream())
            .distinct()
            .toList();
    if (holds.isEmpty()) {
      return Optional.empty();
    }
    String note =
        "The label only defers the driver's restart. Release each node when it is idle: "
            + plain.workstation().kubectl("label", "node", "NODE", holds.get(0).label() + "-");
    String order =
        "Without the label, "
            + (plain.reach().isDisruptive()
                ? "the change " + plain.reach().phrase()
                : "the operator restarts the driver on working nodes")
            + (plain.reach().disrupts().isEmpty()
                ? "."
                : ": "
                    + Words.list(plain.reach().disrupts().stream().map(Ref::toString).toList())
                    + ".");
    Fix held =
        assessed(
            new Fix(
                "hold-and-" + plain.id(),
                plain.title()
                    + ", after holding "
                    + Words.count(holds.size(), "working node")
                    + " back from the driver upgrade",
                Stream.<Change>concat(holds.stream(), plain.changes().stream()).toList(),
                Stream.concat(plain.notes().stream(), Stream.of(order, note)).toList(),
                plain.workstation(),
                plain.decision()));
    return Optional.of(held)
        .filter(
            fix ->
                (!fix.reach().isDisruptive()
                        && !fix.reach().effects().containsAll(plain.reach().effects()))
                    || fix.reach().disrupts().size() < plain.reach().disrupts().size());
  }

  /** A node that the finding names, or whose driver fails, needs the change. */
  private List<HoldDriverUpgrade> holds(DriverRoll roll) {
    String label = roll.operator().upgrade().holdLabel();
    Set<String> working =
        roll.driverPods().stream()
            .filter(pod -> pod.ready() && !named.contains(pod.ref()))
            .map(PodFacts::nodeName)
            .collect(Collectors.toSet());
    return roll.nodes().stream()
        .filter(
            node ->
                !label.isEmpty() && working.contains(node.name()) && !named.contains(node.ref()))
        .map(node -> new HoldDriverUpgrade(node.name(), label))
        .toList();
  }

  private static Stream<Trigger> triggers(Fix fix) {
    return fix.changes().stream().flatMap(change -> Trigger.of(change).stream());
  }
}
