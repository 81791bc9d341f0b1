package dev.gpumedic.facts.runtime;

import dev.gpumedic.support.document.Toml;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A containerd configuration, judged by itself: without its imports, its host or its daemon.
 *
 * @param cause the id of what is wrong with it; empty if nothing is
 * @param remark one sentence about it
 */
public record PastedConfig(Optional<String> cause, String remark) {
  private static final Pattern CRI_TABLE =
      Pattern.compile("(?m)^\\s*\\[plugins\\.[\"']?(cri\\b|io\\.containerd\\.)");

  /** Empty if the text is no containerd configuration. */
  public static Optional<PastedConfig> judge(String text, String vendorHandler) {
    if (!CRI_TABLE.matcher(text).find()) {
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
      return wrong(
          "runtime.config-invalid",
          "containerd refuses it: " + config.errors().get(0).text() + ".");
    } else if (handler.isEmpty()) {
      return withoutHandler(config, vendorHandler, imports);
    } else if (handler.get().type().isEmpty()) {
      return wrong(
          "runtime.config-invalid",
          "The " + handler.get().name() + " handler has no runtime_type.");
    } else if (settings
        .named("runc")
        .filter(runc -> runc.systemdCgroup() != handler.get().systemdCgroup())
        .isPresent()) {
      return wrong(
          "runtime.cgroup-driver-mismatch",
          "runc and " + handler.get().name() + " differ in SystemdCgroup.");
    }
    return sound(
        settings.defaultsTo(vendorHandler)
            ? "It makes " + handler.get().name() + " the default runtime."
            : "It has the "
                + handler.get().name()
                + " handler, which is not the default: pods must name its RuntimeClass.");
  }

  private static Optional<PastedConfig> withoutHandler(
      RuntimeConfig config, String vendorHandler, boolean imports) {
    Optional<RuntimeConfig.Stray> stray =
        config.strays().stream()
            .filter(each -> each.settings().of(vendorHandler).isPresent())
            .findFirst();
    if (stray.isPresent()) {
      return wrong(
          "runtime.config-not-loaded",
          "The " + vendorHandler + " settings have no effect: " + stray.get().why() + ".");
    }
    return imports
        ? sound("It has no " + vendorHandler + " handler of its own; one of its imports may.")
        : wrong(
            "runtime.not-configured",
            "It has no " + vendorHandler + " handler (" + config.settings().summary() + ").");
  }

  private static Optional<PastedConfig> wrong(String cause, String remark) {
    return Optional.of(new PastedConfig(Optional.of(cause), remark));
  }

  private static Optional<PastedConfig> sound(String remark) {
    return Optional.of(new PastedConfig(Optional.empty(), remark));
  }
}
