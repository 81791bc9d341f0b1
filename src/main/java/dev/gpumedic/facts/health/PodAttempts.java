package dev.gpumedic.facts.health;

import dev.gpumedic.evidence.kube.Condition;
import dev.gpumedic.evidence.kube.ContainerStatus;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.facts.model.ControllerFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.workload.DeviceUse;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Tells a Failed pod that is history from one that is the present state of its workload. */
record PodAttempts(PodFacts pod) {
  private static final String INDEX = "batch.kubernetes.io/job-completion-index";

  /** A failure that nobody has cleared away in this long is no longer news. */
  static final Duration FORGOTTEN = Duration.ofDays(7);

  /** A replacement that has lasted this long has got past what ended the pod. */
  private static final Duration SETTLED = Duration.ofHours(1);

  /** A controller may make the replacement before the kubelet has reported the end. */
  private static final Duration REPORT_LAG = Duration.ofMinutes(2);

  /** Whether its Job has completed since, or a later pod has done or does its work. */
  boolean isOvertaken() {
    if (isForgotten()) {
      return true;
    } else if (pod.owner().equals(pod.ref())) {
      return false;
    }
    return pod.cluster()
        .askFor(
            () ->
                pod.controller().filter(ControllerFacts::succeededSince).isPresent()
                    || isReplaced(pod.cluster().podsOf(pod.owner())))
        .orElse(false);
  }

  private boolean isForgotten() {
    Instant oldest = pod.cluster().now().minus(FORGOTTEN);
    return ended().isAfter(pod.object().metadata().creationTimestamp()) && ended().isBefore(oldest);
  }

  private boolean isReplaced(List<PodFacts> siblings) {
    Instant created = pod.object().metadata().creationTimestamp();
    Instant earliest = ended().minus(REPORT_LAG);
    return siblings.stream()
        .filter(other -> !other.phase().equals("Failed"))
        .filter(
            other -> Objects.equals(other.annotations().get(INDEX), pod.annotations().get(INDEX)))
        .filter(other -> other.object().metadata().creationTimestamp().isAfter(created))
        .filter(other -> other.object().metadata().creationTimestamp().isAfter(earliest))
        .anyMatch(this::works);
  }

  private boolean works(PodFacts replacement) {
    if (replacement.phase().equals("Succeeded")) {
      return pod.controller().filter(ControllerFacts::failed).isEmpty();
    }
    // The kubelet's refusals stay until they are deleted, and show a race that will recur.
    return replacement.ready()
        && !new DeviceUse(pod).rejected()
        && (wasDisrupted() || replacement.trouble().runningFor().compareTo(SETTLED) > 0);
  }

  /** By a preemption, a drain or its node's shutdown, and not for anything that it did. */
  private boolean wasDisrupted() {
    Pod.Status status = pod.object().status();
    return !status.reason().equals("Evicted")
        && Condition.find(status.conditions(), "DisruptionTarget")
            .filter(Condition::holds)
            .isPresent();
  }

  private Instant ended() {
    Pod.Status status = pod.object().status();
    return Stream.concat(
            status.containerStatuses().stream()
                .flatMap(each -> each.state().terminated().stream())
                .map(ContainerStatus.Terminated::finishedAt),
            Stream.of(pod.object().metadata().creationTimestamp()))
        .max(Comparator.naturalOrder())
        .orElseThrow();
  }
}
