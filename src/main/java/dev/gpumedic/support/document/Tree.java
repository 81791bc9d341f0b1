package dev.gpumedic.support.document;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import tools.jackson.core.JsonParser;

/**
 * A whole JSON or YAML value, for manifests and patches, whose shape is the API server's business.
 */
public sealed interface Tree {

  /** A string. */
  record Text(String value) implements Tree {}

  /** A number, a boolean or null, as JSON spells it. */
  record Literal(String spelling) implements Tree {}

  /** A list. */
  record Items(List<Tree> values) implements Tree {
    public Items {
      values = List.copyOf(values);
    }
  }

  /** A mapping, in the order in which it was written. */
  record Fields(Map<String, Tree> values) implements Tree {
    public Fields {
      values = Collections.unmodifiableMap(new LinkedHashMap<>(values));
    }
  }

  /** JSON's null. */
  static Tree none() {
    return new Literal("null");
  }

  static Tree of(String text) {
    return new Text(text);
  }

  static Tree of(long number) {
    return new Literal(Long.toString(number));
  }

  static Tree of(boolean truth) {
    return new Literal(Boolean.toString(truth));
  }

  static Tree texts(Collection<?> items) {
    return new Items(items.stream().map(item -> of(item.toString())).toList());
  }

  static <T> Tree list(Collection<T> items, Function<T, Tree> convert) {
    return new Items(items.stream().map(convert).toList());
  }

  /** An empty mapping, to build on with {@link #with}. */
  static Tree mapping() {
    return new Fields(Map.of());
  }

  /** Reads the value that starts at the parser's current token. */
  static Tree read(JsonParser parser) {
    return TreeSyntax.read(parser);
  }

  /** The value under these keys, or {@link #none}. */
  default Tree at(String... path) {
    Tree value = this;
    for (String key : path) {
      value = value.fields().getOrDefault(key, none());
    }
    return value;
  }

  /** A mapping with this one's fields and one more. */
  default Tree with(String key, Tree value) {
    Map<String, Tree> fields = new LinkedHashMap<>(fields());
    fields.put(key, value);
    return new Fields(fields);
  }

  default Tree with(String key, String value) {
    return with(key, of(value));
  }

  default Tree without(String key) {
    Map<String, Tree> fields = new LinkedHashMap<>(fields());
    fields.remove(key);
    return new Fields(fields);
  }

  /** This value, nested under these keys. */
  default Tree under(String... path) {
    Tree value = this;
    for (int at = path.length - 1; at >= 0; at--) {
      value = mapping().with(path[at], value);
    }
    return value;
  }

  /** Empty unless this is a mapping. */
  default Map<String, Tree> fields() {
    return this instanceof Fields fields ? fields.values() : Map.of();
  }

  /** Empty unless this is a list. */
  default List<Tree> items() {
    return this instanceof Items items ? items.values() : List.of();
  }

  /** A scalar's text; empty for null, a list or a mapping. */
  default String text() {
    if (this instanceof Text text) {
      return text.value();
    }
    return this instanceof Literal literal && !isNull() ? literal.spelling() : "";
  }

  default boolean isNull() {
    return this instanceof Literal literal && literal.spelling().equals("null");
  }

  /** On one line. */
  default String json() {
    return TreeSyntax.json(this);
  }

  default String prettyJson() {
    return TreeSyntax.prettyJson(this);
  }

  default String yaml() {
    return TreeSyntax.yaml(this);
  }
}
