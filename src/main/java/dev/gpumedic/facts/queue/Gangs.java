package dev.gpumedic.facts.queue;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.kube.ApiObject;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.PodRequests;
import dev.gpumedic.facts.queue.QueueVerdict.Outcome;
import dev.gpumedic.facts.scheduling.Capacity;
import dev.gpumedic.facts.scheduling.GangFit;
import dev.gpumedic.facts.scheduling.NodeSelection;
import dev.gpumedic.facts.scheduling.NodeUsage;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Quantity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the queue systems have in common: a gang, its sums, and its turn on the nodes. */
final class Gangs {
  static final int QUOTED = 4;

  private Gangs() {}

  static Map<String, Quantity> times(Map<String, Quantity> requests, long count) {
    Map<String, Quantity> all = new TreeMap<>();
    // The cast saturates, where a product of longs would wrap round.
    requests.forEach(
        (name, each) ->
            all.put(
                name,
                new Quantity(
                    Math.min(Long.MAX_VALUE / 64, (long) ((double) each.millis() * count)))));
    return all;
  }

  static Map<String, Quantity> total(List<GangFit.Member> members) {
    Map<String, Quantity> all = new TreeMap<>();
    members.forEach(
        it ->
            PodRequests.add(
                all, times(PodRequests.requests(it.variants().get(0).spec()), it.count())));
    return all;
  }

  static Quantity allocatable(ClusterFacts cluster, String resource) {
    return Quantity.of(
        Math.min(
            Long.MAX_VALUE / 2000,
            cluster.nodes().stream()
                .mapToLong(
                    node ->
                        node.object()
                            .status()
                            .allocatable()
                            .getOrDefault(resource, Quantity.ZERO)
                            .whole())
                .sum()));
  }

  static List<Quote> existing(Kind<?> kind, List<? extends ApiObject> objects) {
    List<String> names = objects.stream().map(ApiObject::name).toList();
    return List.of(
        new Quote(
            kind.resource(),
            names.isEmpty() ? "there are none" : "the cluster has " + Words.list(names)));
  }

  /** The pods, with those that ask the same of a node taken together. */
  static List<GangFit.Member> ofPods(List<PodFacts> pods) {
    return pods.stream()
        .collect(
            Collectors.groupingBy(
                pod ->
                    List.of(
                        PodRequests.requests(pod.spec()),
                        NodeSelection.of(pod.spec()),
                        pod.spec().tolerations()),
                LinkedHashMap::new,
                Collectors.toList()))
        .values()
        .stream()
        .map(alike -> new GangFit.Member(List.of(alike.get(0)), alike.size(), ""))
        .toList();
  }

  /** The pods that any choice of {@code minMember} of them must have. */
  static List<GangFit.Member> fewest(List<GangFit.Member> members, long minMember) {
    long spare =
        Math.max(
            0, members.stream().mapToLong(GangFit.Member::count).sum() - Math.max(1, minMember));
    return members.stream()
        .filter(member -> member.count() > spare)
        .map(member -> new GangFit.Member(member.variants(), member.count() - spare, ""))
        .toList();
  }

  /**
   * For a gang that its queue has room for: whether the nodes have room now, and who holds them.
   */
  static QueueVerdict turnOnNodes(QueuedJob job, Ref queue, List<GangFit.Member> members) {
    ClusterFacts cluster = job.cluster();
    GangFit gang = GangFit.of(cluster, members, job.placed());
    boolean isWhole =
        job.members().size() > members.stream().mapToLong(GangFit.Member::count).sum();
    // A job that runs with its fewest pods waits for room for one more.
    GangFit next =
        isWhole && gang.fitsNow() && !job.placed().isEmpty()
            ? GangFit.of(cluster, ofPods(job.pods().subList(0, 1)), Set.of())
            : gang;
    if (next.fitsNow()) {
      return QueueVerdict.of(Outcome.ADMISSIBLE, queue, queue + " and the nodes have room for it");
    }
    Map<String, Quantity> wanted = total(members);
    List<Quote> holders =
        wanted.keySet().stream()
            .filter(cluster.resourceNames()::isAccelerator)
            .limit(1)
            .flatMap(resource -> holders(job, resource).stream())
            .toList();
    return QueueVerdict.of(
            Outcome.WAITING,
            queue,
            next.fitsAtBest()
                ? "it is within the limits of "
                    + queue
                    + ", and other pods must first make room on the nodes"
                : "it is within the limits of "
                    + queue
                    + ", and needs nodes that the autoscaler has yet to add")
        .seeing(holders)
        .lacking(next.lackedNodes(true));
  }

  private static List<Quote> holders(QueuedJob job, String resource) {
    List<NodeUsage> usage = Capacity.of(job.cluster()).usage(job.cluster().acceleratorNodes());
    Map<Ref, Long> held = new TreeMap<>();
    usage.forEach(
        node ->
            node.holders(resource)
                .forEach(it -> held.merge(it.owner(), it.amount().millis(), Long::sum)));
    held.remove(job.ref());
    long free = usage.stream().mapToLong(node -> node.free(resource).millis()).sum();
    return Stream.concat(
            Stream.of(new Quote("nodes", QueueVerdict.amount(resource, free) + " are free in all")),
            largest(held, resource, "nodes").stream())
        .toList();
  }

  static List<Quote> largest(Map<Ref, Long> held, String resource, String source) {
    return held.entrySet().stream()
        .filter(each -> each.getValue() > 0)
        .sorted(Map.Entry.<Ref, Long>comparingByValue().reversed())
        .limit(QUOTED)
        .map(
            each ->
                new Quote(
                    source,
                    each.getKey() + " is using " + QueueVerdict.amount(resource, each.getValue())))
        .toList();
  }

  /** A queue and those above it, as far as they exist. */
  static <T extends ApiObject> List<T> lineage(
      List<T> queues, String name, Function<T, String> parent) {
    Map<String, T> left = new HashMap<>();
    queues.forEach(queue -> left.put(queue.name(), queue));
    List<T> lineage = new ArrayList<>();
    for (T queue = left.remove(name); queue != null; queue = left.remove(parent.apply(queue))) {
      lineage.add(queue);
    }
    return lineage;
  }

  static Ref jobOf(Kind<?> kind, ApiObject group) {
    return group.metadata().ownerReferences().stream()
        .findFirst()
        .map(owner -> owner.in(group.namespace()))
        .orElse(kind.ref(group));
  }
}
