package dev.gpumedic.fleet.upgrade;

import dev.gpumedic.support.Failure;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A dotted version with as many numbers as were written, so that 580 stands for its whole branch.
 */
public record Version(String text, List<Integer> numbers) {
  private static final Pattern DOTTED = Pattern.compile("\\d{1,6}(?:\\.\\d{1,6})*");

  /** The first one in a text such as v1.17.8-ubuntu20.04. */
  static Optional<Version> in(String text) {
    return DOTTED
        .matcher(text)
        .results()
        .findFirst()
        .map(MatchResult::group)
        .map(
            found ->
                new Version(
                    found, Stream.of(found.split("\\.", -1)).map(Integer::valueOf).toList()));
  }

  /** The value of a flag. */
  public static Version parse(String flag, String text) {
    return in(text)
        .filter(unused -> text.matches("v?\\d{1,6}(\\.\\d{1,6})*([-+].*)?"))
        .orElseThrow(
            () -> Failure.usage(flag + " takes a version such as 1.2.3, not \"" + text + "\"."));
  }

  /** The value of a flag for which a first number alone names no release. */
  public static Version parseRelease(String flag, String text) {
    Version version = parse(flag, text);
    if (version.numbers.size() < 2) {
      throw Failure.usage(flag + " needs a full version such as 1.2.3, not \"" + text + "\".");
    }
    return version;
  }

  /** Compares only the numbers that both have. */
  int compareShared(Version other) {
    return IntStream.range(0, Math.min(numbers.size(), other.numbers.size()))
        .map(at -> numbers.get(at).compareTo(other.numbers.get(at)))
        .filter(order -> order != 0)
        .findFirst()
        .orElse(0);
  }

  /** Whether it is within FIRST..LAST, of which either may be left out. */
  boolean isIn(String range) {
    String[] ends = range.split("\\.\\.", -1);
    return in(ends[0]).map(first -> compareShared(first) >= 0).orElse(true)
        && in(ends[ends.length - 1]).map(last -> compareShared(last) <= 0).orElse(true);
  }

  /**
   * Whether it is so short that an end of the range falls among the versions that it stands for.
   */
  boolean straddles(String range) {
    String[] ends = range.split("\\.\\.", -1);
    return in(ends[0])
            .filter(this::standsFor)
            .filter(first -> !first.isZeroFrom(numbers.size()))
            .isPresent()
        || in(ends[ends.length - 1]).filter(this::standsFor).isPresent();
  }

  private boolean standsFor(Version longer) {
    return longer.numbers.size() > numbers.size() && compareShared(longer) == 0;
  }

  private boolean isZeroFrom(int place) {
    return numbers.stream().skip(place).allMatch(number -> number == 0);
  }

  @Override
  public String toString() {
    return text;
  }
}
