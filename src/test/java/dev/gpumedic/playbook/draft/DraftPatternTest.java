package dev.gpumedic.playbook.draft;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.re2j.Pattern;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DraftPatternTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          E0914 08:59:01.123456       1 main.go:173] shard 12 of /data/a.bin is stale | E1102 17:00:44.000001      31 main.go:180] shard 7 of /mnt/other/b is stale | E0914 08:59:01.123456       1 main.go:173] shard 12 of /data/a.bin is locked
          Mon Sep 14 09:00:00 2026 peer 10.0.3.4:29500 refused (3.5 GiB sent) | Tue Nov  3 11:12:13 2026 peer 192.168.0.9:1 refused (20 MiB sent) | peer 10.0.3.4:29500 accepted (3.5 GiB sent)
          lease for GPU-8f6c2a1e-aaaa-bbbb-cccc-0123456789ab lost by train-abc at 0xdeadbeef | lease for GPU-00000000-1111-2222-3333-444444444444 lost by other-x at 0x7f00 | lease for GPU-8f6c2a1e renewed
          kernel launch gave CUDA error 71 | kernel launch gave CUDA error 71 | kernel launch gave CUDA error 716
          {"ts":"2026-09-14T09:00:00Z","level":"error","msg":"cache is torn","try":3} | {"ts":"2027-01-01T10:11:12.5Z","level":"error","msg":"cache is torn","try":14} | {"ts":"2026-09-14T09:00:00Z","level":"error","msg":"disk is full","try":3}
          """)
  void theSameErrorMatchesAgainAndAnotherDoesNot(String first, String second, String other) {
    String pattern = DraftPattern.of(first, List.of("train-abc")).orElseThrow();

    assertThat(List.of(first, second)).as(pattern).allMatch(line -> matches(pattern, line));
    assertThat(matches(pattern, other)).as(pattern).isFalse();
  }

  @Test
  void aLineWithoutWordsGivesNoPattern() {
    assertThat(DraftPattern.of("2026-09-14 09:00:00 0x7f 12 ok", List.of())).isEmpty();
  }

  @Test
  void anyLineMatchesItsOwnPattern() {
    List<String> parts =
        List.of(
            "flange",
            "error 7",
            " ",
            " ",
            "  ",
            "\t",
            "\033[31m",
            "/a/b",
            "12",
            "\\",
            "(",
            "[",
            "{{",
            "'",
            "$",
            "*",
            "é",
            "磁盘",
            "😀",
            "𝒜",
            "09:00:00",
            ".",
            ":",
            "\\b",
            "Sep 3");
    Random random = new Random(12);
    for (int round = 0; round < 500; round++) {
      String line =
          String.join(
              "", random.ints(random.nextInt(150), 0, parts.size()).mapToObj(parts::get).toList());
      Optional<String> pattern = DraftPattern.of(line + " unbendable", List.of());

      assertThat(pattern.stream()).as(line).allMatch(each -> matches(each, line + " unbendable"));
    }
  }

  private static boolean matches(String pattern, String line) {
    return Pattern.compile(pattern).matcher(line).find();
  }
}
