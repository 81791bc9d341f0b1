package dev.gpumedic.source.archive.merge;

import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.kube.ApiObject;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Ref;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntSupplier;
import java.util.stream.Stream;

/** The objects of one kind from every input, and what is known about how complete they are. */
public final class MergedObjects<T extends ApiObject> {
  /**
   * {@code input} counts the {@code --from} flags; {@code json} is the whole object, unredacted.
   */
  private record Stored<T>(T object, int input, Optional<String> json) {}

  private final Kind<T> kind;
  private final IntSupplier input;
  private final Map<Scope.Named, Stored<T>> stored = new LinkedHashMap<>();
  private final Map<Scope, Integer> covered = new LinkedHashMap<>();
  private final Set<Scope> presumed = new LinkedHashSet<>();

  MergedObjects(Kind<T> kind, IntSupplier input) {
    this.kind = kind;
    this.input = input;
  }

  Kind<T> kind() {
    return kind;
  }

  void add(T object, Optional<String> json) {
    stored.put(nameOf(object), new Stored<>(object, input.getAsInt(), json));
  }

  boolean has(String namespace, String name) {
    return stored.containsKey(new Scope.Named(namespace, name));
  }

  /** The layout guarantees that the current input has every object in the scope. */
  public void cover(Scope scope) {
    covered.put(scope, input.getAsInt());
  }

  /** The input looks complete in the scope, but may have been made with a selector. */
  public void presume(Scope scope) {
    presumed.add(scope);
  }

  Set<Scope> presumed() {
    return presumed;
  }

  boolean isComplete() {
    return covered.containsKey(Scope.ALL) || presumed.contains(Scope.ALL);
  }

  public List<T> items() {
    return stored.values().stream().map(Stored::object).toList();
  }

  /** Drops the objects that a later input's complete list no longer has. */
  void dropReplaced() {
    stored
        .values()
        .removeIf(
            each ->
                covered.getOrDefault(Scope.ALL, 0) > each.input()
                    || covered.getOrDefault(new Scope.InNamespace(each.object().namespace()), 0)
                        > each.input());
  }

  void addTo(Snapshot.Builder snapshot, Map<Ref, String> whole) {
    List<Scope> scopes = Stream.concat(covered.keySet().stream(), presumed.stream()).toList();
    snapshot.objects(kind, items(), scopes);
    stored
        .values()
        .forEach(each -> each.json().ifPresent(json -> whole.put(kind.ref(each.object()), json)));
  }

  private static Scope.Named nameOf(ApiObject object) {
    return new Scope.Named(object.namespace(), object.name());
  }
}
