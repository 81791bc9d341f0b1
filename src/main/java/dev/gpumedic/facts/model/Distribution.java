package dev.gpumedic.facts.model;

import dev.gpumedic.evidence.kube.Node;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.text.Resources;
import java.util.List;
import java.util.Optional;

/** A Kubernetes distribution, as {@code facts/distributions.yaml} describes it. */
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

  private record Table(List<Distribution> distributions) {
    static final Table BUILT_IN =
        Documents.read(Resources.text("facts/distributions.yaml"), Table.class);
  }

  public static Optional<Distribution> of(Node node) {
    String kubelet = node.status().nodeInfo().kubeletVersion();
    return Table.BUILT_IN.distributions().stream()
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
