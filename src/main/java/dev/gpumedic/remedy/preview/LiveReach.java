package dev.gpumedic.remedy.preview;

import dev.gpumedic.change.MergePatches;
import dev.gpumedic.change.Reach;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.OperatorProduct;
import dev.gpumedic.playbook.reach.ReachAnalysis;
import dev.gpumedic.playbook.reach.Trigger;
import dev.gpumedic.remedy.step.ApplyContext;
import dev.gpumedic.remedy.step.FixStep;
import dev.gpumedic.remedy.step.HostEdit;
import dev.gpumedic.remedy.step.ObjectCreation;
import dev.gpumedic.remedy.step.ObjectDeletion;
import dev.gpumedic.remedy.step.ObjectEdit;
import dev.gpumedic.remedy.step.PodRestart;
import dev.gpumedic.support.document.Tables;
import java.util.List;
import java.util.Set;

/** The reach of deeds, from what they really change and from the pods that run now. */
final class LiveReach {
  private LiveReach() {}

  static Reach of(ApplyContext applyContext, List<Trigger> triggers, Set<Ref> spared) {
    return FreshFacts.answer(
        applyContext, (facts, lacking) -> ReachAnalysis.of(triggers, facts, spared, lacking));
  }

  static List<Trigger> triggers(FixStep fixStep) {
    if (fixStep instanceof ObjectEdit edit) {
      return List.of(
          new Trigger.Edited(
              edit.address().ref(), MergePatches.between(edit.before(), edit.after())));
    } else if (fixStep instanceof ObjectCreation creation) {
      return List.of(new Trigger.Created(creation.address().ref()));
    } else if (fixStep instanceof ObjectDeletion removal) {
      return List.of(new Trigger.Deleted(removal.address().ref()));
    } else if (fixStep instanceof PodRestart restart) {
      return List.of(new Trigger.PodsDeleted(restart.controller(), restart.node()));
    } else if (fixStep instanceof HostEdit edit && edit.endsContainers()) {
      return List.of(new Trigger.ContainersKilled(edit.job().node(), edit.job().service()));
    }
    return List.of();
  }

  /** Whether the deed releases a held node on which an upgrade would now evict pods. */
  static boolean releasesBusyNode(ApplyContext applyContext, FixStep fixStep) {
    return fixStep instanceof ObjectEdit edit
        && MergePatches.between(edit.before(), edit.after())
            .at("metadata", "labels")
            .fields()
            .keySet()
            .stream()
            .anyMatch(label -> OperatorProduct.isHold(Tables.BUILT_IN, label))
        && of(applyContext, triggers(fixStep), Set.of()).isDisruptive();
  }
}
