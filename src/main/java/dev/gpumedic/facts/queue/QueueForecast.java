package dev.gpumedic.facts.queue;

import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.queue.QueueVerdict.Outcome;
import dev.gpumedic.facts.scheduling.FitResult;
import dev.gpumedic.facts.scheduling.GangFit;
import dev.gpumedic.facts.workload.Manifests;
import dev.gpumedic.facts.workload.PlannedWorkload;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Quantity;
import dev.gpumedic.support.document.Tree;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What its queue would say of a job that is only planned. */
public final class QueueForecast {
  private final ClusterFacts cluster;
  private final QueueRules rules;
  private final Ref ref;
  private final Tree object;
  private final List<PlannedWorkload> parts;

  /** The nodes' answers, held to what the queues allow, and each queue's verdict by its job. */
  public record Answer(List<FitResult> results, Map<Ref, QueueVerdict> verdicts) {}

  private QueueForecast(ClusterFacts cluster, Ref ref, Tree object, List<PlannedWorkload> parts) {
    this.cluster = cluster;
    this.rules = QueueRules.of(cluster);
    this.ref = ref;
    this.object = object;
    this.parts = parts;
  }

  /** Where a queue cannot be read, it tells {@code lacking} and leaves the job undecided. */
  public static Answer of(
      List<FitResult> results,
      Manifests manifests,
      ClusterFacts cluster,
      Consumer<Unknown> lacking) {
    Map<Ref, QueueVerdict> verdicts = new HashMap<>();
    Set<Ref> unread = new HashSet<>();
    results.stream()
        .map(FitResult::workload)
        .filter(part -> part.mistakes().isEmpty() && part.replicas() > 0)
        .collect(Collectors.groupingBy(PlannedWorkload::ref))
        .forEach(
            (ref, parts) ->
                Unknown.askFor(
                        lacking,
                        new QueueForecast(cluster, ref, manifests.object(ref), parts)::verdict)
                    .ifPresentOrElse(
                        known -> known.ifPresent(it -> verdicts.put(ref, it)),
                        () -> unread.add(ref)));
    return new Answer(
        results.stream()
            .map(
                result -> {
                  QueueVerdict verdict = verdicts.get(result.workload().ref());
                  return unread.contains(result.workload().ref())
                      ? result.doubting("its queue, which could not be read")
                      : verdict == null || verdict.outcome() == Outcome.ADMISSIBLE
                          ? result
                          : result.notAdmitted();
                })
            .toList(),
        verdicts);
  }

  private Optional<QueueVerdict> verdict() {
    return kueue()
        .or(this::volcano)
        .or(this::kai)
        .map(QueuedJob::verdict)
        // Applied again, a job gives back the quota that it holds now.
        .filter(
            verdict ->
                verdict.outcome() != Outcome.WAITING
                    || cluster.askFor(() -> cluster.podsOf(ref)).orElse(List.of()).isEmpty());
  }

  private Optional<QueuedJob> kueue() {
    List<Tree> sets = new ArrayList<>();
    for (PlannedWorkload part : parts) {
      sets.add(
          part.spec()
              .under("template", "spec")
              .with("count", Tree.of(together(part)))
              .with("name", "set-" + sets.size()));
    }
    return label(rules.queueLabel())
        // Without Kueue the label does nothing, unless the job is created suspended.
        .filter(
            queue ->
                object.at("spec", "suspend").text().equals("true")
                    || !cluster.snapshot().list(Kueue.CLUSTER_QUEUE).isEmpty())
        .map(queue -> Tree.mapping().with("queueName", queue).with("podSets", new Tree.Items(sets)))
        .map(
            spec ->
                new QueuedJob(
                    cluster,
                    new KueueEntry(cluster, entry(spec, Kueue.Workload.class)),
                    List.of()));
  }

  private Optional<QueuedJob> volcano() {
    if (!object.at("apiVersion").text().startsWith(Volcano.JOB.group())) {
      return Optional.empty();
    }
    List<Volcano.Job.Task> tasks =
        parts.stream()
            .map(part -> new Volcano.Job.Task(part.replicas(), new Kueue.Template(part.spec())))
            .toList();
    Volcano.PodGroup group =
        entry(group(object.at("spec", "queue").text()), Volcano.PodGroup.class);
    return Optional.of(new QueuedJob(cluster, new VolcanoEntry(cluster, group, tasks), List.of()));
  }

  private Optional<QueuedJob> kai() {
    return label(rules.kaiQueueLabel())
        .map(queue -> new KaiEntry(cluster, entry(group(queue), Kai.PodGroup.class)))
        .map(
            entry ->
                new QueuedJob(
                    cluster,
                    entry,
                    parts.stream()
                        .flatMap(
                            part ->
                                Collections.nCopies(
                                    (int) together(part), GangFit.pod(cluster, ref, part.spec()))
                                    .stream())
                        .toList()));
  }

  private Tree group(String queue) {
    long minMember =
        Quantity.parse(object.at("spec", "minAvailable").text())
            .map(Quantity::whole)
            .orElse(parts.stream().mapToLong(this::together).sum());
    return Tree.mapping().with("queue", queue).with("minMember", Tree.of(minMember));
  }

  /** How many of its pods are queued as one, up to as many as a cluster can hold. */
  private long together(PlannedWorkload part) {
    return rules.queuedPodByPod().contains(ref.kind()) ? 1 : Math.min(part.replicas(), 150_000);
  }

  private Optional<String> label(String key) {
    return Stream.concat(
            Stream.of(
                object.at("metadata", "labels", key).text(),
                object.at("spec", "jobTemplate", "metadata", "labels", key).text()),
            parts.stream().map(part -> part.labels().getOrDefault(key, "")))
        .filter(value -> !value.isEmpty())
        .findFirst();
  }

  private <T> T entry(Tree spec, Class<T> type) {
    Tree owner =
        Tree.mapping()
            .with("apiVersion", object.at("apiVersion").text())
            .with("kind", object.at("kind").text())
            .with("name", ref.name());
    Tree metadata =
        Tree.mapping()
            .with("name", ref.name())
            .with("namespace", ref.namespace())
            .with("creationTimestamp", cluster.now().toString())
            .with("ownerReferences", new Tree.Items(List.of(owner)));
    return Documents.read(
        Tree.mapping().with("metadata", metadata).with("spec", spec).json(), type);
  }
}
