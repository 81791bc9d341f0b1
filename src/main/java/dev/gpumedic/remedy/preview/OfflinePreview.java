package dev.gpumedic.remedy.preview;

import dev.gpumedic.change.Change;
import dev.gpumedic.change.CreateObject;
import dev.gpumedic.change.FileEdit;
import dev.gpumedic.change.Fix;
import dev.gpumedic.change.HostChange;
import dev.gpumedic.change.ManualSteps;
import dev.gpumedic.change.ObjectChange;
import dev.gpumedic.change.RecreateWorkload;
import dev.gpumedic.change.RestartPods;
import dev.gpumedic.change.Risk;
import dev.gpumedic.change.SourceChange;
import dev.gpumedic.change.Workstation;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.remedy.step.FixObstacle;
import dev.gpumedic.remedy.step.HostEdit;
import dev.gpumedic.remedy.step.PodRestart;
import dev.gpumedic.support.Words;
import java.util.List;
import java.util.Optional;

/** What can be said of a fix from its values alone. */
public final class OfflinePreview {
  public static final FixObstacle MANUAL =
      new FixObstacle(
          FixObstacle.Sort.MANUAL,
          "This fix is manual: gpumedic shows it and never runs it. Run the commands, then diagnose again.",
          "");

  private OfflinePreview() {}

  public static Preview preview(Fix fix, String context, FixObstacle obstacle) {
    return new Preview(
        fix.title(),
        fix.risk(),
        fix.decision(),
        fix.reach(),
        context,
        fix.changes().stream().map(change -> step(change, fix.workstation())).toList(),
        restarts(fix),
        fix.notes(),
        Preview.DryRun.NOT_RUN,
        List.of(obstacle),
        List.of(),
        Confirmation.of(context, fix.hosts(), fix.reach()),
        ResolvedPlan.NONE);
  }

  static Preview.Step step(Change change, Workstation workstation) {
    return new Preview.Step(describe(change), change.diff(), change.commands(workstation));
  }

  static List<String> restarts(Fix fix) {
    return fix.changes().stream().flatMap(change -> restart(change).stream()).distinct().toList();
  }

  private static String describe(Change change) {
    if (change instanceof ObjectChange object) {
      return object.describe();
    } else if (change instanceof SourceChange source) {
      return source.describe();
    } else if (change instanceof CreateObject create) {
      return "Create " + create.target();
    } else if (change instanceof RecreateWorkload recreate) {
      return "Replace " + recreate.target() + " with a corrected copy";
    } else if (change instanceof RestartPods restart) {
      return new PodRestart(restart.controller(), restart.node()).describe();
    } else if (change instanceof HostChange host) {
      return HostEdit.describe(
          host.node(),
          host.edits().stream().map(FileEdit::path).distinct().toList(),
          host.service().orElse(""));
    }
    List<String> nodes = ((ManualSteps) change).nodes();
    return nodes.isEmpty() ? "Run by hand" : "Run by hand on " + Words.list(nodes);
  }

  static Optional<String> restart(Change change) {
    if (change instanceof HostChange host) {
      return host.service()
          .map(
              service ->
                  service
                      + " on "
                      + host.node()
                      + (service.equals("docker")
                          ? "; without live-restore, that stops every container there"
                          : "; its unit's KillMode, which a live preview reads, decides whether containers are stopped"));
    } else if (change instanceof RestartPods restart) {
      return Optional.of(podsOf(restart.controller(), restart.node()));
    } else if (change instanceof RecreateWorkload recreate) {
      return Optional.of(recreate.target() + ", when you replace it");
    } else if (change instanceof CreateObject create && create.risk() == Risk.RESTART) {
      return Optional.of(
          "the container runtime of each accelerator node, when the operator installs its toolkit");
    } else if (change instanceof ObjectChange object && object.risk() == Risk.RESTART) {
      Ref target = object.target();
      return Optional.of(
          target.namespace().isEmpty()
              ? "the operator's pods that " + target + " governs, if the change affects them"
              : podsOf(target, ""));
    }
    return Optional.empty();
  }

  static String podsOf(Ref controller, String node) {
    return "the pods of " + controller + (node.isEmpty() ? "" : " on " + node);
  }
}
