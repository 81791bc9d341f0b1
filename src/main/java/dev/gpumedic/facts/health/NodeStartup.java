package dev.gpumedic.facts.health;

import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.PodTrouble;
import dev.gpumedic.facts.model.Role;
import dev.gpumedic.facts.stack.ComponentPlacement;
import dev.gpumedic.support.Fact;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tells a node that is still coming up from one that is broken. */
public record NodeStartup(NodeFacts node) {
  /** How long a new node may take to pull its images and install its driver. */
  static final Duration NODE = Duration.ofMinutes(10);

  /** How long a new pod may take to start, and a new node to become Ready. */
  public static final Duration POD = PodTrouble.START;

  private static final Pattern START_TAINT =
      Pattern.compile("uninitialized|unregistered|not-ready|[sS]tartup");

  @Fact("Whether the node is joining, or a part of its stack is starting, and nothing has failed")
  public boolean underWay() {
    List<PodFacts> stalled =
        Unknown.ifKnown(node::stackPods).orElse(List.of()).stream()
            .filter(PodFacts::stalled)
            .toList();
    if (!stalled.stream().allMatch(pod -> new StackTrouble(pod).starting())) {
      return false;
    } else if (!node.ready()) {
      return node.age().compareTo(POD) < 0;
    }
    return (!stalled.isEmpty() && node.allocatableDevices() == 0)
        || (isNew()
            && node.taints().stream().anyMatch(taint -> START_TAINT.matcher(taint.key()).find()));
  }

  @Fact("Whether the device plugin has had too little time to report")
  public boolean pluginIsNew() {
    Optional<PodFacts> pod = ComponentPlacement.plugin(node).pod();
    if (pod.isEmpty()) {
      return isNew() && node.platform().pluginOnHost();
    }
    return pod.get().ready()
        && (pod.get().trouble().justRestarted()
            || (pod.get().trouble().restarts() == 0
                && (isNew() || pod.get().age().compareTo(POD) < 0)));
  }

  @Fact("Whether the device plugin's old pod is on its way out, as in a rollout")
  public boolean pluginIsLeaving() {
    return node.stackPods().stream()
        .filter(pod -> pod.role() == Role.PLUGIN)
        .flatMap(pod -> pod.object().metadata().deletionTimestamp().stream())
        .anyMatch(due -> due.plus(POD).isAfter(node.cluster().now()));
  }

  private boolean isNew() {
    return node.age().compareTo(NODE) < 0;
  }
}
