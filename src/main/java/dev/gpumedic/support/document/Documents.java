package dev.gpumedic.support.document;

import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import org.snakeyaml.engine.v2.api.LoadSettings;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;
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
    int first = text.chars().filter(c -> !Character.isWhitespace(c)).findFirst().orElse(0);
    return first == '{' || first == '[' ? json(text) : yaml(new StringReader(text));
  }

  /**
   * Reads one JSON or YAML document into a record, skipping the fields that it lacks.
   *
   * @throws Malformed if it does not parse or has another shape
   */
  public static <T> T read(String text, Class<T> type) {
    try (JsonParser parser = open(text)) {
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
    static final YAMLFactory FACTORY =
        YAMLFactory.builder()
            .loadSettings(LoadSettings.builder().setCodePointLimit(Integer.MAX_VALUE).build())
            .build();
  }
}
