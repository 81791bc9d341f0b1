package dev.gpumedic.onboard;

import dev.gpumedic.change.Change;
import dev.gpumedic.change.Fix;
import dev.gpumedic.change.HostChange;
import dev.gpumedic.change.ManualSteps;
import dev.gpumedic.evidence.HostEvidence;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.facts.model.StandInNode;
import java.time.Instant;
import java.util.List;

/** Stands in for the Node of a host that has not joined, so that the playbooks can run on it. */
final class UnjoinedNode {
  private UnjoinedNode() {}

  /** A cluster of that one node, with nothing on it. */
  static Snapshot snapshot(HostEvidence host, Instant now) {
    Snapshot.Builder snapshot = Snapshot.at(now).host(host);
    Kinds.all().stream()
        .filter(kind -> !kind.equals(Kinds.NODE))
        .forEach(kind -> snapshot.list(kind, Scope.ALL, List.of()));
    return snapshot.list(Kinds.NODE, Scope.ALL, List.of(StandInNode.of(host, now))).build();
  }

  /** Only what can be done on the host: there is no node to drain yet, and no pod to restart. */
  static Fix onHostOnly(Fix fix) {
    List<Change> changes =
        fix.changes().stream()
            .map(change -> change instanceof HostChange edit ? edit.onNode() : change)
            .filter(change -> change instanceof ManualSteps manual && !manual.nodes().isEmpty())
            .toList();
    return changes.isEmpty() ? fix : fix.withChanges(changes);
  }
}
