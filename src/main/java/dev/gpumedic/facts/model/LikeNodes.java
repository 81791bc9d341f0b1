package dev.gpumedic.facts.model;

import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Kinds;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The nodes that should be alike: those of one pool, with one vendor's devices of one model. */
public final class LikeNodes extends Analysed {
  private record Key(String vendor, String pool, String model) {}

  private record Index(Map<Key, LikeNodes> groups) {}

  private final List<NodeFacts> nodes;

  private LikeNodes(List<NodeFacts> nodes) {
    this.nodes = nodes;
  }

  /** Among the nodes that have been read. It asks for nothing. */
  public static LikeNodes of(NodeFacts node) {
    LikeNodes group =
        node.cluster().analysis(Index.class, () -> index(node.cluster())).groups().get(key(node));
    return group == null ? new LikeNodes(List.of(node)) : group;
  }

  public List<NodeFacts> nodes() {
    return nodes;
  }

  /** The PCI ids of its accelerators, which tell models apart where no label does; or empty. */
  public static String hardware(NodeFacts node) {
    return Unknown.ifKnown(
            () ->
                node.host().pci().stream()
                    .filter(PciDevice::computes)
                    .map(PciDevice::device)
                    .distinct()
                    .sorted()
                    .collect(Collectors.joining(" ")))
        .orElse("");
  }

  private static Index index(ClusterFacts cluster) {
    return new Index(
        cluster.snapshot().seen(Kinds.NODE).stream()
            .map(cluster::node)
            .filter(node -> Unknown.ifKnown(node::accelerated).orElse(false))
            .collect(
                Collectors.groupingBy(
                    LikeNodes::key,
                    Collectors.collectingAndThen(Collectors.toList(), LikeNodes::new))));
  }

  private static Key key(NodeFacts node) {
    return new Key(node.vendor().map(Vendor::id).orElse(""), node.platform().pool(), node.model());
  }
}
