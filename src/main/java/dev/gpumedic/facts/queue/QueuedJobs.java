package dev.gpumedic.facts.queue;

import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Meta;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.evidence.kube.PodSpec;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.scheduling.Schedulers;
import dev.gpumedic.facts.scheduling.Scheduling;
import dev.gpumedic.support.Lazy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Joins the entries of the queues to the jobs and pods that they stand for. */
public final class QueuedJobs {
  /** The kinds of entry. Whoever asks for the jobs has these read first. */
  public static final List<Kind<?>> ENTRIES =
      List.of(Kueue.WORKLOAD, Volcano.POD_GROUP, Kai.POD_GROUP);

  private final ClusterFacts cluster;
  private final Map<List<String>, QueuedJob> jobs = new ConcurrentHashMap<>();
  private final Lazy<Map<Ref, List<Pod>>> podsByGroup = new Lazy<>(this::groupPods);
  private final Lazy<Map<Ref, Kueue.Workload>> admitted = new Lazy<>(this::findAdmitted);

  private QueuedJobs(ClusterFacts cluster) {
    this.cluster = cluster;
  }

  public static QueuedJobs of(ClusterFacts cluster) {
    return cluster.analysis(QueuedJobs.class, () -> new QueuedJobs(cluster));
  }

  /** The accelerator jobs that wait, of the entries that have been read. */
  public List<QueuedJob> waiting() {
    Snapshot snapshot = cluster.snapshot();
    Stream<QueuedJob> unadmitted =
        snapshot.seen(Kueue.WORKLOAD).stream()
            .filter(Kueue.Workload::waits)
            .map(workload -> job(new KueueEntry(cluster, workload)));
    Stream<QueuedJob> ofVolcano =
        snapshot.seen(Volcano.POD_GROUP).stream()
            .map(group -> new VolcanoEntry(cluster, group))
            .filter(
                entry ->
                    entry.awaitsPods()
                        ? members(entry).isEmpty() || isUnplaced(entry)
                        : isUnplaced(entry))
            .map(this::job);
    Stream<QueuedJob> ofKai =
        snapshot.seen(Kai.POD_GROUP).stream()
            .map(group -> new KaiEntry(cluster, group))
            .filter(this::isUnplaced)
            .map(this::job);
    return Stream.of(unadmitted, ofVolcano, ofKai)
        .flatMap(each -> each)
        .filter(QueuedJob::wantsAccelerators)
        .toList();
  }

  /** A suspended job that names a queue, and has no entry that waits. */
  public Optional<QueuedJob> suspended(Ref ref, String resource, Meta metadata) {
    return Optional.of(new NoEntry(cluster, ref, resource, metadata, true))
        .filter(entry -> metadata.labels().containsKey(QueueRules.of(cluster).queueLabel()))
        // A job that is part of another is queued with that one.
        .filter(entry -> metadata.controller().filter(owner -> !owner.is(Kinds.CRON_JOB)).isEmpty())
        .map(entry -> new QueuedJob(cluster, entry, List.of()));
  }

  /** A pod that a queue's gate or another scheduler holds, and that has no entry that waits. */
  public Optional<QueuedJob> held(PodFacts pod) {
    List<PodSpec.Gate> gates = pod.spec().schedulingGates();
    boolean gated =
        gates.stream().anyMatch(gate -> QueueRules.of(cluster).gates().finds(gate.name()));
    return gated || (gates.isEmpty() && isLeftToItsScheduler(pod))
        ? Optional.of(
            new QueuedJob(
                cluster,
                new NoEntry(cluster, pod.ref(), "pod", pod.object().metadata(), gated),
                List.of(pod)))
        : Optional.empty();
  }

  /** The pod's job, if Kueue admitted it on quota that the nodes of its flavor cannot honour. */
  public List<QueuedJob> admittedInVain(PodFacts pod) {
    if (cluster
        .askFor(
            () -> cluster.snapshot().list(Kueue.WORKLOAD, new Scope.InNamespace(pod.namespace())))
        .orElse(List.of())
        .isEmpty()) {
      return List.of();
    }
    Stream<Ref> above =
        cluster.askFor(pod::controller).flatMap(it -> it).stream()
            .flatMap(controller -> controller.object().metadata().controller().stream())
            .map(owner -> owner.in(pod.namespace()));
    return Stream.concat(Stream.of(pod.ref(), pod.owner()), above)
        .flatMap(ref -> Stream.ofNullable(admitted.get().get(ref)))
        .limit(1)
        .map(workload -> job(new KueueEntry(cluster, workload)))
        .filter(job -> job.modelled() && job.verdict().never())
        .toList();
  }

  QueuedJob job(QueueEntry entry) {
    return jobs.computeIfAbsent(
        List.of(entry.system(), entry.ref().toString()),
        unused -> new QueuedJob(cluster, entry, members(entry)));
  }

  /** The unfinished pods that name the PodGroup. */
  List<Pod> podsOf(Ref group) {
    return podsByGroup.get().getOrDefault(group, List.of());
  }

  private boolean isUnplaced(QueueEntry entry) {
    return members(entry).stream()
        .anyMatch(
            pod ->
                pod.waiting()
                    && !Scheduling.of(pod).awaitsPreemption()
                    && pod.spec().schedulingGates().stream()
                        .allMatch(gate -> QueueRules.of(cluster).groupGates().finds(gate.name())));
  }

  private static boolean isLeftToItsScheduler(PodFacts pod) {
    return !Scheduling.of(pod).awaitsPreemption() && Scheduling.of(pod).queued();
  }

  private List<PodFacts> members(QueueEntry entry) {
    if (!(entry instanceof KueueEntry)) {
      return podsOf(entry.ref()).stream().map(cluster::pod).toList();
    }
    String namespace = entry.ref().namespace();
    return entry.metadata().ownerReferences().stream()
        .filter(owner -> owner.is(Kinds.POD))
        .flatMap(
            owner ->
                cluster
                    .snapshot()
                    .inventory(Kinds.POD)
                    .within(new Scope.Named(namespace, owner.name()))
                    .stream())
        .map(cluster::pod)
        .toList();
  }

  private Map<Ref, List<Pod>> groupPods() {
    Schedulers schedulers = Schedulers.of(cluster);
    Map<Ref, List<Pod>> groups = new HashMap<>();
    for (Pod pod : cluster.snapshot().seen(Kinds.POD)) {
      schedulers
          .groupOf(pod)
          .filter(name -> !pod.isFinished())
          .map(name -> new Ref("podgroup", pod.namespace(), name))
          .ifPresent(group -> groups.computeIfAbsent(group, unused -> new ArrayList<>()).add(pod));
    }
    return groups;
  }

  private Map<Ref, Kueue.Workload> findAdmitted() {
    Map<Ref, Kueue.Workload> byOwner = new HashMap<>();
    for (Kueue.Workload workload : cluster.snapshot().seen(Kueue.WORKLOAD)) {
      if (workload.holdsQuota() && !workload.waits()) {
        workload.owners().forEach(owner -> byOwner.put(owner, workload));
      }
    }
    return byOwner;
  }
}
