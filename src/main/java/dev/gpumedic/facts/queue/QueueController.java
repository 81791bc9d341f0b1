package dev.gpumedic.facts.queue;

import dev.gpumedic.evidence.kube.Controller;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ClusterFacts;
import java.util.List;
import java.util.Optional;

/** Finds the Deployment that admits or places the jobs of a queue system. */
final class QueueController {
  private QueueController() {}

  /**
   * The verdict on a job whose system has no Ready replica. One that cannot be found may run in a
   * managed control plane, so that proves nothing.
   */
  static Optional<QueueVerdict> down(QueuedJob job) {
    List<Controller> found = deployments(job.cluster(), job.system());
    if (found.isEmpty() || found.stream().anyMatch(each -> each.status().readyReplicas() > 0)) {
      return Optional.empty();
    }
    Controller first = found.get(0);
    Ref ref = Kinds.DEPLOYMENT.ref(first);
    return Optional.of(
        QueueVerdict.of(
                QueueVerdict.Outcome.SCHEDULER_MISSING,
                ref,
                job.system() + " is not running, since " + ref + " has no Ready pod")
            .seeing(ref, "0 of " + first.spec().replicas().orElse(1) + " replicas are Ready"));
  }

  static List<Controller> deployments(ClusterFacts cluster, String system) {
    QueueRules.Controllers rule = QueueRules.of(cluster).systems().get(system);
    return rule == null
        ? List.of()
        : cluster.snapshot().list(Kinds.DEPLOYMENT).stream()
            .filter(
                each ->
                    each.podSpec().containers().stream()
                        .anyMatch(container -> rule.image().finds(container.image())))
            .toList();
  }
}
