package dev.gpumedic.facts.scheduling;

import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.PodRequests;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.document.Quantity;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the pods on one node hold. */
public final class NodeUsage {
  /** A pod and how much of a resource it holds. */
  public record Holder(Ref pod, Ref owner, Quantity amount, boolean terminating) {}

  private final NodeFacts node;
  private final List<Pod> pods;
  private final Set<Ref> gone;
  private final Map<String, Quantity> used = new HashMap<>();
  private final Map<String, List<Holder>> holders = new ConcurrentHashMap<>();

  NodeUsage(NodeFacts node, List<Pod> bound) {
    this(node, bound, Set.of());
  }

  private NodeUsage(NodeFacts node, List<Pod> bound, Set<Ref> gone) {
    this.gone = gone;
    this.node = node;
    this.pods = bound.stream().filter(pod -> !pod.isFinished()).toList();
    pods.forEach(pod -> PodRequests.add(used, PodRequests.requests(pod.spec())));
    used.put("pods", Quantity.of(pods.size()));
  }

  public static NodeUsage of(NodeFacts node) {
    return Capacity.of(node.cluster()).usage(node);
  }

  static NodeUsage idle(NodeFacts node) {
    return new NodeUsage(node, List.of());
  }

  static Quantity allocatable(NodeFacts node, String resource) {
    return node.object().status().allocatable().getOrDefault(resource, Quantity.ZERO);
  }

  public NodeFacts node() {
    return node;
  }

  /** The pods that hold anything: all that are bound and not finished. */
  public List<Pod> pods() {
    return pods;
  }

  public Quantity used(String resource) {
    return used.getOrDefault(resource, Quantity.ZERO);
  }

  public Quantity free(String resource) {
    return allocatable(node, resource).minus(used(resource)).max(Quantity.ZERO);
  }

  /** The largest first. */
  public List<Holder> holders(String resource) {
    return holders.computeIfAbsent(resource, this::findHolders);
  }

  private List<Holder> findHolders(String resource) {
    return pods.stream()
        .map(
            pod ->
                new Holder(
                    Kinds.POD.ref(pod),
                    PodFacts.ownerOf(pod),
                    PodRequests.requests(pod.spec()).getOrDefault(resource, Quantity.ZERO),
                    pod.metadata().deletionTimestamp().isPresent()))
        .filter(holder -> holder.amount().millis() > 0)
        .sorted(Comparator.comparing(Holder::amount).reversed().thenComparing(Holder::pod))
        .toList();
  }

  @Fact("The pods on it that want no accelerator and could run elsewhere")
  public List<Ref> ordinaryPods() {
    return ordinary().map(Kinds.POD::ref).toList();
  }

  @Fact("The percentage of its CPU or memory, whichever is more, that those pods request")
  public long ordinaryShare() {
    NodeUsage theirs = new NodeUsage(node, ordinary().toList());
    return Stream.of("cpu", "memory")
        .mapToLong(
            resource ->
                Math.round(
                    100.0
                        * theirs.used(resource).millis()
                        / Math.max(1, allocatable(node, resource).millis())))
        .max()
        .orElse(0);
  }

  Optional<Ref> holderOf(HostPort port) {
    return pods.stream()
        .filter(pod -> HostPort.of(pod.spec()).stream().anyMatch(port::conflictsWith))
        .findFirst()
        .map(Kinds.POD::ref);
  }

  /** What it would be with this many more of a pod. */
  NodeUsage with(Pod pod, int count) {
    return new NodeUsage(
        node,
        Stream.concat(pods.stream(), Collections.nCopies(count, pod).stream()).toList(),
        gone);
  }

  /** What it would be without some of its pods. */
  NodeUsage without(Predicate<Pod> leaving) {
    return new NodeUsage(
        node,
        pods.stream().filter(leaving.negate()).toList(),
        Stream.concat(gone.stream(), pods.stream().filter(leaving).map(Kinds.POD::ref))
            .collect(Collectors.toSet()));
  }

  /** The pods that it is imagined without. */
  Set<Ref> gone() {
    return gone;
  }

  private Stream<Pod> ordinary() {
    return pods.stream()
        .filter(
            pod ->
                !pod.namespace().startsWith("kube-") && !pod.namespace().startsWith("openshift-"))
        .filter(pod -> !pod.belongsToItsNode())
        .filter(pod -> !AcceleratorPods.include(node.cluster(), pod));
  }
}
