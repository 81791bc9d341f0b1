package dev.gpumedic.support.document;

import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.util.function.Supplier;
import org.snakeyaml.engine.v2.api.LoadSettings;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.dataformat.yaml.YAMLAnchorReplayingFactory;
import tools.jackson.dataformat.yaml.YAMLFactory;

/** Opens JSON and YAML for streaming. */
public final class Documents {
  public static final JsonFactory JSON = new JsonFactory();

  private Documents() {}

  public static JsonParser json(InputStream bytes) {
    return JSON.createParser(ObjectReadContext.empty(), bytes);
  }

  public static JsonParser json(String text) {
    return JSON.createParser(ObjectReadContext.empty(), text);
  }

  public static JsonParser yaml(Reader text) {
    return Yaml.FACTORY.createParser(ObjectReadContext.empty(), text);
  }

  /** JSON if it starts as JSON does, since that parser is many times faster; otherwise YAML. */
  public static JsonParser open(String text) {
    return isJson(text) ? json(text) : yaml(new StringReader(text));
  }

  private static boolean isJson(String text) {
    int first = text.chars().filter(c -> !Character.isWhitespace(c)).findFirst().orElse(0);
    return first == '{' || first == '[';
  }

  /**
   * Reads one JSON or YAML document into a record, skipping the fields that it lacks.
   *
   * @throws Malformed if it does not parse or has another shape
   */
  public static <T> T read(String text, Class<T> type) {
    return read(() -> open(text), type);
  }

  /** The same, with YAML's aliases and merge keys resolved. */
  public static <T> T readWithAliases(String text, Class<T> type) {
    return isJson(text)
        ? read(text, type)
        : read(
            () -> Yaml.RESOLVING.createParser(ObjectReadContext.empty(), new StringReader(text)),
            type);
  }

  private static <T> T read(Supplier<JsonParser> opener, Class<T> type) {
    try (JsonParser parser = opener.get()) {
      if (parser.nextToken() == null) {
        throw new Malformed(1, "it is empty");
      }
      return Binder.LENIENT.read(parser, type);
    } catch (JacksonException exception) {
      throw Malformed.of(exception);
    }
  }

  /** Loaded only when YAML is read. */
  private static final class Yaml {
    static final LoadSettings ANY_SIZE =
        LoadSettings.builder().setCodePointLimit(Integer.MAX_VALUE).build();
    static final YAMLFactory FACTORY = YAMLFactory.builder().loadSettings(ANY_SIZE).build();
    static final YAMLFactory RESOLVING =
        YAMLAnchorReplayingFactory.builder().loadSettings(ANY_SIZE).build();
  }
}
