package dev.gpumedic.facts.published;

import dev.gpumedic.support.Fact;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds the facts of a class: its own {@link Fact} methods, and the static ones that take it. */
public final class PublishedFacts {
  private static final List<Method> ANALYSES =
      Stream.of(ClusterAnalyses.class, NodeAnalyses.class, PodAnalyses.class)
          .flatMap(type -> Stream.of(type.getMethods()))
          .filter(method -> Modifier.isStatic(method.getModifiers()))
          .toList();

  private PublishedFacts() {}

  /** By name. */
  public static SortedMap<String, Method> of(Class<?> type) {
    SortedMap<String, Method> facts = new TreeMap<>(accessors(type));
    facts.values().removeIf(method -> !method.isAnnotationPresent(Fact.class));
    return facts;
  }

  /** The facts and other methods that take nothing else. It spares a run reading annotations. */
  public static Map<String, Method> accessors(Class<?> type) {
    Map<String, Method> found = new HashMap<>();
    Stream.concat(
            Stream.of(type.getMethods())
                .filter(method -> method.getParameterCount() == 0 && !method.isBridge()),
            ANALYSES.stream().filter(method -> method.getParameterTypes()[0] == type))
        .forEach(method -> found.put(method.getName(), method));
    return found;
  }

  /** The fact at a path such as node.driver.version, which may lead through lists and maps. */
  public static Method at(String path) {
    int dot = path.lastIndexOf('.');
    return Optional.ofNullable(of(classAt(path.substring(0, dot))).get(path.substring(dot + 1)))
        .orElseThrow(() -> new IllegalArgumentException("there is no fact " + path));
  }

  /** The class of a subject's variable or of a fact; for a list or a map, that of its values. */
  public static Class<?> classAt(String path) {
    Type type =
        path.contains(".")
            ? at(path).getGenericReturnType()
            : SubjectKind.named(path).orElseThrow().type();
    while (type instanceof ParameterizedType generic) {
      type = generic.getActualTypeArguments()[generic.getActualTypeArguments().length - 1];
    }
    return (Class<?>) type;
  }
}
