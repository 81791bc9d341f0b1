package dev.gpumedic.remedy.preview;

import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Node;
import dev.gpumedic.facts.intent.CordonOwnership;
import dev.gpumedic.facts.intent.FailedTest;
import dev.gpumedic.facts.intent.QuarantineRecord;
import dev.gpumedic.remedy.step.ApplyContext;
import dev.gpumedic.remedy.step.FixHalted;
import dev.gpumedic.remedy.step.FixObstacle;
import dev.gpumedic.remedy.step.FixOutcome;
import dev.gpumedic.remedy.step.FixStep;
import dev.gpumedic.remedy.step.ObjectEdit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Keeps an undo from uncordoning a node that something else now keeps out of service. */
public final class UncordonGuard {
  private UncordonGuard() {}

  /** From the nodes as they are now. */
  public static List<FixObstacle> obstacles(ApplyContext applyContext, List<FixStep> reversal) {
    try {
      return FixHalted.during(
          FixOutcome.Status.REFUSED,
          () ->
              uncordons(reversal)
                  .flatMap(
                      edit ->
                          applyContext
                              .cluster()
                              .find(Kinds.NODE, "", edit.address().ref().name())
                              .flatMap(node -> objection(node, edit))
                              .stream())
                  .map(FixObstacle::refused)
                  .toList());
    } catch (FixHalted unread) {
      return List.of(unread.obstacle());
    }
  }

  static Stream<ObjectEdit> uncordons(List<FixStep> reversal) {
    return reversal.stream()
        .filter(ObjectEdit.class::isInstance)
        .map(ObjectEdit.class::cast)
        .filter(edit -> edit.before().at("spec", "unschedulable").text().equals("true"))
        .filter(edit -> !edit.after().at("spec", "unschedulable").text().equals("true"));
  }

  private static Optional<String> objection(Node node, ObjectEdit edit) {
    String release = " \"gpumedic release " + node.name() + "\" tests it, and then brings it back.";
    boolean quarantinedSince =
        !edit.before()
            .at("metadata", "annotations")
            .fields()
            .keySet()
            .containsAll(QuarantineRecord.keysOn(node));
    return CordonOwnership.objection(node)
        .or(() -> FailedTest.on(node).map(test -> test.sentence(node.name()) + release))
        .or(
            () ->
                Optional.of(
                        "A reason to quarantine " + node.name() + " was recorded since." + release)
                    .filter(unused -> quarantinedSince));
  }
}
