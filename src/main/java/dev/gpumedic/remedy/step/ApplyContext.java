package dev.gpumedic.remedy.step;

import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.Vendors;
import dev.gpumedic.source.cluster.ClusterApi;
import dev.gpumedic.source.cluster.pod.PodSettings;
import dev.gpumedic.source.cluster.write.HostShell;
import dev.gpumedic.source.cluster.write.NodeScript;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * What a live change is made with.
 *
 * @param window how long a node waits for the word that a new pod has started
 */
public record ApplyContext(
    ClusterApi cluster, HostShell.Opener shells, Vendors vendors, Duration window) {
  public ApplyContext startingPodsAs(PodSettings settings) {
    return new ApplyContext(
        cluster, new HostShell.Opener(cluster, shells.pods().with(settings)), vendors, window);
  }

  /** Pods as facts that need no further evidence: their owners and their roles. */
  public List<PodFacts> pods(Scope scope) {
    ClusterFacts facts = new ClusterFacts(Snapshot.at(Instant.now()).build(), vendors);
    return cluster.list(Kinds.POD, scope).stream()
        .filter(pod -> !pod.isFinished())
        .map(facts::pod)
        .toList();
  }

  NodeScript.Look look(String node, String service, List<String> paths) {
    try (HostShell shell = shells.toRead(node)) {
      return NodeScript.look(shell, service, paths);
    }
  }
}
