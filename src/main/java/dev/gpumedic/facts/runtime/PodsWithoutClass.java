package dev.gpumedic.facts.runtime;

import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.Role;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * Ready pods that hold a device and name no RuntimeClass, where a device plugin names one. Many
 * programs fall back to the CPU and only log it, so a few of these logs are worth a read.
 */
record PodsWithoutClass(Set<Ref> sample) {
  private static final int MOST_OWNERS = 20;

  static PodsWithoutClass of(ClusterFacts cluster) {
    return cluster.analysis(PodsWithoutClass.class, () -> find(cluster));
  }

  private static PodsWithoutClass find(ClusterFacts cluster) {
    Map<Ref, Ref> byOwner = new HashMap<>();
    if (cluster.snapshot().seen(Kinds.POD).stream()
        .filter(pod -> pod.spec().runtimeClassName().isPresent())
        .anyMatch(pod -> cluster.pod(pod).role() == Role.PLUGIN)) {
      for (Pod pod : cluster.snapshot().seen(Kinds.POD)) {
        if (byOwner.size() < MOST_OWNERS
            && pod.isReady()
            && pod.spec().runtimeClassName().isEmpty()
            && !cluster.pod(pod).devices().isEmpty()) {
          byOwner.putIfAbsent(PodFacts.ownerOf(pod), Kinds.POD.ref(pod));
        }
      }
    }
    return new PodsWithoutClass(Set.copyOf(byOwner.values()));
  }
}
