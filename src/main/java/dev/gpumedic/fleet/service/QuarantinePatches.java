package dev.gpumedic.fleet.service;

import dev.gpumedic.change.Patch;
import dev.gpumedic.change.Risk;
import dev.gpumedic.evidence.kube.Node;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.intent.QuarantineRecord;
import dev.gpumedic.support.document.Tree;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The record and the cordon change in one write, so that no node is cordoned without its reason.
 */
final class QuarantinePatches {
  private QuarantinePatches() {}

  /** A standing record is only added to. One that has ended is replaced. */
  static Patch impose(QuarantineRecord record, Node node) {
    Map<String, Tree> annotations = removal(node);
    record.annotations().forEach((key, value) -> annotations.put(key, Tree.of(value)));
    if (QuarantineRecord.standingOn(node).isPresent()) {
      QuarantineRecord.keysOn(node).forEach(annotations::remove);
    }
    return patch(node, body(annotations).with("spec", Tree.of(true).under("unschedulable")));
  }

  static Patch lift(QuarantineRecord record, Node node) {
    Tree body = body(removal(node));
    return patch(
        node,
        record.cordonedBefore() ? body : body.with("spec", Tree.none().under("unschedulable")));
  }

  private static Map<String, Tree> removal(Node node) {
    Map<String, Tree> annotations = new LinkedHashMap<>();
    QuarantineRecord.keysOn(node).forEach(key -> annotations.put(key, Tree.none()));
    return annotations;
  }

  private static Tree body(Map<String, Tree> annotations) {
    return new Tree.Fields(annotations).under("metadata", "annotations");
  }

  private static Patch patch(Node node, Tree body) {
    return new Patch(Ref.node(node.name()), Patch.Type.MERGE, body, Tree.mapping(), Risk.SAFE);
  }
}
