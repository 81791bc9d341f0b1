package dev.gpumedic.source.cluster.pod;

import dev.gpumedic.evidence.kube.HostPod;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.source.cluster.ClusterApi;
import dev.gpumedic.source.cluster.Exec;
import dev.gpumedic.source.cluster.ExecResult;
import dev.gpumedic.source.cluster.connect.ApiError;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/** A running pod that is root on its node, with the host's / at /host. Closing it deletes it. */
public final class DiagnosticPod implements AutoCloseable {
  /** Only a probe has /host read-only. */
  public enum Purpose {
    PROBE,
    CHANGE,
    SHELL;

    /** After this long the kubelet ends it, should gpumedic be killed. */
    Duration life(PodSettings settings) {
      return switch (this) {
        case PROBE -> settings.limit().multipliedBy(2).plusMinutes(1);
        case CHANGE -> settings.limit().plusMinutes(20);
        case SHELL -> Duration.ofHours(12);
      };
    }
  }

  private final ClusterApi cluster;
  private final StartedPods ledger;
  private final Ref ref;
  private final String node;

  DiagnosticPod(ClusterApi cluster, StartedPods ledger, Ref ref, String node) {
    this.cluster = cluster;
    this.ledger = ledger;
    this.ref = ref;
    this.node = node;
  }

  public String namespace() {
    return ref.namespace();
  }

  public String name() {
    return ref.name();
  }

  public String node() {
    return node;
  }

  /**
   * Runs a command to its end. It must not wait for the end of its input.
   *
   * @throws PodRefused if it cannot be started, breaks off, or is late
   */
  public ExecResult run(List<String> command, byte[] input, Duration limit) {
    return explained(
        () ->
            Exec.run(
                cluster,
                command(command, input.length == 0 ? Exec.Input.NONE : Exec.Input.PIPE),
                input,
                limit));
  }

  /** Starts a command, and hands it to {@code session}, which returns its exit status. */
  public int attach(
      List<String> command,
      Exec.Input input,
      OutputStream out,
      OutputStream err,
      ToIntFunction<Exec> session) {
    return explained(
        () -> {
          try (Exec exec = new Exec(cluster, command(command, input), out, err)) {
            return session.applyAsInt(exec);
          }
        });
  }

  /** Makes a pod that another process left this one's to delete. */
  public void adopt() {
    ledger.adopt(ref);
  }

  @Override
  public void close() {
    ledger.delete(ref);
  }

  private Exec.Command command(List<String> words, Exec.Input input) {
    return new Exec.Command(namespace(), name(), HostPod.CONTAINER, words, input);
  }

  private <T> T explained(Supplier<T> work) {
    try {
      T result = work.get();
      ledger.requireOpen();
      return result;
    } catch (ApiError error) {
      ledger.requireOpen();
      throw PodRefusalAdvice.ofExec(error, namespace(), node);
    }
  }
}
