package dev.gpumedic.facts.scheduling;

import dev.gpumedic.evidence.kube.Affinity;
import dev.gpumedic.evidence.kube.LabelSelector;
import dev.gpumedic.evidence.kube.Node;
import dev.gpumedic.evidence.kube.PodSpec;
import dev.gpumedic.evidence.kube.Requirement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A pod's node selector and required node affinity. */
public record NodeSelection(Map<String, String> labels, Optional<Affinity.NodeSelector> affinity) {
  static final String NODE_NAME = "metadata.name";

  public static NodeSelection of(PodSpec spec) {
    return new NodeSelection(spec.nodeSelector(), spec.affinity().nodeAffinity().required());
  }

  List<Affinity.Term> terms() {
    return affinity.map(Affinity.NodeSelector::nodeSelectorTerms).orElse(List.of());
  }

  public Stream<Requirement> requirements() {
    return Stream.concat(
        LabelSelector.of(labels).requirements().stream(),
        terms().stream()
            .flatMap(
                term ->
                    Stream.concat(term.matchExpressions().stream(), term.matchFields().stream())));
  }

  /** The labels, and the field, that decide whether it admits a node. */
  Set<String> keys() {
    return requirements().map(Requirement::key).collect(Collectors.toUnmodifiableSet());
  }

  /** The one node that it names, as the DaemonSet controller writes it. */
  public Optional<String> pinnedNode() {
    return terms().size() != 1
        ? Optional.empty()
        : terms().get(0).matchFields().stream()
            .filter(field -> field.operator().equals("In") && field.values().size() == 1)
            .map(field -> field.values().get(0))
            .findFirst();
  }

  /** What the node fails: of the selector, and of the affinity term that it comes closest to. */
  List<Requirement> unmet(Node node) {
    List<Requirement> unmet = new ArrayList<>(LabelSelector.of(labels).requirements());
    unmet.removeIf(each -> each.matches(node.labels()));
    if (affinity.filter(selector -> !selector.matches(node)).isPresent()) {
      unmet.addAll(
          closestTerm(node)
              .map(term -> unmet(term, node))
              .orElse(List.of(new Requirement(NODE_NAME, "In", List.of()))));
    }
    return unmet;
  }

  /** Empty terms match nothing, and are never the closest. */
  Optional<Affinity.Term> closestTerm(Node node) {
    return terms().stream()
        .filter(term -> !term.matchExpressions().isEmpty() || !term.matchFields().isEmpty())
        .min(Comparator.comparing(term -> unmet(term, node).size()));
  }

  private static List<Requirement> unmet(Affinity.Term term, Node node) {
    return Stream.concat(
            term.matchExpressions().stream().filter(each -> !each.matches(node.labels())),
            term.matchFields().stream()
                .filter(each -> !each.matches(Map.of(NODE_NAME, node.name()))))
        .toList();
  }
}
