package dev.gpumedic.diagnosis;

import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.Unread;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Node;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The evidence that no flag can get, because its node's kubelet or runtime is down. */
final class DownNodes {
  private static final Unread NO_POD =
      Unread.unavailable(
          "no pod can start on a node that is down; run \"gpumedic host-script | ssh NODE sudo sh >"
              + " host.tar.gz\", and add that file with --host-evidence (for saved evidence, --from)");
  private static final Unread NO_KUBELET =
      Unread.unavailable("the node is down, so its kubelet cannot be asked");

  private DownNodes() {}

  static Set<String> names(Snapshot snapshot) {
    return snapshot.seen(Kinds.NODE).stream()
        .filter(node -> !node.startsPods())
        .map(Node::name)
        .collect(Collectors.toUnmodifiableSet());
  }

  /**
   * In place of the advice to fetch what was not asked for. A read that failed keeps its reason.
   */
  static Unread why(Need need, Unread recorded, Snapshot snapshot) {
    return recorded.reason() == Unread.Reason.NOT_ASKED
        ? outOfReach(need, snapshot).orElse(recorded)
        : recorded;
  }

  static Optional<Unread> outOfReach(Need need, Snapshot snapshot) {
    Predicate<Node> down = node -> !node.startsPods();
    if (need instanceof Need.OnHost host) {
      return node(host.node(), snapshot).filter(down).map(node -> NO_POD).findFirst();
    } else if (need instanceof Need.Exec exec) {
      return nodeOf(exec.namespace(), exec.pod(), snapshot)
          .filter(down)
          .map(node -> NO_KUBELET)
          .findFirst();
    } else if (need instanceof Need.Log log) {
      return nodeOf(log.namespace(), log.pod(), snapshot)
          .filter(Node::isSilent)
          .map(node -> NO_KUBELET)
          .findFirst();
    }
    return Optional.empty();
  }

  private static Stream<Node> nodeOf(String namespace, String pod, Snapshot snapshot) {
    return snapshot.inventory(Kinds.POD).within(new Scope.Named(namespace, pod)).stream()
        .flatMap(found -> node(found.spec().nodeName(), snapshot));
  }

  private static Stream<Node> node(String name, Snapshot snapshot) {
    return snapshot.inventory(Kinds.NODE).within(new Scope.Named("", name)).stream();
  }
}
