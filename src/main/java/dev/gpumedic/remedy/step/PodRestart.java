package dev.gpumedic.remedy.step;

import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.Role;
import dev.gpumedic.source.cluster.ApiPath;
import dev.gpumedic.source.cluster.connect.ApiError;
import dev.gpumedic.source.cluster.write.ObjectWrites;
import dev.gpumedic.source.cluster.write.Permission;
import dev.gpumedic.support.Background;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Deletes the pods of a stack component, for their controller to make again.
 *
 * @param node empty for the pods on every node
 */
public record PodRestart(Ref controller, String node) implements FixStep.Recorded {
  private static final Duration PATIENCE = Duration.ofSeconds(90);
  private static final Duration POLL = Duration.ofMillis(500);

  /** A container that crashes is Ready for its first moments. */
  private static final Duration STAYS_READY = Duration.ofSeconds(3);

  /**
   * Those that keep the runtime that they were started with. The driver, the toolkit and the MIG
   * manager are spared: when they start, they change the host and may evict workloads.
   */
  private static final Set<Role> AFTER_HOST_CHANGE =
      EnumSet.of(
          Role.PLUGIN,
          Role.DRA_DRIVER,
          Role.EXPORTER,
          Role.HOST_ENGINE,
          Role.VALIDATOR,
          Role.FEATURE_DISCOVERY);

  /** {@code pods} are those of a node whose host is changed. */
  public static List<PodRestart> afterHostChange(List<PodFacts> pods) {
    return pods.stream()
        .filter(pod -> AFTER_HOST_CHANGE.contains(pod.role()) && pod.owner().is(Kinds.DAEMON_SET))
        .map(pod -> new PodRestart(pod.owner(), pod.nodeName()))
        .distinct()
        .toList();
  }

  @Override
  public String describe() {
    return "Recreate the pods of " + controller + (node.isEmpty() ? "" : " on " + node);
  }

  @Override
  public List<Permission> permissions() {
    return List.of(
        Permission.onPods("list", controller.namespace()),
        Permission.onPods("delete", controller.namespace()));
  }

  /** Waits for the old pods to go, since one that still works would hide what the change did. */
  @Override
  public PodRestart perform(ApplyContext applyContext, Consumer<FixProgress> progress) {
    Set<String> old = new HashSet<>();
    for (Pod pod : pods(applyContext)) {
      old.add(pod.metadata().uid());
      try {
        applyContext
            .cluster()
            .send(
                ObjectWrites.delete(
                    ApiPath.pod(pod.namespace(), pod.name()), pod.metadata().uid()));
      } catch (ApiError error) {
        if (!error.isNotFound() && !error.isConflict()) {
          throw error;
        }
      }
    }
    Instant end = Instant.now().plus(PATIENCE);
    while (Instant.now().isBefore(end)
        && pods(applyContext).stream().anyMatch(pod -> old.contains(pod.metadata().uid()))) {
      Background.pause(POLL);
    }
    return this;
  }

  /** Waits until each new pod has failed or has stayed Ready, so that a diagnosis can judge it. */
  public void awaitNewPods(ApplyContext applyContext, Instant end) {
    Instant unsettled = Instant.now();
    while (Instant.now().isBefore(end)) {
      List<PodFacts> pods = facts(applyContext).toList();
      if (pods.isEmpty()
          || !pods.stream().allMatch(pod -> pod.ready() || pod.trouble().failing())) {
        unsettled = Instant.now();
      } else if (pods.stream().noneMatch(PodFacts::ready)
          || Instant.now().isAfter(unsettled.plus(STAYS_READY))) {
        return;
      }
      Background.pause(POLL);
    }
  }

  @Override
  public boolean isReversible() {
    return false;
  }

  @Override
  public List<FixStep> reversal(ApplyContext applyContext) {
    return List.of();
  }

  /** A driver pod that starts again evicts the pods that use the driver that it had loaded. */
  public boolean reloadsDriver(ApplyContext applyContext) {
    return facts(applyContext).anyMatch(pod -> pod.role() == Role.DRIVER && pod.ready());
  }

  private List<Pod> pods(ApplyContext applyContext) {
    return facts(applyContext).map(PodFacts::object).toList();
  }

  private Stream<PodFacts> facts(ApplyContext applyContext) {
    return applyContext.pods(new Scope.InNamespace(controller.namespace())).stream()
        .filter(
            pod ->
                pod.inStack()
                    && pod.owner().equals(controller)
                    && (node.isEmpty() || pod.nodeName().equals(node)));
  }
}
