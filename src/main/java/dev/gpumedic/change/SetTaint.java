package dev.gpumedic.change;

import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.evidence.kube.Taint;
import dev.gpumedic.support.document.Tree;
import java.util.ArrayList;
import java.util.List;

/** Puts a taint on a node, or takes it off. A node has one taint for each key and effect. */
public record SetTaint(String node, Taint taint, boolean present) implements ObjectChange {
  @Override
  public Ref target() {
    return Ref.node(node);
  }

  @Override
  public String describe() {
    return present
        ? "Taint " + target() + " with " + taint
        : "Remove the taint " + taint + " from " + target();
  }

  @Override
  public Risk risk() {
    // NoExecute evicts whatever does not tolerate it, and gpumedic evicts nothing.
    return present && taint.effect().equals("NoExecute") ? Risk.MANUAL : Risk.SAFE;
  }

  @Override
  public List<String> commands(Workstation workstation) {
    return List.of(
        present
            ? workstation.kubectl("taint", target(), taint.toString(), "--overwrite")
            : workstation.kubectl("taint", target(), taint + "-"));
  }

  @Override
  public Tree applyTo(Tree object) {
    List<Tree> taints = new ArrayList<>(object.at("spec", "taints").items());
    if (present && taints.contains(manifest())) {
      return object;
    }
    taints.removeIf(
        each ->
            each.at("key").text().equals(taint.key())
                && each.at("effect").text().equals(taint.effect()));
    if (present) {
      taints.add(manifest());
    }
    return MergePatches.plain(
        object, (taints.isEmpty() ? Tree.none() : new Tree.Items(taints)).under("spec", "taints"));
  }

  private Tree manifest() {
    Tree whole =
        Tree.mapping()
            .with("key", taint.key())
            .with("value", taint.value())
            .with("effect", taint.effect());
    return taint.value().isEmpty() ? whole.without("value") : whole;
  }
}
