package dev.gpumedic.facts.runtime;

import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.facts.model.HostFacts;
import dev.gpumedic.support.document.Toml;
import dev.gpumedic.support.document.Tree;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The files that a runtime's configuration is loaded from. */
public interface ConfigFiles {
  /** Every known path, sorted. */
  List<String> paths();

  /** Empty only if the file does not exist; {@link Unknown} if it could not be copied. */
  Optional<String> read(String path);

  static ConfigFiles of(Map<String, String> files) {
    return from(files.keySet(), path -> Optional.ofNullable(files.get(path)));
  }

  static ConfigFiles of(HostFacts host) {
    Set<String> paths = new HashSet<>(host.files().keySet());
    paths.addAll(host.evidence().unreadable().keySet());
    return from(paths, host::configFile);
  }

  /** These files, with one replaced. */
  default ConfigFiles with(String replaced, String text) {
    return from(paths(), path -> path.equals(replaced) ? Optional.of(text) : read(path));
  }

  /** A file that the runtime does not load, and that therefore may be anything. */
  default Optional<Tree> ifToml(String path) {
    return Unknown.ifKnown(() -> read(path)).flatMap(text -> text).flatMap(Toml::tryRead);
  }

  private static ConfigFiles from(
      Collection<String> paths, Function<String, Optional<String>> read) {
    List<String> sorted = paths.stream().sorted().toList();
    return new ConfigFiles() {
      @Override
      public List<String> paths() {
        return sorted;
      }

      @Override
      public Optional<String> read(String path) {
        return read.apply(path);
      }
    };
  }
}
