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

/**
 * Reads the pods of some nodes of a big cluster, one request for each node. The server's cache has
 * an index for that. Without the cache each request would scan every pod, so nothing is read this
 * way until the cache has answered.
 */
final class PodsByNode {
  /** Up to here, all pods cost no more than finding out which to read. */
  private static final int FEW_PODS = 2000;

  private final ClusterApi cluster;

  /** Zero until the cache has answered. */
  private volatile int nodesWithPods;

  PodsByNode(ClusterApi cluster) {
    this.cluster = cluster;
  }

  /** False if one list of all pods is the better way. */
  boolean readTroubled(Snapshot.Builder into) {
    Optional<PodTable> table;
    try {
      table = cluster.count(Kinds.POD) > FEW_PODS ? PodTable.fromCache(cluster) : Optional.empty();
    } catch (ApiError error) {
      return false;
    }
    nodesWithPods = table.map(found -> found.nodes().size()).orElse(0);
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
    return 2 * nodes <= nodesWithPods;
  }

  /** False if a request fails, and then nothing is added. */
  boolean read(Collection<Scope> nodes, Snapshot.Builder into) {
    Map<Scope, List<Pod>> read = new ConcurrentHashMap<>();
    try {
      Background.runAll(
          "Pods by node",
          Connection.MOST_AT_ONCE,
          nodes.stream()
              .<Runnable>map(node -> () -> read.put(node, cluster.listCached(Kinds.POD, node)))
              .toList());
    } catch (ApiError error) {
      return false;
    }
    into.objects(Kinds.POD, nodes.stream().map(read::get).flatMap(List::stream).toList(), nodes);
    return true;
  }
}
