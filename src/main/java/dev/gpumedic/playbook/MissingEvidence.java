package dev.gpumedic.playbook;

import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.facts.model.Subject;
import dev.gpumedic.playbook.expression.ExpressionError;
import java.util.LinkedHashSet;
import java.util.Set;

/** The evidence that runs asked for and did not have. */
public final class MissingEvidence {
  private final Set<Need> required = new LinkedHashSet<>();
  private final Set<Need> wished = new LinkedHashSet<>();
  private final Set<Unknown.Gap> gaps = new LinkedHashSet<>();

  /** A broken rule must not pass for a healthy cluster, nor stop the other rules. */
  static Unknown of(ExpressionError mistake, Subject subject) {
    return Unknown.failed(
        subject.ref().toString(), "a mistake in the playbook: " + mistake.problem());
  }

  /** A verdict hangs on it. */
  public synchronized void require(Unknown unknown) {
    required.addAll(unknown.needs());
    gaps.addAll(unknown.gaps());
  }

  /** It would only improve a text or a fix. */
  public synchronized void wishFor(Unknown unknown) {
    wished.addAll(unknown.needs());
  }

  public synchronized Set<Need> required() {
    return new LinkedHashSet<>(required);
  }

  /** All that is worth fetching. A wish alone starts no probe. */
  public synchronized Set<Need> all() {
    Set<Need> all = required();
    wished.stream().filter(need -> !need.probes()).forEach(all::add);
    return all;
  }

  public synchronized Set<Unknown.Gap> gaps() {
    return new LinkedHashSet<>(gaps);
  }
}
