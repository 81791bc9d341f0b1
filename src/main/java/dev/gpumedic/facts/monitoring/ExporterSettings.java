package dev.gpumedic.facts.monitoring;

import dev.gpumedic.evidence.kube.Container;
import dev.gpumedic.evidence.kube.PodSpec;
import dev.gpumedic.support.document.Tables;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What an exporter's flags, variables and mounts tell it. */
record ExporterSettings(PodSpec spec, Container container, ExporterProduct product) {
  private static final Pattern PORT = Pattern.compile(":(\\d{1,5})$");

  /** Sidecars, such as a proxy, may stand before the exporter. */
  static ExporterSettings of(PodSpec spec, Tables tables) {
    Container container =
        spec.containers().stream()
            .filter(each -> each.image().contains("exporter"))
            .findFirst()
            .orElseGet(() -> spec.containers().get(0));
    return new ExporterSettings(
        spec,
        container,
        tables.perVendor(ExporterProduct.class).stream()
            .filter(
                each ->
                    each.container().finds(container.name() + container.image())
                        || container.env().stream()
                            .anyMatch(variable -> each.names(variable.name())))
            .findFirst()
            .orElseGet(() -> tables.get(ExporterProduct.class, "")));
  }

  int port() {
    return setting(product.listen())
        .map(PORT::matcher)
        .filter(Matcher::find)
        .map(port -> Integer.parseInt(port.group(1)))
        .or(() -> container.ports().stream().map(Container.Port::containerPort).findFirst())
        .orElse(product.port());
  }

  /** Whether a port's name or number leads into the pod. */
  boolean serves(String port) {
    return port.equals(Integer.toString(port())) || declares(port);
  }

  boolean declares(String port) {
    return spec.containers().stream()
        .flatMap(each -> each.ports().stream())
        .anyMatch(
            each ->
                each.name().equals(port) || Integer.toString(each.containerPort()).equals(port));
  }

  Optional<String> remoteEngine() {
    return setting(product.remoteEngine());
  }

  String countersPath() {
    return setting(product.counters().file()).orElse(product.counters().usualPath());
  }

  /** A flag wins over its variable. */
  Optional<String> setting(ExporterProduct.Setting setting) {
    // A shell's whole script is one argument.
    List<String> words =
        Stream.concat(container.command().stream(), container.args().stream())
            .flatMap(argument -> Stream.of(argument.split("[\\s=]+", -1)))
            .toList();
    return setting.flags().stream()
        .map(words::lastIndexOf)
        .filter(at -> at >= 0 && at + 1 < words.size())
        .map(at -> words.get(at + 1))
        .findFirst()
        .or(() -> container.variable(setting.variable()))
        .filter(value -> !value.isEmpty());
  }
}
