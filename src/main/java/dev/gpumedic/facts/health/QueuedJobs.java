package dev.gpumedic.facts.health;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.CustomJob;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Meta;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.support.Lazy;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The jobs that a batch queue has not admitted. */
public final class QueuedJobs {
  /** The Workload or PodGroup that stands for a job in its queue. */
  record Entry(Kind<CustomJob> kind, CustomJob object, Meta.Owner job) {}

  private static final Kind<CustomJob> KUEUE_WORKLOAD =
      Kinds.declared("workloads.kueue.x-k8s.io", CustomJob.class);
  private static final Kind<CustomJob> POD_GROUP =
      Kinds.declared("podgroups.scheduling.volcano.sh", CustomJob.class);

  private final ClusterFacts cluster;
  private final Lazy<Map<Ref, Entry>> waiting = new Lazy<>(this::findWaiting);

  private QueuedJobs(ClusterFacts cluster) {
    this.cluster = cluster;
  }

  public static QueuedJobs of(ClusterFacts cluster) {
    return cluster.analysis(QueuedJobs.class, () -> new QueuedJobs(cluster));
  }

  /** By the job that each stands for. */
  Map<Ref, Entry> waiting() {
    return waiting.get();
  }

  /** Empty for a job that no queue is known to hold. */
  List<Quote> status(Ref job) {
    Entry entry = waiting().get(job);
    if (entry == null) {
      return List.of();
    }
    Ref ref = entry.kind().ref(entry.object());
    String phase = entry.object().status().phase();
    return Stream.concat(
            phase.isEmpty() ? Stream.empty() : Stream.of(new Quote(ref.toString(), phase)),
            MissingPods.quotes(ref, entry.object().status().conditions()).stream())
        .toList();
  }

  private Map<Ref, Entry> findWaiting() {
    Map<Ref, Entry> found = new LinkedHashMap<>();
    Unknown.mapAll(
        List.of(KUEUE_WORKLOAD, POD_GROUP),
        kind -> {
          for (CustomJob each :
              cluster.askFor(() -> cluster.snapshot().list(kind)).orElse(List.of())) {
            boolean waits =
                kind.equals(POD_GROUP)
                    ? each.status().phase().equals("Pending")
                    : !each.holds("Admitted") && !each.holds("Finished");
            for (Meta.Owner job :
                waits ? each.metadata().ownerReferences() : List.<Meta.Owner>of()) {
              found.put(
                  new Ref(job.kind(), each.namespace(), job.name()), new Entry(kind, each, job));
            }
          }
          return kind;
        });
    return found;
  }
}
