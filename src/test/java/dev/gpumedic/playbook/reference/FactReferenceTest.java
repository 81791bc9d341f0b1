package dev.gpumedic.playbook.reference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;

import dev.gpumedic.facts.published.PublishedFacts;
import dev.gpumedic.playbook.expression.FactTypes;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.text.Resources;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FactReferenceTest {
  /** The type of each fact of the release, by its path. */
  private static final Map<String, String> RELEASED =
      Resources.text("release-9cd8e77/facts.txt")
          .lines()
          .filter(line -> !line.startsWith("#"))
          .map(line -> line.split(": "))
          .collect(Collectors.toMap(parts -> parts[0], parts -> parts[1]));

  @Test
  void everyReleasedFactKeepsItsPathAndType() {
    assertThat(RELEASED).hasSize(581);
    assertAll(
        RELEASED.keySet().stream()
            .map(
                path ->
                    () ->
                        assertType(
                            path,
                            PublishedFacts.at(path).getGenericReturnType(),
                            RELEASED.get(path))));
  }

  @Test
  void onlyReleasedFactsAreLegacy() {
    assertThat(FactReference.Arrangement.read().legacyPaths())
        .isNotEmpty()
        .isSubsetOf(RELEASED.keySet());
  }

  @Test
  void thePageOpensWithAFewDozenFactsThatAreNotLegacy() {
    FactReference.Arrangement arrangement = FactReference.Arrangement.read();
    List<Method> common =
        arrangement.common().stream()
            .flatMap(each -> each.facts().stream().map(fact -> each.subject() + "." + fact))
            .map(PublishedFacts::at)
            .toList();

    assertThat(common)
        .hasSizeBetween(24, 72)
        .doesNotContainAnyElementsOf(arrangement.legacyPaths().map(PublishedFacts::at).toList());
    assertThat(FactReference.markdown())
        .containsSubsequence(
            "`node.driver.version`", "## Every fact", "| `lacksFabric` | bool | *Legacy.* ");
  }

  private static void assertType(String path, Type type, String released) {
    if (type instanceof ParameterizedType generic) {
      Type[] arguments = generic.getActualTypeArguments();
      String container =
          generic.getRawType() == Optional.class
              ? "optional "
              : arguments.length == 2 ? "map of " : "list of ";
      assertThat(released).as(path).startsWith(container);
      assertType(path, arguments[arguments.length - 1], released.substring(container.length()));
      return;
    }
    Class<?> plain = (Class<?>) type;
    if (released.startsWith("@")) {
      assertThat(plain).as(path).isEqualTo(PublishedFacts.classAt(released.substring(1)));
      return;
    }
    List<String> words = List.of(released.split(" "));
    assertThat(
            FactTypes.scalar(plain)
                .map(scalar -> scalar.name().replace("google.protobuf.", ""))
                .orElse("value"))
        .as(path)
        .isEqualToIgnoringCase(words.get(0));
    if (plain.isEnum()) {
      assertThat(Stream.of(plain.getEnumConstants()).map(each -> Words.of((Enum<?>) each)))
          .as(path)
          .containsAll(words.subList(1, words.size()));
    }
  }
}
