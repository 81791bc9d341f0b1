package dev.gpumedic.change;

import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.document.Tree;

/** A change to the fields of an object that exists. */
public sealed interface ObjectChange extends Change
    permits Patch, HoldDriverUpgrade, SetLabel, SetTaint, Cordon, SetVariables, PatchTemplate {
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
