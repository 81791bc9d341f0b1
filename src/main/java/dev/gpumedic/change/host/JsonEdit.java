package dev.gpumedic.change.host;

import dev.gpumedic.change.FileEdit;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.JsonText;
import dev.gpumedic.support.document.Malformed;
import dev.gpumedic.support.document.Tree;
import java.util.List;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Sets keys in a JSON file, and leaves every other byte as it is. */
public record JsonEdit(@Override String path, List<FileSetting> settings) implements FileEdit {
  @Override
  public String apply(String before) {
    String mark = before.startsWith("\uFEFF") ? "\uFEFF" : "";
    String text = before.substring(mark.length());
    try {
      Tree wanted = FileSetting.made(JsonText.read(text), settings);
      if (JsonText.read(text).fields().isEmpty()) {
        return mark + wanted.prettyJson() + "\n";
      }
      for (FileSetting setting : settings) {
        text = setting.holdsIn(JsonText.read(text)) ? text : with(text, setting);
      }
      if (!JsonText.read(text).equals(wanted)) {
        throw Failure.notDone(
            path + " has a key twice, so it cannot be edited safely; edit it by hand.");
      }
      return mark + text;
    } catch (Malformed malformed) {
      throw Failure.notDone(
          path + " is not valid JSON (" + malformed.getMessage() + "); fix it by hand first.");
    }
  }

  private static String with(String text, FileSetting setting) {
    List<String> left = setting.keys();
    try (JsonParser parser = Documents.json(text)) {
      parser.nextToken();
      int start = offset(parser);
      while (!left.isEmpty() && parser.currentToken() == JsonToken.START_OBJECT) {
        if (!seek(parser, left.get(0))) {
          return insert(text, start + 1, left, setting.value());
        }
        start = offset(parser);
        left = left.subList(1, left.size());
      }
      Tree.read(parser);
      return text.substring(0, start)
          + setting.value().under(left.toArray(String[]::new)).json()
          + text.substring((int) parser.currentLocation().getCharOffset());
    }
  }

  /** Moves to the value of a key of the object that has just been opened. */
  private static boolean seek(JsonParser parser, String wanted) {
    for (String key = parser.nextName(); key != null; key = parser.nextName()) {
      parser.nextToken();
      if (key.equals(wanted)) {
        return true;
      }
      parser.skipChildren();
    }
    return false;
  }

  /** As the object's first member, so that no other line needs a new comma. */
  private static String insert(String text, int at, List<String> keys, Tree value) {
    String rest = text.substring(at);
    String gap = rest.substring(0, rest.length() - rest.stripLeading().length());
    String member =
        Tree.of(keys.get(0)).json()
            + ": "
            + value.under(keys.subList(1, keys.size()).toArray(String[]::new)).json();
    return text.substring(0, at)
        + gap
        + member
        + (rest.stripLeading().startsWith("}") ? "" : ",")
        + rest;
  }

  private static int offset(JsonParser parser) {
    return (int) parser.currentTokenLocation().getCharOffset();
  }
}
