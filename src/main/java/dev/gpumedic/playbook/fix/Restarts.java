package dev.gpumedic.playbook.fix;

import dev.gpumedic.change.Change;
import dev.gpumedic.change.RestartPods;
import dev.gpumedic.evidence.kube.LabelSelector;
import dev.gpumedic.facts.model.ControllerFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.Role;
import dev.gpumedic.facts.model.Subject;
import java.util.Optional;

/** Restarts the stack's own pods. A user's workload is never deleted. */
final class Restarts {
  private Restarts() {}

  static void add(Subject subject, FixBuilder draft) {
    Optional<Change> restart = of(subject);
    restart.ifPresent(draft::add);
    boolean driver =
        (subject instanceof PodFacts pod && pod.role() == Role.DRIVER)
            || (subject instanceof ControllerFacts controller && controller.role() == Role.DRIVER);
    if (restart.isPresent() && driver) {
      draft.note(
          "A new driver pod reloads the driver, and may first evict the pods that use the node's devices.");
    }
  }

  static Optional<Change> of(Subject subject) {
    if (subject instanceof PodFacts pod) {
      return pod.controller().flatMap(controller -> of(controller, pod.nodeName()));
    }
    return subject instanceof ControllerFacts controller ? of(controller, "") : Optional.empty();
  }

  private static Optional<Change> of(ControllerFacts controller, String node) {
    LabelSelector selector = controller.object().spec().selector();
    // An empty selector would match every pod of the namespace.
    return controller.inStack() && !selector.requirements().isEmpty()
        ? Optional.of(new RestartPods(controller.ref(), selector, node))
        : Optional.empty();
  }
}
