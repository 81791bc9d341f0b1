package dev.gpumedic.support.document;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.dataformat.toml.TomlMapper;

/** Reads TOML into a {@link Tree}. */
public final class Toml {
  private static final TomlMapper MAPPER = new TomlMapper();

  private Toml() {}

  /**
   * An empty document is an empty table.
   *
   * @throws Malformed if it does not parse
   */
  public static Tree read(String text) {
    try (JsonParser parser = MAPPER.createParser(text)) {
      return parser.nextToken() == null ? Tree.mapping() : Tree.read(parser);
    } catch (JacksonException exception) {
      throw Malformed.of(exception);
    }
  }

  /** Empty if it does not parse. */
  public static Optional<Tree> tryRead(String text) {
    try {
      return Optional.of(read(text));
    } catch (Malformed malformed) {
      return Optional.empty();
    }
  }

  /** Tables merge key by key; any other value of {@code later} wins. */
  public static Tree merge(Tree earlier, Tree later) {
    if (!(earlier instanceof Tree.Fields && later instanceof Tree.Fields)) {
      return later.isNull() ? earlier : later;
    }
    Map<String, Tree> fields = new LinkedHashMap<>(earlier.fields());
    later.fields().forEach((key, value) -> fields.merge(key, value, Toml::merge));
    return new Tree.Fields(fields);
  }

  /** The TOML around a Go template's actions, line for line. An action's value reads as 0. */
  public static String withoutActions(String template) {
    return Pattern.compile("(?s)\\{\\{.*?}}")
        .matcher(template)
        .replaceAll(action -> "\0" + action.group().replaceAll("[^\n]", ""))
        .replaceAll("(?m)^[ \t\\x00]+$", "")
        .replace('\0', '0');
  }
}
