package dev.gpumedic.facts.operator;

import dev.gpumedic.evidence.kube.LabelSelector;
import dev.gpumedic.evidence.kube.PodSpec;
import dev.gpumedic.evidence.kube.Taint;
import dev.gpumedic.facts.model.ControllerFacts;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.NodeIndex;
import java.util.List;

/** Whether a DaemonSet gets a pod on a node. */
final class DaemonSetEligibility {
  private DaemonSetEligibility() {}

  static boolean admits(NodeFacts node, ControllerFacts daemonSet) {
    return selects(node, daemonSet) && repelling(node, daemonSet).isEmpty();
  }

  static boolean selects(NodeFacts node, ControllerFacts daemonSet) {
    PodSpec spec = daemonSet.podSpec();
    return LabelSelector.of(spec.nodeSelector()).matches(node.labels())
        && spec.affinity()
            .nodeAffinity()
            .required()
            .map(terms -> terms.matches(node.object()))
            .orElse(true);
  }

  static List<Taint> repelling(NodeFacts node, ControllerFacts daemonSet) {
    return NodeIndex.untolerated(node.object(), daemonSet.podSpec().tolerations());
  }
}
