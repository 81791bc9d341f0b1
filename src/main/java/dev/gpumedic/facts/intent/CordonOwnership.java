package dev.gpumedic.facts.intent;

import dev.gpumedic.evidence.kube.Node;
import java.util.Optional;

/** Whether a node is gpumedic's to put back in service. A release and an undo both ask here. */
public final class CordonOwnership {
  private static final String OWN_MANAGER = "gpumedic";

  private CordonOwnership() {}

  /** Why it is not, as sentences. */
  public static Optional<String> objection(Node node) {
    Optional<QuarantineRecord> record = QuarantineRecord.of(node);
    return OutOfService.othersOn(node)
        .map(
            marks ->
                marks + " gpumedic lifts only its own quarantine, so that must be cleared first.")
        .or(
            () ->
                otherSetter(node)
                    .filter(setter -> record.filter(QuarantineRecord::cordonedBefore).isEmpty())
                    .map(
                        setter ->
                            "%s is cordoned, but not by gpumedic: someone set this cordon through %s, so it stays.%s"
                                .formatted(
                                    node.name(),
                                    setter,
                                    record.isEmpty()
                                        ? ""
                                        : " The quarantine on record ended earlier, when the node was uncordoned by hand.")));
  }

  /** The program, other than gpumedic, that the API server names as the cordon's writer. */
  static Optional<String> otherSetter(Node node) {
    return node.metadata()
        .managersOf(OutOfService.CORDON)
        .filter(manager -> node.spec().unschedulable() && !manager.equals(OWN_MANAGER))
        .findFirst();
  }
}
