package dev.gpumedic.source.cluster.connect;

import java.time.Duration;
import java.util.Optional;

/**
 * One request to the API server.
 *
 * @param path with its query
 * @param patience for a request that the server passes on to a node or a Service: how long that may
 *     stay silent. Its errors are not the server's own, so it is not repeated.
 */
public record Request(
    String method,
    String path,
    String accept,
    String contentType,
    String body,
    Optional<Duration> patience) {
  public static final String JSON = "application/json";

  public static Request get(String path) {
    return new Request("GET", path, JSON, "", "", Optional.empty());
  }

  public static Request relayed(String path, Duration patience) {
    return new Request("GET", path, "*/*", "", "", Optional.of(patience));
  }

  public Request accepting(String type) {
    return new Request(method, path, type, contentType, body, patience);
  }

  public Request at(String otherPath) {
    return new Request(method, otherPath, accept, contentType, body, patience);
  }

  boolean isRead() {
    return method.equals("GET");
  }
}
