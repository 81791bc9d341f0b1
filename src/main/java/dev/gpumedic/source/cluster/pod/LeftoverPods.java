package dev.gpumedic.source.cluster.pod;

import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.kube.HostPod;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.source.cluster.ClusterApi;
import dev.gpumedic.source.cluster.connect.ApiError;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Tree;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Finds and removes the pods that a killed gpumedic left. It touches no others. */
public final class LeftoverPods {
  /**
   * One of gpumedic's pods.
   *
   * @param inUse whether someone may still be working in it
   */
  public record Found(
      Ref pod, String node, String purpose, String owner, Instant created, boolean inUse) {}

  /** What was found, and the one namespace that was searched if the rest was denied. */
  public record Search(List<Found> pods, Optional<String> onlyIn) {}

  private final ClusterApi cluster;

  public LeftoverPods(ClusterApi cluster) {
    this.cluster = cluster;
  }

  /** Everywhere, or in {@code namespace}; in {@code fallback} if everywhere is denied. */
  public Search find(Optional<String> namespace, String fallback) {
    try {
      return new Search(
          within(namespace.<Scope>map(Scope.InNamespace::new).orElse(Scope.ALL)), Optional.empty());
    } catch (ApiError error) {
      if (!error.isDenied() || namespace.isPresent()) {
        throw error;
      }
      return new Search(within(new Scope.InNamespace(fallback)), Optional.of(fallback));
    }
  }

  public void remove(Found found) {
    try {
      cluster.send(StartedPods.deletion(found.pod()));
    } catch (ApiError error) {
      if (!error.isNotFound()) {
        throw error;
      }
    }
  }

  private List<Found> within(Scope scope) {
    return cluster
        .list(Kinds.POD, scope, HostPod.MANAGED_BY + "=gpumedic," + HostPod.PURPOSE)
        .stream()
        .filter(pod -> pod.at("metadata", "ownerReferences").items().isEmpty())
        .map(LeftoverPods::describe)
        .toList();
  }

  private static Found describe(Tree whole) {
    Pod pod = Documents.read(whole.json(), Pod.class);
    String purpose = pod.labels().getOrDefault(HostPod.PURPOSE, "");
    String owner = whole.at("metadata", "annotations", PodManifest.OWNER).text();
    // Of a process elsewhere nothing is known; but to lose a probe costs only a second try.
    boolean inUse =
        !pod.isFinished()
            && PodCreator.parse(owner)
                .flatMap(PodCreator::isAlive)
                .orElse(!purpose.equals(Words.of(DiagnosticPod.Purpose.PROBE)));
    return new Found(
        Kinds.POD.ref(pod),
        pod.spec().nodeName(),
        purpose,
        owner,
        pod.metadata().creationTimestamp(),
        inUse);
  }
}
