package dev.gpumedic.evidence.declaration;

import dev.gpumedic.support.document.Key;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A {@code hostFile} document: paths that the host script copies.
 *
 * @param globs absolute paths, in which a star stays within one folder
 * @param listOnly whether only their existence is read, as for device nodes and binaries
 */
public record HostFiles(@Key("hostFile") List<String> globs, boolean listOnly) {
  public Optional<String> problem() {
    return problemOf(globs.stream());
  }

  static Optional<String> problemOf(Stream<String> paths) {
    return paths
        .filter(path -> !path.matches("(?!.*(\\*\\*|/\\.\\.?(/|$)))(/[\\w .:@+=,*-]+)+"))
        .findFirst()
        .map(path -> "\"" + path + "\" should be an absolute path, with * as its only wildcard");
  }
}
