package dev.gpumedic.facts.published;

import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.ControllerFacts;
import dev.gpumedic.facts.monitoring.Monitoring;
import dev.gpumedic.facts.operator.Operators;
import dev.gpumedic.facts.runtime.NamedRuntimeClass;
import dev.gpumedic.facts.scheduling.Admission;
import dev.gpumedic.facts.scheduling.Capacity;
import dev.gpumedic.facts.stack.ManagedBy;
import dev.gpumedic.support.Fact;

/** The facts of the cluster and of a controller that an analysis works out. */
public final class ClusterAnalyses {
  private ClusterAnalyses() {}

  @Fact("What the nodes offer, and who holds it")
  public static Capacity capacity(ClusterFacts cluster) {
    return Capacity.of(cluster);
  }

  @Fact("The chain from the exporters to Prometheus")
  public static Monitoring monitoring(ClusterFacts cluster) {
    return Monitoring.of(cluster);
  }

  @Fact("The vendors' operators")
  public static Operators operators(ClusterFacts cluster) {
    return Operators.of(cluster);
  }

  @Fact("The RuntimeClass that its pods name")
  public static NamedRuntimeClass runtimeClass(ControllerFacts controller) {
    return new NamedRuntimeClass(controller);
  }

  @Fact("Whether the API server lets it create pods, and why not")
  public static Admission admission(ControllerFacts controller) {
    return new Admission(controller);
  }

  @Fact("Who installed it, and would revert a change to it")
  public static ManagedBy management(ControllerFacts controller) {
    return ManagedBy.of(controller);
  }
}
