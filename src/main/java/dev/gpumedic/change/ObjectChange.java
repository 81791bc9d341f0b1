package dev.gpumedic.change;

import dev.gpumedic.evidence.Failure;
import dev.gpumedic.evidence.Ref;
import dev.gpumedic.evidence.read.Tree;

/** A change to the fields of an object that exists. */
public sealed interface ObjectChange extends Change
    permits Patch, Hold, Label, SetTaint, Cordon, SetVariables, PatchTemplate {
  Ref target();

  /** Such as "Cordon node/gpu-1". */
  String describe();

  /**
   * The whole object with this change made, and nothing else.
   *
   * @throws Failure if the change does not fit the object
   */
  Tree applyTo(Tree object);
}
