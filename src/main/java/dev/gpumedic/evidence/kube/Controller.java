package dev.gpumedic.evidence.kube;

import java.util.List;
import java.util.Optional;

/** A DaemonSet, Deployment, ReplicaSet, StatefulSet or Job. */
public record Controller(Meta metadata, Spec spec, Status status) implements ApiObject {
  /** What it should run. */
  public record Spec(
      Optional<Integer> replicas,
      LabelSelector selector,
      Template template,
      Optional<Integer> parallelism,
      Optional<Integer> completions,
      boolean suspend,
      boolean paused,
      Strategy strategy,
      Strategy updateStrategy,
      Optional<Integer> backoffLimit,
      Optional<Integer> backoffLimitPerIndex,
      FailurePolicy podFailurePolicy) {}

  /** What a Job does about a failed pod. The first rule that matches decides. */
  public record FailurePolicy(List<FailureRule> rules) {}

  /** {@code action} is Ignore, Count, FailIndex or FailJob. */
  public record FailureRule(
      String action, ExitCodes onExitCodes, List<Condition> onPodConditions) {}

  /** {@code operator} is In or NotIn. */
  public record ExitCodes(String operator, List<Integer> values) {}

  /** How a controller replaces its pods. */
  public record Strategy(String type) {}

  /** The pods that it makes. */
  public record Template(Meta metadata, PodSpec spec) {}

  /** Each kind fills its own counters. */
  public record Status(
      int replicas,
      int readyReplicas,
      int desiredNumberScheduled,
      int currentNumberScheduled,
      int numberReady,
      int active,
      int succeeded,
      int failed,
      List<Condition> conditions) {}

  public PodSpec podSpec() {
    return spec.template().spec();
  }
}
