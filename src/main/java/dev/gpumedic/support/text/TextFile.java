package dev.gpumedic.support.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gpumedic.support.Failure;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/**
 * Reads text as people save it: with or without a byte-order mark, UTF-8 or UTF-16, any line
 * ending.
 */
public final class TextFile {
  /** Far above any playbook, manifest, configuration or pasted log. */
  public static final int LIMIT_BYTES = 64 << 20;

  private TextFile() {}

  public static Reader reader(InputStream bytes) throws IOException {
    BOMInputStream marked =
        BOMInputStream.builder()
            .setInputStream(bytes)
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get();
    return new InputStreamReader(
        marked, Objects.requireNonNullElse(marked.getBOMCharsetName(), UTF_8.name()));
  }

  public static String read(Path file) {
    try (InputStream bytes = Files.newInputStream(file)) {
      return read(bytes, file.toString());
    } catch (IOException exception) {
      throw Failure.usage("Cannot read " + file + ": " + reason(exception) + ".");
    }
  }

  /** {@code name} is for messages. */
  public static String read(InputStream bytes, String name) {
    try {
      byte[] content = bytes.readNBytes(LIMIT_BYTES + 1);
      if (content.length > LIMIT_BYTES) {
        throw Failure.usage(
            name
                + " is over the limit of "
                + (LIMIT_BYTES >> 20)
                + " MiB; pass only the part that matters.");
      }
      StringWriter text = new StringWriter();
      reader(new ByteArrayInputStream(content)).transferTo(text);
      return text.toString().replace("\r\n", "\n").replace('\r', '\n');
    } catch (IOException exception) {
      throw Failure.usage("Cannot read " + name + ": " + reason(exception) + ".");
    }
  }

  /** Why a file operation failed, in words. */
  public static String reason(Exception exception) {
    if (exception instanceof NoSuchFileException) {
      return "it does not exist";
    }
    return exception instanceof AccessDeniedException
        ? "permission denied"
        : String.valueOf(exception.getMessage());
  }
}
