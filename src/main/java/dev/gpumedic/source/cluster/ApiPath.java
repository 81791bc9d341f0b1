package dev.gpumedic.source.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.kube.Kind;
import java.net.URLEncoder;

/** Spells the API server's paths. A name stays one segment, whatever it holds. */
public final class ApiPath {
  private ApiPath() {}

  /** {@code apiVersion} is {@code v1} or {@code group/version}. */
  public static String root(String apiVersion) {
    return (apiVersion.contains("/") ? "/apis/" : "/api/") + apiVersion;
  }

  /** An empty namespace is the whole cluster; an empty name is the collection. */
  public static String of(String apiVersion, String plural, String namespace, String name) {
    return root(apiVersion)
        + (namespace.isEmpty() ? "" : "/namespaces/" + segment(namespace))
        + "/"
        + plural
        + (name.isEmpty() ? "" : "/" + segment(name));
  }

  public static String pod(String namespace, String name) {
    return of("v1", "pods", namespace, name);
  }

  /** The path with one more query parameter, unless its value is empty. */
  public static String with(String path, String key, String value) {
    return value.isEmpty()
        ? path
        : path + (path.contains("?") ? "&" : "?") + key + "=" + URLEncoder.encode(value, UTF_8);
  }

  static String list(Kind<?> kind, String apiVersion, Scope scope) {
    if (scope instanceof Scope.Named named) {
      return with(
          of(apiVersion, kind.plural(), named.namespace(), ""),
          "fieldSelector",
          "metadata.name=" + named.name());
    }
    String namespace =
        kind.namespaced() && scope instanceof Scope.InNamespace within ? within.namespace() : "";
    String path = of(apiVersion, kind.plural(), namespace, "");
    return scope instanceof Scope.OnNode on
        ? with(path, "fieldSelector", "spec.nodeName=" + on.node())
        : path;
  }

  static String apiVersion(Kind<?> kind, String version) {
    return kind.group().isEmpty() ? version : kind.group() + "/" + version;
  }

  private static String segment(String name) {
    return URLEncoder.encode(name, UTF_8).replace("+", "%20").replace("%3A", ":");
  }
}
