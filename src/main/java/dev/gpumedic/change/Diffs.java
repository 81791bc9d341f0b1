package dev.gpumedic.change;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.support.document.Tree;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes unified diffs. */
public final class Diffs {
  private static final int CONTEXT_LINES = 3;

  private Diffs() {}

  /** Between two parts of an object, of which either may be null. */
  static String ofPatch(Ref target, Tree before, Tree after) {
    return between(target.toString(), yaml(before), yaml(after));
  }

  private static String yaml(Tree part) {
    Tree shown = pruned(part);
    return shown.fields().isEmpty() ? "" : shown.yaml();
  }

  /** A part has only the fields that are touched, so a mapping that looks emptied is not. */
  private static Tree pruned(Tree part) {
    Tree rest = part;
    for (Map.Entry<String, Tree> field : part.fields().entrySet()) {
      Tree value = pruned(field.getValue());
      rest =
          value.equals(Tree.mapping())
              ? rest.without(field.getKey())
              : rest.with(field.getKey(), value);
    }
    return rest;
  }

  /** Empty when nothing differs. */
  public static String between(String name, String before, String after) {
    List<String> lines = before.lines().toList();
    return before.equals(after)
        ? ""
        : UnifiedDiffUtils.generateUnifiedDiff(
                name, name, lines, DiffUtils.diff(lines, after.lines().toList()), CONTEXT_LINES)
            .stream()
            .map(line -> line + "\n")
            .collect(Collectors.joining());
  }
}
