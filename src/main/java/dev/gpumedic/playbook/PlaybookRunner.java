package dev.gpumedic.playbook;

import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.Subject;
import dev.gpumedic.playbook.expression.Bindings;
import dev.gpumedic.playbook.spec.Playbook;
import java.util.HashMap;
import java.util.Map;

/** Runs playbooks on the facts of one snapshot, each once for each subject. */
public final class PlaybookRunner {
  private record Key(String playbook, Subject subject) {}

  private final Knowledge knowledge;
  private final ClusterFacts cluster;
  private final MissingEvidence missingEvidence;
  private final Map<Key, Trace> traces = new HashMap<>();

  public PlaybookRunner(
      Knowledge knowledge, ClusterFacts cluster, MissingEvidence missingEvidence) {
    this.knowledge = knowledge;
    this.cluster = cluster;
    this.missingEvidence = missingEvidence;
  }

  /** Runs the steps if the playbook's symptom is there. */
  public Trace run(Playbook playbook, Subject subject) {
    Key key = new Key(playbook.name(), subject);
    Trace trace = traces.get(key);
    if (trace == null) {
      trace = UnsureSteps.addedTo(new PlaybookRun(this, playbook, subject).underSymptom());
      traces.put(key, trace);
    }
    return trace;
  }

  /** Runs the steps whether or not the symptom is there, for a user who picked the playbook. */
  public Trace runAnyway(Playbook playbook, Subject subject) {
    return UnsureSteps.addedTo(new PlaybookRun(this, playbook, subject).anyway());
  }

  Knowledge knowledge() {
    return knowledge;
  }

  MissingEvidence wants() {
    return missingEvidence;
  }

  VerdictTexts wording(Subject subject, String line) {
    return new VerdictTexts(new Bindings(cluster, subject, line), missingEvidence);
  }
}
