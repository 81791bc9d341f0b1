package dev.gpumedic.fleet.service;

import dev.gpumedic.change.Patch;
import dev.gpumedic.change.Risk;
import dev.gpumedic.evidence.kube.Meta;
import dev.gpumedic.evidence.kube.Node;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.intent.OutOfService;
import dev.gpumedic.support.document.Tree;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Why a node is out of service, who said so and when, as the node's annotations hold it. */
public record QuarantineRecord(String reason, String by, String at) {
  private static final String REASON = "gpumedic.dev/quarantine-reason";
  private static final String BY = "gpumedic.dev/quarantined-by";
  private static final String AT = "gpumedic.dev/quarantined-at";

  static Optional<QuarantineRecord> of(Node node) {
    Map<String, String> annotations = node.metadata().annotations();
    return Optional.ofNullable(annotations.get(REASON))
        .map(
            reason ->
                new QuarantineRecord(
                    reason, annotations.getOrDefault(BY, ""), annotations.getOrDefault(AT, "")));
  }

  /** What else says that the node is out of service: an agent's mark, or a colleague's. */
  static Optional<String> othersOn(Node node) {
    Meta all = node.metadata();
    Map<String, String> rest = new LinkedHashMap<>(all.annotations());
    rest.keySet().removeAll(Set.of(REASON, BY, AT));
    Meta others =
        new Meta(
            all.name(),
            all.namespace(),
            all.uid(),
            all.labels(),
            rest,
            all.ownerReferences(),
            all.finalizers(),
            all.creationTimestamp(),
            all.deletionTimestamp(),
            all.managedFields());
    return OutOfService.of(new Node(others, node.spec(), node.status()));
  }

  /** One write, so that no node is ever cordoned without its reason. */
  Patch imposedOn(Node node) {
    return patch(node, Tree.of(reason), Tree.of(by), Tree.of(at), Tree.of(true));
  }

  static Patch liftedFrom(Node node) {
    return patch(node, Tree.none(), Tree.none(), Tree.none(), Tree.none());
  }

  private static Patch patch(Node node, Tree reason, Tree by, Tree at, Tree cordon) {
    Tree body =
        Tree.mapping()
            .with(REASON, reason)
            .with(BY, by)
            .with(AT, at)
            .under("metadata", "annotations")
            .with("spec", cordon.under("unschedulable"));
    return new Patch(Ref.node(node.name()), Patch.Type.MERGE, body, Tree.mapping(), Risk.SAFE);
  }
}
