package dev.gpumedic.facts.reach;

import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.kube.ApiObject;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.LabelSelector;
import dev.gpumedic.evidence.kube.Meta;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.facts.model.PodFacts;
import java.util.List;
import java.util.Optional;

/** A PodDisruptionBudget. One without a selector covers no pod. */
public record DisruptionBudget(Meta metadata, Spec spec, Status status) implements ApiObject {
  /** The pods that it covers. */
  public record Spec(Optional<LabelSelector> selector) {}

  /** How many of them may be evicted now. */
  public record Status(int disruptionsAllowed, int currentHealthy, int desiredHealthy) {}

  public boolean covers(Pod pod) {
    return pod.namespace().equals(namespace())
        && spec.selector.filter(each -> each.matches(pod.labels())).isPresent();
  }

  /** Those of the pod's namespace. */
  public static List<DisruptionBudget> beside(PodFacts pod) {
    Kind<DisruptionBudget> kind =
        pod.cluster().declaredKind("PodDisruptionBudget", DisruptionBudget.class);
    return pod.cluster().snapshot().list(kind, new Scope.InNamespace(pod.namespace()));
  }
}
