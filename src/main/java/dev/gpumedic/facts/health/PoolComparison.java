package dev.gpumedic.facts.health;

import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Condition;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Node;
import dev.gpumedic.facts.driver.DeviceSupply;
import dev.gpumedic.facts.driver.Driver;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.NodeIndex;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.Subject;
import dev.gpumedic.facts.model.Vendors;
import dev.gpumedic.facts.runtime.ContainerRuntime;
import dev.gpumedic.facts.stack.ComponentPlacement;
import dev.gpumedic.support.Lazy;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Regex;
import dev.gpumedic.support.document.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares a node with the healthy nodes of its pool. Each pool is summed up once. */
public final class PoolComparison {
  private static final int MOST = 8;
  private static final String ABSENT = "";

  @Table("node-comparison")
  record Labels(Regex ignoredLabels, Regex comparedLabels) {}

  private record Pool(String vendor, String name) {}

  /** Every value that the healthy nodes have for each trait, and how many of them have one. */
  private static final class Profile {
    final List<NodeFacts> nodes = new ArrayList<>();
    final Map<String, Set<String>> values = new LinkedHashMap<>();
    final Map<String, Integer> holders = new HashMap<>();
    Instant lastChange = Instant.MIN;

    void add(NodeFacts node, Map<String, String> traits) {
      nodes.add(node);
      traits.forEach(
          (trait, value) -> {
            values.computeIfAbsent(trait, unused -> new TreeSet<>()).add(value);
            holders.merge(trait, 1, Integer::sum);
          });
      lastChange = Collections.max(List.of(lastChange, lastChange(node)));
    }

    String name() {
      return nodes.size() == 1
          ? "healthy " + nodes.get(0).name() + " has"
          : "its " + nodes.size() + " healthy siblings have";
    }
  }

  private final ClusterFacts cluster;
  private final Lazy<Map<Pool, Profile>> profiles = new Lazy<>(this::sumUp);

  private PoolComparison(ClusterFacts cluster) {
    this.cluster = cluster;
  }

  /** What sets a node apart from its healthy siblings, a sentence each. Asks for no evidence. */
  public static List<String> differences(Subject subject) {
    Subject compared = subject instanceof ComponentPlacement placement ? placement.node() : subject;
    return compared instanceof NodeFacts node
        ? of(node.cluster()).compareWithPool(node)
        : List.of();
  }

  public static PoolComparison of(ClusterFacts cluster) {
    return cluster.analysis(PoolComparison.class, () -> new PoolComparison(cluster));
  }

  /** Without a healthy node in its own pool, it is compared with the vendor's other nodes. */
  private List<String> compareWithPool(NodeFacts node) {
    for (Pool pool : pools(node)) {
      Profile profile = profiles.get().get(pool);
      if (profile != null) {
        return compare(node, profile, !pool.name().isEmpty() || node.platform().pool().isEmpty());
      }
    }
    return List.of();
  }

  /** What sets it apart from these nodes, whichever pools they are in. */
  static List<String> differences(NodeFacts node, List<NodeFacts> others) {
    Profile profile = new Profile();
    others.forEach(each -> profile.add(each, traits(each)));
    return compare(node, profile, false);
  }

  public Optional<NodeFacts> twin(NodeFacts node) {
    return pools(node).stream()
        .flatMap(pool -> Stream.ofNullable(profiles.get().get(pool)))
        .flatMap(profile -> profile.nodes.stream())
        .filter(each -> !each.equals(node))
        .findFirst();
  }

  private static List<String> compare(NodeFacts node, Profile profile, boolean samePool) {
    List<String> sentences = new ArrayList<>();
    Map<String, String> own = traits(node);
    Set<String> traits = new LinkedHashSet<>(own.keySet());
    traits.addAll(profile.values.keySet());
    for (String trait : traits) {
      boolean marking = trait.startsWith("label ") || trait.startsWith("taint ");
      String value = own.getOrDefault(trait, ABSENT);
      Set<String> theirs = profile.values.getOrDefault(trait, Set.of());
      boolean allAgree =
          theirs.size() == 1 && profile.holders.getOrDefault(trait, 0) == profile.nodes.size();
      if (own.containsKey(trait) && !theirs.isEmpty()) {
        // Another pool's labels have other values by design.
        if (!theirs.contains(value) && (!marking || (allAgree && samePool))) {
          sentences.add(
              "%s has %s %s; %s %s"
                  .formatted(
                      node.name(),
                      trait,
                      value,
                      profile.name(),
                      Words.list(theirs.stream().limit(MOST).toList())));
        }
      } else if (marking && own.containsKey(trait)) {
        sentences.add(
            "%s has the %s; %s none".formatted(node.name(), spell(trait, value), profile.name()));
      } else if (marking && allAgree) {
        sentences.add(
            "%s is missing the %s that %s"
                .formatted(node.name(), spell(trait, theirs.iterator().next()), profile.name()));
      }
    }
    List<String> shown = new ArrayList<>(sentences.subList(0, Math.min(MOST, sentences.size())));
    Instant changed = lastChange(node);
    if (changed.isAfter(profile.lastChange.plus(Duration.ofHours(1)))) {
      Instant now = node.cluster().now();
      shown.add(
          "%s last joined, restarted or changed readiness %s ago; %s been steady for %s"
              .formatted(
                  node.name(),
                  Words.age(Duration.between(changed, now)),
                  profile.name(),
                  Words.age(Duration.between(profile.lastChange, now))));
    }
    return shown;
  }

  private static String spell(String trait, String value) {
    return value.isEmpty() ? trait : trait + "=" + value;
  }

  private Map<Pool, Profile> sumUp() {
    Map<Pool, Profile> found = new HashMap<>();
    for (Node each : cluster.snapshot().seen(Kinds.NODE)) {
      NodeFacts node = cluster.node(each);
      if (isHealthy(node)) {
        Map<String, String> traits = traits(node);
        pools(node)
            .forEach(
                pool -> found.computeIfAbsent(pool, unused -> new Profile()).add(node, traits));
      }
    }
    return found;
  }

  static boolean isHealthy(NodeFacts node) {
    return Unknown.ifKnown(() -> node.accelerated() && servesAll(node)).orElse(false);
  }

  private static boolean servesAll(NodeFacts node) {
    return node.ready()
        && DeviceSupply.expected(node) > 0
        && !DeviceSupply.lacksDevices(node)
        && Unknown.ifKnown(node::stackPods).orElse(List.of()).stream().noneMatch(PodFacts::stalled)
        && !(node.probed() && Unknown.ifKnown(() -> Driver.of(node).ailing()).orElse(false));
  }

  private static List<Pool> pools(NodeFacts node) {
    return node.vendor().stream()
        .flatMap(
            vendor ->
                Stream.of(node.platform().pool(), "")
                    .distinct()
                    .map(name -> new Pool(vendor.id(), name)))
        .toList();
  }

  /** When it joined, or last changed its readiness. */
  public static Instant lastChange(NodeFacts node) {
    Instant joined = node.object().metadata().creationTimestamp();
    return Condition.find(node.object().status().conditions(), "Ready")
        .map(Condition::lastTransitionTime)
        .filter(joined::isBefore)
        .orElse(joined);
  }

  private static Map<String, String> traits(NodeFacts node) {
    Node.Info info = node.object().status().nodeInfo();
    Map<String, String> traits = new LinkedHashMap<>();
    traits.put("kernel", info.kernelVersion());
    traits.put("OS image", info.osImage());
    traits.put("runtime", node.runtimeVersion());
    traits.put("kubelet", info.kubeletVersion());
    traits.put("device model", node.model());
    traits.put("driver", Driver.of(node).version());
    traits.put(
        "runtime handlers",
        node.object().status().runtimeHandlers().stream()
            .map(Node.Handler::name)
            .filter(name -> !name.isEmpty())
            .sorted()
            .collect(Collectors.joining("+")));
    if (node.probed()) {
      Unknown.ifKnown(() -> ContainerRuntime.of(node).settings())
          .ifPresent(settings -> traits.put("runtime settings", "(" + settings + ")"));
    }
    traits.values().removeIf(String::isEmpty);
    NodeIndex.untolerated(node.object(), List.of())
        .forEach(taint -> traits.put("taint " + taint, ""));
    Vendors vendors = node.cluster().vendors();
    Labels labels = vendors.tables().get(Labels.class);
    new TreeMap<>(node.labels())
        .forEach(
            (key, value) -> {
              if (!vendors.finds(labels.ignoredLabels(), key)
                  || vendors.finds(labels.comparedLabels(), key)) {
                traits.put("label " + key, value);
              }
            });
    return traits;
  }
}
