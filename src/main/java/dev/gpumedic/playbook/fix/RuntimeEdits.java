package dev.gpumedic.playbook.fix;

import dev.gpumedic.change.FileEdit;
import dev.gpumedic.change.host.FileSetting;
import dev.gpumedic.change.host.JsonEdit;
import dev.gpumedic.change.host.NewFile;
import dev.gpumedic.change.host.TomlEdit;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.redaction.Redaction;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.runtime.ContainerRuntime;
import dev.gpumedic.facts.runtime.GeneratedConfig;
import dev.gpumedic.facts.runtime.PodRuntime;
import dev.gpumedic.facts.runtime.RuntimeConfig;
import dev.gpumedic.facts.runtime.RuntimeHandler;
import dev.gpumedic.facts.runtime.Toolkit;
import dev.gpumedic.support.document.Toml;
import dev.gpumedic.support.document.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The edits that give a node's runtime a working handler for its vendor. */
final class RuntimeEdits {
  private final NodeFacts node;
  private final ContainerRuntime runtime;
  private final RuntimeConfig config;
  private final RuntimeConfig.Place place;
  private final String name;

  RuntimeEdits(NodeFacts node) {
    this.node = node;
    this.runtime = ContainerRuntime.of(node);
    this.config = runtime.host().onDisk();
    this.place = config.place();
    // MicroK8s and AKS have a handler of another name, which serves unless pods name the usual one.
    this.name =
        config
            .settings()
            .of(runtime.handler())
            .map(RuntimeHandler::name)
            .filter(
                unused ->
                    runtime.dependants().stream()
                        .allMatch(pod -> new PodRuntime(pod).className().isEmpty()))
            .orElse(runtime.handler());
  }

  List<FileEdit> edits(boolean setDefault) {
    return switch (runtime.name()) {
      case "docker" -> docker(setDefault);
      case "cri-o" -> crio(setDefault);
      default ->
          runtime
              .host()
              .generated()
              .filter(GeneratedConfig::rancher)
              .map(generated -> rancher(generated, setDefault))
              .orElseGet(() -> List.of(new TomlEdit(place.path(), containerd(setDefault))));
    };
  }

  private List<FileEdit> docker(boolean setDefault) {
    // Docker refuses to start when a flag and its file both have a setting.
    if (node.host().processes().stream()
        .anyMatch(
            each ->
                each.flag("--add-runtime").or(() -> each.flag("--default-runtime")).isPresent())) {
      throw Unknown.because(
          "a fix for " + node.ref(), "Docker's runtimes are set by flags in its unit");
    }
    List<FileSetting> settings =
        new ArrayList<>(List.of(FileSetting.of(List.of("runtimes", name), program(), "path")));
    if (setDefault) {
      settings.add(FileSetting.of(List.of(), Tree.of(name), "default-runtime"));
    }
    return List.of(new JsonEdit(place.path(), settings));
  }

  private List<FileEdit> crio(boolean setDefault) {
    List<FileSetting> settings = new ArrayList<>();
    if (setDefault) {
      settings.add(FileSetting.of(place.table(), Tree.of(name), "default_runtime"));
    }
    Tree handler = crioHandler().with("runtime_path", program()).with("runtime_type", "oci");
    List<String> table =
        Stream.concat(place.table().stream(), Stream.of("runtimes", name)).toList();
    settings.addAll(HostChanges.settings(table, handler).toList());
    return List.of(new TomlEdit(place.path(), settings));
  }

  /**
   * The default handler's settings under the handler's own. Without its monitor_path CRI-O looks
   * for conmon on the PATH, and does not start if it is not there.
   */
  private Tree crioHandler() {
    Tree handlers = runtime.host().crioHandlers();
    Tree model =
        Stream.of(config.settings().defaultName(), "runc", "crun")
            .filter(each -> !each.equals(name))
            .map(handlers::at)
            .filter(table -> !table.fields().isEmpty())
            .findFirst()
            .orElse(Tree.mapping());
    Tree own = handlers.at(name);
    // Either key would put another program in the toolkit's place.
    Tree handler =
        own.at("monitor_path").isNull()
            ? Toml.merge(
                model.without("platform_runtime_paths").without("inherit_default_runtime"),
                own.isNull() ? Tree.mapping() : own)
            : own;
    Tree type = own.at("monitor_path").isNull() ? model.at("runtime_type") : own.at("runtime_type");
    if (!type.isNull() && !type.text().matches("oci|")) {
      throw Unknown.because(
          "a fix for " + node.ref(), "CRI-O's default handler is of the type " + type.text());
    } else if (handler.json().contains(Redaction.MASK)) {
      throw Unknown.because(
          "a fix for " + node.ref(), "CRI-O's default handler contains a credential");
    }
    return handler;
  }

  /** What k3s and RKE2 write themselves must not be in the template too: a table twice is fatal. */
  private List<FileEdit> rancher(GeneratedConfig generated, boolean setDefault) {
    List<FileEdit> edits = new ArrayList<>();
    if (!generated.detectsRuntimes()) {
      edits.add(new TomlEdit(place.path(), containerd(setDefault)));
    } else if (setDefault && generated.ownTemplate()) {
      edits.add(new TomlEdit(place.path(), List.of(theDefault())));
    } else if (setDefault) {
      edits.add(
          new NewFile(
              "/etc/rancher/" + generated.distribution() + "/config.yaml.d/90-default-runtime.yaml",
              "default-runtime: " + name + "\n"));
    }
    return edits;
  }

  private List<FileSetting> containerd(boolean setDefault) {
    Optional<RuntimeHandler> runc = config.settings().named("runc");
    boolean systemd =
        runc.filter(RuntimeHandler::systemdCgroup).isPresent()
            || Unknown.ifKnown(runtime::kubeletUsesSystemd).orElse(false);
    List<FileSetting> settings = new ArrayList<>();
    place
        .version()
        .ifPresent(version -> settings.add(FileSetting.of(List.of(), Tree.of(version), "version")));
    if (setDefault) {
      settings.add(theDefault());
    }
    if (place.dropsRunc()) {
      settings.add(ofHandler("runc", Tree.of(RuntimeHandler.RUNC_SHIM), "runtime_type"));
      if (systemd) {
        settings.add(ofHandler("runc", Tree.of(true), "options", "SystemdCgroup"));
      }
    }
    if (config.settings().named(name).filter(handler -> !handler.type().isEmpty()).isEmpty()) {
      settings.add(ofHandler(name, Tree.of(RuntimeHandler.RUNC_SHIM), "runtime_type"));
      runc.map(RuntimeHandler::baseSpec)
          .filter(spec -> !spec.isEmpty())
          .ifPresent(spec -> settings.add(ofHandler(name, Tree.of(spec), "base_runtime_spec")));
    }
    settings.add(ofHandler(name, program(), "options", "BinaryName"));
    if (systemd
        != config.settings().named(name).filter(RuntimeHandler::systemdCgroup).isPresent()) {
      settings.add(ofHandler(name, Tree.of(systemd), "options", "SystemdCgroup"));
    }
    return settings;
  }

  private FileSetting theDefault() {
    return FileSetting.of(place.table(), Tree.of(name), "containerd", "default_runtime_name");
  }

  private FileSetting ofHandler(String handler, Tree value, String... keys) {
    return FileSetting.of(
        Stream.concat(place.table().stream(), Stream.of("containerd", "runtimes", handler))
            .toList(),
        value,
        keys);
  }

  /** The handler's own program if it exists, and otherwise the installed toolkit's. */
  private Tree program() {
    return Tree.of(
        config
            .settings()
            .named(name)
            .map(RuntimeHandler::program)
            .filter(program -> program.contains(runtime.handler()) && runtime.host().has(program))
            .or(Toolkit.of(node)::program)
            .orElseThrow(
                () -> Unknown.because("a fix for " + node.ref(), "the toolkit is not installed")));
  }
}
