package dev.gpumedic.facts.operator;

import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.ClusterPolicy;
import dev.gpumedic.evidence.kube.Event;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.LabelSelector;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.Role;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.Failure;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** An operator's upgrade of one node's driver, which cordons and empties the node. */
public record DriverUpgrade(NodeFacts node) {
  private static final Set<String> AT_REST = Set.of("", "upgrade-done", "upgrade-required");
  private static final Set<String> EVICTING =
      Set.of("pod-deletion-required", "drain-required", "upgrade-failed");
  private static final String WAITING_SINCE = "driver-upgrade-wait-for-pod-completion-start-time";

  /** The release from which a pool's own upgradePolicy counts, and not the policy's. */
  private static final int POOLS_DECIDE = 2607;

  @Fact("The node label that holds its state")
  public String label() {
    return Operands.of(node).product().map(each -> each.upgrade().stateLabel()).orElse("");
  }

  @Fact("Its state, such as wait-for-jobs-required; empty if there has been none")
  public String state() {
    return node.labels().getOrDefault(label(), "");
  }

  @Fact("Whether it has begun on this node and has not ended")
  public boolean underway() {
    return !AT_REST.contains(state());
  }

  @Fact("Whether it has failed, or nothing shows progress in the last 20 minutes")
  public boolean stuck() {
    return underway()
        && (state().equals("upgrade-failed")
            || lastProgress()
                .filter(at -> at.plus(Operators.PATIENCE).isAfter(node.cluster().now()))
                .isEmpty());
  }

  @Fact("The workloads on the node that it waits for")
  public List<PodFacts> blockers() {
    Predicate<PodFacts> blocks;
    if (state().equals("wait-for-jobs-required")) {
      LabelSelector awaited = awaited();
      blocks =
          pod ->
              awaited.equals(LabelSelector.EVERYTHING)
                  ? !pod.devices().isEmpty()
                  : awaited.matches(pod.labels());
    } else if (EVICTING.contains(state()) || Operands.of(node).heldByDriver()) {
      blocks = pod -> !pod.devices().isEmpty();
    } else {
      return List.of();
    }
    ClusterFacts cluster = node.cluster();
    return cluster.snapshot().list(Kinds.POD, new Scope.OnNode(node.name())).stream()
        .filter(pod -> !pod.isFinished())
        .map(cluster::pod)
        .filter(PodFacts::workload)
        .filter(blocks)
        .toList();
  }

  @Fact("Whether it waits for jobs without a time-out")
  public boolean waitsForEver() {
    return state().equals("wait-for-jobs-required")
        && completion().filter(each -> each.timeoutSeconds() == 0).isPresent();
  }

  @Fact("The NVIDIADriver whose upgradePolicy counts in place of the policy's")
  public Optional<Ref> pool() {
    return Operands.of(node).release() >= POOLS_DECIDE
        ? Operands.of(node).driverPool()
        : Optional.empty();
  }

  private Optional<ClusterPolicy.Completion> completion() {
    Optional<Ref> pool = pool();
    if (pool.isPresent()) {
      return Operands.of(node)
          .product()
          .flatMap(
              each ->
                  node.cluster()
                      .snapshot()
                      .find(each.poolKind(node.cluster()), "", pool.get().name()))
          .map(found -> found.spec().upgradePolicy().waitForCompletion());
    }
    return Operands.of(node)
        .policy()
        .map(policy -> policy.object().spec().driver().upgradePolicy().waitForCompletion());
  }

  private LabelSelector awaited() {
    String selector = completion().map(ClusterPolicy.Completion::podSelector).orElse("");
    try {
      return LabelSelector.parse(selector);
    } catch (Failure failure) {
      throw Unknown.because(
          "the pods that the driver upgrade waits for", "the policy's podSelector does not parse");
    }
  }

  /**
   * The label has no time of its own, so the newest of the things that accompany a change stands
   * for it.
   */
  private Optional<Instant> lastProgress() {
    Stream<Instant> waiting =
        node.annotations().entrySet().stream()
            .filter(
                each ->
                    each.getKey().endsWith(WAITING_SINCE) && each.getValue().matches("\\d{1,11}"))
            .map(each -> Instant.ofEpochSecond(Long.parseLong(each.getValue())));
    Stream<Instant> driverPods =
        Operands.of(node).pods().stream()
            .filter(pod -> pod.role() == Role.DRIVER)
            .map(pod -> pod.object().metadata().creationTimestamp());
    List<Supplier<List<Instant>>> reads =
        List.of(
            () ->
                Operands.of(node).policy().flatMap(OperatorPolicy::unreadySince).stream().toList(),
            () ->
                node.cluster().events().about(node.ref(), node.object().metadata()).stream()
                    .filter(
                        event ->
                            event.reason().equals("NodeNotSchedulable")
                                || (event.reason().endsWith("DriverUpgrade") && event.count() <= 1))
                    .map(Event::lastSeen)
                    .toList());
    return Stream.of(
            waiting, driverPods, node.cluster().askForAny(reads).stream().flatMap(List::stream))
        .flatMap(Function.identity())
        .max(Comparator.naturalOrder());
  }
}
