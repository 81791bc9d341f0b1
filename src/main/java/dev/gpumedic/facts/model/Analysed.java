package dev.gpumedic.facts.model;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Keeps the analyses of one object, so that each is worked out once for a snapshot. */
public abstract class Analysed {
  private final Map<Class<?>, Object> analyses = new ConcurrentHashMap<>();

  /** Not locked: an analysis is pure, and may ask for another while it is made. */
  public final <T> T analysis(Class<T> type, Supplier<T> make) {
    if (!analyses.containsKey(type)) {
      analyses.putIfAbsent(type, make.get());
    }
    return type.cast(analyses.get(type));
  }
}
