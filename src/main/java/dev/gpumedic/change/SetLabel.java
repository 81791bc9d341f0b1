package dev.gpumedic.change;

import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.support.document.Tree;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Sets a label, or removes it when there is no value. */
public record SetLabel(Ref target, String key, Optional<String> value) implements ObjectChange {
  /** Labels that are orders to an operator, which then stops or restarts pods on the node. */
  private static final Pattern ORDER =
      Pattern.compile(
          ".*/(mig\\.config|device-plugin\\.config|.*driver-upgrade-state|[gn]pu\\.(deploy|workload)\\..*)");

  @Override
  public String describe() {
    return value
        .map(text -> "Label " + target + " with " + key + "=" + text)
        .orElse("Remove the label " + key + " from " + target);
  }

  @Override
  public Risk risk() {
    return target.kind().equals("node") && ORDER.matcher(key).matches() ? Risk.RESTART : Risk.SAFE;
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
