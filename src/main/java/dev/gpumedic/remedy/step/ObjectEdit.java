package dev.gpumedic.remedy.step;

import dev.gpumedic.change.MergePatches;
import dev.gpumedic.change.ObjectChange;
import dev.gpumedic.source.cluster.WriteRequest;
import dev.gpumedic.source.cluster.connect.ApiError;
import dev.gpumedic.source.cluster.write.ObjectAddress;
import dev.gpumedic.source.cluster.write.ObjectWrites;
import dev.gpumedic.source.cluster.write.Permission;
import dev.gpumedic.support.document.Tree;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Takes an object from one {@link DesiredState} to another. */
public record ObjectEdit(
    String description, ObjectAddress address, String uid, Tree before, Tree after)
    implements FixStep.Recorded {
  /** A busy controller's status updates can win this many races in a row. */
  private static final int ATTEMPTS = 8;

  /** Empty if the object is as the changes want it already. */
  public static Optional<ObjectEdit> of(ApplyContext applyContext, List<ObjectChange> changes) {
    ObjectAddress address = ObjectAddress.of(applyContext.cluster(), changes.get(0).target());
    Tree object = read(applyContext, address);
    Tree wanted = object;
    for (ObjectChange change : changes) {
      wanted = change.applyTo(wanted);
    }
    String description =
        changes.stream().map(ObjectChange::describe).distinct().collect(Collectors.joining("; "));
    return Optional.of(
            new ObjectEdit(
                description,
                address,
                uidOf(object),
                DesiredState.of(object),
                DesiredState.of(wanted)))
        .filter(edit -> !edit.before.equals(edit.after));
  }

  static String uidOf(Tree object) {
    return object.at("metadata", "uid").text();
  }

  @Override
  public String describe() {
    return description;
  }

  @Override
  public String diff() {
    return RedactedDiff.diff(address.ref(), before, after);
  }

  @Override
  public List<Permission> permissions() {
    return List.of(address.to("patch"));
  }

  @Override
  public void recheck(ApplyContext applyContext) {
    requireAs(before, read(applyContext, address), "the preview");
  }

  /** Itself, with the result that the server would give. */
  public ObjectEdit dryRun(ApplyContext applyContext) {
    return send(applyContext, WriteRequest::dryRun);
  }

  @Override
  public ObjectEdit perform(ApplyContext applyContext, Consumer<FixProgress> progress) {
    return send(applyContext, write -> write);
  }

  @Override
  public boolean isReversible() {
    return true;
  }

  @Override
  public List<FixStep> reversal(ApplyContext applyContext) {
    Tree object = read(applyContext, address);
    Tree now = DesiredState.of(object);
    if (MergePatches.plain(now, MergePatches.between(after, before)).equals(now)) {
      return List.of();
    }
    requireAs(after, object, "the fix");
    return List.of(
        new ObjectEdit(
            "Put " + address.ref() + " back as it was",
            address,
            uid,
            /* before= */ after,
            /* after= */ before));
  }

  private ObjectEdit send(ApplyContext applyContext, UnaryOperator<WriteRequest> how) {
    for (int attempt = 1; ; attempt++) {
      Tree object = read(applyContext, address);
      requireAs(before, object, "the preview");
      try {
        Tree result =
            applyContext
                .cluster()
                .send(
                    how.apply(
                        ObjectWrites.patch(address, object, DesiredState.whole(patch(), object))));
        return new ObjectEdit(
            description, address, uid, DesiredState.of(object), DesiredState.of(result));
      } catch (ApiError error) {
        if (!error.isConflict() || attempt == ATTEMPTS) {
          throw error;
        }
      }
    }
  }

  private Tree patch() {
    return MergePatches.between(before, after);
  }

  private void requireAs(Tree expected, Tree object, String since) {
    if (!uidOf(object).equals(uid)) {
      throw FixHalted.refused(
          address.ref()
              + " has been deleted and recreated since "
              + since
              + ", so gpumedic leaves it alone.");
    }
    Tree then = DesiredState.guarded(expected, patch());
    Tree now = DesiredState.guarded(DesiredState.of(object), patch());
    if (!then.equals(now)) {
      throw FixHalted.changed(
          address.ref().toString(), since, RedactedDiff.diff(address.ref(), then, now));
    }
  }

  private static Tree read(ApplyContext applyContext, ObjectAddress address) {
    return applyContext
        .cluster()
        .get(address.path())
        .orElseThrow(() -> FixHalted.refused(address.ref() + " no longer exists."));
  }
}
