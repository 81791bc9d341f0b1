package dev.gpumedic.evidence.kube;

import dev.gpumedic.evidence.redaction.Redaction;
import java.time.Instant;
import java.util.List;

/** A pod. */
public record Pod(Meta metadata, PodSpec spec, Status status) implements ApiObject {
  /** What the scheduler and the kubelet report. */
  public record Status(
      String phase,
      String reason,
      String message,
      String podIP,
      String nominatedNodeName,
      Instant startTime,
      List<Condition> conditions,
      List<ContainerStatus> initContainerStatuses,
      List<ContainerStatus> containerStatuses,
      List<PodSpec.Claim> resourceClaimStatuses) {
    public Status {
      message = Redaction.text(message);
    }
  }

  /** Whether a DaemonSet or the kubelet runs it, and would put it straight back. */
  public boolean belongsToItsNode() {
    return metadata
        .controller()
        .filter(owner -> owner.is(Kinds.DAEMON_SET) || owner.is(Kinds.NODE))
        .isPresent();
  }

  /** A finished pod holds no resources. */
  public boolean isFinished() {
    return status.phase().equals("Succeeded") || status.phase().equals("Failed");
  }

  public boolean isReady() {
    return Condition.find(status.conditions(), "Ready").filter(Condition::holds).isPresent();
  }
}
