package dev.gpumedic.facts.runtime;

import dev.gpumedic.support.document.Toml;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The containerd configuration that k3s, RKE2 or MicroK8s writes anew at each start. */
public record GeneratedConfig(
    ConfigFiles files, String distribution, String path, Optional<MinorVersion> release) {
  private static final Pattern BASE = Pattern.compile("\\{\\{-?\\s*template\\s+\"base\"");

  /** Empty for a distribution that generates none. */
  static Optional<GeneratedConfig> of(
      ConfigFiles files, String distribution, Optional<MinorVersion> release) {
    String path =
        switch (distribution) {
          case "k3s", "rke2" ->
              "/var/lib/rancher/" + distribution + "/agent/etc/containerd/config.toml";
          case "microk8s" -> "/var/snap/microk8s/current/args/containerd.toml";
          default -> "";
        };
    return Optional.of(new GeneratedConfig(files, distribution, path, release))
        .filter(
            config ->
                !path.isEmpty() && (files.paths().contains(path) || config.template().isPresent()));
  }

  public boolean rancher() {
    return !distribution.equals("microk8s");
  }

  /** The template in use, or the one to create. */
  public String templatePath() {
    if (!rancher()) {
      return path.replace("containerd.toml", "containerd-template.toml");
    }
    String old = path + ".tmpl";
    String newer = path.replace("config.toml", "config-v3.toml.tmpl");
    boolean readsNewer = release.filter(each -> each.atLeast(2, 0)).isPresent();
    return readsNewer && (files.paths().contains(newer) || !files.paths().contains(old))
        ? newer
        : old;
  }

  /** Whether the template is the whole configuration, and not an addition to the built-in one. */
  public boolean ownTemplate() {
    return template().filter(text -> !BASE.matcher(text).find()).isPresent();
  }

  /** Whether a start registers the vendors' runtimes that it finds on the PATH. */
  public boolean detectsRuntimes() {
    return rancher() && (!ownTemplate() || template().orElseThrow().contains("ExtraRuntimes"));
  }

  /** What the last start wrote, or someone has made of it since. */
  RuntimeConfig rendered() {
    return ContainerdConfig.load(files, path, release);
  }

  /**
   * What the next start would write.
   *
   * @param edited whether the generated file has changed since it was written
   * @param detectable the handlers whose programs are on the PATH
   */
  RuntimeConfig next(boolean edited, List<RuntimeHandler> detectable) {
    RuntimeConfig rendered = rendered();
    Optional<RuntimeConfig> fromTemplate =
        template()
            .map(text -> Toml.withoutActions(text).replace("${RUNTIME}", "runc"))
            .map(
                text ->
                    ownTemplate()
                        ? text
                        : "version = " + (templatePath().contains("-v3") ? 3 : 2) + "\n" + text)
            // Both arms of a condition may set one key, which only rendering would resolve.
            .filter(text -> Toml.tryRead(text).isPresent())
            .map(text -> ContainerdConfig.load(files.with(path, text), path, release));
    RuntimeSettings settings = rendered.settings();
    List<RuntimeConfig.Stray> strays = new ArrayList<>();
    if (edited) {
      strays.add(
          new RuntimeConfig.Stray(settings, distribution + " regenerates this file at each start"));
      settings =
          new RuntimeSettings(
              path, settings.named("runc").stream().toList(), "runc", settings.cdi());
    }
    if (fromTemplate.isPresent() && !rancher()) {
      RuntimeSettings written = fromTemplate.get().settings();
      settings =
          new RuntimeSettings(
              templatePath(), written.handlers(), written.defaultName(), written.cdi());
      strays.addAll(fromTemplate.get().strays());
    } else if (fromTemplate.isPresent()) {
      RuntimeSettings written = fromTemplate.get().settings();
      String chosen =
          written
              .byDefault()
              .filter(each -> !each.program().isEmpty())
              .map(RuntimeHandler::name)
              .orElse(settings.defaultName());
      // Where an action gives a value, only the rendered file has it.
      settings =
          new RuntimeSettings(templatePath(), settings.handlers(), chosen, settings.cdi())
              .adding(
                  written.handlers().stream().filter(each -> !each.name().equals("0")).toList());
      strays.addAll(fromTemplate.get().strays());
    }
    strays.addAll(rendered.strays());
    RuntimeConfig.Place place =
        fromTemplate.filter(unused -> ownTemplate()).orElse(rendered).place();
    return new RuntimeConfig(
        Stream.concat(Stream.of(templatePath()), rendered.files().stream().skip(1)).toList(),
        detectsRuntimes() && !edited ? settings.adding(detectable) : settings,
        rendered.errors(),
        strays,
        place.path().equals(path)
            ? new RuntimeConfig.Place(templatePath(), place.table(), Optional.empty(), false)
            : place);
  }

  private Optional<String> template() {
    return files.paths().contains(templatePath()) ? files.read(templatePath()) : Optional.empty();
  }
}
