package dev.gpumedic.playbook;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts back together the lines that a terminal, a mail program or an editor has broken. */
final class Unwrapping {
  private static final int NARROWEST = 30;
  private static final int WIDEST = 250;

  /** Two lines that begin alike for this long, but for their digits, are two records. */
  private static final int RECORD_START = 5;

  private static final Pattern DIGIT = Pattern.compile("\\d");
  private static final Pattern MAIL_QUOTE = Pattern.compile("(?m)^(?:> ?)++");
  private static final Pattern BROKEN_AT_HYPHEN = Pattern.compile("\\p{Alpha}-$");

  private Unwrapping() {}

  /** The text as it is, and then as it was if it has been wrapped in one way or another. */
  static List<String> readings(String text) {
    List<String> lines = MAIL_QUOTE.matcher(text).replaceAll("").lines().toList();
    Map<Integer, Long> widths =
        lines.stream()
            .map(String::length)
            .filter(width -> width >= NARROWEST && width <= WIDEST)
            .collect(Collectors.groupingBy(width -> width, Collectors.counting()));
    Optional<Integer> commonest =
        widths.entrySet().stream()
            .max(
                Map.Entry.<Integer, Long>comparingByValue()
                    .thenComparing(Map.Entry.comparingByKey()))
            .map(Map.Entry::getKey);
    Stream<String> unwrapped =
        Stream.concat(
                widths.keySet().stream().max(Comparator.naturalOrder()).stream(),
                commonest.stream())
            .distinct()
            .flatMap(
                width ->
                    Stream.of(
                        joined(lines, (line, next) -> atColumn(line, next, width)),
                        joined(lines, (line, next) -> betweenWords(line, next, width))));
    return Stream.concat(Stream.of(text), unwrapped).distinct().toList();
  }

  /** A terminal breaks at its last column, and a copy may lose a space that stood there. */
  private static Optional<String> atColumn(String line, String next, int width) {
    if (line.length() == width) {
      return Optional.of(next);
    }
    return line.length() == width - 1 ? Optional.of(" " + next) : Optional.empty();
  }

  /** An editor breaks before the word that does not fit, and may indent it. */
  private static Optional<String> betweenWords(String line, String next, int width) {
    String rest = next.strip();
    if (line.length() > width || line.length() + 1 + rest.split(" ", 2)[0].length() <= width) {
      return Optional.empty();
    }
    boolean noSpace =
        line.endsWith(" ")
            || BROKEN_AT_HYPHEN.matcher(line).find()
            || (!line.strip().contains(" ") && line.length() == width);
    return Optional.of(noSpace ? rest : " " + rest);
  }

  /** {@code continuation} gives what the next line adds to a line, if it goes on from it. */
  private static String joined(
      List<String> lines, BiFunction<String, String, Optional<String>> continuation) {
    StringBuilder text = new StringBuilder();
    String previous = "";
    String record = "";
    for (String line : lines) {
      Optional<String> rest =
          previous.isBlank() || line.isBlank() || start(line).equals(record)
              ? Optional.empty()
              : continuation.apply(previous, line);
      text.append(rest.orElse("\n" + line));
      record = rest.isPresent() ? record : start(line);
      previous = line;
    }
    return text.toString();
  }

  private static String start(String line) {
    return DIGIT.matcher(line.substring(0, Math.min(line.length(), RECORD_START))).replaceAll("0");
  }
}
