package dev.gpumedic.change;

import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.support.document.Tree;
import java.util.List;
import java.util.Optional;

/** Sets a label, or removes it when there is no value. */
public record SetLabel(Ref target, String key, Optional<String> value) implements ObjectChange {

  @Override
  public String describe() {
    return value
        .map(text -> "Label " + target + " with " + key + "=" + text)
        .orElse("Remove the label " + key + " from " + target);
  }

  @Override
  public Risk risk() {
    return target.is(Kinds.NODE) && ChangeRisks.builtIn().orderLabels().matches(key)
        ? Risk.RESTART
        : Risk.SAFE;
  }

  @Override
  public List<String> commands(Workstation workstation) {
    return List.of(
        value.isPresent()
            ? workstation.kubectl("label", target, key + "=" + value.get(), "--overwrite")
            : workstation.kubectl("label", target, key + "-"));
  }

  /** As a JSON merge patch. */
  public Tree body() {
    return value.map(Tree::of).orElse(Tree.none()).under("metadata", "labels", key);
  }

  @Override
  public Tree applyTo(Tree object) {
    return MergePatches.plain(object, body());
  }
}
