package dev.gpumedic.playbook.expression;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.facts.model.Subject;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Tree;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** Shows the value of an expression as text, or as part of a document. */
final class Values {
  private Values() {}

  static String text(Object value) {
    if (value instanceof Collection<?> items) {
      return Words.list(items.stream().map(Values::text).toList());
    } else if (value instanceof Map<?, ?> entries) {
      return entries.entrySet().stream()
          .map(entry -> text(entry.getKey()) + "=" + text(entry.getValue()))
          .collect(Collectors.joining(", "));
    } else if (value instanceof Subject subject) {
      return subject.ref().toString();
    } else if (value instanceof Duration age) {
      return Words.age(age);
    } else if (value instanceof Quote quote) {
      return quote.text();
    } else if (value instanceof Tree tree) {
      return tree.json();
    }
    return FactReader.plain(value).toString();
  }

  static Tree tree(Object raw) {
    Object value = FactReader.plain(raw);
    if (value instanceof Tree tree) {
      return tree;
    } else if (value instanceof Collection<?> items) {
      return Tree.list(items, Values::tree);
    } else if (value instanceof Map<?, ?> entries) {
      Map<String, Tree> fields = new LinkedHashMap<>();
      entries.forEach((key, entry) -> fields.put(text(key), tree(entry)));
      return new Tree.Fields(fields);
    } else if (value instanceof Boolean || value instanceof Number) {
      return new Tree.Literal(value.toString());
    }
    return Tree.of(text(value));
  }
}
