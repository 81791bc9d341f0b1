package dev.gpumedic.source.cluster;

import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.kube.ApiObject;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.MetadataOnly;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.evidence.read.ListReader;
import dev.gpumedic.source.cluster.connect.ApiError;
import dev.gpumedic.source.cluster.connect.Connection;
import dev.gpumedic.source.cluster.connect.ConnectionFlags;
import dev.gpumedic.source.cluster.connect.Request;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.document.Binder;
import dev.gpumedic.support.document.Tree;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import tools.jackson.core.JsonParser;

/**
 * One cluster's API. What it returns is raw: never show or store it without redacting it.
 *
 * <p>A request that fails throws {@link ApiError}; a cluster that cannot be used at all, {@link
 * Failure}. Safe for many threads.
 */
public final class ClusterApi implements AutoCloseable {
  private static final String ONLY_METADATA =
      "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,application/json";
  private static final Duration NODE_PATIENCE = Duration.ofSeconds(10);
  private static final int MOST_LOG_BYTES = 4 << 20;

  private record RawPage(ListReader.Position metadata, List<Tree> items) {}

  private record Remaining(long remainingItemCount) {}

  private record Counted(Remaining metadata) {}

  private final Connection connection;
  private final boolean readOnly;
  private final Map<Kind<?>, String> apiVersions = new ConcurrentHashMap<>();

  /** Reads the kubeconfig; it contacts nothing yet. */
  public ClusterApi(ConnectionFlags access, boolean readOnly) {
    connection = new Connection(access);
    this.readOnly = readOnly;
  }

  public String context() {
    return connection.context();
  }

  /** Gets the credential afresh; a credential plugin may use the terminal. */
  public void login() {
    connection.login();
  }

  /** The context's namespace. */
  public String namespace() {
    return connection.namespace();
  }

  public String server() {
    return connection.server();
  }

  /**
   * The UID of kube-system, which outlives addresses and contexts; the address if that is denied.
   */
  public String identity() {
    try {
      return get(Kinds.NAMESPACE, "", "kube-system")
          .map(found -> found.at("metadata", "uid").text())
          .orElse(server());
    } catch (ApiError error) {
      if (error.isDenied()) {
        return server();
      }
      throw error;
    }
  }

  /** An object's path, in the version that the server has. An empty name gives the collection. */
  public String path(Kind<?> kind, String namespace, String name) {
    return ApiPath.of(apiVersion(kind), kind.plural(), kind.namespaced() ? namespace : "", name);
  }

  /** The same for any kind, by asking the server; empty if it has no such kind. */
  public Optional<String> path(String apiVersion, String kind, String namespace, String name) {
    return get(ApiPath.root(apiVersion)).orElse(Tree.none()).at("resources").items().stream()
        .filter(
            resource ->
                resource.at("kind").text().equalsIgnoreCase(kind)
                    && !resource.at("name").text().contains("/"))
        .findFirst()
        .map(
            resource ->
                ApiPath.of(
                    apiVersion,
                    resource.at("name").text(),
                    resource.at("namespaced").equals(Tree.of(true)) ? namespace : "",
                    name));
  }

  /** Empty if it does not exist. */
  public Optional<Tree> get(String path) {
    return find(path, Tree.class);
  }

  public Optional<Tree> get(Kind<?> kind, String namespace, String name) {
    return get(path(kind, namespace, name));
  }

  /** One object as evidence holds it. */
  public <T extends ApiObject> Optional<T> find(Kind<T> kind, String namespace, String name) {
    return name.isEmpty() || (kind.namespaced() && namespace.isEmpty())
        ? Optional.empty()
        : find(path(kind, namespace, name), kind.type());
  }

  /** Whole objects, each with its apiVersion and kind. An empty selector takes all. */
  public List<Tree> list(Kind<?> kind, Scope scope, String labelSelector) {
    return list(kind, scope, labelSelector, Function.identity());
  }

  /** The same, with only one page of whole objects in memory: {@code keep} makes each smaller. */
  public <T> List<T> list(Kind<?> kind, Scope scope, String labelSelector, Function<Tree, T> keep) {
    String apiVersion = apiVersion(kind);
    Tree header = Tree.mapping().with("apiVersion", apiVersion).with("kind", kind.name());
    Request request =
        Request.get(
            ApiPath.with(ApiPath.list(kind, apiVersion, scope), "labelSelector", labelSelector));
    return this.<T>pages(
            kind,
            request,
            (parser, items) -> {
              parser.nextToken();
              RawPage page = Binder.LENIENT.read(parser, RawPage.class);
              for (Tree item : page.items()) {
                Map<String, Tree> fields = new LinkedHashMap<>(header.fields());
                fields.putAll(item.fields());
                items.accept(keep.apply(new Tree.Fields(fields)));
              }
              return page.metadata();
            })
        .items();
  }

  /** Objects as evidence holds them. A kind that is not installed has none. */
  public <T extends ApiObject> List<T> list(Kind<T> kind, Scope scope) {
    return listed(kind, scope).items();
  }

  /** The same from the server's cache, which may be a moment behind and gives no pages. */
  public <T extends ApiObject> List<T> listCached(Kind<T> kind, Scope scope) {
    return listed(kind, ApiPath.list(kind, apiVersion(kind), scope), "0").items();
  }

  /** The pods of every node but these, from the cache. A selector cannot name several nodes. */
  public List<Pod> listCachedPodsOutside(Collection<String> nodes) {
    String selector =
        nodes.stream().map("spec.nodeName!="::concat).collect(Collectors.joining(","));
    return listed(Kinds.POD, ApiPath.with(path(Kinds.POD, "", ""), "fieldSelector", selector), "0")
        .items();
  }

  /** About how many objects of the kind the cluster has; 0 if the server does not say. */
  public long count(Kind<?> kind) {
    Request first = Request.get(ApiPath.with(path(kind, "", ""), "limit", "1"));
    return connection
        .exchange(first.accepting(ONLY_METADATA))
        .as(Counted.class)
        .metadata()
        .remainingItemCount();
  }

  /** The last lines of a container's log; empty if it has not run. */
  public String log(Need.Log log, int lines) {
    String path =
        ApiPath.pod(log.namespace(), log.pod())
            + "/log?tailLines="
            + lines
            + "&limitBytes="
            + MOST_LOG_BYTES
            + "&previous="
            + log.previous();
    try {
      return connection
          .exchange(
              Request.relayed(ApiPath.with(path, "container", log.container()), NODE_PATIENCE))
          .text();
    } catch (ApiError error) {
      if (error.status() == 400) {
        return "";
      }
      throw error;
    }
  }

  /** Returns the object as the server stored it, or would have. It is never sent twice. */
  public Tree send(WriteRequest write) {
    requireWritable();
    return connection
        .exchange(
            new Request(
                write.method(),
                write.path(),
                Request.JSON,
                write.contentType(),
                write.body().json(),
                Optional.empty()))
        .as(Tree.class);
  }

  public void requireWritable() {
    if (readOnly) {
      throw Failure.usage("--read-only forbids every change and every diagnostic pod.");
    }
  }

  public Connection connection() {
    return connection;
  }

  <T extends ApiObject> PagedList.Listed<T> listed(Kind<T> kind, Scope scope) {
    return listed(kind, ApiPath.list(kind, apiVersion(kind), scope), "");
  }

  private <T extends ApiObject> PagedList.Listed<T> listed(
      Kind<T> kind, String path, String resourceVersion) {
    Request request = Request.get(ApiPath.with(path, "resourceVersion", resourceVersion));
    return this.<T>pages(
        kind,
        kind.type() == MetadataOnly.class ? request.accepting(ONLY_METADATA) : request,
        (parser, items) -> ListReader.read(parser, kind, items));
  }

  /** The newest version of the kind that the server has. */
  public String apiVersion(Kind<?> kind) {
    String preferred = ApiPath.apiVersion(kind, kind.versions().get(0));
    if (kind.versions().size() == 1) {
      return preferred;
    }
    String known = apiVersions.get(kind);
    if (known == null) {
      List<String> served =
          get("/apis/" + kind.group()).orElse(Tree.none()).at("versions").items().stream()
              .map(version -> version.at("version").text())
              .toList();
      known =
          kind.versions().stream()
              .filter(served::contains)
              .findFirst()
              .map(version -> ApiPath.apiVersion(kind, version))
              .orElse(preferred);
      apiVersions.put(kind, known);
    }
    return known;
  }

  private <T> PagedList.Listed<T> pages(
      Kind<?> kind,
      Request request,
      BiFunction<JsonParser, Consumer<T>, ListReader.Position> reader) {
    try {
      return PagedList.read(connection, request, reader);
    } catch (ApiError error) {
      if (kind.group().isEmpty() && (error.isNotFound() || error.status() / 100 == 3)) {
        throw connection.notKubernetes(error.said());
      }
      if (error.isNotFound() || (error.isDenied() && isAbsent(kind))) {
        return new PagedList.Listed<>(List.of(), "");
      }
      throw error;
    }
  }

  /** The server denies a kind before it looks whether it has it. Discovery is open to all. */
  private boolean isAbsent(Kind<?> kind) {
    try {
      return kind.group().contains(".") && path(apiVersion(kind), kind.name(), "", "").isEmpty();
    } catch (ApiError unknown) {
      return false;
    }
  }

  private <T> Optional<T> find(String path, Class<T> type) {
    try {
      return Optional.of(connection.exchange(Request.get(path)).as(type));
    } catch (ApiError error) {
      if (error.isNotFound()) {
        return Optional.empty();
      }
      throw error;
    }
  }

  @Override
  public void close() {
    connection.close();
  }
}
