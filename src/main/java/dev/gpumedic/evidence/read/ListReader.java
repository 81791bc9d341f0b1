package dev.gpumedic.evidence.read;

import dev.gpumedic.evidence.kube.ApiObject;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.support.document.Binder;
import dev.gpumedic.support.document.Key;
import dev.gpumedic.support.document.Malformed;
import java.util.function.Consumer;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Reads a list of one known kind, as the API server and {@code kubectl get} print it. */
public final class ListReader {
  /** Where a list stands; {@code next} is the token of its next page, or empty at the end. */
  public record Position(String resourceVersion, @Key("continue") String next) {}

  private ListReader() {}

  /**
   * Hands over each item as it is read.
   *
   * @throws Malformed if the document is no list, or is cut short
   */
  public static <T extends ApiObject> Position read(
      JsonParser parser, Kind<T> kind, Consumer<T> items) {
    try {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        throw Malformed.at(parser, "this is not a list of " + kind.plural());
      }
      Position position = new Position("", "");
      boolean hasItems = false;
      for (String field = parser.nextName(); field != null; field = parser.nextName()) {
        JsonToken value = parser.nextToken();
        hasItems |= field.equals("items");
        if (field.equals("items") && value == JsonToken.START_ARRAY) {
          while (parser.nextToken() != JsonToken.END_ARRAY) {
            items.accept(Binder.LENIENT.read(parser, kind.type()));
          }
        } else if (field.equals("metadata")) {
          position = Binder.LENIENT.read(parser, Position.class);
        } else {
          parser.skipChildren();
        }
      }
      if (!hasItems) {
        throw Malformed.at(parser, "this list of " + kind.plural() + " has no items field");
      }
      return position;
    } catch (JacksonException exception) {
      throw Malformed.of(exception);
    }
  }
}
