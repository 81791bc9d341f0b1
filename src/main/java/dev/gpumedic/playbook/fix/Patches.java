package dev.gpumedic.playbook.fix;

import dev.gpumedic.change.MergePatches;
import dev.gpumedic.change.Patch;
import dev.gpumedic.change.Risk;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.playbook.expression.ExpressionError;
import dev.gpumedic.support.document.Tree;
import java.util.List;

/** Makes a playbook's own patches, each with the risk that it really has. */
final class Patches {
  /** Kinds that only describe, so that no pod restarts when one changes. */
  private static final List<Kind<?>> DESCRIBES =
      List.of(
          Kinds.NODE,
          Kinds.NAMESPACE,
          Kinds.SERVICE,
          Kinds.CONFIG_MAP,
          Kinds.SERVICE_MONITOR,
          Kinds.POD_MONITOR,
          Kinds.RUNTIME_CLASS,
          Kinds.RESOURCE_QUOTA,
          Kinds.DEVICE_CLASS,
          Kinds.CRON_JOB);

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
    if (target.is(Kinds.POD) && !onlyMetadata) {
      throw new ExpressionError(
          "a pod's spec is not patched; use podSpec, which changes its controller");
    }
    boolean evicts = target.is(Kinds.NODE) && body.json().contains("\"NoExecute\"");
    if (evicts) {
      return Risk.MANUAL;
    }
    return onlyMetadata || DESCRIBES.stream().anyMatch(target::is) ? Risk.SAFE : Risk.RESTART;
  }
}
