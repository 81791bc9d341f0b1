package dev.gpumedic.change;

import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Tree;
import java.util.List;

/**
 * Sets environment variables in a section of an operator's resource. A merge patch would replace
 * the whole list, and the evidence cannot repeat it, because it is redacted.
 *
 * @param section such as {@code toolkit}, for {@code spec.toolkit.env}; empty for {@code spec.env}
 * @param variables each with a name and a value
 * @param before what the evidence shows of the same variables, for the diff alone
 */
public record SetVariables(Ref target, String section, List<Tree> variables, List<Tree> before)
    implements ObjectChange {
  @Override
  public String describe() {
    return "Set %s in %s of %s"
        .formatted(
            Words.list(variables.stream().map(each -> each.at("name").text()).toList()),
            String.join(".", path()),
            target);
  }

  @Override
  public Risk risk() {
    return Risk.RESTART;
  }

  /** Appends, since the last of a name wins; or starts the list, but only where there is none. */
  @Override
  public List<String> commands(Workstation workstation) {
    String list = "/" + String.join("/", path());
    Tree append = Tree.list(variables, variable -> operation("add", list + "/-", variable));
    Tree start =
        new Tree.Items(
            List.of(
                operation("test", list, Tree.none()),
                operation("add", list, new Tree.Items(variables))));
    return List.of(patch(workstation, start) + " 2>/dev/null || " + patch(workstation, append));
  }

  @Override
  public String diff() {
    return Diffs.between(
        target.toString(), before.isEmpty() ? "" : placed(before).yaml(), body().yaml());
  }

  /** The variables, at their place in the object. */
  public Tree body() {
    return placed(variables);
  }

  @Override
  public Tree applyTo(Tree object) {
    return MergePatches.strategic(object, body());
  }

  private Tree placed(List<Tree> list) {
    return new Tree.Items(list).under(path());
  }

  private String[] path() {
    return section.isEmpty() ? new String[] {"spec", "env"} : new String[] {"spec", section, "env"};
  }

  private String patch(Workstation workstation, Tree operations) {
    return workstation.kubectl("patch", target, "--type", "json", "-p", operations.json());
  }

  private static Tree operation(String name, String path, Tree value) {
    return Tree.mapping().with("op", name).with("path", path).with("value", value);
  }
}
