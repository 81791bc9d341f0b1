package dev.gpumedic.facts.scheduling;

import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.LabelSelector;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.PodRequests;
import dev.gpumedic.facts.workload.Manifests;
import dev.gpumedic.facts.workload.PlannedWorkload;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Places planned workloads on the nodes one after another, so that each meets what those before it
 * took.
 */
public final class FitSimulation {
  private static final int MOST_ON_A_NODE = 1000;

  private final ClusterFacts cluster;
  private final LabelSelector nodes;
  private final List<String> doubts;
  private final Map<String, NodeUsage> changed = new HashMap<>();
  private final Map<String, Long> charged = new HashMap<>();
  private boolean claimsPlaced;

  private FitSimulation(ClusterFacts cluster, LabelSelector nodes, List<String> doubts) {
    this.doubts = doubts;
    this.cluster = cluster;
    this.nodes = nodes;
  }

  /**
   * Only the nodes with these labels are considered. Where a list of nodes, pods or quotas cannot
   * be had, it goes on with what is known and tells {@code lacking}.
   */
  public static List<FitResult> of(
      Manifests manifests, ClusterFacts cluster, LabelSelector nodes, Consumer<Unknown> lacking) {
    ClusterFacts known = manifests.appliedTo(cluster);
    List<String> doubts = new ArrayList<>();
    while (true) {
      try {
        return Unknown.mapAll(
            manifests.workloads(), new FitSimulation(known, nodes, doubts)::forecast);
      } catch (Unknown unknown) {
        Kind<?> kind = dispensable(unknown, cluster.snapshot()).orElseThrow(() -> unknown);
        lacking.accept(unknown);
        if (!kind.equals(Kinds.NODE)) {
          doubts.add("the " + kind.plural() + " that could not be read");
        }
        known =
            new ClusterFacts(
                known.snapshot().toBuilder().objects(kind, List.of(), List.of(Scope.ALL)).build(),
                cluster.vendors());
      }
    }
  }

  /** A kind whose list was asked for in vain, and without which there is still something to say. */
  private static Optional<Kind<?>> dispensable(Unknown unknown, Snapshot snapshot) {
    return Stream.<Kind<?>>of(Kinds.NODE, Kinds.POD, Kinds.RESOURCE_QUOTA)
        .filter(
            kind ->
                !snapshot.seen(Kinds.NODE).isEmpty()
                    && unknown.needs().stream()
                        .anyMatch(
                            need ->
                                need instanceof Need.Listing listing
                                    && listing.kind().equals(kind)
                                    && snapshot.whyUnread(need).isPresent()))
        .findFirst();
  }

  private FitResult forecast(PlannedWorkload workload) {
    if (!workload.mistakes().isEmpty()) {
      return refused(workload, workload.mistakes());
    }
    PodFacts pod = PlannedPod.of(workload, cluster);
    Optional<String> missingClass =
        pod.spec()
            .runtimeClassName()
            .filter(name -> cluster.snapshot().find(Kinds.RUNTIME_CLASS, "", name).isEmpty());
    if (missingClass.isPresent()) {
      return refused(
          workload,
          List.of(
              workload.origin() + ": the RuntimeClass " + missingClass.get() + " does not exist"));
    }
    Scheduling scheduling = new Scheduling(pod, true);
    SchedulerFilters filters = scheduling.assessment().filters();
    List<NodeFacts> considered =
        cluster.nodes().stream()
            .filter(
                node ->
                    nodes.matches(node.labels())
                        && (pod.nodeName().isEmpty() || pod.nodeName().equals(node.name())))
            .toList();
    List<NodeUsage> before =
        usage(
            considered.stream()
                .filter(node -> node.accelerated() || !filters.standing(node).obstacle().lasts())
                .toList());
    // Applying it again replaces the pods that it has now.
    Predicate<Pod> replaced =
        other -> !PlannedPod.is(other) && PodFacts.ownerOf(other).equals(workload.ref());
    long existing =
        before.stream().flatMap(usage -> usage.pods().stream()).filter(replaced).count();
    before.stream()
        .filter(usage -> usage.pods().stream().anyMatch(replaced))
        .forEach(usage -> changed.put(usage.node().name(), usage.without(replaced)));

    Set<NodeFacts> read = before.stream().map(NodeUsage::node).collect(Collectors.toSet());
    List<NodeFit> fits =
        considered.stream()
            .map(node -> read.contains(node) ? filters.all(usage(node)) : filters.standing(node))
            .sorted(NodeAssessment.NEAREST_FIRST)
            .toList();
    Map<String, Long> room = new LinkedHashMap<>();
    fits.stream()
        .filter(NodeFit::fits)
        .forEach(
            fit ->
                room.put(
                    fit.node().name(),
                    workload.onEveryNode() ? 1 : room(filters.shape(), usage(fit.node()))));
    long wanted =
        workload.onEveryNode()
            ? fits.stream()
                .filter(fit -> !fit.has(Obstacle.SELECTOR) && !fit.has(Obstacle.TAINT))
                .count()
            : workload.replicas();
    List<QuotaExcess> excesses =
        QuotaExcess.of(
            cluster, pod.namespace(), pod.spec(), Math.max(0, wanted - existing), charged);
    List<NodeFit> blocked = fits.stream().filter(fit -> !fit.fits()).toList();
    FitResult forecast =
        new FitResult(
            workload,
            PodRequests.requests(pod.spec()),
            wanted,
            room,
            blocked,
            excesses.stream()
                .map(QuotaExcess::quote)
                .map(quote -> quote.source() + ", " + quote.text())
                .toList(),
            excesses.stream()
                .mapToLong(excess -> existing + excess.admitted())
                .min()
                .orElse(wanted),
            unmodelled(scheduling, pod, before),
            room.isEmpty()
                ? blocked.stream().findFirst().flatMap(fit -> UnblockingEdit.to(fit, pod))
                : Optional.empty());
    if (!workload.takesTurns()) {
      place(pod, forecast, existing);
      claimsPlaced |= !filters.shape().claims().isEmpty();
    }
    return forecast;
  }

  private void place(PodFacts pod, FitResult forecast, long existing) {
    long left = forecast.fitting();
    QuotaExcess.charge(charged, pod.namespace(), pod.spec(), Math.max(0, left - existing));
    for (Map.Entry<String, Long> node : forecast.room().entrySet()) {
      int placed = (int) Math.min(left, node.getValue());
      if (placed > 0) {
        changed.put(
            node.getKey(),
            usage(cluster.node(node.getKey()).orElseThrow()).with(pod.object(), placed));
      }
      left -= placed;
    }
  }

  private long room(PodShape shape, NodeUsage usage) {
    long byResources =
        shape.requests().entrySet().stream()
            .filter(request -> !shape.claims().serve(usage.node(), request.getKey()))
            .mapToLong(
                request -> usage.free(request.getKey()).millis() / request.getValue().millis())
            .min()
            .orElse(0);
    long most =
        shape
            .claims()
            .room(usage, Math.min(byResources, shape.ports().isEmpty() ? MOST_ON_A_NODE : 1));
    return shape.share().map(share -> share.room(usage, most)).orElse(most);
  }

  private List<String> unmodelled(Scheduling scheduling, PodFacts pod, List<NodeUsage> usage) {
    List<String> rules = new ArrayList<>(scheduling.unmodelled());
    rules.addAll(doubts);
    if (usage.stream()
        .flatMap(each -> each.pods().stream())
        .filter(other -> other.namespace().equals(pod.namespace()))
        .flatMap(other -> other.spec().affinity().podAntiAffinity().required().stream())
        .anyMatch(term -> term.labelSelector().matches(pod.labels()))) {
      rules.add("other pods' anti-affinity");
    }
    if (claimsPlaced && !scheduling.assessment().shape().claims().isEmpty()) {
      rules.add("the claims of the workloads before it");
    }
    return rules;
  }

  private List<NodeUsage> usage(List<NodeFacts> wanted) {
    return Capacity.of(cluster).usage(wanted).stream()
        .map(usage -> changed.getOrDefault(usage.node().name(), usage))
        .toList();
  }

  private NodeUsage usage(NodeFacts node) {
    return usage(List.of(node)).get(0);
  }

  private static FitResult refused(PlannedWorkload workload, List<String> reasons) {
    return new FitResult(
        workload,
        Map.of(),
        workload.replicas(),
        Map.of(),
        List.of(),
        reasons,
        0,
        List.of(),
        Optional.empty());
  }
}
