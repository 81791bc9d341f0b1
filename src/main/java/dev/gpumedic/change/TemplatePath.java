package dev.gpumedic.change;

import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.document.Tree;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Where a pod's spec stands in a custom resource.
 *
 * @param text such as {@code spec.workerGroupSpecs[groupName=gpu].template.spec}
 */
public record TemplatePath(String text) {
  private static final Pattern STEP = Pattern.compile("\\[[^]]*]|[^.\\[]+");

  /** Field names, and {@code [field=value]} for an item of a list. */
  List<String> steps() {
    return STEP.matcher(text).results().map(step -> step.group()).toList();
  }

  /** The whole object, with the pod's spec changed. */
  Tree edit(Ref target, Tree object, UnaryOperator<Tree> change) {
    return edit(target, object, steps(), change);
  }

  private Tree edit(Ref target, Tree tree, List<String> steps, UnaryOperator<Tree> change) {
    if (tree.isNull()) {
      throw missing(target);
    } else if (steps.isEmpty()) {
      return change.apply(tree);
    }
    String step = steps.get(0);
    List<String> rest = steps.subList(1, steps.size());
    if (!step.startsWith("[")) {
      return tree.with(step, edit(target, tree.at(step), rest, change));
    }
    String[] selector = step.substring(1, step.length() - 1).split("=", 2);
    Tree chosen =
        tree.items().stream()
            .filter(item -> item.at(selector[0]).text().equals(selector[1]))
            .findFirst()
            .orElseThrow(() -> missing(target));
    return Tree.list(
        tree.items(), item -> item.equals(chosen) ? edit(target, item, rest, change) : item);
  }

  private Failure missing(Ref target) {
    return Failure.notDone(target + " has no " + text + "; make the change by hand.");
  }

  @Override
  public String toString() {
    return text;
  }
}
