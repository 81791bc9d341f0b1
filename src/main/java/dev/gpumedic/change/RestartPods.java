package dev.gpumedic.change;

import dev.gpumedic.evidence.kube.LabelSelector;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.support.text.ShellWords;
import java.util.List;

/**
 * Deletes a stack component's pods, for their controller to make again. It names them by label,
 * because a pod's name may be gone by the time that the command is pasted.
 *
 * @param node empty for the pods on every node
 */
public record RestartPods(Ref controller, LabelSelector selector, String node) implements Change {
  @Override
  public Risk risk() {
    return Risk.RESTART;
  }

  @Override
  public List<String> commands(Workstation workstation) {
    String delete =
        workstation.kubectl(
            "-n", controller.namespace(), "delete", "pod", "-l", selector.toString());
    return List.of(
        node.isEmpty()
            ? delete
            : delete + " --field-selector " + ShellWords.quote("spec.nodeName=" + node));
  }
}
