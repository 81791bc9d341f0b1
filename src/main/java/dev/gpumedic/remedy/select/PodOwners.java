package dev.gpumedic.remedy.select;

import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.PodFacts;
import java.util.Optional;

/** A pod is replaced under another name, so across a fix its owner stands for it. */
public final class PodOwners {
  private PodOwners() {}

  /** A pod's top-level owner; anything else is itself. */
  public static Ref lasting(Ref ref, Diagnosis in) {
    return pod(ref, in).map(PodFacts::owner).orElse(ref);
  }

  public static Optional<PodFacts> pod(Ref ref, Diagnosis in) {
    return ref.is(Kinds.POD)
        ? in
            .snapshot()
            .inventory(Kinds.POD)
            .within(new Scope.Named(ref.namespace(), ref.name()))
            .stream()
            .findFirst()
            .map(in.facts()::pod)
        : Optional.empty();
  }
}
