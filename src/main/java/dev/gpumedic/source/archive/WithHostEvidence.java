package dev.gpumedic.source.archive;

import dev.gpumedic.evidence.EvidenceSource;
import dev.gpumedic.evidence.HostEvidence;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Snapshot;
import java.util.Map;
import java.util.Set;

/** A live source, with the hosts that the user read by running the host script. */
public record WithHostEvidence(EvidenceSource live, Map<String, HostEvidence> hosts)
    implements EvidenceSource {
  @Override
  public Origin origin() {
    return live.origin();
  }

  @Override
  public String defaultNamespace() {
    return live.defaultNamespace();
  }

  @Override
  public boolean findsTroubledPods() {
    return live.findsTroubledPods();
  }

  @Override
  public Snapshot start() {
    Snapshot.Builder snapshot = live.start().toBuilder();
    hosts.values().forEach(snapshot::host);
    return snapshot.build();
  }

  /** A host is asked for again only after a change, when the saved one no longer holds. */
  @Override
  public Snapshot fetch(Snapshot known, Set<Need> needs) {
    return live.fetch(known, needs);
  }

  @Override
  public void close() {
    live.close();
  }
}
