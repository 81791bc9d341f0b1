package dev.gpumedic.source.cluster.read;

import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.source.cluster.ClusterApi;
import dev.gpumedic.source.cluster.PodTable;
import dev.gpumedic.source.cluster.connect.ApiError;
import dev.gpumedic.source.cluster.connect.Connection;
import dev.gpumedic.support.Background;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * Reads the pods of some nodes of a big cluster from the server's cache. Without the cache each
 * request would scan every pod in etcd, so nothing is read this way until the cache has answered.
 */
final class PodsByNode {
  /** Up to here, all pods cost no more than finding out which to read. */
  private static final int FEW_PODS = 2000;

  /** The server compares every pod with each node that a request leaves out. */
  private static final int MOST_LEFT_OUT = 600;

  private final ClusterApi cluster;

  /** Empty until the cache has answered. */
  private volatile Set<String> nodesWithPods = Set.of();

  PodsByNode(ClusterApi cluster) {
    this.cluster = cluster;
  }

  /** False if one list of all pods is the better way. */
  boolean readTroubled(Snapshot.Builder into) {
    Optional<PodTable> table =
        attempt(() -> cluster.count(Kinds.POD))
            .filter(count -> count > FEW_PODS)
            .flatMap(many -> attempt(() -> PodTable.fromCache(cluster)))
            .flatMap(found -> found);
    nodesWithPods = table.map(PodTable::nodes).orElse(Set.of());
    if (table.isEmpty()) {
      return false;
    }
    Set<Scope> scopes = new LinkedHashSet<>(List.of(Scope.UNBOUND));
    table.get().troubledNodes().forEach(node -> scopes.add(new Scope.OnNode(node)));
    // As many again may follow, for the accelerator nodes.
    if (!isWorthIt(2 * scopes.size()) || !read(scopes, into)) {
      return false;
    }
    into.objects(Kinds.POD, List.of(), List.of(Scope.TROUBLED));
    return true;
  }

  boolean isWorthIt(int nodes) {
    return 2 * nodes <= nodesWithPods.size();
  }

  /** False if they cannot be read, and then nothing is added. */
  boolean read(Collection<Scope> nodes, Snapshot.Builder into) {
    Optional<List<Pod>> pods = inOneRequest(nodes).or(() -> oneByOne(nodes));
    pods.ifPresent(read -> into.objects(Kinds.POD, read, nodes));
    return pods.isPresent();
  }

  /** A proxy may refuse so long an address. */
  private Optional<List<Pod>> inOneRequest(Collection<Scope> nodes) {
    Set<Scope> wanted = Set.copyOf(nodes);
    List<String> others =
        nodesWithPods.stream().filter(node -> !wanted.contains(new Scope.OnNode(node))).toList();
    return nodes.size() < ReadWidening.MANY || others.size() > MOST_LEFT_OUT
        ? Optional.empty()
        : attempt(() -> cluster.listCachedPodsOutside(others));
  }

  private Optional<List<Pod>> oneByOne(Collection<Scope> nodes) {
    Map<Scope, List<Pod>> read = new ConcurrentHashMap<>();
    List<Runnable> requests =
        nodes.stream()
            .<Runnable>map(node -> () -> read.put(node, cluster.listCached(Kinds.POD, node)))
            .toList();
    return attempt(
        () -> {
          Background.runAll("Pods by node", Connection.MOST_AT_ONCE, requests);
          return nodes.stream().map(read::get).flatMap(List::stream).toList();
        });
  }

  /** The list of all pods follows a failure, and reports it if it fails too. */
  private static <T> Optional<T> attempt(Supplier<T> read) {
    try {
      return Optional.of(read.get());
    } catch (ApiError error) {
      return Optional.empty();
    }
  }
}
