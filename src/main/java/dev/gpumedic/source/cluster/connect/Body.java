package dev.gpumedic.source.cluster.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gpumedic.support.document.Binder;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Malformed;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Function;
import java.util.zip.GZIPInputStream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** A whole reply, still compressed if it came so. */
public final class Body {
  /** Far above any page of a list; it only ends a reply that would fill the memory. */
  static final int MOST_BYTES = 256 << 20;

  private final byte[] bytes;
  private final boolean gzipped;

  Body(byte[] bytes, boolean gzipped) {
    this.bytes = bytes;
    this.gzipped = gzipped;
  }

  private static InputStream inflated(InputStream raw, boolean gzipped) throws IOException {
    return gzipped ? new GZIPInputStream(raw, 1 << 14) : raw;
  }

  public String text() {
    try (InputStream in = inflated(new ByteArrayInputStream(bytes), gzipped)) {
      return new String(in.readNBytes(MOST_BYTES), UTF_8);
    } catch (IOException exception) {
      throw cutShort();
    }
  }

  /** Hands a JSON parser to {@code reader}. */
  public <T> T parse(Function<JsonParser, T> reader) {
    return parse(new ByteArrayInputStream(bytes), gzipped, reader);
  }

  static <T> T parse(InputStream raw, boolean gzipped, Function<JsonParser, T> reader) {
    try (JsonParser parser = Documents.json(inflated(raw, gzipped))) {
      return reader.apply(parser);
    } catch (IOException | JacksonException exception) {
      throw cutShort();
    } catch (Malformed malformed) {
      throw new ApiError(ApiError.UNPARSABLE, "the reply cannot be read: " + malformed.problem());
    }
  }

  public <T> T as(Class<T> type) {
    return parse(
        parser -> {
          if (parser.nextToken() != JsonToken.START_OBJECT) {
            throw cutShort();
          }
          return Binder.LENIENT.read(parser, type);
        });
  }

  private static ApiError cutShort() {
    return new ApiError(ApiError.UNPARSABLE, "the reply was cut short or is not JSON");
  }
}
