package dev.gpumedic.remedy.step;

import dev.gpumedic.change.MergePatches;
import dev.gpumedic.support.document.Tree;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What people set in an object, without what controllers keep rewriting. It is raw. */
public final class DesiredState {
  private static final Set<String> BOOKKEEPING =
      Set.of(
          "deployment.kubernetes.io/revision",
          "deprecated.daemonset.template.generation",
          "kubectl.kubernetes.io/last-applied-configuration");

  /** The taints that mirror a node's conditions, and a cordon. */
  private static final Pattern MIRRORED =
      Pattern.compile(
          "node\\.kubernetes\\.io/(unschedulable|not-ready|unreachable|network-unavailable|.*-pressure)");

  private DesiredState() {}

  public static Tree of(Tree object) {
    Map<String, Tree> annotations =
        new LinkedHashMap<>(object.at("metadata", "annotations").fields());
    annotations.keySet().removeAll(BOOKKEEPING);
    Tree metadata =
        Tree.mapping()
            .with("labels", new Tree.Fields(object.at("metadata", "labels").fields()))
            .with("annotations", new Tree.Fields(annotations));
    Tree desiredState = object.without("status").with("metadata", metadata);
    return isNode(object)
        ? MergePatches.plain(desiredState, taints(taints(object, false)))
        : desiredState;
  }

  /**
   * The part of an essence that must stay as it was for a patch to be sent. Many controllers label
   * a node, so there it is only what the patch touches; and an autoscaler's count is no change.
   */
  static Tree guarded(Tree desiredState, Tree patch) {
    if (isNode(desiredState)) {
      return MergePatches.touched(desiredState, patch);
    }
    return patch.at("spec").fields().containsKey("replicas")
        ? desiredState
        : MergePatches.plain(desiredState, Tree.none().under("spec", "replicas"));
  }

  /** A merge patch between essences, with what they leave out of a list that it replaces. */
  static Tree whole(Tree patch, Tree object) {
    if (!isNode(object) || !patch.at("spec").fields().containsKey("taints")) {
      return patch;
    }
    List<Tree> all =
        Stream.concat(patch.at("spec", "taints").items().stream(), taints(object, true).stream())
            .toList();
    return patch.with("spec", patch.at("spec").with("taints", taints(all).at("spec", "taints")));
  }

  private static List<Tree> taints(Tree node, boolean mirrored) {
    return node.at("spec", "taints").items().stream()
        .filter(taint -> MIRRORED.matcher(taint.at("key").text()).matches() == mirrored)
        .toList();
  }

  private static Tree taints(List<Tree> taints) {
    return (taints.isEmpty() ? Tree.none() : new Tree.Items(taints)).under("spec", "taints");
  }

  private static boolean isNode(Tree object) {
    return object.at("kind").text().equals("Node");
  }
}
