package dev.gpumedic.remedy;

import dev.gpumedic.change.Merging;
import dev.gpumedic.change.Reach;
import dev.gpumedic.evidence.Ref;
import dev.gpumedic.facts.reach.ReachRules;
import dev.gpumedic.playbook.reach.Reaches;
import dev.gpumedic.playbook.reach.Trigger;
import java.util.List;
import java.util.Set;

/** The reach of deeds, from what they really change and from the pods that run now. */
final class LiveReach {
  private LiveReach() {}

  static Reach of(Bench bench, List<Trigger> triggers, Set<Ref> spared) {
    return FreshFacts.answer(
        bench, (facts, lacking) -> Reaches.of(triggers, facts, spared, lacking));
  }

  static List<Trigger> triggers(Deed deed) {
    if (deed instanceof Edit edit) {
      return List.of(
          new Trigger.Edited(edit.address().ref(), Merging.between(edit.before(), edit.after())));
    } else if (deed instanceof Creation creation) {
      return List.of(new Trigger.Created(creation.address().ref()));
    } else if (deed instanceof Removal removal) {
      return List.of(new Trigger.Deleted(removal.address().ref()));
    } else if (deed instanceof Restart restart) {
      return List.of(new Trigger.PodsDeleted(restart.controller(), restart.node()));
    } else if (deed instanceof HostEdit edit && edit.endsContainers()) {
      return List.of(new Trigger.ContainersKilled(edit.job().node(), edit.job().service()));
    }
    return List.of();
  }

  /** Whether the deed releases a held node on which an upgrade would now evict pods. */
  static boolean releasesBusyNode(Bench bench, Deed deed) {
    return deed instanceof Edit edit
        && Merging.between(edit.before(), edit.after())
            .at("metadata", "labels")
            .fields()
            .keySet()
            .stream()
            .anyMatch(ReachRules.builtIn()::isHold)
        && of(bench, triggers(deed), Set.of()).isDisruptive();
  }
}
