package dev.gpumedic.facts.queue;

import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Meta;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodRequests;
import dev.gpumedic.facts.model.ResourceNames;
import dev.gpumedic.facts.queue.QueueVerdict.Edit;
import dev.gpumedic.facts.queue.QueueVerdict.Outcome;
import dev.gpumedic.facts.scheduling.GangFit;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Quantity;
import dev.gpumedic.support.document.Tree;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A Volcano PodGroup. Volcano words "wait" and "never" alike, so the difference is computed.
 *
 * @param planned the tasks of a job that is not in the cluster yet
 */
record VolcanoEntry(ClusterFacts cluster, Volcano.PodGroup group, List<Volcano.Job.Task> planned)
    implements QueueEntry {
  /** An enqueued group that has had no pod for this long is not about to get one. */
  private static final Duration STALE = Duration.ofMinutes(30);

  VolcanoEntry(ClusterFacts cluster, Volcano.PodGroup group) {
    this(cluster, group, List.of());
  }

  @Override
  public String system() {
    return "Volcano";
  }

  @Override
  public Ref ref() {
    return Volcano.POD_GROUP.ref(group);
  }

  @Override
  public String resource() {
    return Volcano.POD_GROUP.resource();
  }

  @Override
  public Meta metadata() {
    return group.metadata();
  }

  /** A job's pods are made only once its group has left Pending. */
  boolean awaitsPods() {
    return group.isPending() && metadata().deletionTimestamp().isEmpty();
  }

  @Override
  public List<Tree> templates() {
    return tasks().stream().map(task -> task.template().specOrEmpty()).toList();
  }

  @Override
  public Map<String, Quantity> requests() {
    return requests(group);
  }

  private Map<String, Quantity> requests(Volcano.PodGroup of) {
    Map<String, Quantity> requests = new TreeMap<>(of.spec().minResources());
    requests.keySet().removeIf(QueueRules.of(cluster).quotaOnlyKeys()::finds);
    return requests;
  }

  /** The refusal of a group without pods is only in an event, and that is of type Normal. */
  @Override
  public List<Quote> says() {
    Stream<Quote> events =
        cluster.askFor(() -> cluster.events().about(ref(), metadata())).orElse(List.of()).stream()
            .filter(
                event ->
                    event.reason().equals("Unschedulable")
                        && event.type().equals("Normal")
                        && group.isPending())
            .limit(1)
            .map(event -> new Quote(ref() + " event " + event.reason(), event.message()));
    Stream<Quote> conditions =
        group.status().conditions().stream()
            .filter(each -> each.type().equals("Unschedulable") && each.holds())
            .map(each -> new Quote(ref() + " condition " + each.type(), each.message()));
    return Stream.concat(events, conditions).toList();
  }

  @Override
  public QueueVerdict verdict(QueuedJob job) {
    List<Volcano.Queue> all = cluster.snapshot().list(Volcano.QUEUE);
    List<Volcano.Queue> lineage = Gangs.lineage(all, group.queue(), queue -> queue.spec().parent());
    if (lineage.isEmpty()) {
      return QueueVerdict.of(
              Outcome.MISSING, job.ref(), "its queue " + group.queue() + " does not exist")
          .seeing(Gangs.existing(Volcano.QUEUE, all));
    }
    for (Volcano.Queue queue : lineage) {
      if (queue.status().state().startsWith("Clos")) {
        return QueueVerdict.of(Outcome.INACTIVE, Volcano.QUEUE.ref(queue), "it is closed")
            .seeing(Volcano.QUEUE.ref(queue), "status.state: " + queue.status().state());
      }
    }
    Volcano.Queue own = lineage.get(0);
    Ref queue = Volcano.QUEUE.ref(own);
    List<GangFit.Member> members = members(job);
    Map<String, Quantity> asked = requests().isEmpty() ? Gangs.total(members) : requests();
    // The scheduler keeps the capability of the root at the cluster's total.
    List<Volcano.Queue> limiting =
        lineage.stream().filter(each -> !each.name().equals("root")).toList();
    Optional<QueueVerdict> exceeded =
        limiting.stream().flatMap(each -> exceeded(each, asked).stream()).findFirst();
    if (exceeded.isPresent()) {
      return exceeded.get();
    }
    GangFit gang = GangFit.of(cluster, members, job.placed());
    // An autoscaler sees only pods, so it adds no node for a group that has none.
    if (!gang.fitsAtBest() && (job.members().isEmpty() || !gang.nodesMayBeAdded())) {
      return job.gangDoesNotFit(queue, gang);
    }
    Optional<QueueVerdict> stale =
        behindStaleGroups(job, own, asked).filter(unused -> gang.fitsNow());
    if (stale.isPresent()) {
      return stale.get();
    }
    List<NodeFacts> lacked = gang.lackedNodes(false);
    return limiting.stream()
        .flatMap(each -> full(each, asked, job).stream())
        .findFirst()
        .map(full -> full.lacking(lacked))
        .or(
            () ->
                lacked.isEmpty()
                    ? guaranteedAway(own, all, asked).or(() -> refusedWhileEmpty(own, asked, job))
                    : Optional.empty())
        .orElseGet(() -> Gangs.turnOnNodes(job, queue, members));
  }

  private List<Volcano.Job.Task> tasks() {
    return metadata().ownerReferences().stream()
        .filter(owner -> planned.isEmpty() && owner.apiVersion().startsWith(Volcano.JOB.group()))
        .findFirst()
        .flatMap(
            owner ->
                cluster
                    .askFor(
                        () ->
                            cluster
                                .snapshot()
                                .list(Volcano.JOB, new Scope.InNamespace(group.namespace())))
                    .flatMap(
                        jobs ->
                            jobs.stream()
                                .filter(job -> job.name().equals(owner.name()))
                                .findFirst()))
        .map(job -> job.spec().tasks())
        .orElse(planned);
  }

  /** From its pods, or its job's templates, or else one pod for each device of its minimum. */
  private List<GangFit.Member> members(QueuedJob job) {
    long minMember = group.spec().minMember();
    if (!job.members().isEmpty() && (job.members().size() >= minMember || tasks().isEmpty())) {
      return Gangs.fewest(Gangs.ofPods(job.members()), minMember);
    } else if (!tasks().isEmpty()) {
      return Gangs.fewest(
          tasks().stream()
              .map(task -> member(job, task.template().specOrEmpty(), task.replicas()))
              .toList(),
          minMember);
    }
    return requests().entrySet().stream()
        .filter(each -> cluster.resourceNames().isAccelerator(each.getKey()))
        .map(each -> member(job, anywhereWithOne(each.getKey()), each.getValue().whole()))
        .toList();
  }

  private static Tree anywhereWithOne(String device) {
    Tree container = Tree.mapping().with(device, "1").under("resources", "limits");
    return Tree.mapping()
        .with("containers", new Tree.Items(List.of(container)))
        .with("tolerations", new Tree.Items(List.of(Tree.mapping().with("operator", "Exists"))));
  }

  private GangFit.Member member(QueuedJob job, Tree spec, long count) {
    return new GangFit.Member(List.of(GangFit.pod(cluster, job.ref(), spec)), count, "");
  }

  private Optional<QueueVerdict> exceeded(Volcano.Queue queue, Map<String, Quantity> asked) {
    Map<String, Quantity> over = new TreeMap<>(asked);
    over.entrySet()
        .removeIf(
            it ->
                queue
                    .limit(it.getKey())
                    .filter(limit -> it.getValue().compareTo(limit) > 0)
                    .isEmpty());
    Ref ref = Volcano.QUEUE.ref(queue);
    return devicesFirst(over)
        .findFirst()
        .map(
            name ->
                QueueVerdict.of(
                        Outcome.QUOTA_EXCEEDED,
                        ref,
                        "it needs %s at once, and the capability of %s is %s"
                            .formatted(
                                amount(name, asked),
                                ref,
                                ResourceNames.amount(name, queue.limit(name).orElseThrow())))
                    .seeing(ref, capability(queue))
                    .mendedBy(setCapability("Raise", ref, over)));
  }

  /** An enqueued group reserves its minResources for as long as it exists, with or without pods. */
  private Optional<QueueVerdict> behindStaleGroups(
      QueuedJob job, Volcano.Queue own, Map<String, Quantity> asked) {
    QueueRules rules = QueueRules.of(cluster);
    // Where the queue's own jobs hold something, their end may be enough.
    boolean queueIsFull = job.isSaid(rules.overCapability());
    if (!job.isSaid(rules.notEnqueued())
        || (queueIsFull
            && own.status().allocated().values().stream().anyMatch(it -> it.millis() > 0))) {
      return Optional.empty();
    }
    List<Quote> stale =
        (queueIsFull ? neighbours(own) : cluster.snapshot().seen(Volcano.POD_GROUP).stream())
            .filter(other -> other.status().phase().equals("Inqueue"))
            .filter(
                other -> other.metadata().creationTimestamp().plus(STALE).isBefore(cluster.now()))
            .filter(other -> requests(other).keySet().stream().anyMatch(asked::containsKey))
            .filter(
                other ->
                    cluster
                        .snapshot()
                        .has(new Need.Listing(Kinds.POD, new Scope.InNamespace(other.namespace()))))
            .filter(other -> QueuedJobs.of(cluster).podsOf(Volcano.POD_GROUP.ref(other)).isEmpty())
            .map(
                other ->
                    new Quote(
                        Volcano.POD_GROUP.ref(other).toString(),
                        "is Inqueue with no pod, and reserves " + listed(requests(other))))
            .toList();
    return stale.isEmpty()
        ? Optional.empty()
        : Optional.of(
            QueueVerdict.of(
                    Outcome.STALE_RESERVATION,
                    Volcano.QUEUE.ref(own),
                    "the nodes have room, but Volcano reserves it for "
                        + Words.count(stale.size(), "PodGroup")
                        + " without pods")
                .seeing(stale.stream().limit(Gangs.QUOTED).toList()));
  }

  /** What other queues are guaranteed is kept from this one, even while they are idle. */
  private Optional<QueueVerdict> guaranteedAway(
      Volcano.Queue own, List<Volcano.Queue> all, Map<String, Quantity> asked) {
    List<Volcano.Queue> others =
        all.stream()
            .filter(each -> !each.equals(own) && each.spec().parent().equals(own.spec().parent()))
            .toList();
    for (String name : devicesFirst(asked).toList()) {
      Map<Ref, Long> guaranteed = new TreeMap<>();
      others.forEach(
          it ->
              guaranteed.put(
                  Volcano.QUEUE.ref(it), millis(it.spec().guarantee().resource(), name)));
      long kept = guaranteed.values().stream().mapToLong(each -> each).sum();
      long left =
          Math.max(
              Gangs.allocatable(cluster, name).millis() - kept,
              millis(own.spec().guarantee().resource(), name));
      if (kept > 0 && millis(asked, name) > left) {
        return Optional.of(
            QueueVerdict.of(
                    Outcome.QUOTA_EXCEEDED,
                    Volcano.QUEUE.ref(own),
                    "it needs %s at once, and the guarantees of other queues leave %s"
                        .formatted(
                            amount(name, asked), ResourceNames.amount(name, new Quantity(left))))
                .seeing(Gangs.largest(guaranteed, name, "spec.guarantee")));
      }
    }
    return Optional.empty();
  }

  /** Some builds take a resource that the capability does not list for zero. */
  private Optional<QueueVerdict> refusedWhileEmpty(
      Volcano.Queue queue, Map<String, Quantity> asked, QueuedJob job) {
    Ref ref = Volcano.QUEUE.ref(queue);
    Map<String, Quantity> unlisted = new TreeMap<>(asked);
    unlisted.keySet().removeAll(queue.spec().capability().keySet());
    if (unlisted.isEmpty()
        || queue.spec().capability().isEmpty()
        || !job.isSaid(QueueRules.of(cluster).overCapability())
        || queue.status().allocated().values().stream().anyMatch(amount -> amount.millis() > 0)
        || neighbours(queue)
            .anyMatch(other -> Set.of("Inqueue", "Running").contains(other.status().phase()))) {
      return Optional.empty();
    }
    unlisted.replaceAll((name, amount) -> amount.max(Gangs.allocatable(cluster, name)));
    return Optional.of(
        QueueVerdict.of(
                Outcome.QUOTA_EXCEEDED,
                ref,
                "%s rejects it while empty, and its capability does not list %s"
                    .formatted(ref, Words.list(List.copyOf(unlisted.keySet()))))
            .seeing(ref, capability(queue))
            .mendedBy(setCapability("Set", ref, unlisted)));
  }

  private Optional<QueueVerdict> full(
      Volcano.Queue queue, Map<String, Quantity> asked, QueuedJob job) {
    Ref ref = Volcano.QUEUE.ref(queue);
    // A job that runs with its fewest pods asks only for its next one.
    Map<String, Quantity> more =
        job.placed().isEmpty() ? asked : PodRequests.requests(job.pods().get(0).spec());
    for (String name : devicesFirst(more).filter(each -> queue.limit(each).isPresent()).toList()) {
      Map<Ref, Long> held = new TreeMap<>();
      long enqueued = 0;
      for (Volcano.PodGroup other : neighbours(queue).toList()) {
        long amount = millis(requests(other), name);
        if (Set.of("Inqueue", "Running").contains(other.status().phase())) {
          held.merge(Gangs.jobOf(Volcano.POD_GROUP, other), amount, Long::sum);
        }
        enqueued += other.status().phase().equals("Inqueue") && group.isPending() ? amount : 0;
      }
      long lacking =
          millis(more, name)
              + millis(queue.status().allocated(), name)
              + enqueued
              - queue.limit(name).orElseThrow().millis();
      if (lacking > 0) {
        long waiting = neighbours(queue).filter(Volcano.PodGroup::isPending).count();
        return Optional.of(
            QueueVerdict.of(
                    Outcome.WAITING,
                    ref,
                    "other jobs of %s must first release %s%s"
                        .formatted(
                            ref,
                            QueueVerdict.amount(name, lacking),
                            waiting == 0 ? "" : ", and " + waiting + " more are pending there"))
                .seeing(ref, capability(queue))
                .seeing(Gangs.largest(held, name, ref.toString())));
      }
    }
    return Optional.empty();
  }

  private Stream<Volcano.PodGroup> neighbours(Volcano.Queue queue) {
    return cluster.snapshot().seen(Volcano.POD_GROUP).stream()
        .filter(other -> other.queue().equals(queue.name()))
        .filter(
            other ->
                !other.name().equals(group.name()) || !other.namespace().equals(group.namespace()));
  }

  private Stream<String> devicesFirst(Map<String, Quantity> amounts) {
    return amounts.keySet().stream()
        .sorted(Comparator.comparing(name -> !cluster.resourceNames().isAccelerator(name)));
  }

  private static Edit setCapability(String verb, Ref queue, Map<String, Quantity> amounts) {
    Map<String, Tree> values = new HashMap<>();
    amounts.forEach(
        (name, amount) ->
            values.put("/spec/capability/" + Edit.step(name), Tree.of(amount.toString())));
    return Edit.of(
        verb + " the capability of " + queue + " to " + listed(amounts),
        Volcano.QUEUE.resource(),
        queue,
        values);
  }

  private static String capability(Volcano.Queue queue) {
    return "capability: " + listed(queue.spec().capability());
  }

  private static String listed(Map<String, Quantity> amounts) {
    return Words.list(amounts.keySet().stream().map(name -> amount(name, amounts)).toList());
  }

  private static String amount(String name, Map<String, Quantity> amounts) {
    return QueueVerdict.amount(name, millis(amounts, name));
  }

  private static long millis(Map<String, Quantity> amounts, String name) {
    return amounts.getOrDefault(name, Quantity.ZERO).millis();
  }
}
