package dev.gpumedic.change.host;

import dev.gpumedic.support.document.Toml;
import dev.gpumedic.support.document.Tree;
import java.util.List;
import java.util.stream.Stream;

/** One value to set in a configuration file, under these keys. */
public record FileSetting(List<String> keys, Tree value) {
  public static FileSetting of(List<String> table, Tree value, String... more) {
    return new FileSetting(Stream.concat(table.stream(), Stream.of(more)).toList(), value);
  }

  List<String> table() {
    return keys.subList(0, keys.size() - 1);
  }

  boolean holdsIn(Tree tree) {
    return tree.at(keys.toArray(String[]::new)).equals(value);
  }

  /** The tree with these settings made, and nothing else changed. */
  static Tree made(Tree tree, List<FileSetting> settings) {
    Tree result = tree;
    for (FileSetting setting : settings) {
      result = Toml.merge(result, setting.value.under(setting.keys.toArray(String[]::new)));
    }
    return result;
  }
}
