package dev.gpumedic.playbook.expression;

import dev.cel.common.types.CelType;
import dev.cel.common.types.StructTypeReference;
import dev.cel.common.values.StructValue;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelFunctionBinding;
import dev.cel.runtime.CelRuntime;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.support.PartialMap;
import java.time.Duration;
import java.time.Instant;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One run of one expression. CEL's logic absorbs errors ({@code unknown && false} is false), which
 * gives three-valued answers; what was thrown is recorded here, because CEL would lose it.
 */
final class Evaluation {
  private final List<Unknown> unknowns = new ArrayList<>();
  private final List<ExpressionError> mistakes = new ArrayList<>();

  Object run(CelRuntime.Program program, Map<String, Object> variables) {
    Map<String, Object> wrapped = new HashMap<>();
    variables.forEach((name, value) -> wrapped.put(name, wrap(value)));
    try {
      Object result = program.eval(wrapped);
      failOnMistake();
      return unwrap(result);
    } catch (CelEvaluationException exception) {
      failOnMistake();
      if (unknowns.isEmpty()) {
        throw new ExpressionError(String.valueOf(exception.getMessage()), exception);
      }
      throw Unknown.ofAll(unknowns);
    }
  }

  /** How CEL calls a fact that takes a text. */
  static CelFunctionBinding binding(String overloadId) {
    String name = overloadId.substring(overloadId.indexOf('.') + 1);
    return CelFunctionBinding.from(
        overloadId, Facts.class, String.class, (facts, argument) -> facts.call(name, argument));
  }

  private <T> T recording(Supplier<T> read) {
    try {
      return read.get();
    } catch (Unknown unknown) {
      unknowns.add(unknown);
      throw unknown;
    } catch (ExpressionError mistake) {
      mistakes.add(mistake);
      throw mistake;
    }
  }

  private void failOnMistake() {
    if (!mistakes.isEmpty()) {
      throw mistakes.get(0);
    }
  }

  private Object wrap(Object raw) {
    Object value = FactReader.plain(raw);
    if (value instanceof Collection<?> items) {
      return items.stream().map(this::wrap).toList();
    }
    if (value instanceof PartialMap partial) {
      return new Guarded(partial);
    }
    if (value instanceof Map<?, ?> entries) {
      return mapped(entries, this::wrap);
    }
    boolean scalar =
        value instanceof String
            || value instanceof Number
            || value instanceof Boolean
            || value instanceof Instant
            || value instanceof Duration;
    return scalar ? value : new Facts(value);
  }

  private static Object unwrap(Object value) {
    if (value instanceof Collection<?> items) {
      return items.stream().map(Evaluation::unwrap).toList();
    }
    if (value instanceof Map<?, ?> entries) {
      return mapped(entries, Evaluation::unwrap);
    }
    return value instanceof Facts facts ? facts.owner : value;
  }

  private static Map<Object, Object> mapped(Map<?, ?> entries, UnaryOperator<Object> convert) {
    Map<Object, Object> result = new LinkedHashMap<>();
    entries.forEach((key, value) -> result.put(FactReader.plain(key), convert.apply(value)));
    return result;
  }

  /** A map in which the look-up of a key that was not read is unknown. */
  private final class Guarded extends AbstractMap<String, String> {
    private final PartialMap known;

    Guarded(PartialMap known) {
      this.known = known;
    }

    @Override
    public @Nullable String get(Object key) {
      return recording(() -> known.lookUp(key.toString())).orElse(null);
    }

    @Override
    public boolean containsKey(Object key) {
      return get(key) != null;
    }

    @Override
    public Set<Entry<String, String>> entrySet() {
      return known.entrySet();
    }
  }

  /** An object with facts, as CEL sees it. */
  @SuppressWarnings("Immutable") // It lives for one evaluation, on one thread.
  private final class Facts extends StructValue<String, Facts> {
    private final Object owner;

    Facts(Object owner) {
      this.owner = owner;
    }

    @Override
    public Object select(String fact) {
      return find(fact)
          .orElseThrow(
              () -> new ExpressionError("\"" + fact + "\" is absent here; test it with has()"));
    }

    @Override
    public Optional<Object> find(String fact) {
      return recording(() -> FactReader.read(owner, fact).map(Evaluation.this::wrap));
    }

    Object call(String function, String argument) {
      return recording(() -> wrap(FactReader.call(owner, function, argument)));
    }

    @Override
    public Facts value() {
      return this;
    }

    @Override
    public boolean isZeroValue() {
      return false;
    }

    @Override
    public CelType celType() {
      return StructTypeReference.create(FactTypes.nameOf(owner.getClass()));
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Facts facts && facts.owner.equals(owner);
    }

    @Override
    public int hashCode() {
      return owner.hashCode();
    }
  }
}
