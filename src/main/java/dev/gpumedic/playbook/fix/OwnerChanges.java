package dev.gpumedic.playbook.fix;

import dev.gpumedic.change.ManualSteps;
import dev.gpumedic.change.MergePatches;
import dev.gpumedic.change.Patch;
import dev.gpumedic.change.Risk;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ControllerFacts;
import dev.gpumedic.facts.stack.ManagedBy;
import dev.gpumedic.facts.stack.OwnerSettings;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.support.text.ShellWords;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Moves a change from a DaemonSet to its owner, whose operator would overwrite the DaemonSet. */
final class OwnerChanges {
  private OwnerChanges() {}

  /** Returns false, and adds nothing, if the controller has no such owner. */
  static boolean add(ControllerFacts operand, Tree patch, FixBuilder draft) {
    Ref owner = ManagedBy.of(operand).editable();
    Optional<OwnerSettings> settings = OwnerSettings.ofKind(owner.kind());
    if (settings.isEmpty()) {
      return false;
    }
    draft.note(
        "The operator overwrites %s from its %s, so the change is made there."
            .formatted(operand.name(), settings.get().kind()));
    Map<String, String> paths =
        settings.get().paths().getOrDefault(Words.of(operand.role()), Map.of());
    Tree known = KnownManifest.tree(operand.podSpec());
    Tree wanted = flat(patch, patch);
    if (!paths.keySet().containsAll(wanted.fields().keySet())) {
      String edit = "kubectl edit %s -n %s %s";
      draft.add(
          new ManualSteps(
              List.of(),
              List.of(
                  ShellWords.comment("Look for a setting that gives its pods " + patch.json()),
                  edit.formatted(
                      owner.kind(),
                      ShellWords.quote(owner.namespace()),
                      ShellWords.quote(owner.name())))));
      return true;
    }
    // The operator replaces each field as a whole, so the owner must hold all of it.
    Tree now = flat(known, patch);
    Tree after = flat(MergePatches.strategic(known, patch), patch);
    Tree body = Tree.mapping();
    Tree before = Tree.mapping();
    for (String field : wanted.fields().keySet()) {
      String[] path = paths.getOrDefault(field, "").split("\\.", -1);
      body = MergePatches.plain(body, after.at(field).under(path));
      before = MergePatches.plain(before, now.at(field).under(path));
    }
    SourceChanges.add(
        operand.cluster(),
        new Patch(owner, Patch.Type.MERGE, body, before, Risk.RESTART),
        body,
        draft);
    return true;
  }

  /** The fields of a pod's spec, beside those of the container that the patch names. */
  private static Tree flat(Tree spec, Tree patch) {
    List<Tree> names =
        patch.at("containers").items().stream().map(each -> each.at("name")).toList();
    return spec.at("containers").items().stream()
        .filter(container -> names.contains(container.at("name")))
        .map(container -> container.without("name"))
        .reduce(spec.without("containers"), MergePatches::plain);
  }
}
