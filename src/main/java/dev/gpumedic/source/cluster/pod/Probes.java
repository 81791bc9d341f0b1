package dev.gpumedic.source.cluster.pod;

import dev.gpumedic.evidence.CommandOutput;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.Unread;
import dev.gpumedic.evidence.declaration.Declarations;
import dev.gpumedic.source.cluster.ClusterApi;
import dev.gpumedic.source.cluster.Exec;
import dev.gpumedic.source.cluster.ExecResult;
import dev.gpumedic.source.cluster.connect.ApiError;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;

/** Meets the needs that take more than a read: a node's host, and a command inside a pod. */
public final class Probes {
  /** They mostly wait for a kubelet, so many more run at once than reads do. */
  public static final int MOST_AT_ONCE = 32;

  private static final Duration COMMAND_LIMIT = Duration.ofSeconds(20);

  private final ClusterApi cluster;
  private final Supplier<Declarations> allowed;
  private final Supplier<DiagnosticPods> pods;

  /** Only the commands of {@code allowed} run. */
  public Probes(ClusterApi cluster, Supplier<DiagnosticPods> pods, Supplier<Declarations> allowed) {
    this.allowed = allowed;
    this.cluster = cluster;
    this.pods = pods;
  }

  public void host(Need.OnHost need, Snapshot.Builder into) {
    DiagnosticPods starter = pods.get();
    try (DiagnosticPod pod = starter.start(need.node(), DiagnosticPod.Purpose.PROBE)) {
      into.host(new HostScript(allowed.get()).run(pod, starter.settings().limit()));
    } catch (PodRefused refused) {
      into.unread(need, Unread.unavailable(refused.why()));
    }
  }

  public void inside(Need.Exec need, Snapshot.Builder into) {
    if (!allowed.get().podCommands().contains(need.command())) {
      into.unread(need, Unread.unavailable(Declarations.howToAllow(need.command().name())));
      return;
    }
    Exec.Command command =
        new Exec.Command(
            need.namespace(),
            need.pod(),
            need.container(),
            List.of("sh", "-c", need.command().run()),
            Exec.Input.NONE);
    try {
      ExecResult ran =
          Exec.run(
              cluster,
              command,
              new byte[0],
              Collections.min(List.of(COMMAND_LIMIT, pods.get().settings().limit())));
      String printed = ran.out() + ran.err();
      // Some runtimes report an image with no shell as the command's own failure.
      if (printed.contains("\"sh\": executable file not found")
          || printed.contains("executable file `sh` not found")) {
        into.unread(need, Unread.unavailable("the container has no shell"));
      } else {
        into.exec(need, new CommandOutput(printed, ran.exit()));
      }
    } catch (ApiError error) {
      into.unread(
          need,
          Unread.unavailable(
              error.isDenied() ? PodRefusalAdvice.execDenied(need.namespace()) : error.said()));
    }
  }
}
