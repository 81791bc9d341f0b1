package dev.gpumedic.change;

import dev.gpumedic.support.document.Tree;
import java.util.Map;
import java.util.stream.Stream;

/** A patch replaces a list of tolerations as a whole, where a fix only means to add to it. */
final class Tolerations {
  private static final String FIELD = "tolerations";

  private Tolerations() {}

  /** The patch, with the object's own tolerations at the head of each of its lists. */
  static Tree kept(Tree object, Tree patch) {
    Tree kept = patch;
    for (Map.Entry<String, Tree> field : patch.fields().entrySet()) {
      Tree there = object.at(field.getKey());
      Tree value = field.getValue();
      kept =
          kept.with(
              field.getKey(),
              field.getKey().equals(FIELD) && value instanceof Tree.Items
                  ? new Tree.Items(
                      Stream.concat(
                              there.items().stream(),
                              value.items().stream().filter(each -> !there.items().contains(each)))
                          .toList())
                  : kept(there, value));
    }
    return kept;
  }

  /** The patch, with each of its lists of tolerations emptied. */
  static Tree omitted(Tree patch) {
    Tree rest = patch;
    for (Map.Entry<String, Tree> field : patch.fields().entrySet()) {
      rest =
          rest.with(
              field.getKey(),
              field.getKey().equals(FIELD) ? Tree.none() : omitted(field.getValue()));
    }
    return rest;
  }
}
