package dev.gpumedic.facts.queue;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.kube.Meta;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.CardSharing;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.PodRequests;
import dev.gpumedic.facts.queue.QueueVerdict.Edit;
import dev.gpumedic.facts.queue.QueueVerdict.Outcome;
import dev.gpumedic.facts.scheduling.GangFit;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Quantity;
import dev.gpumedic.support.document.Tree;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A KAI PodGroup. Its queue and every queue above that can hold it back. */
record KaiEntry(ClusterFacts cluster, Kai.PodGroup group) implements QueueEntry {
  private static final List<String> RESOURCES = List.of("gpu", "cpu", "memory");
  private static final long MEGABYTE = 1_000_000;

  /** One bound of one queue, in thousandths of the queue's unit. */
  private record Bound(Ref queue, String resource, String field, long value) {
    @Override
    public String toString() {
      return "the %s %s of %s is %s".formatted(resource, field, queue, shown(value));
    }
  }

  @Override
  public String system() {
    return "KAI";
  }

  @Override
  public Ref ref() {
    return Kai.POD_GROUP.ref(group);
  }

  @Override
  public String resource() {
    return Kai.POD_GROUP.resource();
  }

  @Override
  public Meta metadata() {
    return group.metadata();
  }

  @Override
  public List<Tree> templates() {
    return List.of();
  }

  @Override
  public Map<String, Quantity> requests() {
    return Map.of();
  }

  @Override
  public List<Quote> says() {
    return group.reasons().stream()
        .map(each -> new Quote(ref() + " " + each.reason(), each.message()))
        .toList();
  }

  @Override
  public QueueVerdict verdict(QueuedJob job) {
    List<Kai.Queue> all = cluster.snapshot().list(Kai.QUEUE);
    List<Kai.Queue> lineage =
        Gangs.lineage(all, group.spec().queue(), queue -> queue.spec().parentQueue());
    String above =
        lineage.isEmpty()
            ? group.spec().queue()
            : lineage.get(lineage.size() - 1).spec().parentQueue();
    if (lineage.isEmpty() || !above.isEmpty()) {
      return QueueVerdict.of(
              Outcome.MISSING,
              job.ref(),
              above.isEmpty()
                  ? "it has no queue, and KAI requires one"
                  : (lineage.isEmpty() ? "its queue " : "its queue's parent ")
                      + above
                      + " does not exist")
          .seeing(Gangs.existing(Kai.QUEUE, all));
    }
    Ref queue = Kai.QUEUE.ref(lineage.get(0));
    List<String> children =
        all.stream()
            .filter(each -> each.spec().parentQueue().equals(queue.name()))
            .map(Kai.Queue::name)
            .toList();
    if (!children.isEmpty()) {
      return QueueVerdict.of(
              Outcome.MISSING,
              queue,
              "it uses the parent queue " + queue.name() + ", and only a leaf queue accepts jobs")
          .seeing(queue, "its children are " + Words.list(children));
    }
    List<GangFit.Member> members =
        Gangs.fewest(Gangs.ofPods(job.members()), group.spec().minMember());
    List<Bound> bounds = lineage.stream().flatMap(this::bounds).toList();
    for (Bound bound : bounds) {
      long asked = asked(members, bound.resource());
      if (asked > bound.value()) {
        return exceeded(bound, asked);
      }
    }
    GangFit gang = GangFit.of(cluster, members, job.placed());
    if (!gang.fitsAtBest() && !gang.nodesMayBeAdded()) {
      return job.gangDoesNotFit(queue, gang);
    }
    for (Bound bound : bounds) {
      Map<Ref, Long> held = holders(all, bound);
      long asked =
          job.placed().isEmpty()
              ? asked(members, bound.resource())
              : asked(job.pods().get(0), bound.resource());
      long lacking = asked + held.values().stream().mapToLong(each -> each).sum() - bound.value();
      if (asked > 0 && lacking > 0) {
        return QueueVerdict.of(
                Outcome.WAITING,
                queue,
                "%s, and other jobs must first release %s".formatted(bound, shown(lacking)))
            .seeing(Gangs.largest(held, bound.resource(), bound.queue().toString()))
            .lacking(gang.lackedNodes(false));
      }
    }
    return Gangs.turnOnNodes(job, queue, members);
  }

  /**
   * A job that may not be preempted is also held to the quota; KAI's refusal tells which jobs those
   * are. A field that is left out counts as zero, once KAI has refused the job for it.
   */
  private Stream<Bound> bounds(Kai.Queue queue) {
    List<Bound> bounds = new ArrayList<>();
    Ref ref = Kai.QUEUE.ref(queue);
    for (String resource : RESOURCES) {
      Optional<Kai.Share> share =
          Optional.ofNullable(queue.spec().resources().get(resource))
              .or(
                  () ->
                      Optional.of(new Kai.Share(Optional.empty(), Optional.empty()))
                          .filter(omitted -> isRefusedFor(resource)));
      share
          .flatMap(
              it ->
                  it.limit()
                      .or(
                          () ->
                              Optional.of(Quantity.ZERO)
                                  .filter(zero -> group.isRefusedAs("OverLimit"))))
          .ifPresent(limit -> bounds.add(new Bound(ref, resource, "limit", limit.millis())));
      share
          .filter(it -> group.isRefusedAs("NonPreemptibleOverQuota"))
          .map(it -> it.quota().orElse(Quantity.ZERO))
          .ifPresent(quota -> bounds.add(new Bound(ref, resource, "quota", quota.millis())));
    }
    return bounds.stream().filter(bound -> bound.value() >= 0);
  }

  private boolean isRefusedFor(String resource) {
    Pattern named = Pattern.compile("(?i) " + resource + "s?[ .,]");
    return group.reasons().stream().anyMatch(each -> named.matcher(each.message()).find());
  }

  private static QueueVerdict exceeded(Bound bound, long asked) {
    long whole = new Quantity(asked).whole();
    return QueueVerdict.of(
            Outcome.QUOTA_EXCEEDED,
            bound.queue(),
            "%s, and it needs %s at once%s"
                .formatted(
                    bound,
                    shown(asked),
                    bound.field().equals("quota") ? " without being preemptible" : ""))
        .mendedBy(
            Edit.of(
                "Raise the %s %s of %s to %d"
                    .formatted(bound.resource(), bound.field(), bound.queue(), whole),
                Kai.QUEUE.resource(),
                bound.queue(),
                Map.of(
                    "/spec/resources/" + bound.resource() + "/" + bound.field(), Tree.of(whole))));
  }

  /** What the placed pods of the bound's queue, and of the queues below it, hold. */
  private Map<Ref, Long> holders(List<Kai.Queue> all, Bound bound) {
    Set<String> within =
        all.stream()
            .map(Kai.Queue::name)
            .filter(
                name ->
                    Gangs.lineage(all, name, queue -> queue.spec().parentQueue()).stream()
                        .anyMatch(queue -> queue.name().equals(bound.queue().name())))
            .collect(Collectors.toSet());
    Map<Ref, Long> held = new TreeMap<>();
    cluster.snapshot().seen(Kai.POD_GROUP).stream()
        .filter(other -> within.contains(other.spec().queue()))
        .filter(
            other -> bound.field().equals("limit") || !other.isPreemptible(QueueRules.of(cluster)))
        .flatMap(other -> QueuedJobs.of(cluster).podsOf(Kai.POD_GROUP.ref(other)).stream())
        .map(cluster::pod)
        .filter(pod -> !pod.nodeName().isEmpty())
        .forEach(pod -> held.merge(pod.owner(), asked(pod, bound.resource()), Long::sum));
    return held;
  }

  private long asked(List<GangFit.Member> members, String resource) {
    return members.stream()
        .mapToLong(it -> it.count() * asked(it.variants().get(0), resource))
        .sum();
  }

  private long asked(PodFacts pod, String resource) {
    long millis = PodRequests.requests(pod.spec()).getOrDefault(resource, Quantity.ZERO).millis();
    return switch (resource) {
      case "cpu" -> millis * 1000;
      case "memory" -> millis / MEGABYTE;
      default -> gpus(pod);
    };
  }

  /** A MIG device or an amount of memory counts as the least share, since its size varies. */
  private long gpus(PodFacts pod) {
    long whole =
        pod.vendor().map(vendor -> pod.devices().getOrDefault(vendor.resource(), 0L)).orElse(0L);
    long part =
        QueueRules.of(cluster).fractionAnnotations().stream()
            .flatMap(key -> Stream.ofNullable(pod.annotations().get(key)))
            .flatMap(text -> Quantity.parse(text).stream())
            .mapToLong(amount -> amount.millis() < 1000 ? amount.millis() : 1)
            .sum();
    long cards =
        CardSharing.all(cluster).values().stream()
            .flatMap(
                table ->
                    Quantity.parse(pod.annotations().getOrDefault(table.byAnnotation().cards(), ""))
                        .stream())
            .mapToLong(Quantity::whole)
            .findFirst()
            .orElse(1);
    return Math.max(whole * 1000 + part * Math.max(1, cards), pod.devices().isEmpty() ? 0 : 1);
  }

  private static String shown(long millis) {
    return BigDecimal.valueOf(millis, 3).stripTrailingZeros().toPlainString();
  }
}
