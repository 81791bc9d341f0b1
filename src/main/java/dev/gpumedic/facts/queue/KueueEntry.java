package dev.gpumedic.facts.queue;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.LabelSelector;
import dev.gpumedic.evidence.kube.Meta;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.PodRequests;
import dev.gpumedic.facts.queue.QueueVerdict.Edit;
import dev.gpumedic.facts.queue.QueueVerdict.Outcome;
import dev.gpumedic.support.Spelling;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Quantity;
import dev.gpumedic.support.document.Tree;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A Kueue Workload, and the way from it to an active ClusterQueue. */
record KueueEntry(ClusterFacts cluster, Kueue.Workload workload) implements QueueEntry {
  @Override
  public String system() {
    return Kueue.NAME;
  }

  @Override
  public Ref ref() {
    return Kueue.WORKLOAD.ref(workload);
  }

  @Override
  public String resource() {
    return Kueue.WORKLOAD.resource();
  }

  @Override
  public Meta metadata() {
    return workload.metadata();
  }

  @Override
  public List<Tree> templates() {
    return workload.spec().podSets().stream().map(set -> set.template().specOrEmpty()).toList();
  }

  @Override
  public Map<String, Quantity> requests() {
    Map<String, Quantity> all = new TreeMap<>();
    for (Kueue.PodSet set : workload.spec().podSets()) {
      PodRequests.add(
          all, Gangs.times(PodRequests.requests(set.podSpec()), set.count().orElse(1L)));
    }
    return all;
  }

  @Override
  public List<Quote> says() {
    return Stream.concat(
            workload.status().conditions().stream()
                .filter(each -> each.type().equals(each.holds() ? "Evicted" : "QuotaReserved"))
                .map(each -> new Quote(ref() + " condition " + each.type(), each.message())),
            workload.status().admissionChecks().stream()
                .filter(check -> workload.holdsQuota() && !check.state().equals("Ready"))
                .map(
                    check ->
                        new Quote(
                            ref() + " admission check " + check.name(),
                            (check.state() + " " + check.message()).strip())))
        .toList();
  }

  @Override
  public Optional<QueueEntry> behind() {
    return localQueue()
        .filter(local -> !workload.holdsQuota())
        .flatMap(local -> clusterQueue(local.spec().clusterQueue()))
        .map(queue -> KueueQuotas.of(cluster, queue))
        .filter(quotas -> quotas.isStrict() && quotas.hasKnownOrder())
        .flatMap(quotas -> quotas.line().stream().findFirst())
        .filter(head -> !Kueue.WORKLOAD.ref(head).equals(ref()))
        .map(head -> new KueueEntry(cluster, head));
  }

  @Override
  public QueueVerdict verdict(QueuedJob job) {
    if (!workload.spec().active().orElse(true)) {
      return QueueVerdict.of(Outcome.DEACTIVATED, job.ref(), "its Workload is deactivated")
          .seeing(ref(), "spec.active: false")
          .mendedBy(
              Edit.of(
                  "Activate its Workload again",
                  resource(),
                  ref(),
                  Map.of("/spec/active", Tree.of(true))));
    }
    Unknown.mapAll(
        List.<Kind<?>>of(Kueue.LOCAL_QUEUE, Kueue.CLUSTER_QUEUE, Kueue.FLAVOR, Kueue.COHORT),
        kind -> cluster.askFor(() -> cluster.snapshot().list(kind)));
    if (workload.holdsQuota()) {
      return new KueueNodes(job, workload).afterReservation();
    }
    Optional<Kueue.LocalQueue> found = localQueue();
    if (found.isEmpty()) {
      return withoutLocalQueue(job);
    }
    Kueue.LocalQueue local = found.get();
    Ref localRef = Kueue.LOCAL_QUEUE.ref(local);
    if (local.spec().stopPolicy().startsWith("Hold")) {
      return QueueVerdict.of(Outcome.INACTIVE, localRef, "it is stopped")
          .seeing(localRef, "stopPolicy: " + local.spec().stopPolicy())
          .mendedBy(resume(Kueue.LOCAL_QUEUE, localRef));
    }
    String name = local.spec().clusterQueue();
    return clusterQueue(name)
        .map(
            queue ->
                inactive(queue)
                    .or(() -> closedToNamespace(queue))
                    .orElseGet(
                        () ->
                            new KueueAdmission(job, workload, KueueQuotas.of(cluster, queue))
                                .verdict()))
        .orElseGet(
            () ->
                QueueVerdict.of(
                        Outcome.MISSING,
                        localRef,
                        "its LocalQueue %s points to the ClusterQueue %s, which does not exist"
                            .formatted(local.name(), name))
                    .seeing(
                        Gangs.existing(
                            Kueue.CLUSTER_QUEUE, cluster.snapshot().seen(Kueue.CLUSTER_QUEUE))));
  }

  private Optional<Kueue.LocalQueue> localQueue() {
    return localQueues().stream()
        .filter(each -> each.name().equals(workload.spec().queueName()))
        .findFirst();
  }

  private List<Kueue.LocalQueue> localQueues() {
    return cluster.snapshot().list(Kueue.LOCAL_QUEUE, new Scope.InNamespace(workload.namespace()));
  }

  private Optional<Kueue.ClusterQueue> clusterQueue(String name) {
    return name.isEmpty()
        ? Optional.empty()
        : cluster.snapshot().find(Kueue.CLUSTER_QUEUE, "", name);
  }

  private QueueVerdict withoutLocalQueue(QueuedJob job) {
    String name = workload.spec().queueName();
    QueueVerdict verdict =
        QueueVerdict.of(
                Outcome.MISSING,
                job.ref(),
                name.isEmpty()
                    ? "it has no queue, and Kueue requires one"
                    : "the namespace %s has no LocalQueue %s".formatted(workload.namespace(), name))
            .seeing(
                localQueues().stream()
                    .limit(Gangs.QUOTED)
                    .map(
                        each ->
                            new Quote(
                                Kueue.LOCAL_QUEUE.ref(each).toString(),
                                "points to the ClusterQueue " + each.spec().clusterQueue()))
                    .toList());
    String label = QueueRules.of(cluster).queueLabel();
    return localQueues().stream()
        .min(
            Comparator.comparing(
                    (Kueue.LocalQueue each) -> !each.spec().clusterQueue().equals(name))
                .thenComparing(each -> Spelling.distance(each.name(), name)))
        .map(
            meant ->
                verdict.mendedBy(
                    new Edit(
                        "Set its label " + label + " to " + meant.name(),
                        job.target(),
                        "merge",
                        Tree.mapping()
                            .with(label, meant.name())
                            .under("metadata", "labels")
                            .json())))
        .orElse(verdict);
  }

  private Optional<QueueVerdict> inactive(Kueue.ClusterQueue queue) {
    Ref ref = Kueue.CLUSTER_QUEUE.ref(queue);
    List<String> absent =
        queue.spec().resourceGroups().stream()
            .flatMap(group -> group.flavors().stream())
            .map(Kueue.FlavorQuotas::name)
            .filter(
                name ->
                    cluster
                        .askFor(() -> cluster.snapshot().find(Kueue.FLAVOR, "", name).isEmpty())
                        .orElse(false))
            .toList();
    Optional<String> said = KueueQuotas.whyInactive(queue);
    List<Quote> seen = said.map(text -> new Quote(ref.toString(), text)).stream().toList();
    if (queue.spec().stopPolicy().startsWith("Hold")) {
      return Optional.of(
          QueueVerdict.of(Outcome.INACTIVE, ref, "it is stopped")
              .seeing(seen)
              .mendedBy(resume(Kueue.CLUSTER_QUEUE, ref)));
    } else if (!absent.isEmpty()) {
      return Optional.of(
          QueueVerdict.of(Outcome.INACTIVE, ref, "there is no ResourceFlavor " + Words.list(absent))
              .seeing(seen)
              .seeing(Gangs.existing(Kueue.FLAVOR, cluster.snapshot().seen(Kueue.FLAVOR))));
    }
    return said.map(
        text ->
            QueueVerdict.of(Outcome.INACTIVE, ref, "Kueue has marked it inactive").seeing(seen));
  }

  /** An absent selector matches no namespace, and an empty one matches all. */
  private Optional<QueueVerdict> closedToNamespace(Kueue.ClusterQueue queue) {
    Ref ref = Kueue.CLUSTER_QUEUE.ref(queue);
    Optional<LabelSelector> selector = queue.spec().namespaceSelector();
    QueueVerdict closed =
        QueueVerdict.of(
            Outcome.MISSING,
            ref,
            ref + " does not accept jobs from the namespace " + workload.namespace());
    if (selector.isEmpty()) {
      return Optional.of(
          closed
              .seeing(ref, "it has no namespaceSelector, which matches no namespace")
              .mendedBy(
                  Edit.of(
                      "Open " + ref + " to every namespace",
                      Kueue.CLUSTER_QUEUE.resource(),
                      ref,
                      Map.of("/spec/namespaceSelector", Tree.mapping()))));
    }
    return selector
        .filter(wanted -> !wanted.requirements().isEmpty())
        .flatMap(
            wanted ->
                cluster.askFor(
                    () -> cluster.snapshot().find(Kinds.NAMESPACE, "", workload.namespace())))
        .flatMap(namespace -> namespace)
        .filter(namespace -> !selector.get().matches(namespace.labels()))
        .map(namespace -> closed.seeing(ref, "namespaceSelector: " + selector.get()));
  }

  private static Edit resume(Kind<?> kind, Ref queue) {
    return Edit.of(
        "Let " + queue + " admit jobs again",
        kind.resource(),
        queue,
        Map.of("/spec/stopPolicy", Tree.of("None")));
  }
}
