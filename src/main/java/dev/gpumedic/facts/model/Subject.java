package dev.gpumedic.facts.model;

import dev.gpumedic.evidence.kube.Ref;

/** Something that a playbook can be run on, and that a finding can name. */
public interface Subject {
  Ref ref();

  /** Whether a finding that its playbook leads to lists it as affected. */
  default boolean canBeAffected() {
    return false;
  }

  /** Subjects with the same cause and the same kin share one finding. */
  default String kin() {
    return ref().toString();
  }
}
