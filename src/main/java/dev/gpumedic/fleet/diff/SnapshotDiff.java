package dev.gpumedic.fleet.diff;

import dev.gpumedic.change.Diffs;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.ApiObject;
import dev.gpumedic.evidence.kube.ClusterPolicy;
import dev.gpumedic.evidence.kube.Condition;
import dev.gpumedic.evidence.kube.ContainerStatus;
import dev.gpumedic.evidence.kube.Controller;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.LabelSelector;
import dev.gpumedic.evidence.kube.Node;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.evidence.kube.PodSpec;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.evidence.kube.Taint;
import dev.gpumedic.facts.driver.Driver;
import dev.gpumedic.facts.history.SpecDifference;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.OperatorProduct;
import dev.gpumedic.facts.scheduling.AcceleratorPods;
import dev.gpumedic.fleet.diff.Difference.Topic;
import dev.gpumedic.support.document.Quantity;
import dev.gpumedic.support.document.Tree;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares the objects and hosts of two diagnoses. What either did not read is no change. */
public final class SnapshotDiff {
  private static final String NONE = "none";

  private final ClusterFacts before;
  private final ClusterFacts after;
  private final List<Difference> found = new ArrayList<>();

  private SnapshotDiff(ClusterFacts before, ClusterFacts after) {
    this.before = before;
    this.after = after;
  }

  public static List<Difference> between(
      ClusterFacts before, ClusterFacts after, LabelSelector nodes) {
    SnapshotDiff diff = new SnapshotDiff(before, after);
    diff.pair(
        Kinds.NODE,
        Topic.NODES,
        (cluster, node) ->
            nodes.matches(node.labels())
                && Unknown.ifKnown(cluster.node(node)::accelerated).orElse(false),
        (old, now) -> diff.compare(before.node(old), after.node(now)));
    for (Kind<Controller> kind : List.of(Kinds.DAEMON_SET, Kinds.DEPLOYMENT)) {
      diff.pair(
          kind,
          Topic.CONFIGURATION,
          (cluster, each) -> cluster.controller(kind, each).inStack(),
          (old, now) -> diff.compare(kind.ref(now), old.podSpec(), now.podSpec()));
    }
    for (OperatorProduct product : OperatorProduct.all(after)) {
      Kind<ClusterPolicy> kind = product.policyKind(after);
      diff.pair(
          kind,
          Topic.CONFIGURATION,
          (cluster, each) -> true,
          (old, now) ->
              diff.settings(kind.ref(now), "spec", old.spec().whole(), now.spec().whole()));
    }
    diff.pair(Kinds.RUNTIME_CLASS, Topic.CONFIGURATION, (cluster, each) -> true, (old, now) -> {});
    diff.both(
        Kinds.CONFIG_MAP,
        (old, now) -> diff.files(Kinds.CONFIG_MAP.ref(now), old.data(), now.data()));
    diff.both(Kinds.POD, diff::restarts);
    return diff.found.stream()
        .sorted(Comparator.comparing(Difference::topic).thenComparing(Difference::subject))
        .toList();
  }

  /** Notes the objects that came or went, where the other side's list covers their place. */
  private <T extends ApiObject> void pair(
      Kind<T> kind, Topic topic, BiPredicate<ClusterFacts, T> matters, BiConsumer<T, T> compare) {
    before.snapshot().seen(kind).stream()
        .filter(old -> matters.test(before, old) && isAbsent(kind, old, after))
        .forEach(old -> note(topic, kind.ref(old), "exists", true, false));
    after.snapshot().seen(kind).stream()
        .filter(now -> matters.test(after, now) && isAbsent(kind, now, before))
        .forEach(now -> note(topic, kind.ref(now), "exists", false, true));
    both(
        kind,
        (old, now) -> {
          if (matters.test(before, old) || matters.test(after, now)) {
            compare.accept(old, now);
          }
        });
  }

  private <T extends ApiObject> void both(Kind<T> kind, BiConsumer<T, T> compare) {
    Map<Ref, T> old =
        before.snapshot().seen(kind).stream().collect(Collectors.toMap(kind::ref, each -> each));
    after
        .snapshot()
        .seen(kind)
        .forEach(
            now ->
                Optional.ofNullable(old.get(kind.ref(now)))
                    .ifPresent(each -> compare.accept(each, now)));
  }

  private static <T extends ApiObject> boolean isAbsent(Kind<T> kind, T object, ClusterFacts in) {
    return Unknown.ifKnown(
            () -> in.snapshot().find(kind, object.namespace(), object.name()).isEmpty())
        .orElse(false);
  }

  private void compare(NodeFacts old, NodeFacts now) {
    Ref node = now.ref();
    note(Topic.NODES, node, "Ready", old.ready(), now.ready());
    note(Topic.NODES, node, "cordoned", old.cordoned(), now.cordoned());
    note(Topic.NODES, node, "taints", listed(old.taints()), listed(now.taints()));
    conditions(old.object(), now.object());
    String oldBoot = old.object().status().nodeInfo().bootID();
    String newBoot = now.object().status().nodeInfo().bootID();
    if (!oldBoot.isEmpty() && !newBoot.isEmpty()) {
      note(Topic.NODES, node, "bootID", oldBoot, newBoot);
    }
    entries(
        Topic.DEVICES,
        node,
        "capacity of ",
        devices(old, Node.Status::capacity),
        devices(now, Node.Status::capacity));
    entries(
        Topic.DEVICES,
        node,
        "allocatable ",
        devices(old, Node.Status::allocatable),
        devices(now, Node.Status::allocatable));
    Map<String, String> oldVersions = versions(old);
    versions(now)
        .forEach(
            (part, version) -> {
              String was = oldVersions.getOrDefault(part, "");
              if (!was.isEmpty() && !version.isEmpty()) {
                note(Topic.VERSIONS, node, part, was, version);
              }
            });
    entries(Topic.CONFIGURATION, node, "label ", old.labels(), now.labels());
    if (old.probed() && now.probed()) {
      Set<String> paths = new TreeSet<>(old.host().evidence().files().keySet());
      paths.addAll(now.host().evidence().files().keySet());
      // The kernel's own files count things, and so always differ.
      paths.removeIf(path -> path.startsWith("/proc/") || path.startsWith("/sys/"));
      for (String path : paths) {
        Unknown.ifKnown(() -> List.of(old.host().file(path).text(), now.host().file(path).text()))
            .ifPresent(texts -> file(node, path, texts.get(0), texts.get(1)));
      }
    }
  }

  private void conditions(Node old, Node now) {
    List<Condition> were = old.status().conditions();
    List<Condition> are = now.status().conditions();
    // A silent node's conditions all turn Unknown, which says no more than Ready does.
    if (were.isEmpty() || are.isEmpty() || old.isSilent() || now.isSilent()) {
      return;
    }
    Stream.concat(were.stream(), are.stream())
        .map(Condition::type)
        .distinct()
        .filter(type -> !type.equals("Ready"))
        .forEach(
            type -> {
              String was = Condition.find(were, type).map(Condition::status).orElse("");
              Optional<Condition> is = Condition.find(are, type);
              if (!was.equals(is.map(Condition::status).orElse(""))) {
                note(
                    Topic.NODES,
                    Ref.node(now.name()),
                    "condition " + type,
                    was,
                    is.map(SnapshotDiff::withMessage).orElse(""));
              }
            });
  }

  private static String withMessage(Condition condition) {
    return condition.status()
        + (condition.message().isEmpty() ? "" : " (" + condition.message() + ")");
  }

  private void settings(Ref policy, String path, Tree old, Tree now) {
    if (old.fields().isEmpty() && now.fields().isEmpty()) {
      if (!old.equals(now)) {
        note(Topic.CONFIGURATION, policy, path, setting(old), setting(now));
      }
      return;
    }
    keys(old.fields(), now.fields())
        .forEach(key -> settings(policy, path + "." + key, old.at(key), now.at(key)));
  }

  private static String setting(Tree value) {
    return value.items().isEmpty() ? value.text() : value.json();
  }

  private void compare(Ref controller, PodSpec old, PodSpec now) {
    for (SpecDifference each : SpecDifference.between(old, now)) {
      note(
          each.field().contains("image") ? Topic.VERSIONS : Topic.CONFIGURATION,
          controller,
          each.field(),
          each.one(),
          each.other());
    }
  }

  private void restarts(Pod old, Pod now) {
    if (old.metadata().uid().equals(now.metadata().uid())
        && AcceleratorPods.include(after, now.spec())) {
      note(Topic.RESTARTS, Kinds.POD.ref(now), "restarts", restarts(old), restarts(now));
    }
  }

  private static int restarts(Pod pod) {
    return Stream.concat(
            pod.status().initContainerStatuses().stream(),
            pod.status().containerStatuses().stream())
        .mapToInt(ContainerStatus::restartCount)
        .sum();
  }

  private static Map<String, String> devices(
      NodeFacts node, Function<Node.Status, Map<String, Quantity>> part) {
    return part.apply(node.object().status()).entrySet().stream()
        .filter(each -> node.cluster().resourceNames().isAccelerator(each.getKey()))
        .collect(
            Collectors.toMap(Map.Entry::getKey, each -> Long.toString(each.getValue().whole())));
  }

  private static Map<String, String> versions(NodeFacts node) {
    Node.Info info = node.object().status().nodeInfo();
    return new TreeMap<>(
        Map.of(
            "driver",
            Unknown.ifKnown(Driver.of(node)::version).orElse(""),
            "kernel",
            info.kernelVersion(),
            "OS",
            info.osImage(),
            "runtime",
            info.containerRuntimeVersion(),
            "kubelet",
            info.kubeletVersion()));
  }

  private static String listed(List<Taint> taints) {
    return taints.stream().map(Taint::toString).sorted().collect(Collectors.joining(", "));
  }

  private void entries(
      Topic topic, Ref subject, String prefix, Map<String, String> old, Map<String, String> now) {
    keys(old, now)
        .forEach(
            key ->
                note(
                    topic,
                    subject,
                    prefix + key,
                    old.getOrDefault(key, NONE),
                    now.getOrDefault(key, NONE)));
  }

  private void files(Ref subject, Map<String, String> old, Map<String, String> now) {
    keys(old, now)
        .forEach(key -> file(subject, key, old.getOrDefault(key, ""), now.getOrDefault(key, "")));
  }

  private static Stream<String> keys(Map<String, ?> old, Map<String, ?> now) {
    return Stream.concat(old.keySet().stream(), now.keySet().stream()).distinct().sorted();
  }

  private void file(Ref subject, String name, String old, String now) {
    if (!old.equals(now)) {
      found.add(
          new Difference(
              Topic.CONFIGURATION, subject, name, "", "", Diffs.between(name, old, now)));
    }
  }

  private <T> void note(Topic topic, Ref subject, String what, T old, T now) {
    if (!old.equals(now)) {
      found.add(new Difference(topic, subject, what, shown(old), shown(now), ""));
    }
  }

  private static <T> String shown(T value) {
    return value instanceof Boolean holds
        ? (holds ? "yes" : "no")
        : value.toString().isEmpty() ? NONE : value.toString();
  }
}
