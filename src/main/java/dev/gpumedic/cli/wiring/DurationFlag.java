package dev.gpumedic.cli.wiring;

import java.time.Duration;
import java.util.Map;
import java.util.regex.Pattern;
import picocli.CommandLine;

/** Reads a duration as kubectl does: 90s, 5m, 1h30m, or a bare number of seconds. */
public final class DurationFlag implements CommandLine.ITypeConverter<Duration> {
  private static final Pattern PART = Pattern.compile("(\\d{1,7}(?:\\.\\d{1,9})?)(ms|s|m|h|$)");
  private static final Map<String, Integer> MILLIS = Map.of("ms", 1, "m", 60_000, "h", 3_600_000);

  @Override
  public Duration convert(String text) {
    if (text.isEmpty() || !PART.matcher(text).replaceAll("").isEmpty()) {
      throw new CommandLine.TypeConversionException(
          "\"" + text + "\" is not a duration; write 30s, 5m or 1h30m");
    }
    return Duration.ofMillis(
        Math.round(
            PART.matcher(text)
                .results()
                .mapToDouble(
                    part ->
                        Double.parseDouble(part.group(1))
                            * MILLIS.getOrDefault(part.group(2), 1000))
                .sum()));
  }
}
