package dev.gpumedic.facts.runtime;

import dev.gpumedic.evidence.CommandOutput;
import dev.gpumedic.facts.model.HostFacts;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Tree;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;

/** What a running daemon says about itself. */
final class RunningSettings {
  private RunningSettings() {}

  /** From {@code crictl info}. Only containerd lists its handlers there. */
  static Optional<RuntimeSettings> ofContainerd(HostFacts host) {
    return reply(host, "cri-info")
        .map(info -> info.at("config"))
        .filter(config -> !config.at("containerd", "runtimes").fields().isEmpty())
        .map(
            config ->
                new RuntimeSettings(
                    "crictl info",
                    config.at("containerd", "runtimes").fields().entrySet().stream()
                        .map(
                            each ->
                                new RuntimeHandler(
                                    each.getKey(),
                                    each.getValue().at("runtimeType").text(),
                                    each.getValue().at("options", "BinaryName").text()
                                        + each.getValue().at("runtimeEngine").text(),
                                    each.getValue()
                                        .at("options", "SystemdCgroup")
                                        .equals(Tree.of(true)),
                                    each.getValue().at("baseRuntimeSpec").text()))
                        .toList(),
                    config.at("containerd", "defaultRuntimeName").text(),
                    config.at("enableCDI").equals(Tree.of(true))));
  }

  static Optional<RuntimeSettings> ofDocker(HostFacts host) {
    return reply(host, "docker-info")
        .filter(info -> !info.at("Runtimes").fields().isEmpty())
        .map(
            info ->
                new RuntimeSettings(
                    "docker info",
                    info.at("Runtimes").fields().entrySet().stream()
                        .map(
                            each ->
                                RuntimeHandler.of(
                                    each.getKey(),
                                    each.getValue().at("path").text(),
                                    info.at("CgroupDriver").text().equals("systemd")))
                        .toList(),
                    info.at("DefaultRuntime").text(),
                    !info.at("CDISpecDirs").items().isEmpty()));
  }

  /** Warnings may stand before and after the JSON, since standard error is included. */
  private static Optional<Tree> reply(HostFacts host, String command) {
    CommandOutput output = host.evidence().commands().get(command);
    if (output == null || !output.succeeded()) {
      return Optional.empty();
    }
    Matcher start = Pattern.compile("(?m)^\\{").matcher(output.text());
    if (!start.find()) {
      return Optional.empty();
    }
    try (JsonParser parser = Documents.json(output.text().substring(start.start()))) {
      parser.nextToken();
      return Optional.of(Tree.read(parser));
    } catch (JacksonException cutShort) {
      return Optional.empty();
    }
  }
}
