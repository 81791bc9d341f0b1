package dev.gpumedic.assistant.watch;

import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.kube.ApiObject;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.source.cluster.Watch;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The objects of one list, kept up to date by a watch. It holds no history. */
final class WatchCache<T extends ApiObject> implements Watch.Listener<T> {
  private final Kind<T> kind;
  private final Scope scope;
  private final Consumer<ApiObject> news;
  private Map<Scope.Named, T> items;
  private boolean moved;
  private Optional<String> outage = Optional.empty();

  /** {@code news} hears of each object that came, changed or went. */
  WatchCache(Kind<T> kind, Scope scope, List<T> known, Consumer<ApiObject> news) {
    this.kind = kind;
    this.scope = scope;
    this.news = news;
    this.items = byName(known);
  }

  @Override
  public synchronized void listed(List<T> now) {
    Map<Scope.Named, T> listed = byName(now);
    List.copyOf(items.values()).stream()
        .filter(item -> !listed.containsKey(name(item)))
        .forEach(this::deleted);
    now.forEach(this::changed);
    outage = Optional.empty();
  }

  @Override
  public synchronized void changed(T item) {
    // Evidence keeps so few fields that most updates, such as a heartbeat, change nothing.
    if (!item.equals(items.get(name(item)))) {
      items.put(name(item), item);
      tell(item);
    }
  }

  @Override
  public synchronized void deleted(T item) {
    if (items.remove(name(item)) != null) {
      tell(item);
    }
  }

  @Override
  public synchronized void broke(String why) {
    outage = Optional.of(why);
  }

  synchronized Optional<String> outage() {
    return outage;
  }

  synchronized void writeChanges(Snapshot.Builder into) {
    if (moved) {
      write(into);
    }
  }

  synchronized void write(Snapshot.Builder into) {
    into.list(kind, scope, items.values());
    moved = false;
  }

  private void tell(T item) {
    moved = true;
    news.accept(item);
  }

  private static <T extends ApiObject> Map<Scope.Named, T> byName(List<T> list) {
    Map<Scope.Named, T> named = new LinkedHashMap<>();
    list.forEach(item -> named.put(name(item), item));
    return named;
  }

  private static Scope.Named name(ApiObject item) {
    return new Scope.Named(item.namespace(), item.name());
  }
}
