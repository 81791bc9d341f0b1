package dev.gpumedic.source.cluster;

import dev.gpumedic.source.cluster.connect.Request;
import dev.gpumedic.support.document.Tree;
import java.util.List;

/** A request that changes the cluster, for {@link ClusterApi#send}. */
public record WriteRequest(String method, String path, String contentType, Tree body) {
  /** {@code collection} is a path with no name. */
  public static WriteRequest create(String collection, Tree object) {
    return new WriteRequest("POST", collection, Request.JSON, object);
  }

  public static WriteRequest replace(String path, Tree object) {
    return new WriteRequest("PUT", path, Request.JSON, object);
  }

  /** {@code type} is {@code merge}, {@code strategic-merge} or {@code json}. */
  public static WriteRequest patch(String path, String type, Tree patch) {
    return new WriteRequest("PATCH", path, "application/" + type + "-patch+json", patch);
  }

  /** {@code options} are DeleteOptions, such as preconditions; an empty mapping for none. */
  public static WriteRequest delete(String path, Tree options) {
    return new WriteRequest("DELETE", path, Request.JSON, options);
  }

  /** The server checks it, admission included, and stores nothing. */
  public WriteRequest dryRun() {
    // The server ignores a deletion's query when it has a body.
    Tree sent = method.equals("DELETE") ? body.with("dryRun", Tree.texts(List.of("All"))) : body;
    return new WriteRequest(method, ApiPath.with(path, "dryRun", "All"), contentType, sent);
  }
}
