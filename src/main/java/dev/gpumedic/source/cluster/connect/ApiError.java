package dev.gpumedic.source.cluster.connect;

import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Malformed;
import dev.gpumedic.support.document.Tree;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One request did not succeed, though the cluster can be reached. */
public final class ApiError extends RuntimeException {
  /** The status of a reply that broke off. */
  public static final int BROKEN = 0;

  /** The status of a reply that did not come in time. */
  public static final int TIMED_OUT = -1;

  /** The status of a reply that came to its end, and makes no sense. */
  public static final int UNPARSABLE = -2;

  private final int status;
  private final String said;
  private final boolean fromKubernetes;
  private final Duration retryAfter;

  public ApiError(int status, String said) {
    this(status, said, false, Duration.ZERO);
  }

  private ApiError(int status, String said, boolean fromKubernetes, Duration retryAfter) {
    super(said);
    this.status = status;
    this.said = said;
    this.fromKubernetes = fromKubernetes;
    this.retryAfter = retryAfter;
  }

  static ApiError of(int status, String body, @Nullable String retryAfter) {
    Tree reply = json(body);
    boolean isStatus = reply.at("kind").text().equals("Status");
    String line =
        body.strip()
            .lines()
            .findFirst()
            .filter(text -> text.length() < 300 && !text.startsWith("<"))
            .orElse("");
    String said =
        isStatus
            ? reply.at("message").text()
            : "HTTP " + status + (line.isEmpty() ? "" : ": " + line);
    boolean waits = retryAfter != null && retryAfter.matches("\\d{1,6}");
    return new ApiError(
        status,
        said,
        isStatus,
        waits ? Duration.ofSeconds(Long.parseLong(retryAfter)) : Duration.ZERO);
  }

  /** The HTTP status, or one of the constants above. */
  public int status() {
    return status;
  }

  /** The server's own words where it gave any, with no full stop. */
  public String said() {
    return said.endsWith(".") ? said.substring(0, said.length() - 1) : said;
  }

  public boolean isDenied() {
    return status == 403;
  }

  public boolean isNotFound() {
    return status == 404;
  }

  /** It exists already, or has changed since it was read. */
  public boolean isConflict() {
    return status == 409;
  }

  /** A list's or a watch's position is too old. */
  public boolean isExpired() {
    return status == 410;
  }

  public boolean isUnparsable() {
    return status == UNPARSABLE;
  }

  /** Whether the API server wrote it, and not a proxy or a Service behind it. */
  public boolean isFromKubernetes() {
    return fromKubernetes;
  }

  Duration retryAfter() {
    return retryAfter;
  }

  private static Tree json(String body) {
    try {
      return body.startsWith("{") ? Documents.read(body, Tree.class) : Tree.none();
    } catch (Malformed malformed) {
      return Tree.none();
    }
  }
}
