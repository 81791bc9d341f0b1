package dev.gpumedic.facts.runtime;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a runtime's configuration says about handlers.
 *
 * @param source the file or command that says so
 * @param cdi whether the runtime injects CDI devices itself
 */
public record RuntimeSettings(
    String source, List<RuntimeHandler> handlers, String defaultName, boolean cdi) {
  public Optional<RuntimeHandler> named(String name) {
    return handlers.stream().filter(handler -> handler.name().equals(name)).findFirst();
  }

  /** The handler of a pod that names no RuntimeClass. */
  public Optional<RuntimeHandler> byDefault() {
    return named(defaultName);
  }

  /**
   * The vendor's handler: the default if that is one, else the one with the usual name, else any.
   */
  public Optional<RuntimeHandler> of(String vendorHandler) {
    return Stream.of(byDefault().stream(), named(vendorHandler).stream(), handlers.stream())
        .flatMap(Function.identity())
        .filter(handler -> handler.belongsTo(vendorHandler))
        .findFirst();
  }

  public boolean defaultsTo(String vendorHandler) {
    return byDefault().filter(handler -> handler.belongsTo(vendorHandler)).isPresent();
  }

  RuntimeSettings adding(List<RuntimeHandler> more) {
    Stream<RuntimeHandler> added = more.stream().filter(handler -> named(handler.name()).isEmpty());
    return new RuntimeSettings(
        source, Stream.concat(handlers.stream(), added).toList(), defaultName, cdi);
  }

  /** "runtimes: kata, runc; default: runc". */
  public String summary() {
    return "runtimes: "
        + handlers.stream().map(RuntimeHandler::name).sorted().collect(Collectors.joining(", "))
        + "; default: "
        + defaultName;
  }
}
