package dev.gpumedic.evidence.kube;

import dev.gpumedic.support.document.Quantity;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The spec of a pod or of a template. */
public record PodSpec(
    String nodeName,
    String hostname,
    String subdomain,
    String schedulerName,
    Optional<String> runtimeClassName,
    String priorityClassName,
    String serviceAccountName,
    String restartPolicy,
    Optional<Long> terminationGracePeriodSeconds,
    boolean hostNetwork,
    boolean hostPID,
    Map<String, String> nodeSelector,
    Affinity affinity,
    List<Toleration> tolerations,
    Map<String, Quantity> overhead,
    List<Container> initContainers,
    List<Container> containers,
    List<Volume> volumes,
    Container.Resources resources,
    List<Gate> schedulingGates,
    List<Spread> topologySpreadConstraints,
    List<Claim> resourceClaims) {
  /** The scheduler leaves the pod alone until every gate is removed. */
  public record Gate(String name) {}

  /** A topology spread constraint. */
  public record Spread(String topologyKey, String whenUnsatisfiable) {}

  /** Names a DRA claim, or the template to make one from. */
  public record Claim(String name, String resourceClaimName, String resourceClaimTemplateName) {}

  /** The claim behind a volume. */
  public record VolumeClaim(String claimName) {}

  /** A volume. The parts for the sorts that it is not are empty. */
  public record Volume(
      String name,
      HostPath hostPath,
      Source configMap,
      Optional<EmptyDir> emptyDir,
      Optional<VolumeClaim> persistentVolumeClaim,
      Optional<VolumeClaim> ephemeral) {}

  /** The object that a volume shows. */
  public record Source(String name) {}

  /** Scratch space on the node's disk, or in memory if {@code medium} is Memory. */
  public record EmptyDir(String medium, Optional<Quantity> sizeLimit) {}

  /** A path on the node. */
  public record HostPath(String path) {}

  /** Init containers first, in the order in which they start. */
  public List<Container> allContainers() {
    return initContainers.isEmpty()
        ? containers
        : Stream.concat(initContainers.stream(), containers.stream()).toList();
  }

  public boolean usesDefaultScheduler() {
    return schedulerName.isEmpty() || schedulerName.equals("default-scheduler");
  }
}
