package dev.gpumedic.facts.workload;

import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.LabelSelector;
import dev.gpumedic.evidence.kube.Meta;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.ControllerFacts;
import dev.gpumedic.facts.model.JobPods;
import dev.gpumedic.facts.model.PodFacts;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The custom resource that a pod's spec comes from, and that would undo a change made below it.
 *
 * @param path where the pod's spec stands in it, if that is known
 */
public record TemplateSource(
    Ref ref,
    WorkloadKinds.Update update,
    Optional<String> path,
    boolean inlineContainer,
    Optional<WorkloadKinds.MainContainer> container,
    List<String> notes) {
  private static final Pattern LABEL = Pattern.compile("\\{([^}]+)}");

  /** Empty if the controller is itself what its user edits, or is a CronJob's or the stack's. */
  public static Optional<TemplateSource> of(ControllerFacts controller) {
    return controller
        .object()
        .metadata()
        .controller()
        .filter(owner -> controller.workload() && !owner.is(Kinds.CRON_JOB))
        .filter(owner -> !isController(owner))
        .map(
            owner ->
                above(
                    controller.cluster(),
                    owner,
                    controller.namespace(),
                    controller.object().spec().template().metadata().labels()));
  }

  /** For a pod without a controller. Empty if it has no owner, or its controller is gone. */
  public static Optional<TemplateSource> of(PodFacts pod) {
    return pod.object()
        .metadata()
        .controller()
        .filter(owner -> !owner.is(Kinds.NODE) && !isController(owner))
        .map(owner -> above(pod.cluster(), owner, pod.namespace(), pod.labels()));
  }

  private static boolean isController(Meta.Owner owner) {
    return Kinds.CONTROLLERS.stream()
        .anyMatch(
            kind ->
                kind.name().equals(owner.kind())
                    && (owner.apiVersion().isEmpty()
                        || owner.apiVersion().startsWith(kind.group() + "/")));
  }

  private static TemplateSource above(
      ClusterFacts cluster, Meta.Owner owner, String namespace, Map<String, String> labels) {
    for (WorkloadKinds.CustomKind kind : WorkloadKinds.builtIn().kinds()) {
      Optional<String> name = kind.nameAbove(owner, labels);
      if (name.isPresent()) {
        Optional<Meta.Owner> maker = makerOf(cluster, kind, namespace, name.get());
        if (maker.isPresent()) {
          return above(cluster, maker.get(), namespace, labels);
        }
        return new TemplateSource(
            new Ref(
                kind.resource().isEmpty() ? kind.kind() : kind.resource(), namespace, name.get()),
            kind.update(),
            path(kind, labels),
            kind.inlineContainer(),
            kind.container(),
            kind.notes());
      }
    }
    return new TemplateSource(
        owner.in(namespace),
        WorkloadKinds.Update.EDIT,
        Optional.empty(),
        false,
        Optional.empty(),
        List.of());
  }

  /** The TrainJob of a JobSet, and the like. */
  private static Optional<Meta.Owner> makerOf(
      ClusterFacts cluster, WorkloadKinds.CustomKind kind, String namespace, String name) {
    List<String> makers =
        WorkloadKinds.builtIn().kinds().stream()
            .filter(each -> each.makes().equals(kind.kind()))
            .map(WorkloadKinds.CustomKind::kind)
            .toList();
    return makers.isEmpty()
        ? Optional.empty()
        : JobPods.controllerOf(cluster, kind.kind(), namespace, name)
            .filter(owner -> makers.contains(owner.kind()));
  }

  private static Optional<String> path(WorkloadKinds.CustomKind kind, Map<String, String> labels) {
    return kind.templates().stream()
        .filter(
            each -> each.labels().isEmpty() || LabelSelector.parse(each.labels()).matches(labels))
        .findFirst()
        .map(
            each ->
                LABEL
                    .matcher(each.at())
                    .replaceAll(
                        key -> Matcher.quoteReplacement(labels.getOrDefault(key.group(1), ""))));
  }
}
