package dev.gpumedic.playbook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.playbook.spec.Cause;
import dev.gpumedic.support.text.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * A test reaches a cause by expecting its id, so an id that no test's source expects is untested.
 */
class EveryCauseTest {
  private static final Pattern ID = Pattern.compile("[a-z]+\\.[a-z][a-z0-9-]*");

  /** Comments, denials, and the playbooks that a test writes for itself. */
  private static final Pattern NO_EXPECTATION =
      Pattern.compile(
          "(?m)^\\s*(//|/?\\*).*|\\.(doesNotContain\\w*|noneMatch|isNotEqualTo)\\([^)]*|(otherwise|candidates): [^\\n\"]*");

  @Test
  void someTestExpectsEachBuiltInCause() throws IOException {
    Set<String> expected;
    try (Stream<Path> files = Files.walk(Path.of("src/test"))) {
      expected =
          files
              .filter(file -> file.toString().matches(".*(Test\\.java|-messages\\.txt)"))
              .map(TextFile::read)
              .flatMap(EveryCauseTest::expectedIn)
              .collect(Collectors.toSet());
    }

    assertThat(
            Knowledge.builtIn().causes().stream()
                .map(Cause::name)
                .filter(id -> !expected.contains(id)))
        .as("causes without a test")
        .isEmpty();
  }

  @Test
  void aCommentOrADenialIsNoExpectation() {
    assertThat(expectedIn("// site.a\n that().doesNotContain(\"site.b\"); only(\"site.c\")"))
        .containsExactly("site.c");
  }

  private static Stream<String> expectedIn(String source) {
    return ID.matcher(NO_EXPECTATION.matcher(source).replaceAll(""))
        .results()
        .map(MatchResult::group);
  }
}
