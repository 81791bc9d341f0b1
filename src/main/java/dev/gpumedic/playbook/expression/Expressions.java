package dev.gpumedic.playbook.expression;

import dev.gpumedic.facts.published.SubjectKind;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Evaluates checked expressions. A plain path such as {@code node.ready} skips CEL, which is slow
 * to load and to run.
 */
public final class Expressions {
  private static final Pattern PATH = Pattern.compile("(!?)([a-z]\\w*(?:\\.\\w+)*)");
  private static final Map<String, Optional<FactPath>> PATHS = new ConcurrentHashMap<>();

  private record FactPath(boolean negated, List<String> names) {}

  /** Loaded once, by the first thread that asks. */
  private static final class Loaded {
    static final Programs PROGRAMS = new Programs();
  }

  private Expressions() {}

  /** Loads CEL now, for a caller that has time to spare while it waits for evidence. */
  public static void warmUp() {
    Objects.requireNonNull(Loaded.PROGRAMS);
  }

  static String key(SubjectKind kind, String source) {
    return kind.name() + " " + source;
  }

  static Object evaluate(SubjectKind kind, String source, Map<String, Object> variables) {
    Optional<Object> direct =
        PATHS.computeIfAbsent(source, Expressions::path).flatMap(path -> walk(path, variables));
    return direct.isPresent() ? direct.get() : Loaded.PROGRAMS.run(kind, source, variables);
  }

  private static Optional<FactPath> path(String source) {
    Matcher path = PATH.matcher(source.strip());
    return path.matches()
        ? Optional.of(
            new FactPath(!path.group(1).isEmpty(), List.of(path.group(2).split("\\.", -1))))
        : Optional.empty();
  }

  private static Optional<Object> walk(FactPath path, Map<String, Object> variables) {
    Object value = variables.get(path.names().get(0));
    for (String fact : path.names().subList(1, path.names().size())) {
      if (value == null || value instanceof Map) {
        return Optional.empty();
      }
      value = FactReader.required(value, fact);
    }
    return Optional.ofNullable(path.negated() && value instanceof Boolean truth ? !truth : value);
  }
}
