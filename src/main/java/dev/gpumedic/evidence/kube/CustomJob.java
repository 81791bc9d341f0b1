package dev.gpumedic.evidence.kube;

import dev.gpumedic.support.document.Tree;
import java.util.List;

/** A custom resource that stands for a job in a queue. */
public record CustomJob(Meta metadata, Tree spec, Status status) implements ApiObject {
  /** Each kind fills what it uses. Volcano has the phase. */
  public record Status(String phase, List<Condition> conditions) {}

  public boolean holds(String condition) {
    return Condition.find(status.conditions(), condition).filter(Condition::holds).isPresent();
  }
}
