package dev.gpumedic.source.cluster.read;

import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.kube.ApiObject;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.MetadataOnly;
import dev.gpumedic.source.cluster.ClusterApi;
import dev.gpumedic.source.cluster.connect.ApiError;
import dev.gpumedic.support.Lazy;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Meets needs for objects, and reads what a narrow role allows when a wide list is denied. */
final class ObjectLists {
  private static final int MOST_NAMESPACES_TRIED = 60;

  private final ClusterApi cluster;
  private final List<String> ownNamespaces;
  private final boolean mayBeBehind;
  private final PodsByNode podsByNode;
  private final Lazy<List<String>> namespaces = new Lazy<>(this::namespacesToTry);

  /** {@code ownNamespaces} are where the user most likely has rights. */
  ObjectLists(ClusterApi cluster, List<String> ownNamespaces, boolean mayBeBehind) {
    this.cluster = cluster;
    this.mayBeBehind = mayBeBehind;
    this.podsByNode = new PodsByNode(cluster);
    this.ownNamespaces = ownNamespaces;
  }

  List<Runnable> tasks(Collection<Need.Listing> needs, Snapshot.Builder into) {
    Map<Kind<?>, List<Scope>> byKind = new LinkedHashMap<>();
    for (Need.Listing need : needs) {
      byKind.computeIfAbsent(need.kind(), unused -> new ArrayList<>()).add(need.scope());
    }
    // Asked anew in each round, since a project may be installed while gpumedic runs.
    Lazy<Optional<List<String>>> groups = new Lazy<>(this::servedGroups);
    List<Runnable> tasks = new ArrayList<>();
    byKind.computeIfPresent(Kinds.POD, (kind, asked) -> planPods(asked, tasks, into));
    byKind.forEach(
        (kind, asked) -> {
          Set<Kind<?>> narrowed = ConcurrentHashMap.newKeySet();
          // Pods take longest, so they start first.
          ReadWidening.plan(kind, asked)
              .forEach(
                  (scope, covered) ->
                      tasks.add(
                          kind.equals(Kinds.POD) ? 0 : tasks.size(),
                          () -> {
                            if (kind.custom() && lacksGroup(kind, groups)) {
                              into.list(kind, scope, List.of());
                            } else {
                              meet(kind, scope, covered, narrowed, into);
                            }
                          }));
        });
    return tasks;
  }

  /** Adds a task for the pods that are best read node by node, and gives the other scopes. */
  private List<Scope> planPods(List<Scope> asked, List<Runnable> tasks, Snapshot.Builder into) {
    if (asked.contains(Scope.ALL)) {
      return asked.stream().filter(scope -> !scope.equals(Scope.TROUBLED)).toList();
    }
    List<Scope> rest = new ArrayList<>(asked);
    List<Scope> nodes = asked.stream().filter(Scope.OnNode.class::isInstance).toList();
    if (rest.remove(Scope.TROUBLED)) {
      tasks.add(() -> orAllPods(podsByNode.readTroubled(into), into));
    } else if (!nodes.isEmpty() && podsByNode.isWorthIt(nodes.size())) {
      rest.removeIf(Scope.OnNode.class::isInstance);
      tasks.add(() -> orAllPods(podsByNode.read(nodes, into), into));
    }
    return rest;
  }

  private void orAllPods(boolean wereRead, Snapshot.Builder into) {
    if (!wereRead) {
      meet(Kinds.POD, Scope.ALL, List.of(Scope.ALL), ConcurrentHashMap.newKeySet(), into);
    }
  }

  private synchronized boolean lacksGroup(Kind<?> kind, Lazy<Optional<List<String>>> groups) {
    return groups.get().filter(served -> !served.contains(kind.group())).isPresent();
  }

  /** One request, open to every user, spares those for the kinds that are not installed. */
  private Optional<List<String>> servedGroups() {
    try {
      return cluster
          .get("/apis")
          .map(reply -> reply.at("groups").items())
          .filter(groups -> !groups.isEmpty())
          .map(groups -> groups.stream().map(group -> group.at("name").text()).toList());
    } catch (ApiError error) {
      return Optional.empty();
    }
  }

  private void meet(
      Kind<?> kind,
      Scope scope,
      List<Scope> covered,
      Set<Kind<?>> narrowed,
      Snapshot.Builder into) {
    try {
      read(kind, scope, into);
    } catch (ApiError error) {
      boolean acrossNamespaces =
          kind.namespaced() && (scope instanceof Scope.All || scope instanceof Scope.OnNode);
      if (error.isDenied() && acrossNamespaces && narrowed.add(kind)) {
        readAllowedNamespaces(kind, into);
      }
      for (Scope asked : covered) {
        if (error.isDenied() && !asked.equals(scope) && !(asked instanceof Scope.OnNode)) {
          meet(kind, asked, List.of(asked), narrowed, into);
        } else {
          into.unread(new Need.Listing(kind, asked), LiveSource.failed(error));
        }
      }
    }
  }

  private <T extends ApiObject> void read(Kind<T> kind, Scope scope, Snapshot.Builder into) {
    into.list(
        kind,
        scope,
        scope instanceof Scope.Named named
            ? cluster.find(kind, named.namespace(), named.name()).stream().toList()
            : mayBeBehind && (kind.equals(Kinds.NODE) || scope instanceof Scope.OnNode)
                ? cluster.listCached(kind, scope)
                : cluster.list(kind, scope));
  }

  private void readAllowedNamespaces(Kind<?> kind, Snapshot.Builder into) {
    for (String namespace : namespaces.get()) {
      Scope scope = new Scope.InNamespace(namespace);
      try {
        read(kind, scope, into);
      } catch (ApiError error) {
        into.unread(new Need.Listing(kind, scope), LiveSource.failed(error));
      }
    }
  }

  private List<String> namespacesToTry() {
    Stream<String> visible;
    try {
      visible = cluster.list(Kinds.NAMESPACE, Scope.ALL).stream().map(MetadataOnly::name);
    } catch (ApiError hidden) {
      visible = Stream.of("default");
    }
    return Stream.concat(ownNamespaces.stream(), visible)
        .distinct()
        .limit(MOST_NAMESPACES_TRIED)
        .toList();
  }
}
