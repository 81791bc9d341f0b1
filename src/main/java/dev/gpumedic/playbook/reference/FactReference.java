package dev.gpumedic.playbook.reference;

import dev.gpumedic.facts.published.PublishedFacts;
import dev.gpumedic.facts.published.SubjectKind;
import dev.gpumedic.playbook.expression.FactTypes;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.text.Resources;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes the manual's page of facts from the code. */
public final class FactReference {
  record Common(String subject, List<String> facts) {}

  record Arrangement(List<Common> common, Map<String, List<String>> legacy) {
    static Arrangement read() {
      return Documents.read(Resources.text("fact-reference.yaml"), Arrangement.class);
    }

    Stream<String> legacyPaths() {
      return legacy.entrySet().stream()
          .flatMap(owner -> owner.getValue().stream().map(fact -> owner.getKey() + "." + fact));
    }
  }

  private static final String HEADER = "\n\n| Fact | Type | Meaning |\n|---|---|---|\n";

  private FactReference() {}

  public static String markdown() {
    Arrangement arrangement = Arrangement.read();
    StringBuilder page =
        new StringBuilder(
            """
        # Facts

        Facts are what a [playbook](playbooks.md)'s expressions can read. A fact is never renamed or \
        removed. Test an optional one with `has()`. `gpumedic playbooks facts` writes this page.

        ## The facts that most playbooks need
        """);
    for (Common common : arrangement.common()) {
      page.append("\n### In a playbook for a " + common.subject() + HEADER);
      common.facts().stream()
          .map(fact -> common.subject() + "." + fact)
          .forEach(path -> page.append(row(path, PublishedFacts.at(path), "")));
    }
    page.append(
        """

        To read other objects, host files and the output of host commands, use the functions of \
        [Cluster](#cluster) and [Host](#host).

        ## Every fact, by type

        A fact marked *legacy* was made for one built-in rule. It keeps working, but a new playbook \
        is clearer without it. Types that have only legacy facts come last.

        | A playbook `for` | Its variable's type |
        |---|---|
        """);
    SubjectKind.ALL.forEach(
        kind -> page.append("| `%s` | %s |\n".formatted(kind.name(), describe(kind.type()))));
    Set<Method> legacy =
        arrangement.legacyPaths().map(PublishedFacts::at).collect(Collectors.toSet());
    new FactTypes()
        .classes().values().stream()
            .filter(type -> !PublishedFacts.of(type).isEmpty())
            .sorted(
                Comparator.comparing(type -> legacy.containsAll(PublishedFacts.of(type).values())))
            .forEach(type -> page.append(section(type, legacy)));
    return page.toString();
  }

  private static String section(Class<?> type, Set<Method> legacy) {
    return Stream.concat(
            FactTypes.functions(type).stream(), PublishedFacts.of(type).values().stream())
        .sorted(Comparator.comparing(legacy::contains))
        .map(
            fact ->
                row(
                    fact.getName() + (FactTypes.functions(type).contains(fact) ? "('…')" : ""),
                    fact,
                    legacy.contains(fact) ? "*Legacy.* " : ""))
        .collect(Collectors.joining("", "\n### " + FactTypes.nameOf(type) + HEADER, ""));
  }

  private static String row(String name, Method fact, String mark) {
    String meaning = fact.getAnnotation(Fact.class).value().replace("|", "\\|").replace("<", "\\<");
    return "| `%s` | %s | %s |\n"
        .formatted(name, describe(fact.getGenericReturnType()), mark + meaning);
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
