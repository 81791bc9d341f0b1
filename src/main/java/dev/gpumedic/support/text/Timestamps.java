package dev.gpumedic.support.text;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Optional;

/** Reads RFC 3339 times. */
public final class Timestamps {
  private static final int KUBERNETES_LENGTH = "2026-01-31T09:00:00Z".length();

  private Timestamps() {}

  public static Optional<Instant> parse(String text) {
    try {
      // A pod holds several, and the general parser would take a tenth of a big listing.
      if (text.length() == KUBERNETES_LENGTH && text.endsWith("Z")) {
        return Optional.of(
            LocalDateTime.of(
                    digits(text, 0, 4),
                    digits(text, 5, 7),
                    digits(text, 8, 10),
                    digits(text, 11, 13),
                    digits(text, 14, 16),
                    digits(text, 17, 19))
                .toInstant(ZoneOffset.UTC));
      }
      return Optional.of(text.isEmpty() ? Instant.EPOCH : OffsetDateTime.parse(text).toInstant());
    } catch (DateTimeException | NumberFormatException exception) {
      return Optional.empty();
    }
  }

  private static int digits(String text, int from, int to) {
    return Integer.parseInt(text, from, to, 10);
  }
}
