package dev.gpumedic.facts.stack;

import dev.gpumedic.facts.model.CardSharing;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.PodTrouble;
import dev.gpumedic.facts.model.Role;
import java.util.Comparator;
import java.util.List;

/** Finds the device plugins that register one resource on a node. The last to register wins. */
public final class RivalPlugins {
  private RivalPlugins() {}

  /** Empty unless there are two or more. A sharing plugin comes last. */
  public static List<PodFacts> on(NodeFacts node) {
    List<PodFacts> plugins =
        node.stackPods().stream()
            .filter(pod -> pod.role() == Role.PLUGIN && pod.ready() && !pod.terminating())
            .filter(
                pod ->
                    pod.spec().volumes().stream()
                        .anyMatch(each -> each.hostPath().path().contains("/device-plugins")))
            .toList();
    if (plugins.size() < 2) {
      return List.of();
    }
    List<PodFacts> rivals =
        plugins.stream()
            // Two run side by side for a moment while one replaces the other.
            .filter(pod -> pod.age().compareTo(PodTrouble.START) > 0)
            .filter(
                pod ->
                    shares(node, pod)
                        || (pod.vendor().isPresent() && pod.vendor().equals(node.vendor())))
            .sorted(Comparator.comparing(pod -> shares(node, pod)))
            .toList();
    // Each may have been given a name of its own.
    long names =
        node.object().status().allocatable().entrySet().stream()
            .filter(
                entry ->
                    entry.getValue().whole() > 0
                        && node.cluster().resourceNames().isAccelerator(entry.getKey()))
            .filter(entry -> !CardSharing.isPart(node.cluster(), entry.getKey()))
            .count();
    return rivals.stream().map(PodFacts::owner).distinct().count() > Math.max(1, names)
        ? rivals
        : List.of();
  }

  private static boolean shares(NodeFacts node, PodFacts pod) {
    return CardSharing.of(node)
        .filter(
            table ->
                pod.spec().containers().stream()
                    .anyMatch(
                        each ->
                            node.cluster()
                                .vendors()
                                .finds(
                                    table.byResource().plugin(), each.name() + " " + each.image())))
        .isPresent();
  }
}
