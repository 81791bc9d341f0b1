package dev.gpumedic.playbook.expression;

import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.facts.published.PublishedFacts;
import dev.gpumedic.support.Words;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.Optional;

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
    try {
      Object value =
          method.getParameterCount() == 0 ? method.invoke(owner) : method.invoke(null, owner);
      return value instanceof Optional<?> optional
          ? optional.map(FactReader::plain)
          : Optional.of(plain(value));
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
    return value instanceof Enum<?> constant ? Words.of(constant) : value;
  }
}
