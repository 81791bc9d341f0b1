package dev.gpumedic.playbook.reference;

import dev.gpumedic.facts.published.PublishedFacts;
import dev.gpumedic.facts.published.SubjectKind;
import dev.gpumedic.playbook.expression.FactTypes;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.Words;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes the manual's page of facts from the code. */
public final class FactReference {
  private FactReference() {}

  public static String markdown() {
    StringBuilder page =
        new StringBuilder(
            """
        # Facts

        What a [playbook](playbooks.md)'s expressions can read. A fact is never renamed or removed. \
        Test an optional one with `has()`. `gpumedic playbooks facts` writes this page from the code.

        | A playbook `for` | Its variable's type |
        |---|---|
        """);
    SubjectKind.ALL.forEach(
        kind ->
            page.append("| `")
                .append(kind.name())
                .append("` | ")
                .append(describe(kind.type()))
                .append(" |\n"));
    new FactTypes()
        .classes()
        .forEach(
            (name, type) -> {
              if (!PublishedFacts.of(type).isEmpty()) {
                page.append("\n## ")
                    .append(name)
                    .append("\n\n| Fact | Type | Meaning |\n|---|---|---|\n");
                SortedMap<String, Method> facts = PublishedFacts.of(type);
                FactTypes.functions(type)
                    .forEach(each -> facts.put(each.getName() + "('…')", each));
                facts.forEach(
                    (fact, method) ->
                        page.append("| `")
                            .append(fact)
                            .append("` | ")
                            .append(describe(method.getGenericReturnType()))
                            .append(" | ")
                            .append(
                                method
                                    .getAnnotation(Fact.class)
                                    .value()
                                    .replace("|", "\\|")
                                    .replace("<", "\\<"))
                            .append(" |\n"));
              }
            });
    return page.toString();
  }

  private static String describe(Type type) {
    if (type instanceof ParameterizedType generic) {
      Type[] arguments = generic.getActualTypeArguments();
      String element = describe(arguments[arguments.length - 1]);
      return (generic.getRawType() == Optional.class
              ? "optional "
              : arguments.length == 2 ? "map of " : "list of ")
          + element;
    }
    Class<?> plain = (Class<?>) type;
    if (plain.isEnum()) {
      return Stream.of(plain.getEnumConstants())
          .map(each -> "`" + Words.of((Enum<?>) each) + "`")
          .collect(Collectors.joining(", "));
    }
    if (PublishedFacts.of(plain).isEmpty()) {
      return FactTypes.scalar(plain)
          .map(
              scalar ->
                  scalar
                      .name()
                      .replace("google.protobuf.", "")
                      .replace("dyn", "any")
                      .toLowerCase(Locale.ROOT))
          .orElse("a value for templates");
    }
    String name = FactTypes.nameOf(plain);
    return "[" + name + "](#" + name.toLowerCase(Locale.ROOT) + ")";
  }
}
