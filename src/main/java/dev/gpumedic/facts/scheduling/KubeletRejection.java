package dev.gpumedic.facts.scheduling;

import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.workload.DeviceUse;
import dev.gpumedic.support.Fact;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Why the kubelet refused a pod that the scheduler would never have sent there. Such a pod named
 * its node itself, and the kubelet's words are the same as in the race with a starting plugin.
 */
public record KubeletRejection(PodFacts pod) {
  private static final Pattern SHORTAGE =
      Pattern.compile("requested number of devices unavailable|didn't have enough resource");

  @Fact("Why it could not have run there in any case: no-devices, size, devices-held or none")
  public Obstacle obstacle() {
    if (!new DeviceUse(pod).rejected()
        || !SHORTAGE.matcher(pod.object().status().message()).find()
        || pod.node().filter(node -> !Capacity.isImpaired(node)).isEmpty()) {
      return Obstacle.NONE;
    }
    return pod.devices().keySet().stream()
        .map(this::obstacle)
        .max(Comparator.naturalOrder())
        .orElse(Obstacle.NONE);
  }

  @Fact("The older pods that hold its node's devices")
  public List<Ref> holders() {
    NodeUsage older = olderPods();
    return pod.devices().keySet().stream()
        .flatMap(resource -> older.holders(resource).stream())
        .map(NodeUsage.Holder::pod)
        .distinct()
        .toList();
  }

  private Obstacle obstacle(String resource) {
    long requested = pod.devices().getOrDefault(resource, 0L);
    long offered = NodeUsage.allocatable(pod.node().orElseThrow(), resource).whole();
    if (requested > offered) {
      return offered == 0 ? Obstacle.NO_DEVICES : Obstacle.SIZE;
    }
    return requested > olderPods().free(resource).whole() ? Obstacle.DEVICES_HELD : Obstacle.NONE;
  }

  /** A newer holder may be its own replacement. */
  private NodeUsage olderPods() {
    Instant created = pod.object().metadata().creationTimestamp();
    return NodeUsage.of(pod.node().orElseThrow())
        .without(other -> other.metadata().creationTimestamp().isAfter(created));
  }
}
