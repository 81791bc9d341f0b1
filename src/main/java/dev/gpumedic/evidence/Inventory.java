package dev.gpumedic.evidence;

import dev.gpumedic.evidence.kube.ApiObject;
import dev.gpumedic.evidence.kube.DeclaredObject;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.support.document.Malformed;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** The known objects of one kind, and the scopes within which they are all that exist. */
public final class Inventory<T extends ApiObject> {
  private final Map<Scope.Named, T> byName;
  private final List<T> items;
  private final Set<Scope> coverage;
  private final Map<Scope, List<T>> byScope = new HashMap<>();

  private final Map<Class<?>, Inventory<?>> byRecord = new ConcurrentHashMap<>();

  private Inventory(Map<Scope.Named, T> byName, Set<Scope> coverage) {
    this.byName = byName;
    this.items = List.copyOf(byName.values());
    this.coverage = Collections.unmodifiableSet(coverage);
  }

  static <T extends ApiObject> Inventory<T> empty() {
    return new Inventory<>(Map.of(), Set.of());
  }

  public List<T> items() {
    return items;
  }

  public Set<Scope> coverage() {
    return coverage;
  }

  public boolean covers(Scope scope) {
    return coverage.contains(Scope.ALL)
        || coverage.contains(scope)
        || (scope instanceof Scope.Named named
            && (byName.containsKey(named)
                || coverage.contains(new Scope.InNamespace(named.namespace()))));
  }

  /** The known objects in a scope, whether or not it is covered. */
  public List<T> within(Scope scope) {
    if (scope instanceof Scope.All) {
      return items;
    }
    if (scope instanceof Scope.Named named) {
      T item = byName.get(named);
      return item == null ? List.of() : List.of(item);
    }
    return indexed(scope);
  }

  /** The objects of a declared kind, bound to the kind's record. */
  @SuppressWarnings("unchecked") // Each is stored under its own record.
  <R extends ApiObject> Inventory<R> boundTo(Kind<R> kind) {
    return (Inventory<R>)
        byRecord.computeIfAbsent(
            kind.type(),
            unused ->
                Inventory.<R>empty()
                    .with(
                        items.stream().map(item -> bind((DeclaredObject) item, kind)).toList(),
                        coverage,
                        item -> false));
  }

  private static <R extends ApiObject> R bind(DeclaredObject object, Kind<R> kind) {
    try {
      return object.as(kind.type());
    } catch (Malformed malformed) {
      throw Unknown.failed(kind.ref(object).toString(), malformed.problem());
    }
  }

  private synchronized List<T> indexed(Scope scope) {
    if (byScope.isEmpty()) {
      for (T item : items) {
        index(new Scope.InNamespace(item.namespace()), item);
        if (item instanceof Pod pod) {
          index(new Scope.OnNode(pod.spec().nodeName()), item);
        }
      }
    }
    return Collections.unmodifiableList(byScope.getOrDefault(scope, List.of()));
  }

  private void index(Scope scope, T item) {
    byScope.computeIfAbsent(scope, unused -> new ArrayList<>()).add(item);
  }

  Inventory<T> with(Collection<T> added, Collection<Scope> covered, Predicate<T> dropped) {
    Map<Scope.Named, T> merged = new LinkedHashMap<>(byName);
    merged.values().removeIf(dropped);
    for (T item : added) {
      merged.put(new Scope.Named(item.namespace(), item.name()), item);
    }
    Set<Scope> scopes = new LinkedHashSet<>(coverage);
    scopes.addAll(covered);
    return new Inventory<>(merged, scopes);
  }
}
