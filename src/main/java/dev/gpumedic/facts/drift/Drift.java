package dev.gpumedic.facts.drift;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.facts.driver.Driver;
import dev.gpumedic.facts.health.PoolComparison;
import dev.gpumedic.facts.model.LikeNodes;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.operator.Operands;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Regex;
import dev.gpumedic.support.document.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The nodes whose versions differ from those that most of their pool has. It asks for nothing. */
public final class Drift {
  /** A pool that has gained a node with the newer version this lately is still being upgraded. */
  private static final Duration ROLLING = Duration.ofHours(3);

  private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");
  private static final int NAMED = 3;

  /** Versions that only a vendor's commands on the host show, and the labels of an upgrade. */
  @Table("drift")
  record Sources(List<Version> versions, Regex upgradeLabels, List<String> splitBy) {}

  record Version(String name, String command, Regex matches) {}

  private final Map<NodeFacts, List<Quote>> odd = new HashMap<>();

  private Drift(List<NodeFacts> pool) {
    if (pool.size() < 3) {
      return;
    }
    NodeFacts first = pool.get(0);
    Sources sources = first.cluster().vendors().table(Sources.class, first.vendor());
    pool.stream()
        .collect(Collectors.groupingBy(node -> purpose(node, sources)))
        .values()
        .forEach(nodes -> compare(nodes, sources));
  }

  /** Each version in which the node is the odd one. */
  public static List<Quote> of(NodeFacts node) {
    LikeNodes pool = LikeNodes.of(node);
    return pool.analysis(Drift.class, () -> new Drift(pool.nodes()))
        .odd
        .getOrDefault(node, List.of());
  }

  /** The versions that it compares, by the name of their part. */
  public static Map<String, String> versions(NodeFacts node) {
    return versions(node, node.cluster().vendors().table(Sources.class, node.vendor()));
  }

  /** Nodes of one pool that are meant to differ have different values of this. */
  private static List<String> purpose(NodeFacts node, Sources sources) {
    List<String> parts = new ArrayList<>();
    parts.add(node.model().isEmpty() && node.probed() ? LikeNodes.hardware(node) : "");
    sources.splitBy().forEach(label -> parts.add(node.labels().getOrDefault(label, "")));
    return parts;
  }

  private void compare(List<NodeFacts> nodes, Sources sources) {
    Map<String, Map<String, List<NodeFacts>>> holders = new LinkedHashMap<>();
    for (NodeFacts node : nodes) {
      versions(node, sources)
          .forEach(
              (part, version) ->
                  holders
                      .computeIfAbsent(part, unused -> new LinkedHashMap<>())
                      .computeIfAbsent(version, unused -> new ArrayList<>())
                      .add(node));
    }
    holders.values().removeIf(versions -> versions.size() == 1);
    if (!holders.isEmpty() && nodes.stream().noneMatch(node -> isUpgrading(node, sources))) {
      holders.forEach(this::noteOdd);
    }
  }

  private void noteOdd(String part, Map<String, List<NodeFacts>> holders) {
    Map.Entry<String, List<NodeFacts>> usual =
        holders.entrySet().stream()
            .max(Comparator.comparing(each -> each.getValue().size()))
            .orElseThrow();
    int count = usual.getValue().size();
    if (2 * count <= holders.values().stream().mapToInt(List::size).sum()) {
      return;
    }
    String most =
        count > NAMED
            ? count + " similar nodes"
            : Words.list(usual.getValue().stream().map(NodeFacts::name).toList());
    holders.forEach(
        (version, nodes) -> {
          boolean newer = Arrays.compare(numbers(version), numbers(usual.getKey())) > 0;
          if (version.equals(usual.getKey())
              || (newer ? nodes : usual.getValue()).stream().anyMatch(Drift::changedLately)) {
            return;
          }
          String text = "%s %s, where %s have %s".formatted(part, version, most, usual.getKey());
          nodes.stream()
              .filter(
                  node ->
                      !node.leaving()
                          && driverPool(node).equals(driverPool(usual.getValue().get(0))))
              .forEach(
                  node ->
                      odd.computeIfAbsent(node, unused -> new ArrayList<>())
                          .add(new Quote(node.ref().toString(), text)));
        });
  }

  private static Optional<String> driverPool(NodeFacts node) {
    return Unknown.ifKnown(() -> Operands.of(node).driverPool())
        .flatMap(pool -> pool.map(Object::toString));
  }

  private static Map<String, String> versions(NodeFacts node, Sources sources) {
    Map<String, String> versions = new LinkedHashMap<>();
    versions.put("driver", Driver.of(node).version());
    versions.put("runtime", node.runtimeVersion());
    for (Version each : node.probed() ? sources.versions() : List.<Version>of()) {
      Optional.ofNullable(node.host().evidence().commands().get(each.command()))
          .flatMap(output -> each.matches().first(output.text()))
          .ifPresent(version -> versions.put(each.name(), version));
    }
    versions.values().removeIf(String::isEmpty);
    return versions;
  }

  private static boolean isUpgrading(NodeFacts node, Sources sources) {
    return Stream.of(node.labels(), node.annotations())
        .flatMap(marks -> marks.entrySet().stream())
        .anyMatch(
            mark ->
                node.cluster()
                    .vendors()
                    .finds(sources.upgradeLabels(), mark.getKey() + "=" + mark.getValue()));
  }

  private static boolean changedLately(NodeFacts node) {
    Instant since = node.cluster().now().minus(ROLLING);
    return PoolComparison.lastChange(node).isAfter(since);
  }

  private static int[] numbers(String version) {
    return NUMBER
        .matcher(version)
        .results()
        .mapToInt(each -> Integer.parseInt(each.group()))
        .toArray();
  }
}
