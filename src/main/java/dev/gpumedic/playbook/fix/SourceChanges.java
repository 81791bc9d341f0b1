package dev.gpumedic.playbook.fix;

import dev.gpumedic.change.ObjectChange;
import dev.gpumedic.change.SetVariables;
import dev.gpumedic.change.SourceChange;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.stack.ManagedBy;
import dev.gpumedic.support.document.Tree;
import java.util.Optional;

/** Puts the change to an object's source before the change to the object. */
final class SourceChanges {
  private SourceChanges() {}

  /** {@code patch} says what {@code change} does, in a form that can go into a manifest. */
  static void add(ClusterFacts cluster, ObjectChange change, Tree patch, FixBuilder draft) {
    Ref target = change.target();
    // A node's labels and a pod's owner say nothing of where its settings come from.
    if (!target.is(Kinds.NODE) && !target.is(Kinds.POD)) {
      KnownManifest.object(cluster, target)
          .map(object -> ManagedBy.of(target, object.metadata()))
          .ifPresent(
              management ->
                  advise(
                      cluster,
                      management,
                      target,
                      patch,
                      !(change instanceof SetVariables),
                      draft));
    }
    draft.add(change);
  }

  /** {@code whole} is false where the patch's list must be added to the source's own by hand. */
  static void advise(
      ClusterFacts cluster,
      ManagedBy management,
      Ref target,
      Tree patch,
      boolean whole,
      FixBuilder draft) {
    if (management.keeper().isEmpty()) {
      return;
    }
    ManagedBy.Keeper keeper = management.keeper().get();
    String reverted =
        "%s is managed by %s, which reverts a live change %s."
            .formatted(target, keeper.name(), keeper.reverts());
    switch (keeper.sort()) {
      case PLATFORM ->
          draft.noteFirst(
              reverted
                  + " Change the add-on's settings with the provider, or turn it off and install your own.");
      case OWNER ->
          draft.noteFirst(reverted + " Make the change there too, if it has a setting for it.");
      case HELM, GIT -> {
        ChartValues charts = cluster.vendors().tables().get(ChartValues.class);
        Optional<Tree> values = charts.values(management.chart(), target, patch);
        boolean upgradable =
            whole && values.isPresent() && keeper.sort() == ManagedBy.Keeper.Sort.HELM;
        String place =
            (values.isPresent() ? "the values of " : "the manifest of " + target + " in ")
                + keeper.name();
        draft.noteFirst(
            reverted
                + " To make it last, change "
                + place
                + "; \"gpumedic fix --export DIR\" writes the change as a file.");
        draft.addFirst(
            new SourceChange(
                target,
                whole ? place : place + ", adding to the list that is there",
                values.isPresent(),
                values.orElse(patch),
                upgradable ? Optional.of(charts.release(management)) : Optional.empty()));
      }
    }
  }
}
