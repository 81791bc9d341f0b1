package dev.gpumedic.facts.model;

import dev.gpumedic.evidence.kube.Node;
import dev.gpumedic.support.document.Table;
import dev.gpumedic.support.document.Tables;
import java.util.List;
import java.util.Optional;

/** A Kubernetes distribution, as its table describes it. */
public record Distribution(
    String name,
    String kubeletVersion,
    String label,
    String workerUnit,
    String serverUnit,
    String runtimeUnit,
    String runtimeVersion,
    String socket,
    String toolkitConfig,
    List<Variable> toolkitVariables,
    Optional<DropIns> dropIns) {
  /** A variable of the operator's toolkit, needed from the release {@code since}. */
  public record Variable(String name, String value, int since) {}

  /**
   * A folder of containerd settings that the distribution watches.
   *
   * @param merged where it writes their sum, for a containerd that cannot merge them itself
   */
  public record DropIns(String root, String marker, String folder, String merged) {}

  @Table(value = "distributions", fixed = true)
  private record Known(List<Distribution> distributions) {}

  public static Optional<Distribution> of(Node node) {
    String kubelet = node.status().nodeInfo().kubeletVersion();
    return Tables.BUILT_IN.get(Known.class).distributions().stream()
        .filter(
            each ->
                each.label.isEmpty()
                    ? kubelet.contains(each.kubeletVersion)
                    : node.labels().containsKey(each.label))
        .findFirst();
  }

  public String kubeletUnit(boolean server) {
    return server ? serverUnit : workerUnit;
  }
}
