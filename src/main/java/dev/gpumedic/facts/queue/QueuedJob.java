package dev.gpumedic.facts.queue;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Condition;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Meta;
import dev.gpumedic.evidence.kube.PodSpec;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.CardSharing;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.PodRequests;
import dev.gpumedic.facts.model.Subject;
import dev.gpumedic.facts.queue.QueueVerdict.Outcome;
import dev.gpumedic.facts.scheduling.AcceleratorPods;
import dev.gpumedic.facts.scheduling.GangFit;
import dev.gpumedic.facts.scheduling.Scheduling;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.Lazy;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Quantity;
import dev.gpumedic.support.document.Regex;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A job, of any kind, that a queue has not admitted or that a batch scheduler has not placed. */
public final class QueuedJob implements Subject {
  /** How long a queue's controller may take to look at a new job. */
  static final Duration PATIENCE = Duration.ofMinutes(2);

  private final ClusterFacts cluster;
  private final QueueEntry entry;
  private final List<PodFacts> members;
  private final Ref ref;
  private final String resource;
  private final Lazy<QueueVerdict> verdict = new Lazy<>(this::findVerdict);

  /** {@code members} are its unfinished pods, placed or not. */
  QueuedJob(ClusterFacts cluster, QueueEntry entry, List<PodFacts> members) {
    this.cluster = cluster;
    this.entry = entry;
    this.members = members;
    Meta metadata = entry.metadata();
    Optional<Meta.Owner> owner =
        metadata.controller().or(() -> metadata.ownerReferences().stream().findFirst());
    boolean standsForPods =
        owner.filter(each -> !each.is(Kinds.POD) && !each.is(Kinds.REPLICA_SET)).isEmpty();
    if (entry instanceof NoEntry && members.isEmpty()) {
      ref = entry.ref();
      resource = entry.resource();
    } else if (standsForPods && !members.isEmpty()) {
      ref = members.get(0).owner();
      resource = ref.kind();
    } else {
      ref =
          owner.map(it -> new Ref(it.kind(), metadata.namespace(), it.name())).orElse(entry.ref());
      resource = owner.map(QueuedJob::resourceOf).orElse(entry.resource());
    }
  }

  private static String resourceOf(Meta.Owner owner) {
    String group = owner.apiVersion().replaceFirst("/?[^/]*$", "");
    return owner.kind().toLowerCase(Locale.ROOT) + (group.contains(".") ? "." + group : "");
  }

  ClusterFacts cluster() {
    return cluster;
  }

  List<PodFacts> members() {
    return members;
  }

  Set<Ref> placed() {
    return members.stream()
        .filter(pod -> !pod.waiting())
        .map(PodFacts::ref)
        .collect(Collectors.toSet());
  }

  @Override
  @Fact("Its top-level controller, as KIND/NAMESPACE/NAME")
  public Ref ref() {
    return ref;
  }

  @Override
  public boolean canBeAffected() {
    return true;
  }

  String resource() {
    return resource;
  }

  @Fact("Itself, in the words that kubectl takes")
  public List<String> target() {
    return List.of(resource, "-n", ref.namespace(), ref.name());
  }

  @Fact("Kueue, Volcano or KAI; empty if no queue has an entry for it")
  public String system() {
    return entry.system();
  }

  @Fact("Its Workload or PodGroup, or else itself, in the words that kubectl takes")
  public List<String> entry() {
    return List.of(entry.resource(), "-n", entry.ref().namespace(), entry.ref().name());
  }

  @Fact("How long ago it entered its queue")
  public Duration age() {
    return Duration.between(entry.metadata().creationTimestamp(), cluster.now());
  }

  @Fact("Whether its queue has had time to look at it")
  public boolean overdue() {
    return age().compareTo(PATIENCE) > 0;
  }

  @Fact("Its pods that have no node")
  public List<PodFacts> pods() {
    return members.stream().filter(PodFacts::waiting).toList();
  }

  @Fact("What its queue or its scheduler last said")
  public List<Quote> says() {
    List<Quote> own = entry.says();
    Stream<Quote> ofPods =
        pods().stream()
            .flatMap(pod -> Scheduling.of(pod).schedulerSays().stream())
            .filter(said -> own.stream().noneMatch(quote -> quote.text().contains(said.text())));
    return Stream.of(own.stream(), ofPods.limit(1), bindErrors().limit(1))
        .flatMap(each -> each)
        .toList();
  }

  @Fact("The pods that reserve shared cards on a node to which its pods could not be bound")
  public List<PodFacts> reservers() {
    List<String> errors = bindErrors().map(Quote::text).toList();
    return errors.isEmpty()
        ? List.of()
        : CardSharing.all(cluster).values().stream()
            .map(CardSharing::byAnnotation)
            .flatMap(
                names ->
                    cluster.snapshot().seen(Kinds.POD).stream()
                        .filter(
                            pod ->
                                pod.labels().containsKey(names.groupLabel())
                                    && !names.isUsedBy(pod)))
            .filter(
                pod ->
                    errors.stream()
                        .anyMatch(error -> error.contains("node " + pod.spec().nodeName() + ":")))
            .map(cluster::pod)
            .toList();
  }

  /** KAI's binder works after its scheduler, and reports in a condition of its own. */
  private Stream<Quote> bindErrors() {
    return pods().stream()
        .flatMap(
            pod ->
                Condition.find(pod.object().status().conditions(), "PodBound")
                    .filter(each -> !each.holds())
                    .map(each -> new Quote(pod.ref() + " condition PodBound", each.message()))
                    .stream());
  }

  @Fact("Whether those words are of a job that only waits its turn")
  public boolean saidToWait() {
    return isSaid(QueueRules.of(cluster).waits());
  }

  @Fact("Whether it will run, and why not yet")
  public QueueVerdict verdict() {
    return verdict.get();
  }

  @Fact("Whether the evidence is enough to work out its verdict")
  public boolean modelled() {
    return cluster.askFor(this::verdict).isPresent();
  }

  @Fact("The job at the head of its queue, if that admits jobs strictly in order")
  public List<QueuedJob> behind() {
    return entry.behind().map(QueuedJobs.of(cluster)::job).stream().toList();
  }

  @Fact("The devices that it asks for in all, such as 16 nvidia.com/gpu")
  public String wanted() {
    Map<String, Quantity> all = new TreeMap<>(entry.requests());
    if (all.isEmpty()) {
      members.forEach(pod -> PodRequests.add(all, PodRequests.requests(pod.spec())));
    }
    return Words.list(
        all.entrySet().stream()
            .filter(each -> cluster.resourceNames().isAccelerator(each.getKey()))
            .map(each -> QueueVerdict.amount(each.getKey(), each.getValue().millis()))
            .toList());
  }

  /** The verdict's reason, if the evidence that has been read is enough for it. */
  public String reason() {
    return Unknown.ifKnown(() -> verdict().reason()).orElse("");
  }

  boolean isSaid(Regex words) {
    return says().stream().anyMatch(quote -> words.finds(quote.text()));
  }

  boolean wantsAccelerators() {
    return entry instanceof NoEntry
        || !wanted().isEmpty()
        || members.stream()
            .anyMatch(
                pod ->
                    QueueRules.of(cluster).fractionAnnotations().stream()
                        .anyMatch(pod.annotations()::containsKey))
        || members.stream().anyMatch(pod -> AcceleratorPods.include(cluster, pod.spec()))
        || entry.templates().stream()
            .anyMatch(
                spec ->
                    AcceleratorPods.include(cluster, Documents.read(spec.json(), PodSpec.class)));
  }

  QueueVerdict gangDoesNotFit(Ref queue, GangFit gang) {
    return QueueVerdict.of(
            Outcome.GANG_DOES_NOT_FIT,
            queue,
            "its pods do not all fit on the nodes at once, even when the nodes are empty")
        .seeing(gang.roomAtBest());
  }

  private QueueVerdict findVerdict() {
    Optional<QueueVerdict> down =
        overdue()
            ? cluster.askFor(() -> QueueController.down(this)).flatMap(it -> it)
            : Optional.empty();
    return down.orElseGet(() -> entry.verdict(this));
  }
}
