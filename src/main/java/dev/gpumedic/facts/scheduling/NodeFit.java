package dev.gpumedic.facts.scheduling;

import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.support.Fact;
import java.util.Comparator;
import java.util.List;

/** Everything that keeps one pod off one node. No blockers means that the modelled filters pass. */
public record NodeFit(@Fact("The node") NodeFacts node, List<Blocker> blockers) {
  public boolean fits() {
    return blockers.isEmpty();
  }

  @Fact("Every reason why it does not take the pod")
  public List<String> reasons() {
    return blockers.stream()
        .sorted(Comparator.comparing(Blocker::obstacle).reversed())
        .map(Blocker::describe)
        .toList();
  }

  @Fact("Those reasons in one line")
  public String summary() {
    return fits() ? "has room" : String.join("; ", reasons());
  }

  /** The gravest of its blockers. */
  public Obstacle obstacle() {
    return blockers.stream()
        .map(Blocker::obstacle)
        .max(Comparator.naturalOrder())
        .orElse(Obstacle.NONE);
  }

  /** How far it is from taking the pod. */
  int distance() {
    return blockers.stream().mapToInt(blocker -> blocker.obstacle().distance()).sum();
  }

  boolean has(Obstacle obstacle) {
    return blockers.stream().anyMatch(blocker -> blocker.obstacle() == obstacle);
  }

  <T extends Blocker> List<T> all(Class<T> sort) {
    return blockers.stream().filter(sort::isInstance).map(sort::cast).toList();
  }
}
