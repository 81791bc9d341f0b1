package dev.gpumedic.fleet.drain;

import dev.gpumedic.evidence.kube.Controller;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.evidence.kube.PodSpec;
import dev.gpumedic.facts.reach.DisruptionBudget;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What an eviction costs, and what may refuse it. A drain and an upgrade check both go by these.
 */
public final class EvictionRules {
  private static final int DEFAULT_BACKOFF_LIMIT = 6;
  private static final String INDEX_FAILURES = "batch.kubernetes.io/job-index-failure-count";

  /** After SIGKILL and SIGTERM. */
  private static final List<Integer> EVICTED_EXIT_CODES = List.of(137, 143);

  /** Why a pod is not simply evicted. */
  public enum Sort {
    NO_CONTROLLER,
    EMPTY_DIR,
    /** An emptyDir that holds nothing past its processes. kubectl's drain still refuses it. */
    SHARED_MEMORY,
    /** kubectl's drain does not look for this. */
    FAILS_JOB
  }

  /** {@code why} is a clause about the pod. */
  public record Cost(Sort sort, String why) {}

  private EvictionRules() {}

  /** The name of the Job that {@link #costs} needs. */
  public static Optional<String> jobOf(Pod pod) {
    return pod.metadata()
        .controller()
        .filter(owner -> owner.is(Kinds.JOB) && !owner.apiVersion().contains("volcano"))
        .map(owner -> owner.name());
  }

  /** {@code together} is all the pods that are evicted, this one included. */
  public static List<Cost> costs(Pod pod, Optional<Controller> job, List<Pod> together) {
    List<Cost> costs = new ArrayList<>();
    if (pod.metadata().controller().isEmpty()) {
      costs.add(
          new Cost(Sort.NO_CONTROLLER, "it has no controller, so nothing would start it again"));
    }
    job.filter(each -> fails(each, pod, together))
        .map(
            each ->
                "evicting it would fail "
                    + Kinds.JOB.ref(each)
                    + ", which allows no retry for that")
        .ifPresent(why -> costs.add(new Cost(Sort.FAILS_JOB, why)));
    for (PodSpec.Volume volume : pod.spec().volumes()) {
      if (volume.emptyDir().isPresent()) {
        costs.add(
            new Cost(
                isSharedMemory(volume, pod) ? Sort.SHARED_MEMORY : Sort.EMPTY_DIR,
                "the data in its emptyDir \"" + volume.name() + "\" would be lost"));
      }
    }
    return costs;
  }

  /**
   * The pods that the budget covers, if they are more than it allows. It refuses only running pods.
   */
  public static List<Pod> beyond(DisruptionBudget budget, List<Pod> together) {
    List<Pod> covered =
        together.stream()
            .filter(pod -> budget.covers(pod) && pod.status().phase().equals("Running"))
            .toList();
    return covered.size() > budget.status().disruptionsAllowed() ? covered : List.of();
  }

  private static boolean isSharedMemory(PodSpec.Volume volume, Pod pod) {
    return volume.emptyDir().filter(dir -> dir.medium().equals("Memory")).isPresent()
        && pod.spec().allContainers().stream()
            .flatMap(container -> container.volumeMounts().stream())
            .filter(mount -> mount.name().equals(volume.name()))
            .allMatch(mount -> mount.mountPath().matches("/dev/shm/?"));
  }

  /** A Job counts an evicted pod as a failed one, unless its failure policy says otherwise. */
  private static boolean fails(Controller job, Pod pod, List<Pod> together) {
    String action =
        job.spec().podFailurePolicy().rules().stream()
            .filter(EvictionRules::matchesEviction)
            .map(Controller.FailureRule::action)
            .findFirst()
            .orElse("Count");
    if (!action.equals("Count")) {
      return !action.equals("Ignore");
    }
    String ofIndex = pod.metadata().annotations().getOrDefault(INDEX_FAILURES, "0");
    long evicted =
        together.stream()
            .filter(
                each -> each.namespace().equals(pod.namespace()) && jobOf(each).equals(jobOf(pod)))
            .count();
    return job.spec()
        .backoffLimitPerIndex()
        .map(limit -> ofIndex.equals(limit.toString()))
        .orElse(
            job.status().failed() + evicted
                > job.spec().backoffLimit().orElse(DEFAULT_BACKOFF_LIMIT));
  }

  private static boolean matchesEviction(Controller.FailureRule rule) {
    Controller.ExitCodes codes = rule.onExitCodes();
    return rule.onPodConditions().stream().anyMatch(each -> each.type().equals("DisruptionTarget"))
        || EVICTED_EXIT_CODES.stream()
            .anyMatch(
                code -> codes.operator().equals(codes.values().contains(code) ? "In" : "NotIn"));
  }
}
