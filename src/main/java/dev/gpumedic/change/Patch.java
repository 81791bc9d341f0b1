package dev.gpumedic.change;

import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.evidence.redaction.Redaction;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Tree;
import io.fabric8.zjsonpatch.JsonPatch;
import io.fabric8.zjsonpatch.JsonPatchException;
import java.util.List;
import tools.jackson.databind.json.JsonMapper;

/**
 * Sets fields of an object. A merge adds tolerations and never drops one, so one that was added
 * after the evidence was read is kept.
 *
 * @param before what the evidence shows of the same fields, for the diff alone
 */
public record Patch(Ref target, Type type, Tree body, Tree before, Risk risk)
    implements ObjectChange {
  /** As kubectl's {@code --type} names them. */
  public enum Type {
    STRATEGIC,
    MERGE,
    JSON
  }

  public Patch {
    risk = body.json().contains(Redaction.MASK) ? Risk.MANUAL : risk;
  }

  /** Whether it was made from a redacted value, which must never be written back. */
  public boolean repeatsMask() {
    return body.json().contains(Redaction.MASK);
  }

  @Override
  public String describe() {
    return "Patch " + target;
  }

  @Override
  public List<String> commands(Workstation workstation) {
    return List.of(
        workstation.kubectl("patch", target, "--type", Words.of(type), "-p", body.json()));
  }

  @Override
  public String diff() {
    return type == Type.JSON ? "" : Diffs.ofPatch(target, before, applyTo(before));
  }

  @Override
  public Tree applyTo(Tree object) {
    return switch (type) {
      case STRATEGIC -> MergePatches.strategic(object, Tolerations.kept(object, body));
      case MERGE -> MergePatches.plain(object, Tolerations.kept(object, body));
      case JSON -> operate(object);
    };
  }

  private Tree operate(Tree object) {
    JsonMapper mapper = JsonMapper.shared();
    try {
      return Documents.read(
          JsonPatch.apply(mapper.readTree(body.json()), mapper.readTree(object.json())).toString(),
          Tree.class);
    } catch (JsonPatchException exception) {
      throw Failure.notDone(
          "The patch does not apply to "
              + target
              + " as it is now ("
              + exception.getMessage()
              + "); diagnose again.");
    }
  }
}
