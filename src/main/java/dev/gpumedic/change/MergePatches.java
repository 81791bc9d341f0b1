package dev.gpumedic.change;

import dev.gpumedic.support.document.Tree;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Merge patches, applied as the API server applies them, and worked out from two versions. */
public final class MergePatches {
  /** The lists of a pod's spec whose items are merged, and the field that tells them apart. */
  private static final Map<String, String> MERGE_KEYS =
      Map.of(
          "containers", "name",
          "initContainers", "name",
          "env", "name",
          "volumes", "name",
          "imagePullSecrets", "name",
          "resourceClaims", "name",
          "volumeMounts", "mountPath",
          "ports", "containerPort",
          "hostAliases", "ip",
          "topologySpreadConstraints", "topologyKey");

  private static final String DIRECTIVE = "$patch";

  private MergePatches() {}

  /** A JSON merge patch: null removes, and a list replaces. */
  public static Tree plain(Tree object, Tree patch) {
    return merge(object, patch, Map.of());
  }

  /** A strategic merge patch of a pod's spec, or of what holds one. */
  public static Tree strategic(Tree object, Tree patch) {
    return merge(object, patch, MERGE_KEYS);
  }

  /** Whether a JSON merge patch would replace a list that this patch means to merge into. */
  static boolean mergesLists(Tree podSpec) {
    return podSpec.fields().keySet().stream().anyMatch(MERGE_KEYS::containsKey);
  }

  /** The JSON merge patch that turns one mapping into another. */
  public static Tree between(Tree from, Tree to) {
    Map<String, Tree> patch = new LinkedHashMap<>();
    from.fields().keySet().stream()
        .filter(key -> to.at(key).isNull() && !from.at(key).isNull())
        .forEach(key -> patch.put(key, Tree.none()));
    to.fields()
        .forEach(
            (key, value) -> {
              Tree old = from.at(key);
              if (!value.equals(old)) {
                patch.put(
                    key,
                    old instanceof Tree.Fields && value instanceof Tree.Fields
                        ? between(old, value)
                        : value);
              }
            });
    return new Tree.Fields(patch);
  }

  /** The part of an object that a patch touches. Null if it has none of it. */
  public static Tree touched(Tree object, Tree patch) {
    if (!(object instanceof Tree.Fields && patch instanceof Tree.Fields)) {
      return object;
    }
    Map<String, Tree> part = new LinkedHashMap<>();
    patch.fields().forEach((key, value) -> part.put(key, touched(key, object.at(key), value)));
    part.values().removeIf(Tree::isNull);
    return part.isEmpty() ? Tree.none() : new Tree.Fields(part);
  }

  private static Tree touched(String field, Tree value, Tree patch) {
    String key = MERGE_KEYS.get(field);
    if (key == null || !(patch instanceof Tree.Items)) {
      return touched(value, patch);
    }
    List<Tree> items =
        patch.items().stream()
            .flatMap(
                wanted ->
                    value.items().stream()
                        .filter(item -> item.at(key).equals(wanted.at(key)))
                        .map(item -> touched(item, wanted)))
            .toList();
    return items.isEmpty() ? Tree.none() : new Tree.Items(items);
  }

  private static Tree merge(Tree object, Tree patch, Map<String, String> mergeKeys) {
    if (!(patch instanceof Tree.Fields)) {
      return patch;
    }
    if (!mergeKeys.isEmpty() && patch.at(DIRECTIVE).text().equals("replace")) {
      return patch.without(DIRECTIVE);
    }
    Map<String, Tree> fields = new LinkedHashMap<>(object.fields());
    patch
        .fields()
        .forEach(
            (field, value) -> {
              String key = mergeKeys.get(field);
              if (value.isNull() || (!mergeKeys.isEmpty() && deletes(value))) {
                fields.remove(field);
              } else if (key != null && value instanceof Tree.Items) {
                fields.put(field, mergeItems(object.at(field).items(), value.items(), key));
              } else {
                Tree merged = merge(object.at(field), value, mergeKeys);
                // Removing a key from a mapping that is not there must not leave an empty one
                // behind.
                if (fields.containsKey(field)
                    || !merged.equals(Tree.mapping())
                    || value.equals(merged)) {
                  fields.put(field, merged);
                }
              }
            });
    return new Tree.Fields(fields);
  }

  private static Tree mergeItems(List<Tree> items, List<Tree> patches, String key) {
    List<Tree> merged = new ArrayList<>(items);
    for (Tree patch : patches) {
      Predicate<Tree> same = item -> item.at(key).equals(patch.at(key));
      if (deletes(patch)) {
        merged.removeIf(same);
      } else if (merged.stream().anyMatch(same)) {
        merged.replaceAll(item -> same.test(item) ? strategic(item, patch) : item);
      } else {
        merged.add(strategic(Tree.mapping(), patch));
      }
    }
    return new Tree.Items(merged);
  }

  private static boolean deletes(Tree patch) {
    return patch.at(DIRECTIVE).text().equals("delete");
  }
}
