package dev.gpumedic.playbook.fix;

import dev.gpumedic.change.MergePatches;
import dev.gpumedic.change.Patch;
import dev.gpumedic.change.PatchTemplate;
import dev.gpumedic.change.RecreateWorkload;
import dev.gpumedic.change.Risk;
import dev.gpumedic.change.TemplatePath;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.PodSpec;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.evidence.kube.Taint;
import dev.gpumedic.evidence.kube.Toleration;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.ControllerFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.stack.ManagedBy;
import dev.gpumedic.facts.workload.TemplateSource;
import dev.gpumedic.facts.workload.WorkloadKinds;
import dev.gpumedic.support.document.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes a change to a pod's spec where that spec comes from: the object that its user edits. */
final class PodSpecChanges {
  private PodSpecChanges() {}

  /** {@code fragment} is a strategic merge patch, except that its tolerations are added. */
  static void add(
      ClusterFacts cluster, Ref target, Tree fragment, List<Taint> tolerated, FixBuilder draft) {
    if (fragment.fields().isEmpty() && tolerated.isEmpty()) {
      return;
    }
    Optional<PodFacts> pod =
        target.is(Kinds.POD)
            ? cluster
                .snapshot()
                .find(Kinds.POD, target.namespace(), target.name())
                .map(cluster::pod)
            : Optional.empty();
    Optional<ControllerFacts> controller =
        pod.isPresent() ? pod.get().controller() : cluster.controller(target);
    boolean inStack =
        pod.map(PodFacts::inStack).or(() -> controller.map(ControllerFacts::inStack)).orElse(false);
    Decisions.markTolerated(cluster, target, inStack, tolerated, draft);
    Optional<TemplateSource> source =
        controller.map(TemplateSource::of).orElseGet(() -> pod.flatMap(TemplateSource::of));
    if (source.isPresent()) {
      PodSpec spec =
          controller.map(ControllerFacts::podSpec).orElseGet(() -> pod.orElseThrow().spec());
      onCustomResource(source.get(), spec, fragment, tolerated, draft);
    } else if (controller.isPresent()) {
      onController(
          controller.get(),
          withTolerations(fragment, controller.get().podSpec(), tolerated),
          draft);
      PolicyChanges.poolsRepelled(controller.get(), tolerated)
          .forEach(
              (driver, taints) ->
                  onController(
                      driver, withTolerations(Tree.mapping(), driver.podSpec(), taints), draft));
    } else if (pod.isPresent()) {
      onPod(pod.get(), fragment, tolerated, draft);
    }
  }

  private static void onCustomResource(
      TemplateSource source, PodSpec spec, Tree fragment, List<Taint> tolerated, FixBuilder draft) {
    Optional<TemplatePath> path = source.path().map(TemplatePath::new);
    boolean inlineContainer = source.inlineContainer() && !fragment.at("containers").isNull();
    draft.note(source.ref() + " creates these pods, so the change is made there.");
    if (source.update() == WorkloadKinds.Update.ROLLS_OUT && path.isPresent() && !inlineContainer) {
      Tree patch = withTolerations(fragment, spec, tolerated);
      draft.add(
          new PatchTemplate(
              source.ref(),
              path.get(),
              patch,
              MergePatches.touched(KnownManifest.tree(spec), patch)));
      return;
    }
    // The owner's template lacks the tolerations that the cluster gave its pod.
    Tree patch = withTolerations(fragment, List.of(), tolerated);
    Tree before = MergePatches.touched(KnownManifest.tree(spec).without("tolerations"), patch);
    RecreateWorkload.Shape shape =
        source.update() == WorkloadKinds.Update.RECREATE
            ? RecreateWorkload.Shape.CUSTOM_JOB
            : RecreateWorkload.Shape.UNKNOWN;
    draft.add(
        source
            .container()
            .flatMap(
                main ->
                    main.translate(withWholeResources(patch, spec))
                        .map(
                            fields ->
                                new RecreateWorkload(
                                    source.ref(),
                                    shape,
                                    fields,
                                    main.translate(withWholeResources(before, spec))
                                        .orElse(Tree.none()),
                                    Optional.of(new TemplatePath(main.at())))))
            .orElseGet(
                () ->
                    new RecreateWorkload(
                        source.ref(),
                        shape,
                        patch,
                        before,
                        path.filter(unused -> !inlineContainer))));
    source.notes().forEach(draft::note);
    draft.note("\"gpumedic fix --export DIR\" writes the change as a file.");
  }

  /**
   * For an owner whose resources replace those of its template, so that a part would drop the rest.
   */
  private static Tree withWholeResources(Tree patch, PodSpec spec) {
    List<Tree> there = KnownManifest.tree(spec).at("containers").items();
    return patch.with(
        "containers",
        Tree.list(
            patch.at("containers").items(),
            container ->
                there.stream()
                    .filter(
                        each ->
                            each.at("name").equals(container.at("name"))
                                && !container.at("resources").isNull())
                    .findFirst()
                    .map(
                        each ->
                            MergePatches.plain(each.at("resources").under("resources"), container))
                    .orElse(container)));
  }

  private static void onController(ControllerFacts controller, Tree wanted, FixBuilder draft) {
    if (OwnerChanges.add(controller, wanted, draft)) {
      return;
    }
    Tree patch =
        PolicyChanges.source(controller)
            .map(policy -> PolicyChanges.add(controller, policy, wanted, draft))
            .orElse(wanted);
    if (patch.fields().isEmpty()) {
      return;
    }
    Tree before = MergePatches.touched(KnownManifest.tree(controller.podSpec()), patch);
    Tree body = inTemplate(patch);
    if (controller.is(Kinds.JOB)) {
      onJob(controller, patch, before, draft);
    } else {
      SourceChanges.add(
          controller.cluster(),
          new Patch(
              controller.ref(),
              Patch.Type.STRATEGIC,
              body,
              before.isNull() ? before : inTemplate(before),
              Risk.RESTART),
          body,
          draft);
    }
  }

  private static void onJob(ControllerFacts job, Tree patch, Tree before, FixBuilder draft) {
    job.object()
        .metadata()
        .controller()
        .filter(owner -> owner.is(Kinds.CRON_JOB))
        .ifPresentOrElse(
            owner ->
                draft.add(
                    new Patch(
                        owner.in(job.namespace()),
                        Patch.Type.STRATEGIC,
                        inTemplate(patch).under("spec", "jobTemplate"),
                        before.isNull() ? before : inTemplate(before).under("spec", "jobTemplate"),
                        Risk.SAFE)),
            () ->
                SourceChanges.advise(
                    job.cluster(), ManagedBy.of(job), job.ref(), inTemplate(patch), true, draft));
    boolean generated =
        job.object().spec().selector().matchLabels().keySet().stream()
            .anyMatch(key -> key.endsWith("controller-uid"));
    draft.add(
        new RecreateWorkload(
            job.ref(),
            generated ? RecreateWorkload.Shape.JOB : RecreateWorkload.Shape.JOB_WITH_OWN_SELECTOR,
            patch,
            before));
    draft.note(
        "A Job's template cannot be patched. Replacing the Job deletes its pods and restarts it from"
            + " the beginning.");
  }

  private static void onPod(PodFacts pod, Tree fragment, List<Taint> tolerated, FixBuilder draft) {
    Tree patch = withTolerations(fragment, pod.spec(), tolerated);
    Tree before = MergePatches.touched(KnownManifest.tree(pod.spec()), patch);
    draft.add(new RecreateWorkload(pod.ref(), RecreateWorkload.Shape.POD, patch, before));
    draft.note(
        "A pod's spec cannot be patched. Replacing the pod stops it"
            + (pod.nodeName().isEmpty() ? "." : ", and the scheduler chooses its node again."));
  }

  private static Tree inTemplate(Tree spec) {
    return spec.under("spec", "template", "spec");
  }

  private static Tree withTolerations(Tree fragment, PodSpec spec, List<Taint> tolerated) {
    return withTolerations(fragment, spec.tolerations(), tolerated);
  }

  /** A patch replaces the whole list, so it must repeat the tolerations that are there. */
  private static Tree withTolerations(
      Tree fragment, List<Toleration> there, List<Taint> tolerated) {
    List<Tree> added = new ArrayList<>(fragment.at("tolerations").items());
    tolerated.forEach(taint -> added.add(Toleration.of(taint).tree()));
    return added.isEmpty()
        ? fragment
        : fragment.with(
            "tolerations",
            new Tree.Items(
                Stream.concat(there.stream().map(Toleration::tree), added.stream())
                    .distinct()
                    .toList()));
  }
}
