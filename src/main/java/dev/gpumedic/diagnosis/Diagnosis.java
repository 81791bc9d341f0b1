package dev.gpumedic.diagnosis;

import dev.gpumedic.evidence.EvidenceSource;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.playbook.Trace;
import java.util.List;
import java.util.Set;

/**
 * The result of a diagnosis.
 *
 * @param findings by severity, then the number affected, then cause
 * @param traces every run whose symptom was there or unknown
 * @param probes the diagnostic pods and commands inside pods that would settle more
 * @param facts what it was made from, for views that show more than findings
 */
public record Diagnosis(
    EvidenceSource.Origin origin,
    Overview overview,
    List<Finding> findings,
    List<Unchecked> unchecked,
    List<Trace> traces,
    Set<Need> probes,
    ClusterFacts facts) {

  public Snapshot snapshot() {
    return facts.snapshot();
  }

  /** Whether a read that it needed failed, so that "no findings" does not mean healthy. */
  public boolean isIncomplete() {
    return unchecked.stream().anyMatch(Unchecked::failed);
  }
}
