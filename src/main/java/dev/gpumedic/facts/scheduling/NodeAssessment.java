package dev.gpumedic.facts.scheduling;

import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.support.Lazy;
import dev.gpumedic.support.Spelling;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How near the nodes come to taking pods of one shape. It reads other pods only where sums matter.
 */
final class NodeAssessment {
  /** Of nodes that are alike and broken, this many are followed up for a pod. */
  private static final int FOLLOWED_ALIKE = 20;

  /** A group, with the standing blockers that all its nodes share. */
  record Candidate(NodeGroup group, NodeFit standing) {}

  /**
   * Of equally distant nodes, the nearer has label values more like those selected, then more to
   * offer.
   */
  static final Comparator<NodeFit> NEAREST_FIRST =
      Comparator.comparingInt(NodeFit::distance)
          .thenComparing(fit -> !fit.node().accelerated())
          .thenComparingInt(
              fit ->
                  fit.all(Blocker.Unselected.class).stream()
                      .mapToInt(NodeAssessment::unlikeness)
                      .sum())
          .thenComparingDouble(
              fit ->
                  -fit.all(Blocker.Shortage.class).stream()
                      .mapToDouble(
                          each -> (double) each.free().millis() / each.requested().millis())
                      .sum());

  private final PodShape shape;
  private final Capacity capacity;
  private final SchedulerFilters filters;
  private final Lazy<List<NodeFacts>> unmarked = new Lazy<>(this::findUnmarked);
  private final Lazy<List<Candidate>> candidates = new Lazy<>(this::rank);
  private final Lazy<Optional<NodeFit>> nearest = new Lazy<>(this::findNearest);
  private final Lazy<List<NodeFacts>> impaired =
      new Lazy<>(() -> heldBack(Capacity::isImpaired, Obstacle.IMPAIRED));
  private final Lazy<List<NodeFacts>> cordoned =
      new Lazy<>(() -> heldBack(NodeFacts::cordoned, Obstacle.CORDON));

  private final boolean onlyUnsuited;
  private final Lazy<NodeAssessment> unsuited = new Lazy<>(this::withoutSuiting);

  NodeAssessment(PodShape shape, Capacity capacity) {
    this(shape, capacity, false);
  }

  private NodeAssessment(PodShape shape, Capacity capacity, boolean onlyUnsuited) {
    this.onlyUnsuited = onlyUnsuited;
    this.shape = shape;
    this.capacity = capacity;
    this.filters = new SchedulerFilters(shape, capacity);
  }

  /** The same among the other nodes, for a pod whose own job fills those that suit it. */
  NodeAssessment unsuited() {
    return unsuited.get();
  }

  private NodeAssessment withoutSuiting() {
    return new NodeAssessment(shape, capacity, true);
  }

  PodShape shape() {
    return shape;
  }

  SchedulerFilters filters() {
    return filters;
  }

  /** The nearest first. */
  List<Candidate> candidates() {
    return candidates.get();
  }

  /** The groups that would take the pod if they were empty. */
  List<NodeGroup> suiting() {
    return candidates().stream()
        .filter(each -> each.standing().fits() || each.standing().obstacle() == Obstacle.CLAIM_HELD)
        .map(Candidate::group)
        .toList();
  }

  /** What would keep it waiting in an empty, sound cluster. */
  Obstacle lastingObstacle() {
    Obstacle standing = standingObstacle();
    if (standing.lasts()) {
      return standing;
    }
    return Unknown.ifKnown(this::obstacle).filter(Obstacle::lasts).orElse(Obstacle.NONE);
  }

  /** The gravest blocker of the nearest node. */
  Obstacle obstacle() {
    Obstacle standing = standingObstacle();
    return standing.lasts()
        ? standing
        : nearest.get().map(NodeFit::obstacle).orElse(Obstacle.NO_DEVICES);
  }

  /** Where other pods cannot be read, it is judged by the standing filters alone. */
  Optional<NodeFit> nearest() {
    Optional<NodeFit> standing = candidates().stream().findFirst().map(Candidate::standing);
    if (!standingObstacle().lasts()) {
      return capacity.cluster().askFor(nearest::get).orElse(standing);
    }
    // Sums do not decide the cause, so they are not worth more than the pods of one node.
    return Unknown.ifKnown(nearest::get)
        .orElseGet(
            () ->
                standing.map(
                    fit ->
                        capacity
                            .cluster()
                            .askFor(() -> filters.all(capacity.usage(fit.node())))
                            .orElse(fit)));
  }

  List<NodeFacts> impairedNodes() {
    return impaired.get();
  }

  /** Nodes that pass its other filters, show no device, and are not known to be CPU machines. */
  List<NodeFacts> unmarkedNodes() {
    return unmarked.get();
  }

  private List<NodeFacts> findUnmarked() {
    return candidates().stream()
        .filter(
            each ->
                !each.group().sample().accelerated()
                    && !each.standing().fits()
                    && each.standing().blockers().stream()
                        .allMatch(blocker -> blocker.obstacle() == Obstacle.NO_DEVICES))
        .flatMap(each -> each.group().unidentified().stream())
        .limit(FOLLOWED_ALIKE)
        .toList();
  }

  List<NodeFacts> unlabelledNodes(ShareRequest share) {
    return obstacle() == Obstacle.NONE ? List.of() : heldBack(share::lacksLabel, Obstacle.IMPAIRED);
  }

  List<NodeFacts> cordonedNodes() {
    return cordoned.get();
  }

  /** Whether it fits once the pods that are ending have gone. */
  boolean roomIsComing() {
    return !obstacle().lasts()
        && obstacle() != Obstacle.NONE
        && suiting().stream()
            .flatMap(group -> group.emptying().stream().limit(FOLLOWED_ALIKE))
            .anyMatch(usage -> filters.all(usage).fits());
  }

  private Obstacle standingObstacle() {
    Optional<NodeFit> best = candidates().stream().findFirst().map(Candidate::standing);
    Obstacle obstacle = best.map(NodeFit::obstacle).orElse(Obstacle.NO_DEVICES);
    boolean selectsWhatIsNotThere =
        obstacle == Obstacle.SELECTOR
            && shape.devices().isEmpty()
            && capacity.cluster().acceleratorNodes().isEmpty();
    return selectsWhatIsNotThere ? Obstacle.NO_DEVICES : obstacle;
  }

  private List<Candidate> rank() {
    List<NodeGroup> groups =
        shape
            .selection()
            .pinnedNode()
            .flatMap(capacity.cluster()::node)
            .map(node -> List.of(new NodeGroup(List.of(node), capacity)))
            .orElseGet(() -> capacity.groups(shape.distinguishingKeys()));
    return groups.stream()
        .map(group -> new Candidate(group, filters.standing(group.sample())))
        .filter(each -> !onlyUnsuited || !each.standing().fits())
        .sorted(Comparator.comparing(Candidate::standing, NEAREST_FIRST))
        .toList();
  }

  /** Goes through the groups a distance at a time, and stops where none can come nearer. */
  private Optional<NodeFit> findNearest() {
    Map<Integer, List<NodeGroup>> byDistance =
        candidates().stream()
            .collect(
                Collectors.groupingBy(
                    each -> each.standing().distance(),
                    TreeMap::new,
                    Collectors.mapping(Candidate::group, Collectors.toList())));
    Optional<NodeFit> best = Optional.empty();
    for (Map.Entry<Integer, List<NodeGroup>> tier : byDistance.entrySet()) {
      if (best.isPresent() && best.get().distance() <= tier.getKey()) {
        break;
      }
      best =
          Stream.concat(
                  best.stream(),
                  Unknown.mapAll(
                          tier.getValue(), group -> group.roomiest(shape.requests().keySet()))
                      .stream()
                      .flatMap(List::stream)
                      .map(filters::all))
              .min(NEAREST_FIRST);
    }
    return best;
  }

  /** The nodes that nothing but their health or a cordon keeps from taking it. */
  private List<NodeFacts> heldBack(Predicate<NodeFacts> suspect, Obstacle obstacle) {
    List<NodeFacts> suspects =
        candidates().stream()
            .filter(each -> isOnlyHeldBack(each.standing()) && suspect.test(each.group().sample()))
            .flatMap(each -> each.group().nodes().stream().limit(FOLLOWED_ALIKE))
            .toList();
    return Unknown.mapAll(
            suspects,
            node ->
                filters.all(
                    capacity
                        .cluster()
                        .askFor(() -> capacity.usage(node))
                        .orElseGet(() -> NodeUsage.idle(node))))
        .stream()
        .filter(fit -> isOnlyHeldBack(fit) && fit.has(obstacle))
        .map(NodeFit::node)
        .toList();
  }

  private static boolean isOnlyHeldBack(NodeFit fit) {
    return fit.obstacle().compareTo(Obstacle.IMPAIRED) <= 0;
  }

  /** 0 for a value that holds the selected one, as a product's full name holds its short one. */
  private static int unlikeness(Blocker.Unselected blocker) {
    return blocker
        .actual()
        .map(
            actual ->
                blocker.wanted().values().stream()
                    .mapToInt(
                        wanted -> actual.contains(wanted) ? 0 : Spelling.distance(actual, wanted))
                    .min()
                    .orElse(0))
        .orElse((int) Short.MAX_VALUE);
  }
}
