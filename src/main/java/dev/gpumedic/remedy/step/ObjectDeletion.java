package dev.gpumedic.remedy.step;

import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.source.cluster.connect.ApiError;
import dev.gpumedic.source.cluster.write.ObjectAddress;
import dev.gpumedic.source.cluster.write.ObjectWrites;
import dev.gpumedic.source.cluster.write.Permission;
import dev.gpumedic.support.document.Tree;
import java.util.List;
import java.util.function.Consumer;

/** Deletes an object that a fix created. */
public record ObjectDeletion(ObjectAddress address, String uid, Tree essence) implements FixStep {
  @Override
  public String describe() {
    return "Delete " + address.ref() + ", which the fix created";
  }

  @Override
  public String diff() {
    return RedactedDiff.diff(address.ref(), essence, Tree.none());
  }

  @Override
  public List<Permission> permissions() {
    return List.of(address.to("delete"));
  }

  @Override
  public void recheck(ApplyContext applyContext) {
    applyContext
        .cluster()
        .get(address.path())
        .ifPresent(object -> requireUnchanged(object, "the preview"));
  }

  @Override
  public FixStep perform(ApplyContext applyContext, Consumer<FixProgress> progress) {
    recheck(applyContext);
    try {
      applyContext.cluster().send(ObjectWrites.delete(address.path(), uid));
    } catch (ApiError error) {
      if (!error.isNotFound()) {
        throw error;
      }
    }
    return this;
  }

  void requireUnchanged(Tree object, String since) {
    // The scheduler writes into a pod's spec, and nobody else can.
    boolean same = address.ref().is(Kinds.POD) || DesiredState.of(object).equals(essence);
    if (!same || !ObjectEdit.uidOf(object).equals(uid)) {
      throw FixHalted.changed(
          address.ref().toString(),
          since,
          RedactedDiff.diff(address.ref(), essence, DesiredState.of(object)));
    }
  }
}
