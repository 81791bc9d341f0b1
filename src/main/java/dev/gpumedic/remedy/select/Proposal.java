package dev.gpumedic.remedy.select;

import dev.gpumedic.change.Fix;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.kube.Ref;
import java.util.List;

/**
 * A fix, and what it is for.
 *
 * @param purpose a finding's cause, or any other short name, such as {@code onboard}
 * @param certain false if it rests on a cause that is only likely
 * @param named whether the user asked for this very fix, by its id
 */
public record Proposal(
    Fix fix, String purpose, List<Ref> subjects, boolean certain, boolean named) {
  public Proposal(Fix fix, String purpose, List<Ref> subjects, boolean certain) {
    this(fix, purpose, subjects, certain, false);
  }

  public Proposal askedForByName() {
    return new Proposal(fix, purpose, subjects, certain, true);
  }

  public static Proposal of(Finding finding, Fix fix) {
    return new Proposal(fix, finding.id(), finding.subjects(), finding.isConfirmed());
  }
}
