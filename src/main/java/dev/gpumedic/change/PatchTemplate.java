package dev.gpumedic.change;

import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.evidence.redaction.Redaction;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.document.Tree;
import java.util.List;

/**
 * Changes the pod template inside a custom resource, such as a Notebook. The API server takes no
 * strategic merge patch of one, and a JSON merge patch would replace its list of containers.
 *
 * @param path through mappings alone
 * @param podSpec a strategic merge patch of the pod's spec
 * @param before what the evidence shows of the same fields, for the diff alone
 */
public record PatchTemplate(Ref target, TemplatePath path, Tree podSpec, Tree before)
    implements ObjectChange {
  @Override
  public String describe() {
    return "Patch the pod template of " + target;
  }

  @Override
  public Risk risk() {
    return podSpec.json().contains(Redaction.MASK) ? Risk.MANUAL : Risk.RESTART;
  }

  /** kubectl can merge lists only in a kind that it knows, so the spec passes through a Pod. */
  @Override
  public List<String> commands(Workstation workstation) {
    if (!MergePatches.mergesLists(podSpec)) {
      return List.of(
          workstation.kubectl("patch", target, "--type", "merge", "-p", placed(podSpec).json()));
    }
    String read = workstation.kubectl("get", target, "-o", "jsonpath={." + path + "}");
    String merge =
        workstation.kubectl(
            "patch",
            "--local",
            "-f",
            "-",
            "-o",
            "jsonpath={.spec}",
            "-p",
            podSpec.under("spec").json());
    String replace =
        "[{\"op\":\"replace\",\"path\":\"/" + String.join("/", path.steps()) + "\",\"value\":";
    return List.of(
        "spec=$(printf '{\"apiVersion\":\"v1\",\"kind\":\"Pod\",\"spec\":%s}' \"$("
            + read
            + ")\" | "
            + merge
            + ")",
        workstation.kubectl("patch", target, "--type", "json", "-p", replace) + "\"$spec\"'}]'");
  }

  @Override
  public String diff() {
    return Diffs.ofPatch(target, before.isNull() ? before : placed(before), placed(merged(before)));
  }

  @Override
  public Tree applyTo(Tree object) {
    return path.edit(
        target,
        object,
        spec -> {
          requireContainers(spec);
          return merged(spec);
        });
  }

  /** A container that a webhook or the controller added to the pod is not in the template. */
  private void requireContainers(Tree spec) {
    for (String list : List.of("initContainers", "containers")) {
      for (Tree container : podSpec.at(list).items()) {
        Tree name = container.at("name");
        if (spec.at(list).items().stream().noneMatch(each -> each.at("name").equals(name))) {
          throw Failure.notDone(
              "The template of "
                  + target
                  + " has no container "
                  + name.text()
                  + "; something adds it to the pod.");
        }
      }
    }
  }

  /** The change, at its place in the object. */
  public Tree body() {
    return placed(podSpec);
  }

  private Tree merged(Tree spec) {
    return MergePatches.strategic(spec, Tolerations.kept(spec, podSpec));
  }

  private Tree placed(Tree spec) {
    return spec.under(path.steps().toArray(String[]::new));
  }
}
