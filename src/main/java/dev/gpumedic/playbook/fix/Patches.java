package dev.gpumedic.playbook.fix;

import dev.gpumedic.change.MergePatches;
import dev.gpumedic.change.Patch;
import dev.gpumedic.change.Risk;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.playbook.expression.ExpressionError;
import dev.gpumedic.support.document.Tree;
import java.util.Set;

/** Makes a playbook's own patches, each with the risk that it really has. */
final class Patches {
  /** Kinds that only describe, so that no pod restarts when one changes. */
  private static final Set<String> DESCRIBES =
      Set.of(
          "node",
          "namespace",
          "service",
          "configmap",
          "servicemonitor",
          "podmonitor",
          "runtimeclass",
          "resourcequota",
          "deviceclass",
          "cronjob");

  private Patches() {}

  static void add(ClusterFacts cluster, Ref target, Patch.Type type, Tree body, FixBuilder draft) {
    Tree before =
        type == Patch.Type.JSON
            ? Tree.none()
            : KnownManifest.object(cluster, target)
                .map(object -> MergePatches.touched(KnownManifest.tree(object), body))
                .orElse(Tree.none());
    SourceChanges.add(
        cluster, new Patch(target, type, body, before, risk(target, type, body)), body, draft);
  }

  private static Risk risk(Ref target, Patch.Type type, Tree body) {
    boolean onlyMetadata =
        type == Patch.Type.JSON
            ? body.items().stream()
                .allMatch(each -> each.at("path").text().startsWith("/metadata/"))
            : body.without("metadata").fields().isEmpty();
    if (target.kind().equals("pod") && !onlyMetadata) {
      throw new ExpressionError(
          "a pod's spec is not patched; use podSpec, which changes its controller");
    }
    boolean evicts = target.kind().equals("node") && body.json().contains("\"NoExecute\"");
    if (evicts) {
      return Risk.MANUAL;
    }
    return onlyMetadata || DESCRIBES.contains(target.kind()) ? Risk.SAFE : Risk.RESTART;
  }
}
