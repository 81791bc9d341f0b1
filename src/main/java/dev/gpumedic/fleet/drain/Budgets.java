package dev.gpumedic.fleet.drain;

import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.facts.reach.DisruptionBudget;
import dev.gpumedic.source.cluster.ClusterApi;
import dev.gpumedic.support.Words;
import java.util.List;

/** Reads disruption budgets afresh, since a drain changes them as it goes. */
final class Budgets {
  private Budgets() {}

  static List<DisruptionBudget> in(ClusterApi cluster, String namespace) {
    return cluster.list(
        Kinds.declared("PodDisruptionBudget", DisruptionBudget.class),
        new Scope.InNamespace(namespace));
  }

  static String describe(DisruptionBudget budget) {
    DisruptionBudget.Status status = budget.status();
    return "PodDisruptionBudget %s/%s allows %s now (%d healthy, %d needed)"
        .formatted(
            budget.namespace(),
            budget.name(),
            Words.count(status.disruptionsAllowed(), "disruption"),
            status.currentHealthy(),
            status.desiredHealthy());
  }
}
