package dev.gpumedic.source.archive.describe;

import dev.gpumedic.support.document.Tree;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Dates and ages as {@code kubectl describe} prints them. */
public final class DescribedTimes {
  private static final Pattern DATE =
      Pattern.compile("\\d\\d [A-Z][a-z]{2} \\d{4} \\d\\d:\\d\\d:\\d\\d [+-]\\d{4}");
  private static final Pattern AGE = Pattern.compile("(?:\\d{1,5}[ydhms]){1,3}");
  private static final Pattern AGE_PART = Pattern.compile("(\\d+)(.)");
  private static final Map<String, Long> SECONDS =
      Map.of("s", 1L, "m", 60L, "h", 3600L, "d", 86_400L, "y", 31_536_000L);

  private DescribedTimes() {}

  public static Stream<Instant> dates(String text) {
    return DATE.matcher(text).results().flatMap(date -> parse(date.group()).stream());
  }

  /** The first date in the text as a manifest has it, or null. */
  static Tree date(String text) {
    return dates(text).findFirst().map(time -> Tree.of(time.toString())).orElse(Tree.none());
  }

  /** For {@code 17s (x4 over 59s)}, 17 s and 59 s. */
  public static List<Duration> ages(String text) {
    return AGE.matcher(text)
        .results()
        .map(
            age ->
                Duration.ofSeconds(
                    AGE_PART
                        .matcher(age.group())
                        .results()
                        .mapToLong(
                            part ->
                                Long.parseLong(part.group(1))
                                    * SECONDS.getOrDefault(part.group(2), 1L))
                        .sum()))
        .toList();
  }

  private static Optional<Instant> parse(String date) {
    try {
      return Optional.of(DateTimeFormatter.RFC_1123_DATE_TIME.parse(date, Instant::from));
    } catch (DateTimeParseException exception) {
      return Optional.empty();
    }
  }
}
