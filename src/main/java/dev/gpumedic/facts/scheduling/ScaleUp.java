package dev.gpumedic.facts.scheduling;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.kube.Event;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.Lazy;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What the cluster autoscaler or Karpenter does about a waiting pod. Their messages tally every
 * pool, so each is held against the pools that could serve this pod.
 */
public final class ScaleUp {
  /** The autoscaler gives a new node this long to arrive. */
  private static final Duration PROVISIONING = Duration.ofMinutes(15);

  /** An autoscaler that is being refused tries again, and fails again, within this time. */
  private static final Duration RETRY = Duration.ofMinutes(10);

  private static final Pattern KARPENTER_POOL =
      Pattern.compile(
          "limits for (?:nodepool|provisioner):? \\(?(?:NodePool=)?\"?([a-z0-9][a-z0-9.-]*)");
  private static final Duration FIRST_ANSWER = Duration.ofMinutes(1);
  private static final Set<String> STARTED = Set.of("TriggeredScaleUp", "Nominated");
  private static final Set<String> REFUSED = Set.of("NotTriggerScaleUp", "FailedScaleUp");
  private static final Pattern AT_LIMIT =
      Pattern.compile("max node group size reached|max total nodes|max cluster .*limit reached");
  private static final Pattern KARPENTER_LIMIT =
      Pattern.compile("exceed limits for (nodepool|provisioner)|limits have been exhausted");

  private final PodFacts pod;
  private final Lazy<List<Event>> events = new Lazy<>(this::readEvents);
  private final Lazy<List<NodePool>> pools = new Lazy<>(this::findPools);

  private ScaleUp(PodFacts pod) {
    this.pod = pod;
  }

  public static ScaleUp of(PodFacts pod) {
    return pod.analysis(ScaleUp.class, () -> new ScaleUp(pod));
  }

  @Fact("Whether a node for it is on its way, or the autoscaler has yet to answer")
  public boolean underWay() {
    Optional<Event> latest = events.get().stream().findFirst();
    if (latest.filter(event -> STARTED.contains(event.reason()) && isRecent(event)).isPresent()) {
      return failures().isEmpty();
    }
    return latest.filter(event -> !STARTED.contains(event.reason())).isEmpty()
        && (isGrowing()
            || (pod.age().compareTo(FIRST_ANSWER) < 0
                && (!pools.get().isEmpty() || capacity().autoscaler().isKarpenter())));
  }

  @Fact("The autoscaler's latest word on it")
  public List<Quote> says() {
    return events.get().stream().limit(1).map(ScaleUp::quote).toList();
  }

  @Fact("The cloud's errors from adding a node that would serve it")
  public List<Quote> failures() {
    Instant started =
        events.get().stream()
            .filter(event -> STARTED.contains(event.reason()))
            .map(Event::lastSeen)
            .findFirst()
            .orElse(Instant.EPOCH);
    // Between two refusals the latest word is always a new attempt. A long wait gives that away.
    Instant since =
        pod.age().compareTo(PROVISIONING) > 0 && !isGrowing()
            ? Collections.min(List.of(started, pod.cluster().now().minus(RETRY)))
            : started;
    List<Quote> failures = new ArrayList<>();
    pools.get().stream()
        .filter(pool -> !pool.error().isEmpty())
        .forEach(
            pool -> failures.add(new Quote(Autoscaler.STATUS + " " + pool.name(), pool.error())));
    events.get().stream()
        .filter(
            event ->
                event.type().equals("Warning")
                    && !event.lastSeen().isBefore(isKarpenters(event) ? started : since))
        .map(ScaleUp::quote)
        .forEach(failures::add);
    if (!events.get().isEmpty() || !pools.get().isEmpty()) {
      capacity().autoscaler().failures().stream()
          .filter(event -> concernsIt(event, since))
          .limit(3)
          .map(ScaleUp::quote)
          .forEach(failures::add);
    }
    return failures;
  }

  @Fact("What the autoscaler holds against it, where no node has its device")
  public AutoscalerObjection objection() {
    return new AutoscalerObjection(
        pod, said(), pools().stream().anyMatch(pool -> pool.size() == 0 && pool.maximum() > 0));
  }

  @Fact("Whether a pool that could serve it rests after a failed scale-up")
  public boolean backingOff() {
    return pools.get().stream().anyMatch(pool -> pool.state().equals("Backoff"))
        || (!poolsKnown() && said().contains("in backoff") && moreNodesWouldHelp());
  }

  @Fact("Whether the autoscaler's status lists its pools")
  public boolean poolsKnown() {
    return !capacity().autoscaler().pools().isEmpty();
  }

  @Fact("The pools that could serve it")
  public List<NodePool> pools() {
    return pools.get();
  }

  @Fact("Whether every pool that could serve it is known to be at its maximum")
  public boolean atMaximum() {
    return (KARPENTER_LIMIT.matcher(said()).find() && moreNodesWouldHelp())
        || (!pools().isEmpty() && pools().stream().allMatch(pool -> pool.size() >= pool.maximum()))
        || (!pools().isEmpty() && said().contains("max cluster"));
  }

  @Fact("Whether the autoscaler speaks of a maximum, and nothing tells of which pool")
  public boolean perhapsAtMaximum() {
    boolean attributable =
        poolsKnown()
            && capacity().autoscaler().pools().stream()
                .allMatch(pool -> pool.size() < pool.maximum() || pool.sample().isPresent());
    return AT_LIMIT.matcher(said()).find()
        && !attributable
        && !Scheduling.of(pod).assessment().suiting().isEmpty();
  }

  @Fact(
      "The empty pools, named as accelerator pools, that the autoscaler does not expect to have the device")
  public List<NodePool> poolsWithoutDevice() {
    return expectsNoDevice()
            || (events.get().isEmpty()
                && Scheduling.of(pod).lastingObstacle() == Obstacle.NO_DEVICES)
        ? pools().stream()
            .filter(
                pool -> pool.size() == 0 && pool.maximum() > 0 && !pool.state().equals("Backoff"))
            .toList()
        : List.of();
  }

  @Fact(
      "Whether the autoscaler finds the device missing from some pool's template, and an empty pool may exist")
  public boolean perhapsWithoutDevice() {
    return expectsNoDevice()
        && (!poolsKnown()
            || capacity().autoscaler().pools().stream().anyMatch(pool -> pool.size() == 0));
  }

  @Fact("The cloud's name for the pool to change, or POOL if none is known")
  public String pool() {
    return pools().stream()
        .min(Comparator.comparing(pool -> pool.error().isEmpty()))
        .map(NodePool::pool)
        .or(() -> KARPENTER_POOL.matcher(said()).results().map(named -> named.group(1)).findFirst())
        .or(
            () ->
                Scheduling.of(pod).assessment().suiting().stream()
                    .map(group -> NodePool.labelOf(group.sample()))
                    .filter(name -> !name.isEmpty())
                    .findFirst())
        .orElse("POOL");
  }

  @Fact("That pool's least size")
  public int minimum() {
    return pools().stream().findFirst().map(NodePool::minimum).orElse(0);
  }

  @Fact("One more than that pool's maximum, or MAXIMUM if it is not known")
  public String raisedMaximum() {
    return pools().stream()
        .findFirst()
        .map(pool -> Integer.toString(pool.maximum() + 1))
        .orElse("MAXIMUM");
  }

  @Fact("The resource that a new node must have")
  public String resource() {
    return pod.devices().keySet().stream().findFirst().orElse("RESOURCE");
  }

  @Fact("karpenter if that provisions its nodes; otherwise the cloud (aks, eks or gke), or empty")
  public String provider() {
    if (events.get().stream().anyMatch(ScaleUp::isKarpenters)) {
      return "karpenter";
    }
    return cloud();
  }

  @Fact("The cluster's cloud: aks, eks, gke, or empty")
  public String cloud() {
    return pod.cluster().nodes().stream()
        .limit(10)
        .map(node -> node.platform().cloud())
        .filter(name -> !name.isEmpty())
        .findFirst()
        .orElse("");
  }

  @Fact("The cluster's region, or REGION if no node names it")
  public String region() {
    return pod.cluster().nodes().stream()
        .limit(10)
        .map(node -> node.labels().get("topology.kubernetes.io/region"))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse("REGION");
  }

  private boolean isGrowing() {
    return pools.get().stream().anyMatch(pool -> pool.state().equals("InProgress"));
  }

  private boolean expectsNoDevice() {
    return pod.devices().keySet().stream()
        .anyMatch(resource -> said().contains("Insufficient " + resource));
  }

  /**
   * A pod that existing accelerator nodes refuse for a mistake of its own would fare no better on
   * new ones.
   */
  private boolean moreNodesWouldHelp() {
    return Scheduling.of(pod).lastingObstacle() != Obstacle.RESOURCE_NAME
        && Scheduling.of(pod).lastingObstacle() != Obstacle.TAINT;
  }

  private boolean concernsIt(Event failure, Instant since) {
    if (failure.lastSeen().isBefore(since) || !moreNodesWouldHelp()) {
      return false;
    }
    if (failure.involvedObject().kind().equals("NodeClaim")) {
      return events.get().stream()
              .anyMatch(event -> event.message().contains(failure.involvedObject().name()))
          || (provider().equals("karpenter") && NodePool.soundsAccelerated(failure.message()));
    }
    return pools.get().stream()
            .anyMatch(
                pool ->
                    failure.message().contains(pool.name())
                        && (pool.state().equals("Backoff") || isRecent(failure)))
        || (!poolsKnown()
            && (said().contains("in backoff") || NodePool.soundsAccelerated(failure.message())));
  }

  private List<NodePool> findPools() {
    List<NodePool> all = capacity().autoscaler().pools();
    return all.stream()
        .filter(
            pool ->
                pool.sample()
                    .map(
                        node ->
                            !Scheduling.of(pod)
                                .assessment()
                                .filters()
                                .all(NodeUsage.idle(node))
                                .obstacle()
                                .lasts())
                    .orElseGet(() -> isMeantForIt(pool)))
        .toList();
  }

  /** A pool without nodes shows nothing but its name and its errors. */
  private boolean isMeantForIt(NodePool pool) {
    if (events.get().stream()
        .anyMatch(
            event -> STARTED.contains(event.reason()) && event.message().contains(pool.name()))) {
      return true;
    }
    boolean onlyHope =
        pool.state().equals("Backoff")
            && Scheduling.of(pod).lastingObstacle() == Obstacle.NO_DEVICES;
    return moreNodesWouldHelp()
        && (onlyHope
            || NodePool.soundsAccelerated(pool.name() + " " + pool.error())
            || pod.spec().nodeSelector().containsValue(pool.pool()));
  }

  private String said() {
    return events.get().stream().findFirst().map(Event::message).orElse("");
  }

  private List<Event> readEvents() {
    return pod.cluster().askFor(pod::events).orElse(List.of()).stream()
        .filter(
            event ->
                STARTED.contains(event.reason())
                    || REFUSED.contains(event.reason())
                    || isKarpenters(event))
        .toList();
  }

  private static boolean isKarpenters(Event event) {
    return event.message().startsWith("Failed to schedule pod")
        || event.message().startsWith("Pod should schedule on");
  }

  private boolean isRecent(Event event) {
    return event.lastSeen().plus(PROVISIONING).isAfter(pod.cluster().now());
  }

  private static Quote quote(Event event) {
    return new Quote(event.involvedObject().ref() + " event " + event.reason(), event.message());
  }

  private Capacity capacity() {
    return Capacity.of(pod.cluster());
  }
}
