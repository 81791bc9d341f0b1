package dev.gpumedic.facts.health;

import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.history.SpecDifference;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.support.Lazy;
import dev.gpumedic.support.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Compares a failing pod with the other pods of its controller. */
public final class ReplicaComparison {
  private static final int MOST_COMPARED = 20;
  private static final int MOST_FIELDS = 6;

  private final ClusterFacts cluster;
  private final Lazy<Map<Ref, List<Pod>>> byOwner = new Lazy<>(this::index);

  private ReplicaComparison(ClusterFacts cluster) {
    this.cluster = cluster;
  }

  public static ReplicaComparison of(ClusterFacts cluster) {
    return cluster.analysis(ReplicaComparison.class, () -> new ReplicaComparison(cluster));
  }

  /** The working replica that is most like it. */
  public Optional<PodFacts> twin(PodFacts pod) {
    return working(pod).stream()
        .min(
            Comparator.comparing(
                    (PodFacts each) -> SpecDifference.between(pod.spec(), each.spec()).size())
                .thenComparing(each -> !each.nodeName().equals(pod.nodeName())));
  }

  /** A sentence each. Unknown until the pods of its namespace have been read. */
  public List<String> differences(PodFacts pod) {
    if (pod.owner().equals(pod.ref())) {
      return List.of();
    }
    return twin(pod).map(twin -> compare(pod, twin)).orElseGet(() -> withoutTwin(pod));
  }

  private List<String> compare(PodFacts pod, PodFacts twin) {
    List<String> sentences = new ArrayList<>();
    SpecDifference.between(pod.spec(), twin.spec()).stream()
        .limit(MOST_FIELDS)
        .forEach(each -> sentences.add(each.asContrast(pod.name(), "healthy " + twin.name())));
    if (sentences.isEmpty() && !twin.nodeName().isEmpty()) {
      sentences.add(
          "%s, a replica with the same image and settings, works on %s"
              .formatted(
                  twin.name(),
                  twin.nodeName().equals(pod.nodeName()) ? "the same node" : twin.nodeName()));
    }
    List<NodeFacts> theirs =
        working(pod).stream().flatMap(each -> nodeOf(each).stream()).distinct().toList();
    nodeOf(pod)
        .filter(node -> !theirs.isEmpty() && !theirs.contains(node))
        .ifPresent(node -> sentences.addAll(PoolComparison.differences(node, theirs)));
    return sentences;
  }

  /** That all fail alike, wherever they run, points away from the node. */
  private List<String> withoutTwin(PodFacts pod) {
    cluster.snapshot().list(Kinds.POD, new Scope.InNamespace(pod.namespace()));
    List<Pod> all = family(pod);
    long nodes =
        all.stream()
            .map(each -> each.spec().nodeName())
            .filter(name -> !name.isEmpty())
            .distinct()
            .count();
    return all.size() < 2 || nodes == 0 || all.stream().anyMatch(Pod::isReady)
        ? List.of()
        : List.of(
            "none of the %d pods of %s works, on %s"
                .formatted(all.size(), pod.owner(), Words.count(nodes, "node")));
  }

  private List<PodFacts> working(PodFacts pod) {
    return family(pod).stream()
        .filter(each -> each.isReady() || each.status().phase().equals("Succeeded"))
        .map(cluster::pod)
        .filter(each -> !each.ref().equals(pod.ref()) && !PodHealth.unsteady(each))
        .filter(
            each -> !each.inStack() || nodeOf(each).filter(PoolComparison::isHealthy).isPresent())
        .limit(MOST_COMPARED)
        .toList();
  }

  private List<Pod> family(PodFacts pod) {
    return byOwner.get().getOrDefault(PodFacts.ownerOf(pod.object()), List.of());
  }

  private static Optional<NodeFacts> nodeOf(PodFacts pod) {
    return Unknown.ifKnown(pod::node).flatMap(node -> node);
  }

  private Map<Ref, List<Pod>> index() {
    return cluster.snapshot().seen(Kinds.POD).stream()
        .collect(Collectors.groupingBy(PodFacts::ownerOf));
  }
}
