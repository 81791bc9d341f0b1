package dev.gpumedic.playbook.search;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.re2j.PatternSyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class IndexedTextTest {
  private static final String FILLER = "step 100 loss 0.250 tokens/s 18432\n";
  private static final List<String> SYNTAX =
      List.of(
          "a b ab abc A c é . \\. \\d \\b \\x61 \\Qa(\\E \\pL [ab] [^a] []a] [[:alpha:]] [a\\]] ( ( ) ) (?: (?i) (?i: (?P<n> | | * + ? *? {2} {0,1} {1,} { } ^ $ \\n"
              .split(" "));
  private static final List<String> LETTERS =
      List.of("a", "b", "c", "ab", "abc", "A", "B", ".", "1", "{", "}", "]", "(", "é", "É", "\n");

  @Test
  void theLiteralsNeverRuleOutATextThatMatches() {
    Random random = new Random(12);
    int matched = 0;
    for (int round = 0; round < 8_000; round++) {
      String source = drawn(SYNTAX, 6, random);
      if (isValid(source)) {
        com.google.re2j.Pattern plain = LinePattern.compile(source);
        for (int texts = 0; texts < 6; texts++) {
          String text = drawn(LETTERS, 6, random);
          boolean matches = plain.matcher(text).find();
          matched += matches ? 1 : 0;
          assertThat(indexed(text).firstLine(source).isPresent())
              .as("/%s/ in \"%s\"", source, text)
              .isEqualTo(matches);
        }
      }
    }
    assertThat(matched).isGreaterThan(2_000);
  }

  @Test
  void aLineIsFoundWhereverPassagesMeet() {
    for (int before = 400; before < 1_100; before += 3) {
      String text = FILLER.repeat(before) + "GPU is\n  lost\n" + FILLER.repeat(1_000);
      assertThat(indexed(text).firstLine("^GPU is\\s+lost$")).contains("GPU is\n  lost");
      assertThat(indexed(text).firstLine("^$x|^loss|0\\.250$")).isEmpty();
    }
  }

  @Test
  void aPatternThatSpansLinesSeesTheWholeText() {
    IndexedText text = indexed("first\n" + FILLER.repeat(3_000) + "last\n");
    assertThat(text.firstLine("(?s)first.*last")).isPresent();
    assertThat(text.firstLine("(?s)last.*first")).isEmpty();
  }

  @Test
  void aTextWithoutLineBreaksIsSearchedToo() {
    String text = "x".repeat(50_000) + " GPU is lost " + "y".repeat(50_000);
    assertThat(indexed(text).firstLine("GPU is lost").orElseThrow())
        .contains("GPU is lost")
        .hasSizeLessThanOrEqualTo(600);
  }

  @Test
  void onlyWhatIsQuotedIsMasked() {
    List<String> read = new ArrayList<>();
    IndexedText text =
        new IndexedText(
            FILLER.repeat(10_000) + "Xid 79\n" + FILLER.repeat(10_000),
            passage -> {
              read.add(passage);
              return passage;
            });
    assertThat(text.firstLine("(?i)loss \\d+ is (nan|inf)|no such device")).isEmpty();
    assertThat(text.firstLine("(?i)xid:? (48|79)\\b")).contains("Xid 79");
    assertThat(read).hasSize(1);
  }

  @Test
  void aPassageWithoutAPatternsLiteralsIsRuledOut() {
    TextBlock passage = TextBlock.of(FILLER + "| GPU is lost").get(0);
    for (String absent :
        List.of("(?i)loss \\d+ is (nan|inf)|no device", "^loss", "GPU is \\w+ now")) {
      assertThat(passage.holds(LiteralReader.read(absent))).as(absent).isFalse();
    }
    assertThat(passage.holds(LiteralReader.read("^\\| (GPU|NPU) is( now)? lost"))).isTrue();
  }

  @Test
  void wordsInDifferentLinesRuleOutEach() {
    TextBlock passage = TextBlock.of("CUDA graph captured\nerror rate 0\nCUDA error 2\n").get(0);
    assertThat(passage.linesHolding(LiteralReader.read("(?i)(cuda|hip) (error|failure)")))
        .containsExactly("CUDA error 2");
  }

  private static IndexedText indexed(String text) {
    return new IndexedText(text, UnaryOperator.identity());
  }

  private static String drawn(List<String> from, int most, Random random) {
    return random
        .ints(1 + random.nextInt(most), 0, from.size())
        .mapToObj(from::get)
        .collect(Collectors.joining());
  }

  private static boolean isValid(String source) {
    try {
      LinePattern.compile(source);
      return true;
    } catch (PatternSyntaxException exception) {
      return false;
    }
  }
}
