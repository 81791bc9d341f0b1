package dev.gpumedic.facts.model;

import dev.gpumedic.evidence.kube.LabelSelector;
import dev.gpumedic.evidence.kube.Meta;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.support.document.Regex;
import dev.gpumedic.support.document.Table;
import java.util.List;
import java.util.Optional;

/** How the pods of a job are recognised. The table's own file describes the fields. */
@Table("job-kinds")
public record JobKinds(
    List<JobKind> kinds, Regex rendezvous, Regex ownHost, Regex size, Regex sidecar) {
  /** When the pods of a job depend on each other. */
  public enum Together {
    ALWAYS,
    WHEN_OWNED,
    WHEN_NAMED,
    WHEN_CONFIGURED
  }

  /** One kind of job. */
  public record JobKind(
      String kind,
      String nameLabel,
      String labels,
      String groupLabel,
      List<String> rankLabels,
      String leader,
      String launcher,
      Together together,
      List<String> owners) {
    /** The name of the pod's job, if that is of this kind. */
    Optional<String> nameFor(Pod pod) {
      // This runs for every pod and kind, so it makes no lambda.
      Meta.Owner owner = nameLabel.isEmpty() ? pod.metadata().controller().orElse(null) : null;
      String name =
          owner != null && owner.kind().equals(kind) ? owner.name() : pod.labels().get(nameLabel);
      return name != null && (labels.isEmpty() || LabelSelector.parse(labels).matches(pod.labels()))
          ? Optional.of(name)
          : Optional.empty();
    }
  }
}
