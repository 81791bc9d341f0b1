package dev.gpumedic.facts.workload;

import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Malformed;
import dev.gpumedic.support.document.Tree;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.dataformat.yaml.YAMLAnchorReplayingFactory;

/** A document that remembers the line of each value, by its path of keys and indexes. */
record PlacedTree(Tree tree, Map<List<String>, Integer> lines, List<String> path) {
  private static final Pattern JSON_START = Pattern.compile("\\s*\\{\\s*\"");

  /** Charts repeat labels harmlessly. A repeat of one of these loses pods or requests. */
  private static final Set<String> NEVER_REPEATED = Set.of("containers", "limits", "requests");

  /** Every document of a text in YAML, with its anchors resolved, or in JSON. */
  static List<PlacedTree> documents(String text) {
    List<PlacedTree> documents = new ArrayList<>();
    try (JsonParser parser =
        JSON_START.matcher(text).lookingAt()
            ? Documents.json(text)
            : new YAMLAnchorReplayingFactory()
                .createParser(ObjectReadContext.empty(), new StringReader(text))) {
      while (parser.nextToken() != null) {
        Map<List<String>, Integer> lines = new HashMap<>();
        documents.add(new PlacedTree(read(parser, List.of(), lines), lines, List.of()));
      }
    } catch (JacksonException exception) {
      throw Malformed.of(exception);
    }
    return documents;
  }

  PlacedTree at(String... keys) {
    return new PlacedTree(tree.at(keys), lines, extended(path, keys));
  }

  /** The values of a mapping or a list. */
  List<PlacedTree> children() {
    return tree instanceof Tree.Items
        ? IntStream.range(0, tree.items().size())
            .mapToObj(
                index ->
                    new PlacedTree(
                        tree.items().get(index), lines, extended(path, Integer.toString(index))))
            .toList()
        : tree.fields().keySet().stream().map(this::at).toList();
  }

  String key() {
    return path.isEmpty() ? "" : path.get(path.size() - 1);
  }

  /** For a value that is absent, the line of what should hold it. */
  int line() {
    return lineOf(path);
  }

  /** Throws {@link Malformed} with the line in the original text. */
  <T> T as(Class<T> type) {
    String json = tree.prettyJson();
    try {
      return Documents.read(json, type);
    } catch (Malformed wrong) {
      List<String> within =
          documents(json).get(0).lines.entrySet().stream()
              .filter(entry -> entry.getValue() == wrong.line())
              .map(Map.Entry::getKey)
              .findFirst()
              .orElse(List.of());
      throw new Malformed(lineOf(extended(path, within.toArray(String[]::new))), wrong.problem());
    }
  }

  private int lineOf(List<String> wanted) {
    Integer line = lines.get(wanted);
    return line != null ? line : lineOf(wanted.subList(0, wanted.size() - 1));
  }

  private static Tree read(JsonParser parser, List<String> path, Map<List<String>, Integer> lines) {
    lines.putIfAbsent(path, parser.currentTokenLocation().getLineNr());
    if (parser.currentToken() == JsonToken.START_OBJECT) {
      Map<String, Tree> fields = new LinkedHashMap<>();
      for (String key = parser.nextName(); key != null; key = parser.nextName()) {
        if (fields.containsKey(key) && (path.isEmpty() || NEVER_REPEATED.contains(key))) {
          throw new Malformed(
              parser.currentTokenLocation().getLineNr(),
              "\""
                  + key
                  + "\" appears twice, and only the last would count; "
                  + (path.isEmpty() ? "put a line with --- between the objects" : "merge the two"));
        }
        lines.put(extended(path, key), parser.currentTokenLocation().getLineNr());
        parser.nextToken();
        fields.put(key, read(parser, extended(path, key), lines));
      }
      return new Tree.Fields(fields);
    }
    if (parser.currentToken() == JsonToken.START_ARRAY) {
      List<Tree> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(read(parser, extended(path, Integer.toString(items.size())), lines));
      }
      return new Tree.Items(items);
    }
    return Tree.read(parser);
  }

  private static List<String> extended(List<String> path, String... keys) {
    return Stream.concat(path.stream(), Stream.of(keys)).toList();
  }
}
