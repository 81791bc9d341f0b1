package dev.gpumedic.facts.workload;

import dev.gpumedic.evidence.kube.Meta;
import dev.gpumedic.support.document.Table;
import dev.gpumedic.support.document.Tables;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What workload-kinds.yaml knows of launchers, and of the custom resources that make pods. */
@Table(value = "workload-kinds", fixed = true)
public record WorkloadKinds(List<String> rankOptions, List<CustomKind> kinds) {

  /** How a change to the template reaches the pods. */
  public enum Update {
    ROLLS_OUT,
    EDIT,
    RECREATE
  }

  /** Where the spec stands for the pods that the {@code labels} selector matches. */
  public record Template(String labels, String at) {}

  /**
   * One kind.
   *
   * @param inlineContainer whether the main container may stand outside a list of containers
   */
  public record CustomKind(
      String kind,
      String group,
      String resource,
      String nameLabel,
      Update update,
      boolean inlineContainer,
      List<Template> templates,
      List<String> notes) {
    /** The name of the object of this kind that stands above such a pod. */
    Optional<String> nameAbove(Meta.Owner owner, Map<String, String> podLabels) {
      if (!nameLabel.isEmpty()) {
        return Optional.ofNullable(podLabels.get(nameLabel));
      }
      return owner.kind().equals(kind) && owner.apiVersion().startsWith(group + "/")
          ? Optional.of(owner.name())
          : Optional.empty();
    }
  }

  static WorkloadKinds builtIn() {
    return Tables.BUILT_IN.get(WorkloadKinds.class);
  }
}
