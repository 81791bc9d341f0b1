package dev.gpumedic.facts.scheduling;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.PodSpec;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.evidence.kube.Requirement;
import dev.gpumedic.evidence.kube.ResourceQuota;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.PodRequests;
import dev.gpumedic.facts.model.ResourceNames;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.document.Quantity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A limit of a ResourceQuota that new pods would pass. */
public record QuotaExcess(
    @Fact("The ResourceQuota") Ref quota,
    @Fact("The limit's name, such as requests.nvidia.com/gpu") String key,
    Quantity each,
    long pods,
    Quantity used,
    Quantity hard) {

  /**
   * The limits that this many more pods would pass. A quota with a scope that is not modelled is
   * left out. {@code planned} is what {@link #charge} has added to their use.
   */
  static List<QuotaExcess> of(
      ClusterFacts cluster, String namespace, PodSpec spec, long pods, Map<String, Long> planned) {
    Map<String, Quantity> charges = charges(spec);
    List<QuotaExcess> all = new ArrayList<>();
    for (ResourceQuota quota :
        cluster.snapshot().list(Kinds.RESOURCE_QUOTA, new Scope.InNamespace(namespace))) {
      if (counts(quota, spec)) {
        quota
            .spec()
            .hard()
            .forEach(
                (key, hard) ->
                    all.add(
                        new QuotaExcess(
                            Kinds.RESOURCE_QUOTA.ref(quota),
                            key,
                            charges.getOrDefault(key, Quantity.ZERO),
                            pods,
                            quota
                                .status()
                                .used()
                                .getOrDefault(key, Quantity.ZERO)
                                .plus(
                                    new Quantity(planned.getOrDefault(namespace + " " + key, 0L))),
                            hard)));
      }
    }
    return all.stream()
        .filter(limit -> limit.each.millis() > 0 && limit.admitted() < pods)
        .toList();
  }

  /** Counts pods that are only planned against their namespace. */
  static void charge(Map<String, Long> planned, String namespace, PodSpec spec, long pods) {
    charges(spec)
        .forEach(
            (key, amount) ->
                planned.merge(namespace + " " + key, amount.times(pods).millis(), Long::sum));
  }

  /** How many more pods it has room for. */
  public long admitted() {
    return Math.max(0, hard.minus(used).millis()) / each.millis();
  }

  @Fact("The limit that would admit the pods")
  public String needed() {
    return used.plus(each.times(pods)).toString();
  }

  @Fact("The limit, its use and the request, as evidence")
  public Quote quote() {
    return new Quote(
        quota.toString(),
        key
            + ": "
            + shown(used)
            + " of "
            + shown(hard)
            + " used, and each pod needs "
            + shown(each));
  }

  private String shown(Quantity amount) {
    return ResourceNames.amount(key.replaceFirst("^(requests|limits)\\.", ""), amount);
  }

  /** Of an extended resource only requests are counted, whatever the quota says of limits. */
  private static Map<String, Quantity> charges(PodSpec spec) {
    Map<String, Quantity> charges =
        new HashMap<>(Map.of("pods", Quantity.of(1), "count/pods", Quantity.of(1)));
    PodRequests.requests(spec)
        .forEach(
            (resource, amount) -> {
              charges.put("requests." + resource, amount);
              if (!resource.contains("/")) {
                charges.put(resource, amount);
              }
            });
    spec.containers()
        .forEach(
            container ->
                container
                    .resources()
                    .limits()
                    .forEach(
                        (resource, amount) -> {
                          if (!resource.contains("/")) {
                            charges.merge("limits." + resource, amount, Quantity::plus);
                          }
                        }));
    return charges;
  }

  private static boolean counts(ResourceQuota quota, PodSpec spec) {
    Map<String, String> priority =
        spec.priorityClassName().isEmpty()
            ? Map.of()
            : Map.of("PriorityClass", spec.priorityClassName());
    return quota.spec().scopes().isEmpty()
        && quota.spec().scopeSelector().matchExpressions().stream()
            .allMatch(
                rule ->
                    rule.scopeName().equals("PriorityClass")
                        && new Requirement(rule.scopeName(), rule.operator(), rule.values())
                            .matches(priority));
  }
}
