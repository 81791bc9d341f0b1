package dev.gpumedic.facts.runtime;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.facts.model.HostFacts;
import dev.gpumedic.support.document.JsonText;
import dev.gpumedic.support.document.Malformed;
import dev.gpumedic.support.document.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Works out Docker's effective configuration: daemon.json and the daemon's flags. */
final class DockerConfig {
  private static final Pattern ADDED = Pattern.compile("--add-runtime[= ]([^\\s=]+)=(\\S+)");

  private DockerConfig() {}

  static RuntimeConfig load(ConfigFiles files, Optional<HostFacts.Daemon> daemon) {
    String path =
        daemon.flatMap(each -> each.flag("--config-file")).orElse("/etc/docker/daemon.json");
    Optional<String> text = files.read(path);
    List<Quote> errors = new ArrayList<>();
    Tree json = Tree.mapping();
    try {
      json = JsonText.read(text.orElse(""));
    } catch (Malformed malformed) {
      errors.add(new Quote(path, "not valid JSON: " + malformed.getMessage()));
    }
    String flags = daemon.map(HostFacts.Daemon::commandLine).orElse("");
    boolean systemd = (json.at("exec-opts").json() + flags).contains("cgroupdriver=systemd");
    List<RuntimeHandler> handlers = new ArrayList<>();
    json.at("runtimes")
        .fields()
        .forEach(
            (name, runtime) ->
                handlers.add(RuntimeHandler.of(name, runtime.at("path").text(), systemd)));
    ADDED
        .matcher(flags)
        .results()
        .forEach(added -> handlers.add(RuntimeHandler.of(added.group(1), added.group(2), systemd)));
    String chosen =
        daemon
            .flatMap(each -> each.flag("--default-runtime"))
            .orElse(json.at("default-runtime").text());
    RuntimeSettings settings =
        new RuntimeSettings(
                path,
                handlers,
                chosen.isEmpty() ? "runc" : chosen,
                json.at("features", "cdi").equals(Tree.of(true)))
            .adding(List.of(RuntimeHandler.of("runc", "", systemd)));
    // A name with dots is a containerd shim, which needs no entry.
    if (errors.isEmpty() && settings.byDefault().isEmpty() && !chosen.contains(".")) {
      errors.add(
          new Quote(
              path, "the default runtime is \"" + chosen + "\", which is not among the runtimes"));
    }
    return new RuntimeConfig(
        text.isPresent() ? List.of(path) : List.of(),
        settings,
        errors,
        List.of(),
        RuntimeConfig.Place.at(path));
  }
}
