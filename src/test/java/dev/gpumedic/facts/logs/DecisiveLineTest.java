package dev.gpumedic.facts.logs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.support.text.Resources;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DecisiveLineTest {
  private static final String PROGRESS = "step 7 loss 0.125\n".repeat(50);

  /** Each log stands under "=== name", and marks its decisive line "own> " or "platform> ". */
  static Stream<Named<String>> logs() {
    return Stream.of(Resources.text("decisive-lines.txt").split("(?m)^=== "))
        .skip(1)
        .map(section -> section.split("\n", 2))
        .map(parts -> Named.of(parts[0], parts[1]));
  }

  @ParameterizedTest
  @MethodSource("logs")
  void findsTheMarkedLineWhateverCameLongBefore(String marked) {
    String line =
        marked.lines().filter(each -> each.matches("(own|platform)> .*")).findFirst().orElseThrow();
    DecisiveLine expected =
        new DecisiveLine(line.split("> ", 2)[1].strip(), line.startsWith("own"), true, false);
    String log = marked.replaceAll("(?m)^(own|platform)> ", "");
    for (String before : List.of("", PROGRESS, "ValueError: a bad sample\n" + PROGRESS)) {
      assertFinds(before + log, expected);
    }
    assertFinds(log.replace("\n", "\r\n"), expected);
  }

  private static void assertFinds(String log, DecisiveLine expected) {
    assertThat(DecisiveLine.of(log).orElseThrow())
        .usingRecursiveComparison()
        .ignoringFields("fatal")
        .isEqualTo(expected);
  }

  @Test
  void anErrorThatTheProgramSurvivedIsNotWhyItStopped() {
    assertThat(DecisiveLine.of("ValueError: a bad sample\n" + PROGRESS))
        .contains(new DecisiveLine("ValueError: a bad sample", false, false, false));
  }

  @Test
  void aHealthyLogHasOnlyLastWords() {
    String log =
        """
        WARNING could not read the cache, so it is rebuilt
        {"level":"info","msg":"error budget is fine"}
        I0914 08:57:39.690 1 main.go:12] failed probes are counted
        checked 40 shards, 0 errors

        """;
    assertThat(DecisiveLine.of(log)).isEmpty();
    assertThat(DecisiveLine.lastWords(log)).contains("checked 40 shards, 0 errors");
    assertThat(DecisiveLine.lastWords("\n")).isEmpty();
  }

  @Test
  void readsTheTraceInsideAJsonLine() {
    String log =
        "{\"level\":\"ERROR\",\"msg\":\"crashed\",\"exc\":\"Traceback (most recent call last):\\n"
            + "  File \\\"a.py\\\", line 1\\n    f()\\n".repeat(40)
            + "KeyError: 'label'\\n\"}\n";
    assertThat(DecisiveLine.of(log))
        .contains(new DecisiveLine("KeyError: 'label'", true, true, true));
  }

  @Test
  void aHugeLineIsCut() {
    for (String filler : List.of("a", "a.", " ", "[rank1]: ", "/a")) {
      assertThat(DecisiveLine.of("panic: x" + filler.repeat(30_000)).orElseThrow().text())
          .startsWith("panic: x")
          .hasSizeLessThanOrEqualTo(600);
    }
  }
}
