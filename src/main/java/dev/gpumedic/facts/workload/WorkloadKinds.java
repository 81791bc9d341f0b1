package dev.gpumedic.facts.workload;

import dev.gpumedic.evidence.kube.Meta;
import dev.gpumedic.support.document.Table;
import dev.gpumedic.support.document.Tables;
import dev.gpumedic.support.document.Tree;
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

  /** The fields of one container that stand {@code at} a place of their own, under these names. */
  public record MainContainer(String name, String at, Map<String, String> fields) {

    /** A patch of a pod's spec in those terms. Empty if it changes anything else. */
    public Optional<Tree> translate(Tree podSpec) {
      List<Tree> containers = podSpec.at("containers").items();
      if (podSpec.fields().size() != 1
          || containers.size() != 1
          || !containers.get(0).at("name").text().equals(name)) {
        return Optional.empty();
      }
      Tree translated = Tree.mapping();
      for (Map.Entry<String, Tree> field : containers.get(0).without("name").fields().entrySet()) {
        String renamed = fields.get(field.getKey());
        if (renamed == null) {
          return Optional.empty();
        }
        translated = translated.with(renamed, field.getValue());
      }
      return Optional.of(translated);
    }
  }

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
      String makes,
      Update update,
      boolean inlineContainer,
      Optional<MainContainer> container,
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
