package dev.gpumedic.onboard;

import dev.gpumedic.change.Change;
import dev.gpumedic.change.CreateObject;
import dev.gpumedic.change.Fix;
import dev.gpumedic.change.Patch;
import dev.gpumedic.change.Risk;
import dev.gpumedic.change.SetLabel;
import dev.gpumedic.change.Workstation;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.Role;
import dev.gpumedic.facts.operator.Operands;
import dev.gpumedic.facts.stack.ManagedBy;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.support.text.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Picks a finding's fix, and fits it to what the user asked for. */
record FixSelection(OnboardingOptions.Images images, Workstation workstation) {

  Optional<Fix> of(Finding finding, NodeFacts node) {
    Optional<Fix> first = finding.fixes().stream().findFirst();
    return switch (finding.id()) {
      case "plugin.not-installed" -> first.map(this::withPluginImage);
      case "component.image-pull" -> otherImage(finding, node).or(() -> first);
      case "onboard.exporter-missing" -> exporter(node).or(() -> first);
      default -> first;
    };
  }

  private Fix withPluginImage(Fix fix) {
    List<Change> changes =
        fix.changes().stream()
            .map(
                change ->
                    change instanceof CreateObject create
                        ? new CreateObject(withImage(create.manifest(), images.plugin()))
                        : change)
            .toList();
    return fix.withChanges(changes);
  }

  /** For a second run, after the first has shown that the node cannot reach the public registry. */
  private Optional<Fix> otherImage(Finding finding, NodeFacts node) {
    return node.stackPods().stream()
        .filter(
            pod ->
                (finding.names(pod.ref()) || finding.names(pod.owner()))
                    && pod.trouble().pullFails()
                    && !pod.trouble().inInit())
        .filter(
            pod ->
                pod.controller()
                    .filter(controller -> !ManagedBy.of(controller).managed())
                    .isPresent())
        .flatMap(
            pod ->
                wanted(pod.role())
                    .filter(image -> !image.equals(pod.trouble().image()))
                    .map(image -> setImage(pod, image))
                    .stream())
        .findFirst();
  }

  private Optional<String> wanted(Role role) {
    return role == Role.PLUGIN
        ? images.plugin()
        : role == Role.EXPORTER ? images.exporter() : Optional.empty();
  }

  private Fix setImage(PodFacts pod, String image) {
    Function<String, Tree> patch =
        name ->
            new Tree.Items(
                    List.of(
                        Tree.mapping().with("name", pod.trouble().container()).with("image", name)))
                .under("spec", "template", "spec", "containers");
    Change change =
        new Patch(
            pod.owner(),
            Patch.Type.STRATEGIC,
            patch.apply(image),
            patch.apply(pod.trouble().image()),
            Risk.RESTART);
    return new Fix(
        "set-image",
        "Have " + pod.owner().name() + " run " + image,
        List.of(change),
        List.of(),
        workstation);
  }

  /** The vendor's exporter, placed as the workloads are. An operator brings its own. */
  private Optional<Fix> exporter(NodeFacts node) {
    Optional<VendorSteps.Exporter> exporter = VendorSteps.of(node).exporter();
    if (exporter.isEmpty() || Operands.of(node).operator().isPresent()) {
      return Optional.empty();
    }
    Tree example =
        withImage(
            Documents.read(Resources.text(exporter.get().manifest()), Tree.class),
            images.exporter());
    Tree spec = example.at("spec", "template", "spec");
    String namespace = example.at("metadata", "namespace").text();
    List<Change> changes = new ArrayList<>();
    spec.at("nodeSelector")
        .fields()
        .forEach(
            (key, value) -> {
              if (!value.text().equals(node.labels().get(key))) {
                changes.add(new SetLabel(node.ref(), key, Optional.of(value.text())));
              }
            });
    if (node.cluster().snapshot().find(Kinds.NAMESPACE, "", namespace).isEmpty()) {
      changes.add(
          new CreateObject(
              Tree.mapping()
                  .with("apiVersion", "v1")
                  .with("kind", "Namespace")
                  .with("metadata", Tree.of(namespace).under("name"))));
    }
    changes.add(new CreateObject(withPodSpec(example, SampleWorkloads.admitted(spec, node))));
    return Optional.of(
        new Fix(
            "install-exporter",
            "Install " + exporter.get().name(),
            changes,
            List.of(),
            workstation));
  }

  private static Tree withImage(Tree daemonSet, Optional<String> image) {
    Tree spec = daemonSet.at("spec", "template", "spec");
    return image
        .map(
            name ->
                withPodSpec(
                    daemonSet,
                    spec.with(
                        "containers",
                        Tree.list(
                            spec.at("containers").items(), each -> each.with("image", name)))))
        .orElse(daemonSet);
  }

  private static Tree withPodSpec(Tree daemonSet, Tree spec) {
    return daemonSet.with(
        "spec",
        daemonSet.at("spec").with("template", daemonSet.at("spec", "template").with("spec", spec)));
  }
}
