package dev.gpumedic.facts.scheduling;

import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.evidence.kube.PodSpec;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.support.document.Regex;
import dev.gpumedic.support.document.Table;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Tells the pods that kube-scheduler places from those of a batch scheduler.
 *
 * @param kubeScheduler the names that kube-scheduler goes by
 * @param groupAnnotations where a pod names its PodGroup
 * @param queued what a scheduler says of a pod that waits in a queue or for its gang
 */
@Table("schedulers")
public record Schedulers(List<String> kubeScheduler, List<String> groupAnnotations, Regex queued) {
  public static Schedulers of(ClusterFacts cluster) {
    return cluster.vendors().tables().get(Schedulers.class);
  }

  public boolean isOther(PodSpec spec) {
    return !spec.schedulerName().isEmpty() && !kubeScheduler.contains(spec.schedulerName());
  }

  /** The name of the PodGroup by which another scheduler places the pod. */
  public Optional<String> groupOf(Pod pod) {
    return isOther(pod.spec())
        ? groupAnnotations.stream()
            .flatMap(key -> Stream.ofNullable(pod.metadata().annotations().get(key)))
            .findFirst()
        : Optional.empty();
  }
}
