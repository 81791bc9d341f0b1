package dev.gpumedic.facts.queue;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.kube.Meta;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.queue.QueueVerdict.Outcome;
import dev.gpumedic.facts.scheduling.Scheduling;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Quantity;
import dev.gpumedic.support.document.Tree;
import java.util.List;
import java.util.Map;

/**
 * A job or a pod that waits for a queue or a scheduler which has no entry for it.
 *
 * @param forKueue whether it waits for Kueue to admit it, and not for a scheduler
 */
record NoEntry(ClusterFacts cluster, Ref ref, String resource, Meta metadata, boolean forKueue)
    implements QueueEntry {
  @Override
  public String system() {
    return forKueue ? Kueue.NAME : "";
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
    return List.of();
  }

  @Override
  public QueueVerdict verdict(QueuedJob job) {
    if (!job.overdue()) {
      return QueueVerdict.of(Outcome.WAITING, job.ref(), "it is new, and has no status yet");
    }
    return forKueue ? withoutWorkload(job) : withoutGroup(job);
  }

  private QueueVerdict withoutWorkload(QueuedJob job) {
    if (cluster.snapshot().list(Kueue.WORKLOAD, new Scope.InNamespace(ref.namespace())).stream()
        .anyMatch(workload -> workload.isOwnedBy(ref))) {
      return QueueVerdict.of(
          Outcome.ADMISSIBLE, job.ref(), "Kueue has admitted it, and has not released it");
    }
    boolean runs = !QueueController.deployments(cluster, Kueue.NAME).isEmpty();
    String label = QueueRules.of(cluster).queueLabel();
    return QueueVerdict.of(
            Outcome.SCHEDULER_MISSING,
            job.ref(),
            !runs
                ? "it waits for Kueue, which is not running in this cluster"
                : job.pods().isEmpty()
                    ? "Kueue has created no Workload for it, so it may not manage this kind or this namespace"
                    : "Kueue has created no Workload for it, so its pod group may be incomplete, or Kueue may not manage it")
        .seeing(
            ref,
            "it has no Workload after "
                + Words.age(job.age())
                + (metadata.labels().containsKey(label)
                    ? "; " + label + ": " + metadata.labels().get(label)
                    : ""));
  }

  private QueueVerdict withoutGroup(QueuedJob job) {
    PodFacts pod = job.pods().get(0);
    String scheduler = pod.spec().schedulerName();
    if (!Scheduling.of(pod).unanswered()) {
      return QueueVerdict.of(
          Outcome.WAITING, job.ref(), "the scheduler " + scheduler + " holds it back");
    }
    return QueueVerdict.of(
            Outcome.SCHEDULER_MISSING,
            job.ref(),
            "it uses the scheduler " + scheduler + ", which has never responded")
        .seeing(
            pod.ref(),
            "schedulerName: %s; after %s it has no PodScheduled condition and no event"
                .formatted(scheduler, Words.age(pod.age())));
  }
}
