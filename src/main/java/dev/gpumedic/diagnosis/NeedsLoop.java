package dev.gpumedic.diagnosis;

import dev.gpumedic.evidence.EvidenceSource;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.Unread;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.Vendors;
import dev.gpumedic.playbook.MissingEvidence;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** Does some work on the facts, fetches what it lacked, and does it again until nothing is new. */
final class NeedsLoop {
  /** Far above the depth of any chain of needs; it only ends a source that never answers. */
  private static final int MOST_ROUNDS = 40;

  /** The last round's result, and what it still lacked. */
  record Settled<T>(T value, ClusterFacts facts, MissingEvidence wants) {}

  private final EvidenceSource source;
  private final Vendors vendors;
  private final ProbePolicy probing;

  NeedsLoop(EvidenceSource source, Vendors vendors, ProbePolicy probing) {
    this.source = source;
    this.vendors = vendors;
    this.probing = probing;
  }

  <T> Settled<T> settle(Snapshot start, BiFunction<ClusterFacts, MissingEvidence, T> work) {
    Snapshot snapshot = allowingProbes(start);
    for (int round = 1; ; round++) {
      ClusterFacts facts = new ClusterFacts(snapshot, vendors);
      MissingEvidence wants = new MissingEvidence();
      T value = work.apply(facts, wants);
      Set<Need> fresh = fresh(wants.all(), snapshot);
      if (fresh.isEmpty() || round == MOST_ROUNDS) {
        return new Settled<>(value, facts, wants);
      }
      snapshot = fetch(snapshot, fresh);
    }
  }

  private Snapshot fetch(Snapshot snapshot, Set<Need> needs) {
    Snapshot.Builder marked = snapshot.toBuilder();
    Set<Need> reads = new LinkedHashSet<>();
    Set<Need> probes = new LinkedHashSet<>();
    for (Need need : needs) {
      if (probing.allows(need, snapshot)) {
        (need.probes() ? probes : reads).add(need);
      } else {
        marked.unread(need, Unread.notAsked(probing.whyNot()));
      }
    }
    // Reads go first: what they show may make a probe needless.
    Set<Need> now = reads.isEmpty() ? probes : reads;
    return now.isEmpty() ? marked.build() : source.fetch(marked.build(), now);
  }

  /** A probe that was held back earlier is asked for again once it is allowed. */
  private Snapshot allowingProbes(Snapshot snapshot) {
    return snapshot.toBuilder()
        .forget(
            need ->
                need.probes()
                    && probing.allows(need, snapshot)
                    && snapshot
                        .whyUnread(need)
                        .filter(why -> why.reason() == Unread.Reason.NOT_ASKED)
                        .isPresent())
        .build();
  }

  private static Set<Need> fresh(Set<Need> needs, Snapshot snapshot) {
    return needs.stream()
        .filter(need -> !snapshot.has(need) && snapshot.whyUnread(need).isEmpty())
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }
}
