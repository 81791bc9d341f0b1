package dev.gpumedic.facts.scheduling;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.ResourceNames;
import dev.gpumedic.facts.workload.PlannedWorkload;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Quantity;
import dev.gpumedic.support.document.Tree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Whether the nodes can hold all the pods of a job at once. */
public final class GangFit {
  private static final int FOLLOWED = 20;
  private static final int QUOTED = 3;

  /**
   * Pods of one template.
   *
   * @param variants the pod as each flavor that may be assigned would make it
   * @param topologyKey the node label in which all of their nodes must agree, or empty
   */
  public record Member(List<PodFacts> variants, long count, String topologyKey) {}

  /** What is taken to be better than it is. */
  private enum Supposing {
    EMPTY,
    SOUND,
    UNCORDONED
  }

  private record Shapes(List<PodShape> variants, long count, String topologyKey) {}

  private record Gang(List<Shapes> members, Set<Ref> placed) {}

  /** Jobs of one shape share their answers. */
  private record Known(Map<Gang, GangFit> fits) {}

  private static final Set<Supposing> AT_BEST = Set.of(Supposing.values());

  private final Capacity capacity;
  private final Gang gang;
  private final Map<Set<Supposing>, Boolean> answers = new ConcurrentHashMap<>();

  private GangFit(Capacity capacity, Gang gang) {
    this.capacity = capacity;
    this.gang = gang;
  }

  /** What the job's {@code placed} pods hold counts as free for it. */
  public static GangFit of(ClusterFacts cluster, List<Member> members, Set<Ref> placed) {
    List<Shapes> shapes =
        members.stream()
            .filter(member -> member.count() > 0)
            .map(
                member ->
                    new Shapes(
                        member.variants().stream().map(pod -> PodShape.of(pod, true)).toList(),
                        member.count(),
                        member.topologyKey()))
            .toList();
    return cluster
        .analysis(Known.class, () -> new Known(new ConcurrentHashMap<>()))
        .fits()
        .computeIfAbsent(new Gang(shapes, placed), gang -> new GangFit(Capacity.of(cluster), gang));
  }

  /** The pod that a template's spec would become. */
  public static PodFacts pod(ClusterFacts cluster, Ref job, Tree spec) {
    return PlannedPod.of(
        new PlannedWorkload(job, "", "", 1, Map.of(), Map.of(), spec, List.of()), cluster);
  }

  /** Whether an autoscaler may add accelerator nodes, so that today's nodes prove nothing. */
  public boolean nodesMayBeAdded() {
    Autoscaler autoscaler = capacity.autoscaler();
    return autoscaler.isKarpenter()
        || autoscaler.pools().stream()
            .anyMatch(
                pool ->
                    pool.size() < pool.maximum()
                        && pool.sample().map(NodeFacts::accelerated).orElse(true));
  }

  /** Whether it fits when every node is empty, sound and uncordoned. */
  public boolean fitsAtBest() {
    return holds(AT_BEST);
  }

  public boolean fitsNow() {
    return holds(Set.of());
  }

  /** Whether selectors or taints leave one of its templates no node with its devices. */
  public boolean selectsNoNode() {
    return gang.members().stream()
        .anyMatch(
            member ->
                member.variants().stream()
                    .map(shape -> capacity.assess(shape).lastingObstacle())
                    .allMatch(
                        Set.of(Obstacle.SELECTOR, Obstacle.TAINT, Obstacle.NO_DEVICES)::contains));
  }

  /**
   * The broken or cordoned nodes without which it can never run, or, if {@code now}, without which
   * it cannot run now.
   */
  public List<NodeFacts> lackedNodes(boolean now) {
    boolean lacksThem =
        (fitsAtBest() && !holds(Set.of(Supposing.EMPTY)))
            || (now && !fitsNow() && holds(Set.of(Supposing.SOUND, Supposing.UNCORDONED)));
    return !lacksThem
        ? List.of()
        : gang.members().stream()
            .flatMap(member -> member.variants().stream())
            .filter(shape -> !shape.devices().isEmpty() || !shape.claims().isEmpty())
            .flatMap(shape -> eligible(shape, AT_BEST))
            .filter(node -> node.cordoned() || !node.ready() || Capacity.isImpaired(node))
            .distinct()
            .limit(FOLLOWED)
            .toList();
  }

  /** For each template, how many of its pods the empty nodes hold, or why they hold none. */
  public List<Quote> roomAtBest() {
    Packing packing = packing(AT_BEST);
    List<Quote> quotes = new ArrayList<>();
    for (Shapes member : gang.members()) {
      long room = room(member, packing, AT_BEST);
      PodShape shape = member.variants().get(0);
      List<String> each =
          (shape.devices().isEmpty() ? shape.requests().keySet() : shape.devices())
              .stream()
                  .filter(resource -> !resource.equals("pods"))
                  .map(name -> ResourceNames.amount(name, shape.request(name)) + " " + name)
                  .toList();
      quotes.add(
          new Quote(
              "nodes",
              "it needs %s%s, and %s at most %d when empty"
                  .formatted(
                      Words.count(member.count(), "pod"),
                      each.isEmpty() ? "" : " with " + Words.list(each) + " each",
                      member.topologyKey().isEmpty()
                          ? "the nodes have room for"
                          : "the nodes of one " + member.topologyKey() + " have room for",
                      room)));
      if (room == 0) {
        NodeAssessment assessment = capacity.assess(shape);
        assessment.candidates().stream()
            .map(candidate -> assessment.filters().all(NodeUsage.idle(candidate.group().sample())))
            .filter(fit -> !fit.fits() && fit.node().accelerated())
            .limit(QUOTED)
            .forEach(fit -> quotes.add(new Quote(fit.node().ref().toString(), fit.summary())));
      }
    }
    return quotes;
  }

  private boolean holds(Set<Supposing> supposing) {
    return answers.computeIfAbsent(
        supposing,
        unused -> {
          Packing packing = packing(supposing);
          return gang.members().stream()
                  .allMatch(member -> room(member, packing, supposing) >= member.count())
              && packing.holds(
                  gang.members().stream().map(each -> anywhere(each, supposing)).toList());
        });
  }

  /** The pods of one template get one flavor, and one topology domain. */
  private long room(Shapes member, Packing packing, Set<Supposing> supposing) {
    String key = member.topologyKey();
    return member.variants().stream()
        .flatMap(
            shape ->
                eligible(shape, supposing)
                    .filter(node -> key.isEmpty() || node.labels().containsKey(key))
                    .collect(
                        Collectors.groupingBy(
                            node -> node.labels().getOrDefault(key, ""),
                            Collectors.mapping(NodeFacts::name, Collectors.toSet())))
                    .values()
                    .stream()
                    .map(domain -> new Packing.Pods(shape.requests(), member.count(), domain)))
        .mapToLong(packing::room)
        .max()
        .orElse(0);
  }

  private Packing.Pods anywhere(Shapes member, Set<Supposing> supposing) {
    return new Packing.Pods(
        member.variants().get(0).requests(),
        member.count(),
        member.variants().stream()
            .flatMap(shape -> eligible(shape, supposing))
            .map(NodeFacts::name)
            .collect(Collectors.toSet()));
  }

  private Stream<NodeFacts> eligible(PodShape shape, Set<Supposing> supposing) {
    return capacity.assess(shape).candidates().stream()
        .filter(
            candidate ->
                candidate.standing().blockers().stream()
                    .allMatch(blocker -> isSupposedAway(blocker.obstacle(), supposing)))
        .flatMap(candidate -> candidate.group().nodes().stream());
  }

  private static boolean isSupposedAway(Obstacle obstacle, Set<Supposing> supposing) {
    return switch (obstacle) {
      case CORDON -> supposing.contains(Supposing.UNCORDONED);
      case IMPAIRED -> supposing.contains(Supposing.SOUND);
      default -> !obstacle.lasts() && supposing.contains(Supposing.EMPTY);
    };
  }

  private Packing packing(Set<Supposing> supposing) {
    List<PodShape> shapes =
        gang.members().stream().flatMap(member -> member.variants().stream()).toList();
    List<NodeFacts> nodes =
        shapes.stream().flatMap(shape -> eligible(shape, supposing)).distinct().toList();
    List<NodeUsage> usages =
        supposing.contains(Supposing.EMPTY)
            ? nodes.stream().map(NodeUsage::idle).toList()
            : capacity.usage(nodes);
    Map<String, Map<String, Quantity>> offers = new HashMap<>();
    for (NodeUsage all : usages) {
      NodeUsage usage =
          gang.placed().isEmpty()
              ? all
              : all.without(pod -> gang.placed().contains(Kinds.POD.ref(pod)));
      Map<String, Quantity> free = new HashMap<>();
      for (PodShape shape : shapes) {
        shape.requests().keySet().forEach(name -> free.put(name, usage.free(name)));
      }
      if (supposing.contains(Supposing.SOUND)) {
        shapes.stream()
            .flatMap(shape -> shape.devices().stream())
            .forEach(name -> free.put(name, freeWhenSound(usage, name)));
      }
      offers.put(usage.node().name(), free);
    }
    return new Packing(offers);
  }

  /** A broken node that does not say how many devices it has may have all that are needed. */
  private Quantity freeWhenSound(NodeUsage usage, String resource) {
    return capacity
        .whenSound(usage.node(), resource)
        .map(total -> total.minus(usage.used(resource)).max(Quantity.ZERO))
        .orElseGet(
            () ->
                new Quantity(
                    gang.members().stream()
                        .mapToLong(
                            each ->
                                each.count() * each.variants().get(0).request(resource).millis())
                        .sum()));
  }
}
