package dev.gpumedic.evidence.kube;

import dev.gpumedic.support.document.Key;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The parts of a pod's affinity that can forbid a node. */
public record Affinity(
    NodeAffinity nodeAffinity, PodAffinity podAffinity, PodAffinity podAntiAffinity) {
  /** Rules about other pods, for or against. */
  public record PodAffinity(
      @Key("requiredDuringSchedulingIgnoredDuringExecution") List<PodTerm> required) {}

  /** One such rule. */
  public record PodTerm(String topologyKey, LabelSelector labelSelector) {}

  /** Absent means any node; present with no terms means none. */
  public record NodeAffinity(
      @Key("requiredDuringSchedulingIgnoredDuringExecution") Optional<NodeSelector> required) {}

  /** A node must match one of the terms. */
  public record NodeSelector(List<Term> nodeSelectorTerms) {
    public boolean matches(Node node) {
      return nodeSelectorTerms.stream().anyMatch(term -> term.matches(node));
    }
  }

  /** A node must meet all of it. An empty term matches nothing. */
  public record Term(List<Requirement> matchExpressions, List<Requirement> matchFields) {
    public boolean matches(Node node) {
      return !(matchExpressions.isEmpty() && matchFields.isEmpty())
          && matchExpressions.stream().allMatch(each -> each.matches(node.labels()))
          && matchFields.stream()
              .allMatch(each -> each.matches(Map.of("metadata.name", node.name())));
    }
  }
}
