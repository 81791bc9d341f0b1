package dev.gpumedic.source.archive;

import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.support.Words;
import java.util.stream.Stream;

/** Says in a few words what a snapshot holds. */
public final class SnapshotSummary {
  private SnapshotSummary() {}

  /** Such as "5 nodes, 12 pods and 3 logs"; empty if it holds nothing. */
  public static String of(Snapshot snapshot) {
    long objects = snapshot.kinds().stream().mapToLong(kind -> snapshot.seen(kind).size()).sum();
    int nodes = snapshot.seen(Kinds.NODE).size();
    int pods = snapshot.seen(Kinds.POD).size();
    long logs = snapshot.outputs().keySet().stream().filter(Need.Log.class::isInstance).count();
    return Words.list(
        Stream.of(
                Words.count(nodes, "node"),
                Words.count(pods, "pod"),
                Words.count(objects - nodes - pods, nodes + pods == 0 ? "object" : "other object"),
                Words.count(logs, "log"),
                Words.count(snapshot.hosts().size(), "host"))
            .filter(count -> !count.startsWith("0 "))
            .toList());
  }
}
