package dev.gpumedic.change;

import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.support.text.ShellWords;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A corrected manifest for a workload that gpumedic cannot patch: a bare pod, a Job, or an owner of
 * a kind that it does not read. Replacing it ends the user's workload, so that is left to the user.
 *
 * @param podSpec a strategic merge patch of the pod's spec
 * @param before what the evidence shows of the same fields, for the diff alone
 * @param path where that spec stands in a custom resource, if that is known
 */
public record RecreateWorkload(
    Ref target, Shape shape, Tree podSpec, Tree before, Optional<TemplatePath> path)
    implements Change {
  public RecreateWorkload(Ref target, Shape shape, Tree podSpec, Tree before) {
    this(target, shape, podSpec, before, Optional.empty());
  }

  /** Where the pod's spec stands in the target. */
  public enum Shape {
    POD,
    /** A Job whose selector the API server made, and will make again. */
    JOB,
    JOB_WITH_OWN_SELECTOR,
    /** A custom resource that takes no change once it runs, such as a JobSet. */
    CUSTOM_JOB,
    /** A custom resource that is edited in place. */
    UNKNOWN
  }

  private static final Tree JOB_LABELS =
      nulls(
              "controller-uid",
              "job-name",
              "batch.kubernetes.io/controller-uid",
              "batch.kubernetes.io/job-name")
          .under("metadata", "labels");

  @Override
  public Risk risk() {
    return Risk.MANUAL;
  }

  private String fileName() {
    return target.name() + ".yaml";
  }

  @Override
  public List<String> commands(Workstation workstation) {
    String file = ShellWords.quote(fileName());
    if (shape == Shape.UNKNOWN) {
      return byHand(workstation.kubectl("edit", target));
    } else if (shape == Shape.CUSTOM_JOB) {
      return byHand(
          workstation.kubectl("get", target, "-o", "yaml")
              + " | "
              + workstation.kubectl(
                  "patch",
                  "--local",
                  "-f",
                  "-",
                  "-o",
                  "yaml",
                  "--type",
                  "merge",
                  "-p",
                  forgotten().json())
              + " > "
              + file,
          "${EDITOR:-vi} "
              + file
              + " && "
              + workstation.kubectl("replace", "--force", "-f", fileName()));
    }
    Tree patch = together(forgotten(), placed(podSpec));
    return List.of(
        workstation.kubectl("get", target, "-o", "yaml")
            + " | "
            + workstation.kubectl("patch", "--local", "-f", "-", "-o", "yaml", "-p", patch.json())
            + " > "
            + file,
        workstation.kubectl("replace", "--force", "-f", fileName()));
  }

  private List<String> byHand(String... commands) {
    String place = path.map(TemplatePath::toString).orElse("the spec of each pod template");
    return Stream.of(
            List.of(ShellWords.comment("Merge this into " + place + " of " + target + ":")),
            ShellWords.comments(podSpec.yaml()),
            List.of(commands))
        .flatMap(List::stream)
        .toList();
  }

  @Override
  public String diff() {
    return Diffs.ofPatch(
        target, before.isNull() ? before : placed(before), placed(correctedSpec(before)));
  }

  /** A manifest that the API server accepts in place of the whole object. */
  public Tree corrected(Tree object) {
    Tree fresh = MergePatches.plain(object, forgotten());
    return path.map(known -> known.edit(target, fresh, this::correctedSpec))
        .orElseGet(() -> inPodSpecs(fresh));
  }

  private Tree inPodSpecs(Tree tree) {
    if (tree.at("containers") instanceof Tree.Items) {
      return fits(tree) ? correctedSpec(tree) : tree;
    }
    if (tree instanceof Tree.Items) {
      return Tree.list(tree.items(), this::inPodSpecs);
    }
    Tree changed = tree;
    for (Map.Entry<String, Tree> field : tree.fields().entrySet()) {
      changed = changed.with(field.getKey(), inPodSpecs(field.getValue()));
    }
    return changed;
  }

  /** A template with other containers is another pod's, such as a launcher's. */
  private boolean fits(Tree spec) {
    return !isCustom() || containerNames(spec).containsAll(containerNames(podSpec));
  }

  private boolean isCustom() {
    return shape == Shape.UNKNOWN || shape == Shape.CUSTOM_JOB;
  }

  private static List<Tree> containerNames(Tree spec) {
    return spec.at("containers").items().stream().map(each -> each.at("name")).toList();
  }

  private Tree correctedSpec(Tree spec) {
    return MergePatches.strategic(spec, Tolerations.kept(spec, podSpec));
  }

  private Tree placed(Tree spec) {
    return shape == Shape.POD || isCustom()
        ? spec.under("spec")
        : spec.under("spec", "template", "spec");
  }

  /** Removes what the cluster added, and would refuse or misread in a new object. */
  private Tree forgotten() {
    Tree metadata =
        nulls(
                "uid",
                "resourceVersion",
                "generation",
                "creationTimestamp",
                "managedFields",
                "finalizers",
                "ownerReferences")
            .with("annotations", nulls("kubectl.kubernetes.io/last-applied-configuration"));
    Tree common = nulls("status").with("metadata", metadata);
    return switch (shape) {
      case POD ->
          common.with(
              "spec",
              nulls("nodeName", "priority", "preemptionPolicy", "overhead", "ephemeralContainers"));
      case JOB ->
          together(common, JOB_LABELS).with("spec", nulls("selector").with("template", JOB_LABELS));
      case JOB_WITH_OWN_SELECTOR, CUSTOM_JOB, UNKNOWN -> common;
    };
  }

  /** Two patches as one. Unlike a merge, it keeps their nulls. */
  private static Tree together(Tree first, Tree second) {
    if (!(first instanceof Tree.Fields && second instanceof Tree.Fields)) {
      return second;
    }
    Tree both = first;
    for (Map.Entry<String, Tree> field : second.fields().entrySet()) {
      both = both.with(field.getKey(), together(first.at(field.getKey()), field.getValue()));
    }
    return both;
  }

  private static Tree nulls(String... keys) {
    Tree patch = Tree.mapping();
    for (String key : keys) {
      patch = patch.with(key, Tree.none());
    }
    return patch;
  }
}
