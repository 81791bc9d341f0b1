package dev.gpumedic.source.cluster.read;

import dev.gpumedic.evidence.EvidenceSource;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.Unread;
import dev.gpumedic.evidence.declaration.Declarations;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.source.cluster.ClusterApi;
import dev.gpumedic.source.cluster.WaitReporter;
import dev.gpumedic.source.cluster.connect.ApiError;
import dev.gpumedic.source.cluster.connect.Connection;
import dev.gpumedic.source.cluster.pod.DiagnosticPods;
import dev.gpumedic.source.cluster.pod.Probes;
import dev.gpumedic.support.Background;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Evidence from a live cluster. All the needs of a round are fetched side by side. */
public final class LiveSource implements EvidenceSource {
  private static final int LOG_LINES = 500;
  private static final int READS_PER_CONNECTION = 4;

  /** What the kubelet sends as the log of a container that it has since removed. */
  private static final String LOG_GONE = "unable to retrieve container logs for ";

  private final ClusterApi cluster;
  private final ObjectLists listings;
  private final Probes probes;
  private final WaitReporter progress;
  private final boolean mayBeBehind;

  /**
   * @param namespace the one that the user named, if any
   * @param mayBeBehind whether the server's cache will do, which it never does for a change
   */
  public LiveSource(
      ClusterApi cluster,
      Optional<String> namespace,
      boolean mayBeBehind,
      Supplier<DiagnosticPods> pods,
      Supplier<Declarations> allowed,
      WaitReporter progress) {
    this.progress = progress;
    this.mayBeBehind = mayBeBehind;
    probes = new Probes(cluster, pods, allowed);
    this.cluster = cluster;
    listings =
        new ObjectLists(
            cluster,
            Stream.concat(namespace.stream(), Stream.of(cluster.namespace())).toList(),
            mayBeBehind);
  }

  @Override
  public Origin origin() {
    return new Origin(Origin.Sort.LIVE, cluster.context());
  }

  @Override
  public String defaultNamespace() {
    return cluster.namespace();
  }

  @Override
  public boolean findsTroubledPods() {
    return mayBeBehind;
  }

  @Override
  public Snapshot start() {
    return Snapshot.at(Instant.now()).build();
  }

  @Override
  public Snapshot fetch(Snapshot known, Set<Need> needs) {
    Snapshot.Builder into = known.toBuilder();
    List<Need.Listing> lists = new ArrayList<>();
    List<Runnable> reads = new ArrayList<>();
    List<Runnable> probing = new ArrayList<>();
    for (Need need : needs) {
      if (need instanceof Need.Listing listing) {
        lists.add(listing);
      } else if (need instanceof Need.Log log) {
        reads.add(() -> relayed(need, into, () -> into.log(log, log(log))));
      } else if (need instanceof Need.Http page) {
        reads.add(
            () ->
                relayed(
                    need, into, () -> into.page(page, ServicePages.read(cluster, page, known))));
      } else if (need instanceof Need.OnHost host) {
        probing.add(() -> probes.host(host, into));
      } else if (need instanceof Need.Exec exec) {
        probing.add(() -> probes.inside(exec, into));
      }
    }
    reads.addAll(0, listings.tasks(lists, into));
    run("Reading", connectionsFor(reads.size(), lists), reads);
    run("Probing", Probes.MOST_AT_ONCE, probing);
    return into.now(Instant.now()).build();
  }

  /**
   * A handshake costs more than a few small requests in a row. Most custom kinds are not installed,
   * and take no request.
   */
  private static int connectionsFor(int reads, List<Need.Listing> lists) {
    long customKinds =
        lists.stream().map(Need.Listing::kind).filter(Kind::custom).distinct().count();
    return (int)
        Math.min(Connection.MOST_AT_ONCE, 1 + (reads - customKinds + 2) / READS_PER_CONNECTION);
  }

  private void run(String verb, int width, List<Runnable> tasks) {
    AtomicInteger done = new AtomicInteger();
    String doing = verb + " " + cluster.context() + ": ";
    progress.show(doing + "0 of " + tasks.size());
    try {
      Background.runAll(
          verb,
          width,
          tasks,
          () -> progress.show(doing + done.incrementAndGet() + " of " + tasks.size()));
    } finally {
      progress.show("");
    }
  }

  static Unread failed(ApiError error) {
    return Unread.failed(
        error.said()
            + (error.isDenied() ? "; \"gpumedic rbac\" prints the role that allows it" : ""));
  }

  private String log(Need.Log need) {
    String text = cluster.log(need, LOG_LINES);
    if (text.startsWith(LOG_GONE)) {
      throw new ApiError(404, "the kubelet no longer has it");
    }
    return text;
  }

  /** A node or a Service that does not answer is a fact about the cluster, not a failed read. */
  private static void relayed(Need need, Snapshot.Builder into, Runnable read) {
    try {
      read.run();
    } catch (ApiError error) {
      boolean ours =
          error.status() <= ApiError.BROKEN
              || error.status() == 429
              || (error.isDenied() && error.isFromKubernetes());
      into.unread(need, ours ? failed(error) : Unread.unavailable(error.said()));
    }
  }
}
