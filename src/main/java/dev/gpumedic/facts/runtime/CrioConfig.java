package dev.gpumedic.facts.runtime;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.support.document.Malformed;
import dev.gpumedic.support.document.Toml;
import dev.gpumedic.support.document.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Works out CRI-O's effective configuration: its main file, then every drop-in. */
final class CrioConfig {
  private static final String MAIN = "/etc/crio/crio.conf";
  private static final String DROP_INS = "/etc/crio/crio.conf.d/";

  private CrioConfig() {}

  static RuntimeConfig load(
      ConfigFiles files, Optional<MinorVersion> release, String vendorHandler) {
    List<String> loaded = new ArrayList<>();
    List<Quote> errors = new ArrayList<>();
    Tree merged = Tree.mapping();
    String place = DROP_INS + "99-" + vendorHandler + ".toml";
    // Whatever its extension: a backup that was left there is loaded too.
    for (String path :
        Stream.concat(
                Stream.of(MAIN), files.paths().stream().filter(each -> each.startsWith(DROP_INS)))
            .toList()) {
      Optional<String> text = files.read(path);
      if (text.isEmpty()) {
        continue;
      }
      loaded.add(path);
      try {
        Tree runtime = Toml.read(text.get()).at("crio", "runtime");
        merged =
            Toml.merge(merged, runtime).with("runtimes", replaced(merged.at("runtimes"), runtime));
        boolean overrides =
            !runtime.at("default_runtime").isNull()
                || !runtime.at("runtimes", vendorHandler).isNull();
        place = overrides && path.compareTo(place) > 0 ? path : place;
      } catch (Malformed malformed) {
        errors.add(new Quote(path, "not valid TOML: " + malformed.getMessage()));
      }
    }
    String builtIn = release.filter(each -> !each.atLeast(1, 31)).isPresent() ? "runc" : "crun";
    RuntimeSettings settings =
        settings(loaded.isEmpty() ? MAIN : loaded.get(loaded.size() - 1), merged, builtIn);
    if (errors.isEmpty()
        && settings.byDefault().isEmpty()
        && !Set.of("runc", "crun").contains(settings.defaultName())) {
      errors.add(
          new Quote(
              settings.source(),
              "the default runtime is \""
                  + settings.defaultName()
                  + "\", which is not among the runtimes"));
    }
    List<RuntimeConfig.Stray> strays =
        files.paths().stream()
            .filter(path -> path.startsWith("/etc/crio/conf.d/"))
            .flatMap(
                path ->
                    files
                        .ifToml(path)
                        .map(tree -> settings(path, tree.at("crio", "runtime"), builtIn))
                        .stream())
            .map(
                stray ->
                    new RuntimeConfig.Stray(
                        stray, "CRI-O reads drop-ins from " + DROP_INS + " only"))
            .toList();
    return new RuntimeConfig(
        loaded, settings, errors, strays, RuntimeConfig.Place.at(place, "crio", "runtime"));
  }

  static Tree handlers(ConfigFiles files, List<String> loaded) {
    Tree handlers = Tree.mapping();
    for (String path : loaded) {
      handlers = replaced(handlers, files.ifToml(path).orElse(Tree.none()).at("crio", "runtime"));
    }
    return handlers;
  }

  /** A later file replaces a handler whole. */
  private static Tree replaced(Tree earlier, Tree runtime) {
    Tree handlers = earlier;
    for (Map.Entry<String, Tree> handler : runtime.at("runtimes").fields().entrySet()) {
      handlers = handlers.with(handler.getKey(), handler.getValue());
    }
    return handlers;
  }

  private static RuntimeSettings settings(String source, Tree runtime, String builtIn) {
    boolean systemd = !runtime.at("cgroup_manager").text().equals("cgroupfs");
    List<RuntimeHandler> handlers = new ArrayList<>();
    runtime
        .at("runtimes")
        .fields()
        .forEach(
            (name, table) -> {
              String program = table.at("runtime_path").text();
              handlers.add(RuntimeHandler.of(name, program.isEmpty() ? name : program, systemd));
            });
    String chosen = runtime.at("default_runtime").text();
    return new RuntimeSettings(source, handlers, chosen.isEmpty() ? builtIn : chosen, true)
        .adding(List.of(RuntimeHandler.of(builtIn, "", systemd)));
  }
}
