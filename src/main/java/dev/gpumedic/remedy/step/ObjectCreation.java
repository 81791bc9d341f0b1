package dev.gpumedic.remedy.step;

import dev.gpumedic.change.CreateObject;
import dev.gpumedic.change.MergePatches;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.source.cluster.write.ObjectAddress;
import dev.gpumedic.source.cluster.write.ObjectWrites;
import dev.gpumedic.source.cluster.write.Permission;
import dev.gpumedic.support.document.Tree;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Creates an object.
 *
 * @param uid empty until it is made
 * @param made its {@link DesiredState} as the server stored it, or would
 */
public record ObjectCreation(ObjectAddress address, Tree manifest, String uid, Tree made)
    implements FixStep.Recorded {
  /** Empty if it exists already with all that the manifest says. */
  public static Optional<ObjectCreation> of(ApplyContext applyContext, CreateObject change) {
    Tree manifest = change.manifest();
    ObjectAddress address =
        ObjectAddress.of(applyContext.cluster(), manifest.at("apiVersion").text(), change.target());
    Optional<Tree> there = applyContext.cluster().get(address.path());
    if (there.isEmpty()) {
      return Optional.of(new ObjectCreation(address, manifest, "", DesiredState.of(manifest)));
    }
    Tree now = DesiredState.of(there.get());
    Tree wanted = DesiredState.of(MergePatches.strategic(there.get(), manifest));
    if (!now.equals(wanted)) {
      throw new FixHalted(
          FixOutcome.Status.REFUSED,
          address.ref() + " exists already, and differs; gpumedic does not overwrite it.",
          RedactedDiff.diff(address.ref(), now, wanted));
    }
    return Optional.empty();
  }

  @Override
  public String describe() {
    return "Create " + address.ref();
  }

  @Override
  public String diff() {
    return RedactedDiff.diff(address.ref(), Tree.none(), manifest);
  }

  @Override
  public List<Permission> permissions() {
    return List.of(address.to("create"));
  }

  @Override
  public void recheck(ApplyContext applyContext) {
    Optional<Tree> there = applyContext.cluster().get(address.path());
    if (there.isPresent()) {
      throw FixHalted.changed(
          address.ref().toString(),
          "the preview",
          RedactedDiff.diff(address.ref(), Tree.none(), DesiredState.of(there.get())));
    }
  }

  public ObjectCreation dryRun(ApplyContext applyContext) {
    return new ObjectCreation(
        address,
        manifest,
        "",
        DesiredState.of(
            applyContext.cluster().send(ObjectWrites.create(address, manifest).dryRun())));
  }

  @Override
  public ObjectCreation perform(ApplyContext applyContext, Consumer<FixProgress> progress) {
    Tree result = applyContext.cluster().send(ObjectWrites.create(address, manifest));
    return new ObjectCreation(address, manifest, ObjectEdit.uidOf(result), DesiredState.of(result));
  }

  /** Deleting a namespace would take with it whatever has been put there since. */
  @Override
  public boolean isReversible() {
    return !address.ref().is(Kinds.NAMESPACE);
  }

  @Override
  public List<FixStep> reversal(ApplyContext applyContext) {
    Optional<Tree> there =
        isReversible() ? applyContext.cluster().get(address.path()) : Optional.empty();
    if (there.isEmpty()) {
      return List.of();
    }
    ObjectDeletion removal =
        new ObjectDeletion(address, uid.isEmpty() ? ObjectEdit.uidOf(there.get()) : uid, made);
    removal.requireUnchanged(there.get(), "the fix");
    return List.of(removal);
  }
}
