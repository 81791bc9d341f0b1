package dev.gpumedic.facts.workload;

import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.support.document.Tree;
import java.util.List;
import java.util.Map;

/**
 * A pod template of a manifest.
 *
 * @param part which of its object's templates it is; empty for the built-in kinds
 * @param origin its file and line
 * @param mistakes what the API server would refuse in it, a sentence each
 */
public record PlannedWorkload(
    Ref ref,
    String part,
    String origin,
    long replicas,
    Map<String, String> labels,
    Map<String, String> annotations,
    Tree spec,
    List<String> mistakes) {
  /** A DaemonSet wants a pod on every node that admits it. */
  public boolean onEveryNode() {
    return ref.is(Kinds.DAEMON_SET);
  }

  /** The steps of a workflow need not run at once, so none takes room from the next. */
  public boolean takesTurns() {
    return ManifestShapes.builtIn().takeTurns().stream().anyMatch(ref.kind()::equalsIgnoreCase);
  }
}
