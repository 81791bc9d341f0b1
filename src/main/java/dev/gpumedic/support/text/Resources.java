package dev.gpumedic.support.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;

/** Reads the files that are built into the program. */
public final class Resources {
  private Resources() {}

  public static InputStream open(String name) {
    try {
      // A class loader would first search each of the JDK's modules.
      return Objects.requireNonNull(Resources.class.getModule().getResourceAsStream(name), name);
    } catch (IOException exception) {
      throw new UncheckedIOException(exception);
    }
  }

  public static String text(String name) {
    try (InputStream in = open(name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException exception) {
      throw new UncheckedIOException(exception);
    }
  }
}
