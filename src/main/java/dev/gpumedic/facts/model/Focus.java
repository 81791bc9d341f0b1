package dev.gpumedic.facts.model;

import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.LabelSelector;
import dev.gpumedic.evidence.kube.Ref;
import java.util.List;
import java.util.Optional;

/**
 * What the user asked about.
 *
 * @param targets only what bears on these; empty for the whole cluster
 * @param namespace only the workloads there; the accelerator stack is looked at wherever it runs
 * @param nodes only the nodes with these labels
 */
public record Focus(List<Ref> targets, Optional<String> namespace, LabelSelector nodes) {
  public static final Focus EVERYTHING = on(List.of());

  public static Focus on(List<Ref> targets) {
    return new Focus(targets, Optional.empty(), LabelSelector.EVERYTHING);
  }

  public boolean isTargeted() {
    return !targets.isEmpty();
  }

  public boolean narrowsNodes() {
    return !nodes.equals(LabelSelector.EVERYTHING);
  }

  public List<Ref> targets(Kind<?> kind) {
    return targets.stream().filter(target -> target.is(kind)).toList();
  }
}
