package dev.gpumedic.cli.wiring;

import dev.gpumedic.diagnosis.FailOnPolicy;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.document.Binder;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Located;
import dev.gpumedic.support.document.Malformed;
import dev.gpumedic.support.text.TextFile;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import picocli.CommandLine;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;

/**
 * The user's defaults for flags, for all clusters and for each context.
 *
 * @param version the file's format; 0 where it is not given
 */
record ConfigFile(int version, Defaults defaults, Map<String, Defaults> contexts) {
  private static final int FORMAT = 1;

  /** Each is named after its flag; {@code allowCommands} has none. */
  record Defaults(
      Optional<String> probeImage,
      Optional<String> probeNamespace,
      Optional<String> probePullSecret,
      Located probeTimeout,
      Located requestTimeout,
      Located failOn,
      List<String> ignore,
      List<Located> playbooks,
      List<String> allowCommands,
      boolean readOnly) {}

  /**
   * Fills in the flags that were not given. Lists add up, and nothing lifts {@code readOnly}.
   *
   * @param context asked for only if the file has settings for some context
   */
  static void apply(Path file, Options options, Supplier<Optional<String>> context) {
    if (!Files.exists(file)) {
      return;
    }
    try (JsonParser parser = Documents.yaml(new StringReader(TextFile.read(file)))) {
      ConfigFile config =
          parser.nextToken() == null
              ? Binder.STRICT.empty(ConfigFile.class)
              : Binder.STRICT.read(parser, ConfigFile.class);
      while (parser.nextToken() != null) {
        if (parser.currentToken().isStructStart()) {
          throw Malformed.at(parser, "this starts a second document; remove the --- above it");
        }
      }
      if (config.version > FORMAT) {
        throw Failure.usage(
            file
                + " has format "
                + config.version
                + ", and this gpumedic reads up to "
                + FORMAT
                + "; upgrade gpumedic.");
      }
      if (!config.contexts.isEmpty()) {
        context
            .get()
            .map(config.contexts::get)
            .ifPresent(defaults -> fill(options, defaults, file));
      }
      fill(options, config.defaults, file);
    } catch (JacksonException exception) {
      throw Malformed.of(exception).in(file.toString());
    } catch (Malformed malformed) {
      throw malformed.in(file.toString());
    }
  }

  private static void fill(Options options, Defaults defaults, Path file) {
    options.probeImage = options.probeImage.or(defaults::probeImage);
    options.probeNamespace = options.probeNamespace.or(defaults::probeNamespace);
    options.probePullSecret = options.probePullSecret.or(defaults::probePullSecret);
    options.probeTimeout = options.probeTimeout.or(() -> duration(defaults.probeTimeout()));
    options.requestTimeout = options.requestTimeout.or(() -> duration(defaults.requestTimeout()));
    options.failOn = options.failOn.or(() -> severity(defaults.failOn()));
    options.ignore.addAll(defaults.ignore());
    defaults.playbooks().forEach(folder -> options.playbooks.add(folder(folder, file)));
    options.allowCommands.addAll(defaults.allowCommands());
    options.readOnly |= defaults.readOnly();
  }

  private static Path folder(Located written, Path file) {
    if (written.text().startsWith("~")) {
      throw new Malformed(
          written.line(),
          "~ is not expanded here; write the whole path, or one relative to this file");
    }
    return file.resolveSibling(written.text());
  }

  private static Optional<String> severity(Located written) {
    if (written.isGiven() && !FailOnPolicy.isLevel(written.text())) {
      throw new Malformed(
          written.line(),
          "failOn takes " + FailOnPolicy.LEVELS + ", not \"" + written.text() + "\"");
    }
    return Optional.of(written).filter(Located::isGiven).map(Located::text);
  }

  private static Optional<Duration> duration(Located written) {
    try {
      return written.isGiven()
          ? Optional.of(new DurationFlag().convert(written.text()))
          : Optional.empty();
    } catch (CommandLine.TypeConversionException exception) {
      throw new Malformed(written.line(), String.valueOf(exception.getMessage()));
    }
  }
}
