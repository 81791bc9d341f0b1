package dev.gpumedic.source.cluster.write;

import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.source.cluster.ApiPath;
import dev.gpumedic.source.cluster.ClusterApi;
import dev.gpumedic.source.cluster.connect.ApiError;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.document.Tree;
import java.util.Optional;
import java.util.stream.Stream;

/** Where the API server keeps an object. */
public record ObjectAddress(Ref ref, String apiVersion, String plural) {
  /**
   * Asks the server, so it serves kinds that gpumedic does not read too.
   *
   * @throws Failure if the cluster has no such kind
   */
  public static ObjectAddress of(ClusterApi cluster, Ref ref) {
    Optional<String> group = Kinds.named(ref.kind()).map(Kind::group);
    Stream<String> versions =
        group.equals(Optional.of(""))
            ? Stream.of("v1")
            : Stream.concat(
                cluster.get("/apis").orElse(Tree.none()).at("groups").items().stream()
                    .filter(each -> group.map(each.at("name").text()::equals).orElse(true))
                    .flatMap(each -> each.at("versions").items().stream())
                    .map(version -> version.at("groupVersion").text()),
                Stream.of("v1"));
    return versions
        .flatMap(version -> served(cluster, version, ref).stream())
        .findFirst()
        .orElseThrow(() -> unknown(ref));
  }

  /** The same, where a manifest says which API it is for. */
  public static ObjectAddress of(ClusterApi cluster, String apiVersion, Ref ref) {
    return in(cluster, apiVersion, ref).orElseThrow(() -> unknown(ref));
  }

  public String path() {
    return ApiPath.of(apiVersion, plural, ref.namespace(), ref.name());
  }

  public String collection() {
    return ApiPath.of(apiVersion, plural, ref.namespace(), "");
  }

  public Permission to(String verb) {
    String group = apiVersion.contains("/") ? apiVersion.substring(0, apiVersion.indexOf('/')) : "";
    return new Permission(
        verb, group, plural, ref.namespace(), verb.equals("create") ? "" : ref.name());
  }

  /** An aggregated API that is down must not hide the others. */
  private static Optional<ObjectAddress> served(ClusterApi cluster, String apiVersion, Ref ref) {
    try {
      return in(cluster, apiVersion, ref);
    } catch (ApiError down) {
      return Optional.empty();
    }
  }

  private static Optional<ObjectAddress> in(ClusterApi cluster, String apiVersion, Ref ref) {
    return cluster
        .path(apiVersion, ref.kind(), "", "")
        .map(
            collection ->
                new ObjectAddress(
                    ref, apiVersion, collection.substring(collection.lastIndexOf('/') + 1)));
  }

  private static Failure unknown(Ref ref) {
    return Failure.notDone(
        "This cluster has no kind for " + ref + "; install its CustomResourceDefinition first.");
  }
}
