package dev.gpumedic.source.cluster.write;

import dev.gpumedic.source.cluster.ApiPath;
import dev.gpumedic.source.cluster.WriteRequest;
import dev.gpumedic.support.document.Tree;

/** The requests by which objects are changed. Each holds only for the version that was read. */
public final class ObjectWrites {
  private ObjectWrites() {}

  /** A merge patch that fails if {@code object} is no longer the latest version. */
  public static WriteRequest patch(ObjectAddress address, Tree object, Tree patch) {
    Tree metadata =
        patch.at("metadata").with("resourceVersion", object.at("metadata", "resourceVersion"));
    return WriteRequest.patch(strict(address.path()), "merge", patch.with("metadata", metadata));
  }

  public static WriteRequest create(ObjectAddress address, Tree manifest) {
    return WriteRequest.create(strict(address.collection()), manifest);
  }

  public static WriteRequest delete(String path, String uid) {
    return WriteRequest.delete(
        path, Tree.of(uid).under("preconditions", "uid").with("propagationPolicy", "Background"));
  }

  /** A field that the server does not know is an error, where it would be dropped in silence. */
  private static String strict(String path) {
    return ApiPath.with(
        ApiPath.with(path, "fieldValidation", "Strict"), "fieldManager", "gpumedic");
  }
}
