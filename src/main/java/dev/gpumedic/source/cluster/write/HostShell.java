package dev.gpumedic.source.cluster.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gpumedic.evidence.kube.HostPod;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.redaction.Redaction;
import dev.gpumedic.source.cluster.ClusterApi;
import dev.gpumedic.source.cluster.ExecResult;
import dev.gpumedic.source.cluster.pod.DiagnosticPod;
import dev.gpumedic.source.cluster.pod.DiagnosticPods;
import dev.gpumedic.source.cluster.pod.PodRefused;
import dev.gpumedic.support.Failure;
import java.time.Duration;
import java.util.Optional;

/** A root shell on a node's host, through a pod that closing it deletes. */
public final class HostShell implements AutoCloseable {
  private static final Duration ANSWER_WITHIN = Duration.ofSeconds(30);

  private final ClusterApi cluster;
  private final DiagnosticPod pod;
  private final Duration probeTimeout;

  private HostShell(Opener opener, DiagnosticPod pod) {
    this.cluster = opener.cluster();
    this.probeTimeout = opener.pods().settings().limit();
    this.pod = pod;
  }

  /** Starts such shells. Each method returns once a pod runs, or throws {@link Failure}. */
  public record Opener(ClusterApi cluster, DiagnosticPods pods) {
    public HostShell toRead(String node) {
      return left(node)
          .orElseGet(() -> open(node, DiagnosticPod.Purpose.PROBE, pods.settings().limit()));
    }

    /** The change that is to be taken back may be why no new pod starts. */
    public HostShell toTakeBack(String node) {
      Optional<HostShell> left = left(node);
      left.ifPresent(shell -> shell.pod.adopt());
      return left.orElseGet(() -> toChange(node));
    }

    /** Always in a new pod. */
    public HostShell toChange(String node) {
      return toChange(node, pods.settings().limit());
    }

    HostShell toChange(String node, Duration patience) {
      return open(node, DiagnosticPod.Purpose.CHANGE, patience);
    }

    private Optional<HostShell> left(String node) {
      return pods.left(node).stream()
          .map(pod -> new HostShell(this, pod))
          .filter(HostShell::answers)
          .findFirst();
    }

    private HostShell open(String node, DiagnosticPod.Purpose purpose, Duration patience) {
      try {
        return new HostShell(this, pods.start(node, purpose, patience));
      } catch (PodRefused refused) {
        throw Failure.notDone("No pod starts on " + node + ": " + refused.why() + ".");
      }
    }
  }

  /**
   * Returns the output of a script that ends in {@code exit}. It travels as input, which no audit
   * log keeps.
   *
   * @param patient whether it may take as long as a probe; a poll may not, since it is repeated
   * @throws Failure if the pod cannot be reached, or the script fails
   */
  String run(String script, boolean patient) {
    Duration limit =
        patient && probeTimeout.compareTo(ANSWER_WITHIN) > 0 ? probeTimeout : ANSWER_WITHIN;
    ExecResult ran;
    try {
      ran = pod.run(HostPod.HOST_SHELL, script.getBytes(UTF_8), limit);
    } catch (PodRefused refused) {
      throw Failure.notDone("The pod on " + pod.node() + " cannot be used: " + refused.why() + ".");
    }
    if (ran.exit() != 0) {
      String last =
          ran.err().lines().reduce((earlier, later) -> later).orElse("exit " + ran.exit());
      throw Failure.notDone(
          pod.node()
              + " could not run gpumedic's script ("
              + Redaction.text(last)
              + "); run the fix's commands by hand.");
    }
    return ran.out();
  }

  private boolean answers() {
    try {
      run("exit\n", false);
      return true;
    } catch (Failure unreachable) {
      return false;
    }
  }

  /** Whether its pod has been deleted or has ended, and so will never answer again. */
  boolean isGone() {
    return cluster
        .find(Kinds.POD, pod.namespace(), pod.name())
        .map(found -> found.isFinished() || found.metadata().deletionTimestamp().isPresent())
        .orElse(true);
  }

  @Override
  public void close() {
    pod.close();
  }
}
