package dev.gpumedic.support.document;

import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;

/** Reads one strict JSON object, as a daemon reads its configuration. */
public final class JsonText {
  private JsonText() {}

  /**
   * A blank text is an empty object.
   *
   * @throws Malformed if it is anything but one object
   */
  public static Tree read(String text) {
    try (JsonParser parser = Documents.json(text)) {
      if (parser.nextToken() == null) {
        return Tree.mapping();
      }
      Tree tree = Tree.read(parser);
      if (!(tree instanceof Tree.Fields) || parser.nextToken() != null) {
        throw Malformed.at(parser, "it must hold exactly one object");
      }
      return tree;
    } catch (JacksonException exception) {
      throw Malformed.of(exception);
    }
  }
}
