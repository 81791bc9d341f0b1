package dev.gpumedic.playbook.check;

import dev.gpumedic.facts.published.PublishedFacts;
import dev.gpumedic.facts.published.SubjectKind;
import dev.gpumedic.support.Spelling;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Adds to the type checker's message what only the expression as written can tell. */
final class ExpressionAdvice {
  private static final Pattern UNDEFINED = Pattern.compile("undefined field '(\\w+)'");
  private static final Pattern OTHER_LANGUAGE = Pattern.compile("\\b(and|or|not)\\s|[^=!<>]=[^=]");

  private ExpressionAdvice() {}

  static String on(String problem, SubjectKind kind, String source) {
    Matcher undefined = UNDEFINED.matcher(problem);
    if (undefined.lookingAt()) {
      return onField(undefined.group(1), kind, source).orElse(problem);
    }
    return problem.startsWith("Syntax") && OTHER_LANGUAGE.matcher(source).find()
        ? problem + " CEL writes && for and, || for or, ! for not and == for equals."
        : problem;
  }

  /** Follows a plain path such as {@code node.host.gpus} to the type that lacks the fact. */
  private static Optional<String> onField(String field, SubjectKind kind, String source) {
    Matcher path =
        Pattern.compile("(?<![\\w.])" + kind.name() + "((?:\\.\\w+)*?)\\." + field + "\\b")
            .matcher(source);
    while (path.find()) {
      String owner = kind.name() + path.group(1);
      Optional<Set<String>> facts =
          factsAt(kind.type(), path.group(1))
              .filter(known -> !known.isEmpty() && !known.contains(field));
      if (facts.isPresent()) {
        String hint = Spelling.hint(field, facts.get());
        return Optional.of(
            owner
                + " has no fact "
                + field
                + "."
                + (hint.isEmpty()
                    ? " It has " + String.join(", ", new TreeSet<>(facts.get())) + "."
                    : hint));
      }
    }
    return Optional.empty();
  }

  private static Optional<Set<String>> factsAt(Class<?> start, String path) {
    Optional<Class<?>> type = Optional.of(start);
    for (String name : Stream.of(path.split("\\.", -1)).skip(1).toList()) {
      type =
          type.map(owner -> PublishedFacts.of(owner).get(name))
              .map(java.lang.reflect.Method::getReturnType);
    }
    return type.map(owner -> PublishedFacts.of(owner).keySet());
  }
}
