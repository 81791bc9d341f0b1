package dev.gpumedic.facts.scheduling;

import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Event;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.support.Lazy;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Malformed;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** What the cluster autoscaler reports of its pools. */
final class Autoscaler {
  static final Ref STATUS = Kinds.CONFIG_MAP.ref("kube-system", "cluster-autoscaler-status");
  private static final Pattern OLD_GROUP =
      Pattern.compile(
          "Name:\\s+(\\S+)\\s+Health:[^\\n]*cloudProviderTarget=(\\d{1,9}) \\(minSize=(\\d{1,9}), maxSize=(\\d{1,9})\\).*?ScaleUp:\\s+(\\w+)",
          Pattern.DOTALL);

  /** The status, as it is written from version 1.30. */
  record Status(List<Group> nodeGroups) {}

  record Group(String name, Health health, Growth scaleUp) {}

  record Health(int cloudProviderTarget, int minSize, int maxSize) {}

  record Growth(String status, Backoff backoffInfo) {}

  record Backoff(String errorCode, String errorMessage) {}

  private final ClusterFacts cluster;
  private final Lazy<List<NodePool>> pools = new Lazy<>(this::readPools);
  private final Lazy<List<Event>> failures = new Lazy<>(this::readFailures);

  private final Lazy<Boolean> karpenter = new Lazy<>(this::findKarpenter);

  Autoscaler(ClusterFacts cluster) {
    this.cluster = cluster;
  }

  /** Empty if there is no autoscaler, or its status cannot be read. */
  List<NodePool> pools() {
    return pools.get();
  }

  /** Its failed scale-ups and Karpenter's failed launches, the newest first. */
  List<Event> failures() {
    return failures.get();
  }

  /** Whether Karpenter, which publishes no status, has made any of the nodes. */
  boolean isKarpenter() {
    return karpenter.get();
  }

  private boolean findKarpenter() {
    return cluster.nodes().stream()
        .anyMatch(node -> node.labels().containsKey("karpenter.sh/nodepool"));
  }

  private List<Event> readFailures() {
    return Unknown.mapAll(
            List.of(STATUS.namespace(), "default"),
            namespace ->
                cluster
                    .askFor(
                        () ->
                            cluster.snapshot().list(Kinds.EVENT, new Scope.InNamespace(namespace)))
                    .orElse(List.of()))
        .stream()
        .flatMap(List::stream)
        .filter(
            event ->
                event.type().equals("Warning")
                    && (event.involvedObject().ref().equals(STATUS)
                        || event.involvedObject().kind().equals("NodeClaim")))
        .sorted(Comparator.comparing(Event::lastSeen).reversed())
        .toList();
  }

  private List<NodePool> readPools() {
    String text =
        cluster
            .askFor(
                () -> cluster.snapshot().find(Kinds.CONFIG_MAP, STATUS.namespace(), STATUS.name()))
            .flatMap(found -> found)
            .map(map -> map.data().get("status"))
            .orElse("");
    return groups(text).stream()
        .map(
            group -> {
              String name = group.name().substring(group.name().lastIndexOf('/') + 1);
              Backoff backoff = group.scaleUp().backoffInfo();
              return new NodePool(
                  name,
                  group.health().cloudProviderTarget(),
                  group.health().minSize(),
                  group.health().maxSize(),
                  group.scaleUp().status(),
                  (backoff.errorCode() + " " + backoff.errorMessage()).strip(),
                  group.health().cloudProviderTarget() == 0 ? Optional.empty() : sample(name));
            })
        .toList();
  }

  private static List<Group> groups(String text) {
    List<Group> old =
        OLD_GROUP
            .matcher(text)
            .results()
            .map(
                match ->
                    new Group(
                        match.group(1),
                        new Health(
                            Integer.parseInt(match.group(2)),
                            Integer.parseInt(match.group(3)),
                            Integer.parseInt(match.group(4))),
                        new Growth(match.group(5), new Backoff("", ""))))
            .toList();
    try {
      return old.isEmpty() && text.contains("nodeGroups")
          ? Documents.read(text, Status.class).nodeGroups()
          : old;
    } catch (Malformed unreadable) {
      return List.of(); // The pod's own events still say what the autoscaler decided.
    }
  }

  /**
   * On AKS and GKE a node's name starts with its group's; elsewhere the group's holds the pool's
   * label.
   */
  private Optional<NodeFacts> sample(String group) {
    String stem = group.replaceFirst("grp$", "");
    return cluster.nodes().stream()
        .filter(node -> node.name().startsWith(stem))
        .findFirst()
        .or(
            () ->
                cluster.nodes().stream()
                    .filter(
                        node ->
                            ("-" + group + "-").contains("-" + NodePool.labelOf(node) + "-")
                                && !NodePool.labelOf(node).isEmpty())
                    .max(Comparator.comparing(node -> NodePool.labelOf(node).length())));
  }
}
