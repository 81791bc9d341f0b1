package dev.gpumedic.facts.runtime;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.support.document.Malformed;
import dev.gpumedic.support.document.Toml;
import dev.gpumedic.support.document.Tree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A containerd configuration's root file and its imports, in the order in which they load. */
record ContainerdFiles(List<ContainerdFiles.Loaded> loaded, List<Quote> errors) {
  /** One file. Its version is 0 if it states none. */
  record Loaded(String path, Tree tree) {
    int version() {
      String stated = tree.at("version").text();
      return stated.matches("\\d{1,4}") ? Integer.parseInt(stated) : 0;
    }
  }

  /** Breadth first, each path once. A root that is absent means the built-in defaults. */
  static ContainerdFiles load(ConfigFiles files, String root) {
    List<Loaded> loaded = new ArrayList<>();
    List<Quote> errors = new ArrayList<>();
    Set<String> seen = new HashSet<>(Set.of(root));
    Deque<String> pending = new ArrayDeque<>(seen);
    while (!pending.isEmpty()) {
      String path = pending.remove();
      Optional<String> text = files.read(path);
      if (text.isEmpty()) {
        if (!path.equals(root)) {
          errors.add(new Quote(path, "it is imported, and does not exist"));
        }
        continue;
      }
      try {
        Tree tree = Toml.read(text.get());
        loaded.add(new Loaded(path, tree));
        tree.at("imports").items().stream()
            .flatMap(entry -> resolve(files, path, entry.text()))
            .filter(seen::add)
            .forEach(pending::add);
      } catch (Malformed malformed) {
        errors.add(new Quote(path, "not valid TOML: " + malformed.getMessage()));
      }
    }
    return new ContainerdFiles(loaded, errors);
  }

  List<String> paths() {
    return loaded.stream().map(Loaded::path).toList();
  }

  /** The last file that states a version decides. */
  int mergedVersion() {
    return loaded.stream()
        .map(Loaded::version)
        .filter(version -> version > 0)
        .reduce((first, last) -> last)
        .orElse(0);
  }

  private static Stream<String> resolve(ConfigFiles files, String importer, String entry) {
    String absolute =
        entry.startsWith("/")
            ? entry
            : importer.substring(0, importer.lastIndexOf('/') + 1) + entry;
    String path =
        Objects.requireNonNullElse(
            org.apache.commons.io.FilenameUtils.normalize(absolute.replace("\0", ""), true),
            absolute);
    if (!path.contains("*")) {
      return Stream.of(path);
    }
    com.google.re2j.Pattern glob =
        com.google.re2j.Pattern.compile(
            com.google.re2j.Pattern.quote(path).replace("\\*", "[^/]*").replace("\\?", "[^/]"));
    return files.paths().stream().filter(glob::matches);
  }
}
