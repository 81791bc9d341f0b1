package dev.gpumedic.playbook;

import dev.gpumedic.facts.ClusterFacts;
import dev.gpumedic.facts.Subject;
import dev.gpumedic.playbook.expression.Bindings;
import dev.gpumedic.playbook.spec.Playbook;
import java.util.HashMap;
import java.util.Map;

/** Runs playbooks on the facts of one snapshot, each once for each subject. */
public final class Runner {
  private record Key(String playbook, Subject subject) {}

  private final Knowledge knowledge;
  private final ClusterFacts cluster;
  private final Wants wants;
  private final Map<Key, Trace> traces = new HashMap<>();

  public Runner(Knowledge knowledge, ClusterFacts cluster, Wants wants) {
    this.knowledge = knowledge;
    this.cluster = cluster;
    this.wants = wants;
  }

  /** Runs the steps if the playbook's symptom is there. */
  public Trace run(Playbook playbook, Subject subject) {
    Key key = new Key(playbook.name(), subject);
    Trace trace = traces.get(key);
    if (trace == null) {
      trace = Doubts.addedTo(new Run(this, playbook, subject).underSymptom());
      traces.put(key, trace);
    }
    return trace;
  }

  /** Runs the steps whether or not the symptom is there, for a user who picked the playbook. */
  public Trace runAnyway(Playbook playbook, Subject subject) {
    return Doubts.addedTo(new Run(this, playbook, subject).anyway());
  }

  Knowledge knowledge() {
    return knowledge;
  }

  Wants wants() {
    return wants;
  }

  Wording wording(Subject subject, String line) {
    return new Wording(new Bindings(cluster, subject, line), wants);
  }
}
