package dev.gpumedic.assistant.watch;

import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.evidence.Inventory;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.ApiObject;
import dev.gpumedic.evidence.kube.ContainerStatus;
import dev.gpumedic.evidence.kube.Event;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.scheduling.AcceleratorPods;
import dev.gpumedic.source.cluster.Watch;
import java.time.Clock;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Predicate;

/** Follows a live cluster, with one watch for each list that the diagnosis has read. */
public final class WatchFeed implements ChangeFeed {
  /** Each takes a connection. Lists past this many are read again from time to time instead. */
  private static final int MOST_WATCHES = 48;

  /** Starts a watch, and gives what ends it. */
  public interface Watches {
    <T extends ApiObject> Runnable open(Kind<T> kind, Scope scope, Watch.Listener<T> listener);
  }

  private record Followed(WatchCache<?> mirror, Runnable end) {}

  private final Watches watches;
  private final Clock clock;
  private final Map<Need.Listing, Followed> followed = new LinkedHashMap<>();
  private final AtomicBoolean news = new AtomicBoolean();
  private volatile Predicate<Pod> matters = pod -> true;
  private boolean closed;

  public WatchFeed(Watches watches, Clock clock) {
    this.watches = watches;
    this.clock = clock;
  }

  @Override
  public synchronized void follow(Diagnosis diagnosis) {
    ClusterFacts facts = diagnosis.facts();
    // Any pod may be in the way of one that waits.
    boolean anyPod = diagnosis.overview().waitingPods() > 0;
    matters =
        pod ->
            (anyPod && (pod.isFinished() || pod.metadata().deletionTimestamp().isPresent()))
                || Unknown.ifKnown(() -> AcceleratorPods.include(facts, pod)).orElse(true);
    diagnosis.snapshot().kinds().stream()
        .sorted(Comparator.comparing(kind -> !kind.equals(Kinds.NODE) && !kind.equals(Kinds.POD)))
        .forEach(kind -> follow(kind, diagnosis.snapshot()));
  }

  @Override
  public boolean hasNews() {
    return news.get();
  }

  @Override
  public synchronized Snapshot update(Snapshot known) {
    news.set(false);
    Snapshot.Builder next = known.toBuilder().now(clock.instant());
    followed.values().forEach(each -> each.mirror.writeChanges(next));
    Snapshot now = next.build();
    return next.forget(need -> isOutdated(need, known, now)).build();
  }

  @Override
  public synchronized Snapshot withoutUnfollowed(Snapshot known) {
    Snapshot now = update(known);
    Snapshot.Builder kept = Snapshot.at(now.now());
    followed.values().forEach(each -> each.mirror.write(kept));
    now.hosts().values().forEach(kept::host);
    now.outputs()
        .forEach(
            (need, output) -> {
              if (need instanceof Need.Exec exec) {
                kept.exec(exec, output);
              }
            });
    now.unread()
        .forEach(
            (need, why) -> {
              if (need.probes()) {
                kept.unread(need, why);
              }
            });
    return kept.build();
  }

  @Override
  public synchronized Optional<String> outage() {
    return followed.values().stream().flatMap(each -> each.mirror.outage().stream()).findFirst();
  }

  public synchronized void close() {
    closed = true;
    followed.values().forEach(each -> each.end.run());
    followed.clear();
  }

  private <T extends ApiObject> void follow(Kind<T> kind, Snapshot known) {
    Inventory<T> inventory = known.inventory(kind);
    for (Scope scope : inventory.coverage()) {
      Need.Listing list = new Need.Listing(kind, scope);
      boolean subsumed =
          inventory.coverage().stream()
              .anyMatch(other -> !other.equals(scope) && other.includes(scope));
      // Owners are read by name, and come and go without end.
      boolean worthIt =
          !(scope instanceof Scope.Named) || kind.equals(Kinds.NODE) || kind.equals(Kinds.POD);
      if (subsumed) {
        Optional.ofNullable(followed.remove(list)).ifPresent(each -> each.end.run());
      } else if (worthIt
          && !closed
          && followed.size() < MOST_WATCHES
          && !followed.containsKey(list)) {
        WatchCache<T> mirror = new WatchCache<>(kind, scope, inventory.within(scope), this::hear);
        followed.put(list, new Followed(mirror, watches.open(kind, scope, mirror)));
      }
    }
  }

  /** What is no news still enters the next diagnosis. */
  private void hear(ApiObject object) {
    if (object instanceof Pod pod
        ? matters.test(pod)
        : !(object instanceof Event event) || event.type().equals("Warning")) {
      news.set(true);
    }
  }

  /** A log or a command's output belongs to one run of one pod, and a host to its node's state. */
  private static boolean isOutdated(Need need, Snapshot before, Snapshot now) {
    if (need instanceof Need.Log log) {
      return differs(
          Kinds.POD,
          new Scope.Named(log.namespace(), log.pod()),
          before,
          now,
          pod -> List.of(pod.metadata().uid(), pod.status()));
    }
    if (need instanceof Need.Exec exec) {
      return differs(
          Kinds.POD,
          new Scope.Named(exec.namespace(), exec.pod()),
          before,
          now,
          pod ->
              List.of(
                  pod.metadata().uid(),
                  pod.status().containerStatuses().stream()
                      .map(ContainerStatus::restartCount)
                      .toList()));
    }
    return need instanceof Need.OnHost host
        && differs(
            Kinds.NODE,
            new Scope.Named("", host.node()),
            before,
            now,
            node ->
                List.of(
                    node.metadata().uid(),
                    node.isReady(),
                    node.status().allocatable(),
                    node.status().nodeInfo()));
  }

  private static <T extends ApiObject> boolean differs(
      Kind<T> kind,
      Scope.Named name,
      Snapshot before,
      Snapshot now,
      Function<T, List<Object>> identity) {
    return !before.inventory(kind).within(name).stream()
        .map(identity)
        .toList()
        .equals(now.inventory(kind).within(name).stream().map(identity).toList());
  }
}
