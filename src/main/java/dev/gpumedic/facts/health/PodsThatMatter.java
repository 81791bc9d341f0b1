package dev.gpumedic.facts.health;

import dev.gpumedic.evidence.Inventory;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.facts.model.ControllerFacts;
import dev.gpumedic.facts.model.Role;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * The pods that a diagnosis of a big cluster starts from: those in trouble anywhere, those on
 * accelerator nodes, and the device plugins' own, which may mark a node as an accelerator node.
 */
final class PodsThatMatter {
  private PodsThatMatter() {}

  /** What is still unread of them is remembered in the selection. */
  static List<Pod> in(SubjectSelection selection) {
    Snapshot snapshot = selection.cluster().snapshot();
    Inventory<Pod> pods = snapshot.inventory(Kinds.POD);
    if (pods.covers(Scope.ALL)
        || snapshot.whyUnread(new Need.Listing(Kinds.POD, Scope.ALL)).isPresent()
        // Without an accelerator node, any pod may be the only sign of one.
        || (pods.covers(Scope.TROUBLED) && selection.nodes().isEmpty())) {
      return selection.known(Kinds.POD, Scope.ALL);
    }
    Stream<String> namespaces =
        Stream.concat(
            selection.focus().namespace().stream(),
            selection.controllers().stream()
                .filter(controller -> controller.role() == Role.PLUGIN)
                .map(ControllerFacts::namespace));
    List<Scope> scopes =
        pods.covers(Scope.TROUBLED)
            ? Stream.<Scope>concat(
                    selection.nodes().stream().map(node -> new Scope.OnNode(node.name())),
                    namespaces.map(Scope.InNamespace::new))
                .toList()
            : List.of(Scope.TROUBLED);
    scopes.forEach(scope -> selection.known(Kinds.POD, scope));
    // In the order of one list, so that the report is the same.
    return pods.items().stream()
        .sorted(Comparator.comparing(Pod::namespace).thenComparing(Pod::name))
        .toList();
  }
}
