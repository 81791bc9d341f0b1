package dev.gpumedic.support.document;

import dev.gpumedic.support.Fact;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Kubernetes quantity, in thousandths so that CPU is exact. */
public record Quantity(long millis) implements Comparable<Quantity> {
  public static final Quantity ZERO = new Quantity(0);

  private static final String BINARY = "KMGTPE";
  private static final String DECIMAL = "num kMGTPE";
  private static final BigDecimal LARGEST = BigDecimal.valueOf(Long.MAX_VALUE / 2);
  private static final Pattern SYNTAX =
      Pattern.compile(
          "([+-]?(?:\\d{1,30}\\.?\\d{0,30}|\\.\\d{1,30})(?:[eE][+-]?\\d{1,2})?)([KMGTPE]i|[numkMGTPE])?");
  private static final int REMEMBERED = 4096;
  private static final Map<String, Optional<Quantity>> PARSED = new ConcurrentHashMap<>();

  public static Quantity of(long whole) {
    return new Quantity(whole * 1000);
  }

  public static Optional<Quantity> parse(String text) {
    return PARSED.size() < REMEMBERED || PARSED.containsKey(text)
        ? PARSED.computeIfAbsent(text, Quantity::compute)
        : compute(text);
  }

  private static Optional<Quantity> compute(String text) {
    Matcher parts = SYNTAX.matcher(text.strip());
    if (!parts.matches()) {
      return Optional.empty();
    }
    BigDecimal millis = new BigDecimal(parts.group(1)).movePointRight(3);
    String suffix = parts.group(2);
    if (suffix != null && suffix.length() == 2) {
      millis = millis.multiply(BigDecimal.valueOf(1024).pow(BINARY.indexOf(suffix.charAt(0)) + 1));
    } else if (suffix != null) {
      millis = millis.movePointRight(3 * (DECIMAL.indexOf(suffix) - DECIMAL.indexOf(' ')));
    }
    // Capped, here and in a sum, so that nothing overflows.
    return Optional.of(
        new Quantity(millis.setScale(0, RoundingMode.CEILING).min(LARGEST).longValue()));
  }

  /** Rounded up, as Kubernetes does. */
  @Fact("As a whole number, rounded up")
  public long whole() {
    return -Math.floorDiv(-millis, 1000L);
  }

  public Quantity plus(Quantity other) {
    return new Quantity(Math.min(Long.MAX_VALUE / 2, millis + other.millis));
  }

  public Quantity times(long count) {
    return new Quantity(
        BigDecimal.valueOf(millis).multiply(BigDecimal.valueOf(count)).min(LARGEST).longValue());
  }

  public Quantity minus(Quantity other) {
    return new Quantity(millis - other.millis);
  }

  public Quantity max(Quantity other) {
    return millis >= other.millis ? this : other;
  }

  @Override
  public int compareTo(Quantity other) {
    return Long.compare(millis, other.millis);
  }

  /** Exact, in a form that Kubernetes accepts. */
  @Override
  public String toString() {
    if (millis % 1000 != 0) {
      return millis + "m";
    }
    long value = millis / 1000;
    int power = 0;
    while (value != 0 && value % 1024 == 0 && power < BINARY.length()) {
      value /= 1024;
      power++;
    }
    return power == 0 ? Long.toString(value) : value + BINARY.substring(power - 1, power) + "i";
  }
}
