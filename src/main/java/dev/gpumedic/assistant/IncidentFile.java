package dev.gpumedic.assistant;

import dev.gpumedic.support.Failure;
import dev.gpumedic.support.text.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.stream.IntStream;

/** Saves a report under a name that no file has yet. */
final class IncidentFile {
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);

  private IncidentFile() {}

  static Path write(Path folder, Instant now, String markdown) {
    String stem = "gpumedic-incident-" + STAMP.format(now);
    Path file =
        IntStream.iterate(1, copy -> copy + 1)
            .mapToObj(copy -> folder.resolve(stem + (copy == 1 ? "" : "-" + copy) + ".md"))
            .filter(each -> !Files.exists(each, LinkOption.NOFOLLOW_LINKS))
            .findFirst()
            .orElseThrow();
    try {
      return Files.writeString(file, markdown, StandardOpenOption.CREATE_NEW);
    } catch (IOException exception) {
      throw Failure.usage(
          "Cannot write "
              + file
              + ": "
              + TextFile.reason(exception)
              + ". Start gpumedic in a folder of your own.");
    }
  }
}
