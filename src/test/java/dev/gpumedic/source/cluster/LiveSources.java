package dev.gpumedic.source.cluster;

import dev.gpumedic.evidence.declaration.Declarations;
import dev.gpumedic.lab.Lab;
import dev.gpumedic.source.cluster.pod.DiagnosticPods;
import dev.gpumedic.source.cluster.pod.PodSettings;
import dev.gpumedic.source.cluster.read.LiveSource;
import java.time.Duration;
import java.util.Optional;

/** Makes live sources for tests. */
public final class LiveSources {
  /** Shows nothing, and takes a pod that was left behind for a failure. */
  public static final WaitReporter STRICT =
      new WaitReporter() {
        @Override
        public void show(String doing) {}

        @Override
        public void warn(String sentence) {
          throw new AssertionError(sentence);
        }
      };

  private LiveSources() {}

  /** With the lab's image. */
  public static DiagnosticPods pods(ClusterApi cluster, Duration limit) {
    return new DiagnosticPods(
        cluster, new PodSettings(Lab.IMAGE, "default", Optional.empty(), limit), STRICT);
  }

  public static LiveSource over(ClusterApi cluster) {
    return over(cluster, Duration.ofMinutes(2));
  }

  public static LiveSource over(ClusterApi cluster, Duration limit) {
    DiagnosticPods pods = pods(cluster, limit);
    return new LiveSource(
        cluster, Optional.empty(), false, () -> pods, Declarations::builtIn, STRICT);
  }
}
