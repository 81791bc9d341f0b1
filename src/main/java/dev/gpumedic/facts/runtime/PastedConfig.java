package dev.gpumedic.facts.runtime;

import dev.gpumedic.support.document.Regex;
import dev.gpumedic.support.document.Table;
import dev.gpumedic.support.document.Tables;
import dev.gpumedic.support.document.Toml;
import java.util.Map;
import java.util.Optional;

/**
 * A containerd configuration, judged by itself: without its imports, its host or its daemon.
 *
 * @param cause the id of what is wrong with it; empty if nothing is
 * @param remark one sentence about it
 */
public record PastedConfig(Optional<String> cause, String remark) {
  /** In a remark, {@code <handler>} and {@code <detail>} are filled in. */
  @Table(value = "pasted-config", fixed = true)
  record Verdicts(Regex recognisedBy, Map<String, PastedConfig> verdicts) {}

  /** Empty if the text is no containerd configuration. */
  public static Optional<PastedConfig> judge(String text, String vendorHandler) {
    if (!Tables.BUILT_IN.get(Verdicts.class).recognisedBy().finds(text)) {
      return Optional.empty();
    }
    String path = ContainerdConfig.USUAL_PATH;
    RuntimeConfig config =
        ContainerdConfig.load(ConfigFiles.of(Map.of(path, text)), path, Optional.empty());
    boolean imports =
        Toml.tryRead(text).filter(tree -> !tree.at("imports").items().isEmpty()).isPresent();
    RuntimeSettings settings = config.settings();
    Optional<RuntimeHandler> handler = settings.of(vendorHandler);
    if (!imports && !config.errors().isEmpty()) {
      return verdict("refused", vendorHandler, config.errors().get(0).text());
    } else if (handler.isEmpty()) {
      return config.strays().stream()
          .filter(each -> each.settings().of(vendorHandler).isPresent())
          .findFirst()
          .flatMap(stray -> verdict("ignored", vendorHandler, stray.why()))
          .or(() -> verdict(imports ? "imported" : "absent", vendorHandler, settings.summary()));
    }
    RuntimeHandler own = handler.get();
    if (own.type().isEmpty()) {
      return verdict("untyped", own.name(), "");
    } else if (settings
        .named("runc")
        .filter(runc -> runc.systemdCgroup() != own.systemdCgroup())
        .isPresent()) {
      return verdict("cgroupsDiffer", own.name(), "");
    }
    return verdict(settings.defaultsTo(vendorHandler) ? "default" : "notDefault", own.name(), "");
  }

  private static Optional<PastedConfig> verdict(String name, String handler, String detail) {
    return Optional.ofNullable(Tables.BUILT_IN.get(Verdicts.class).verdicts().get(name))
        .map(
            found ->
                new PastedConfig(
                    found.cause,
                    found.remark.replace("<handler>", handler).replace("<detail>", detail)));
  }
}
