package dev.gpumedic.facts.operator;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.kube.ClusterPolicy;
import dev.gpumedic.evidence.kube.Condition;
import dev.gpumedic.evidence.kube.Container;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.OperatorProduct;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.document.Tree;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** An operator's policy. */
public record OperatorPolicy(ClusterFacts cluster, Kind<ClusterPolicy> kind, ClusterPolicy object) {
  /** A second policy is ignored, and says so. */
  static Optional<OperatorPolicy> of(ClusterFacts cluster, OperatorProduct product) {
    return cluster.snapshot().list(product.policyKind(cluster)).stream()
        .filter(policy -> !policy.status().state().equals("ignored"))
        .min(Comparator.comparing(policy -> policy.metadata().creationTimestamp()))
        .map(policy -> new OperatorPolicy(cluster, product.policyKind(cluster), policy));
  }

  @Fact("clusterpolicy/NAME or rblnclusterpolicy/NAME")
  public Ref ref() {
    return kind.ref(object);
  }

  @Fact(
      "Its resource and name as kubectl takes them, with the group, since Kyverno also has ClusterPolicies")
  public String argument() {
    return kind.resource() + "/" + object.name();
  }

  @Fact("How long ago it was created")
  public Duration age() {
    return Duration.between(object.metadata().creationTimestamp(), cluster.now());
  }

  @Fact("Its state, and what its conditions say")
  public Quote state() {
    String said =
        object.status().conditions().stream()
            .map(Condition::message)
            .filter(message -> !message.isEmpty())
            .distinct()
            .collect(Collectors.joining("; "));
    String state = object.status().state().isEmpty() ? "no status yet" : object.status().state();
    return new Quote(ref().toString(), said.isEmpty() ? state : state + ": " + said);
  }

  /** When it stopped being ready. Empty while it is ready. */
  Optional<Instant> unreadySince() {
    return Condition.find(object.status().conditions(), "Ready")
        .filter(ready -> !ready.holds())
        .map(Condition::lastTransitionTime);
  }

  /**
   * A JSON patch that sets variables of the toolkit and leaves its others, which may be masked,
   * alone.
   */
  Tree settingToolkit(Map<String, String> variables) {
    List<String> present =
        object.spec().toolkit().env().stream().map(Container.Variable::name).toList();
    String path = "/spec/toolkit/env";
    if (present.isEmpty()) {
      return new Tree.Items(
          List.of(
              operation("add", path, Tree.list(variables.entrySet(), OperatorPolicy::variable))));
    }
    return Tree.list(
        variables.entrySet(),
        each ->
            present.contains(each.getKey())
                ? operation(
                    "replace", path + "/" + present.lastIndexOf(each.getKey()), variable(each))
                : operation("add", path + "/-", variable(each)));
  }

  private static Tree variable(Map.Entry<String, String> variable) {
    return Tree.mapping().with("name", variable.getKey()).with("value", variable.getValue());
  }

  private static Tree operation(String name, String path, Tree value) {
    return Tree.mapping().with("op", name).with("path", path).with("value", value);
  }
}
