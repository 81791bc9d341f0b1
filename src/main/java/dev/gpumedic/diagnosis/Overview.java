package dev.gpumedic.diagnosis;

import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.facts.driver.DeviceSupply;
import dev.gpumedic.facts.health.SubjectSelection;
import dev.gpumedic.facts.model.CardInventory;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.Vendor;
import dev.gpumedic.support.Words;
import java.util.ArrayList;
import java.util.List;

/**
 * What was looked at, in numbers.
 *
 * @param unmatched the {@code -l} and {@code -n} that match nothing
 */
public record Overview(
    int acceleratorNodes,
    int probedNodes,
    long advertisedDevices,
    long expectedDevices,
    String deviceNoun,
    int pods,
    int waitingPods,
    boolean targeted,
    List<Unchecked> unmatched) {
  static Overview of(SubjectSelection survey) {
    List<NodeFacts> nodes = survey.nodes();
    List<String> nouns =
        nodes.stream()
            .flatMap(node -> Unknown.ifKnown(node::vendor).flatMap(vendor -> vendor).stream())
            .map(Vendor::device)
            .distinct()
            .toList();
    return new Overview(
        nodes.size(),
        (int) nodes.stream().filter(NodeFacts::probed).count(),
        nodes.stream()
            .mapToLong(
                node ->
                    Unknown.ifKnown(() -> CardInventory.of(node).inCards(node.allocatableDevices()))
                        .orElse(0L))
            .sum(),
        nodes.stream()
            .mapToLong(
                node ->
                    Unknown.ifKnown(
                            () -> CardInventory.of(node).inCards(DeviceSupply.expected(node)))
                        .orElse(0L))
            .sum(),
        nouns.size() == 1 ? nouns.get(0) : "device",
        survey.pods().size(),
        (int) survey.pods().stream().filter(PodFacts::waiting).count(),
        survey.focus().isTargeted(),
        UnmatchedFilters.flags(survey));
  }

  /** Such as "42 accelerator nodes", "120/128 GPUs advertised", "3 pods waiting". */
  public List<String> phrases() {
    if (isOfPodsAlone()) {
      return List.of(Words.count(pods, "pod"), waitingPods + " waiting");
    }
    List<String> phrases =
        new ArrayList<>(List.of(Words.count(acceleratorNodes, "accelerator node")));
    if (expectedDevices > 0) {
      phrases.add(advertisedDevices + "/" + expectedDevices + " " + deviceNoun + "s advertised");
    }
    phrases.add(Words.count(waitingPods, "pod") + " waiting");
    return phrases;
  }

  /** Whether the user named workloads, so that no node was counted. */
  public boolean isOfPodsAlone() {
    return targeted && acceleratorNodes == 0;
  }
}
