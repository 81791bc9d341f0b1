package dev.gpumedic.source.archive.describe;

import dev.gpumedic.support.document.Tree;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The containers of a described pod or template. */
final class DescribedContainers {
  private static final Pattern MOUNT =
      Pattern.compile("(.+) from (\\S+) \\(r[ow](?:,path=\"(.*)\")?\\)");
  private static final Pattern PORT = Pattern.compile("(\\d{1,5})/(\\w+)(?: \\(([\\w-]+)\\))?");
  private static final Pattern PROBE =
      Pattern.compile(
          "delay=(\\d{1,9})s timeout=(\\d{1,9})s period=(\\d{1,9})s #success=\\d+ #failure=(\\d{1,9})");

  private DescribedContainers() {}

  static Tree specs(DescribedField containers) {
    return Tree.list(containers.fields().entrySet(), each -> spec(each.getKey(), each.getValue()));
  }

  /** A container that the kubelet has not seen has no state. */
  static Tree statuses(DescribedField containers) {
    return Tree.list(
        containers.fields().entrySet().stream()
            .filter(each -> each.getValue().has("State"))
            .toList(),
        each -> status(each.getKey(), each.getValue()));
  }

  private static Tree spec(String name, DescribedField container) {
    Tree spec =
        Tree.mapping()
            .with("name", name)
            .with("image", container.at("Image").text())
            .with("command", Tree.texts(container.at("Command").items()))
            .with("args", Tree.texts(container.at("Args").items()))
            .with(
                "env",
                Tree.list(
                    container.at("Environment").fields().entrySet(), DescribedContainers::variable))
            .with(
                "resources",
                Tree.mapping()
                    .with("limits", container.at("Limits").pairs(":"))
                    .with("requests", container.at("Requests").pairs(":")))
            .with(
                "ports",
                Tree.list(
                    PORT.matcher(container.at("Port").text() + container.at("Ports").text())
                        .results()
                        .toList(),
                    DescribedContainers::port))
            .with(
                "volumeMounts",
                Tree.list(
                    container.at("Mounts").items().stream()
                        .map(MOUNT::matcher)
                        .filter(Matcher::matches)
                        .toList(),
                    DescribedContainers::mount));
    for (String probe : List.of("Liveness", "Readiness", "Startup")) {
      Matcher timing = PROBE.matcher(container.at(probe).text());
      if (timing.find()) {
        spec = spec.with(probe.toLowerCase(Locale.ROOT) + "Probe", probe(timing));
      }
    }
    return spec;
  }

  /** One that comes from a field, a ConfigMap or a Secret has no value of its own. */
  private static Tree variable(Map.Entry<String, DescribedField> variable) {
    String value = variable.getValue().text();
    Tree named = Tree.mapping().with("name", variable.getKey());
    return value.startsWith("<set to the key") || value.contains("(v1:")
        ? named
        : named.with("value", value);
  }

  private static Tree port(MatchResult port) {
    return Tree.mapping()
        .with("name", Objects.toString(port.group(3), ""))
        .with("containerPort", Tree.of(Long.parseLong(port.group(1))))
        .with("protocol", port.group(2));
  }

  private static Tree mount(MatchResult mount) {
    return Tree.mapping()
        .with("name", mount.group(2))
        .with("mountPath", mount.group(1))
        .with("subPath", Objects.toString(mount.group(3), ""));
  }

  private static Tree probe(MatchResult timing) {
    return Tree.mapping()
        .with("initialDelaySeconds", Tree.of(Long.parseLong(timing.group(1))))
        .with("timeoutSeconds", Tree.of(Long.parseLong(timing.group(2))))
        .with("periodSeconds", Tree.of(Long.parseLong(timing.group(3))))
        .with("failureThreshold", Tree.of(Long.parseLong(timing.group(4))));
  }

  private static Tree status(String name, DescribedField container) {
    return Tree.mapping()
        .with("name", name)
        .with("ready", Tree.of(container.at("Ready").text().equals("True")))
        .with("restartCount", DescribedPod.count(container, "Restart Count"))
        .with("state", state(container.at("State")))
        .with("lastState", state(container.at("Last State")));
  }

  private static Tree state(DescribedField state) {
    if (state.text().isEmpty()) {
      return Tree.mapping();
    }
    Tree details =
        Tree.mapping()
            .with("reason", state.at("Reason").text())
            .with("message", String.join("\n", state.at("Message").items()))
            .with("exitCode", DescribedPod.count(state, "Exit Code"))
            .with("startedAt", DescribedTimes.date(state.at("Started").text()))
            .with("finishedAt", DescribedTimes.date(state.at("Finished").text()));
    return details.under(state.text().toLowerCase(Locale.ROOT));
  }
}
