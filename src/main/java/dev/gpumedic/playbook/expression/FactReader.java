package dev.gpumedic.playbook.expression;

import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.facts.published.PublishedFacts;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Dynamic;
import dev.gpumedic.support.document.Tree;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Calls facts by name, and gives their values the types that expressions know. */
final class FactReader {
  private static final ClassValue<Map<String, Method>> METHODS =
      new ClassValue<>() {
        @Override
        protected Map<String, Method> computeValue(Class<?> type) {
          return PublishedFacts.accessors(type);
        }
      };

  private FactReader() {}

  /** Empty for an optional fact that is absent. */
  static Optional<Object> read(Object owner, String fact) {
    Method method = METHODS.get(owner.getClass()).get(fact);
    if (method == null) {
      throw new ExpressionError("there is no fact \"" + fact + "\"");
    }
    Object value =
        method.getParameterCount() == 0 ? invoke(method, owner) : invoke(method, null, owner);
    return value instanceof Optional<?> optional
        ? optional.map(FactReader::plain)
        : Optional.of(plain(value));
  }

  /** A fact that takes a text. */
  static Object call(Object owner, String fact, String argument) {
    try {
      return invoke(owner.getClass().getMethod(fact, String.class), owner, argument);
    } catch (NoSuchMethodException exception) {
      throw new ExpressionError("there is no fact \"" + fact + "\"", exception);
    }
  }

  private static Object invoke(Method method, @Nullable Object owner, Object... arguments) {
    String fact = method.getName();
    try {
      return method.invoke(owner, arguments);
    } catch (InvocationTargetException exception) {
      if (exception.getCause() instanceof Unknown unknown) {
        throw unknown;
      }
      throw new ExpressionError(
          "the fact \"" + fact + "\" failed with " + exception.getCause(), exception.getCause());
    } catch (IllegalAccessException exception) {
      throw new ExpressionError("the fact \"" + fact + "\" is not public", exception);
    }
  }

  static Object required(Object owner, String fact) {
    return read(owner, fact)
        .orElseThrow(
            () -> new ExpressionError("\"" + fact + "\" is absent here; test it with has()"));
  }

  static Object plain(Object value) {
    if (value instanceof Integer number) {
      return number.longValue();
    }
    if (value instanceof Dynamic dynamic) {
      return untyped(dynamic.tree());
    }
    return value instanceof Enum<?> constant ? Words.of(constant) : value;
  }

  /** A null reads as a mapping without fields, so that has() can be asked of it. */
  private static Object untyped(Tree tree) {
    String text = tree.text();
    if (tree instanceof Tree.Text) {
      return text;
    } else if (tree instanceof Tree.Items) {
      return tree.items().stream().map(FactReader::untyped).toList();
    } else if (tree instanceof Tree.Literal && !tree.isNull()) {
      return text.matches("true|false")
          ? Boolean.valueOf(text)
          : text.matches("-?\\d{1,18}")
              ? (Object) Long.valueOf(text)
              : (Object) Double.valueOf(text);
    }
    Map<String, Object> fields = new LinkedHashMap<>();
    tree.fields().entrySet().stream()
        .filter(field -> !field.getValue().isNull())
        .forEach(field -> fields.put(field.getKey(), untyped(field.getValue())));
    return fields;
  }
}
