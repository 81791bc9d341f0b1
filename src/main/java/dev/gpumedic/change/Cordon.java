package dev.gpumedic.change;

import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.support.document.Tree;
import java.util.List;

/** Closes a node to new pods, or opens it again. */
public record Cordon(String node, boolean cordoned) implements ObjectChange {
  @Override
  public Ref target() {
    return Ref.node(node);
  }

  @Override
  public String describe() {
    return (cordoned ? "Cordon " : "Uncordon ") + target();
  }

  @Override
  public Risk risk() {
    return Risk.SAFE;
  }

  @Override
  public List<String> commands(Workstation workstation) {
    return List.of(workstation.kubectl(cordoned ? "cordon" : "uncordon", node));
  }

  @Override
  public Tree applyTo(Tree object) {
    return MergePatches.plain(
        object, (cordoned ? Tree.of(true) : Tree.none()).under("spec", "unschedulable"));
  }
}
