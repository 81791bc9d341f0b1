package dev.gpumedic.facts.health;

import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Unread;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.queue.QueuedJob;
import dev.gpumedic.facts.queue.QueuedJobs;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Chooses the queued jobs of one diagnosis. */
final class QueueSelection {
  private QueueSelection() {}

  /** Those whose queue has an entry for them. */
  static List<QueuedJob> entered(SubjectSelection survey) {
    scopes(survey).forEach(scope -> QueuedJobs.ENTRIES.forEach(kind -> read(survey, kind, scope)));
    return survey.askFor(QueuedJobs.of(survey.cluster())::waiting).orElse(List.of());
  }

  /** Those in focus, and the jobs and pods that wait for a queue that has no entry for them. */
  static List<QueuedJob> in(SubjectSelection survey) {
    QueuedJobs jobs = QueuedJobs.of(survey.cluster());
    Set<Ref> pods =
        survey.pods().stream()
            .filter(PodFacts::waiting)
            .map(PodFacts::ref)
            .collect(Collectors.toSet());
    List<QueuedJob> all = new ArrayList<>();
    Set<Ref> covered = new HashSet<>();
    for (QueuedJob job : survey.entered()) {
      covered.add(job.ref());
      job.pods().forEach(pod -> covered.add(pod.ref()));
      if (survey.focus().isTargeted()
          ? survey.focus().targets().contains(job.ref())
              || job.pods().stream().anyMatch(pod -> pods.contains(pod.ref()))
          : survey.isInFocus(job.ref().namespace(), false)) {
        all.add(job);
      }
    }
    survey.shortfalls().stream()
        .filter(
            each -> each.state() == WorkloadFacts.State.SUSPENDED && !covered.contains(each.ref()))
        .forEach(
            each ->
                jobs.suspended(each.ref(), each.resource(), each.metadata()).ifPresent(all::add));
    survey.pods().stream()
        .filter(pod -> pod.waiting() && pod.workload() && !covered.contains(pod.ref()))
        .forEach(
            pod -> survey.askFor(() -> jobs.held(pod)).flatMap(job -> job).ifPresent(all::add));
    return all;
  }

  /** A question about a node, or about a pod that has one, reads no queue. */
  private static List<Scope> scopes(SubjectSelection survey) {
    if (!survey.focus().isTargeted()) {
      return List.of(Scope.ALL);
    }
    return Stream.concat(
            survey.focus().targets().stream().filter(ref -> !ref.is(Kinds.POD)),
            survey.pods().stream().filter(PodFacts::waiting).map(PodFacts::ref))
        .map(Ref::namespace)
        .filter(namespace -> !namespace.isEmpty())
        .distinct()
        .<Scope>map(Scope.InNamespace::new)
        .toList();
  }

  /** A denied list is reported as unchecked. One that a dump lacks is not, since most lack them. */
  private static void read(SubjectSelection survey, Kind<?> kind, Scope scope) {
    if (survey
        .cluster()
        .snapshot()
        .whyUnread(new Need.Listing(kind, scope))
        .filter(why -> why.reason() == Unread.Reason.NOT_ASKED)
        .isEmpty()) {
      survey.known(kind, scope);
    }
  }
}
