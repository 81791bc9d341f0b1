package dev.gpumedic.facts.model;

import dev.gpumedic.evidence.kube.Ref;
import java.util.List;

/** Something that a playbook can be run on, and that a finding can name. */
public interface Subject {
  Ref ref();

  /** Whether a finding that its playbook leads to lists it as affected. */
  default boolean canBeAffected() {
    return false;
  }

  /** False where a glance shows that it is well, which spares a big cluster the catch-alls. */
  default boolean mayBeUnwell() {
    return true;
  }

  /** Subjects with the same cause and the same kin share one finding. */
  default String kin() {
    return ref().toString();
  }

  /** What sets it apart from its healthy siblings, a sentence each. Asks for no evidence. */
  default List<String> differences() {
    return List.of();
  }
}
