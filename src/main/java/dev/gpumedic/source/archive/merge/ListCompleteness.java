package dev.gpumedic.source.archive.merge;

import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.kube.ApiObject;
import dev.gpumedic.evidence.kube.Controller;
import dev.gpumedic.evidence.kube.Event;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.MetadataOnly;
import dev.gpumedic.evidence.kube.Node;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.support.document.Quantity;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Holds a list that only looks complete against the other evidence. One that was made with a
 * selector must not give "no plugin" or a wrong count of free devices.
 */
final class ListCompleteness {
  private static final Pattern NODE_COUNT = Pattern.compile("0/(\\d{1,9}) nodes are available");

  private final MergedInputs inputs;
  private final List<Pod> pods;
  private final List<Node> nodes;

  ListCompleteness(MergedInputs inputs) {
    this.inputs = inputs;
    this.pods = inputs.shelf(Kinds.POD).items();
    this.nodes = inputs.shelf(Kinds.NODE).items();
  }

  void settle() {
    Optional<Integer> counted = nodesThatTheSchedulerCounted();
    if (counted.equals(Optional.of(nodes.size())) && !nodes.isEmpty()) {
      inputs.shelf(Kinds.NODE).presume(Scope.ALL);
    }
    doubt(Kinds.NODE, scope -> counted.orElse(0) > nodes.size() || hasPodsOnOtherNodes());
    doubt(Kinds.POD, this::lacksPods);
    for (Kind<Controller> kind : Kinds.CONTROLLERS) {
      doubt(kind, scope -> lacksOwners(kind, scope) || looksSelected(kind, scope));
    }
    coverKindsThatAreNotInstalled();
  }

  private void doubt(Kind<?> kind, Predicate<Scope> contradicted) {
    MergedObjects<?> merged = inputs.shelf(kind);
    boolean wasComplete = merged.isComplete();
    merged.presumed().removeIf(contradicted);
    if (wasComplete && !merged.isComplete()) {
      inputs.warn("The " + kind.plural() + " look like a selection, so others may exist.");
    }
  }

  private Optional<Integer> nodesThatTheSchedulerCounted() {
    return inputs.shelf(Kinds.EVENT).items().stream()
        .filter(event -> event.reason().equals("FailedScheduling"))
        .max(Comparator.comparing(Event::lastSeen))
        .map(event -> NODE_COUNT.matcher(event.message()))
        .filter(Matcher::lookingAt)
        .map(count -> Integer.parseInt(count.group(1)));
  }

  private boolean hasPodsOnOtherNodes() {
    MergedObjects<Node> known = inputs.shelf(Kinds.NODE);
    return pods.stream()
            .filter(pod -> !pod.isFinished() && !pod.spec().nodeName().isEmpty())
            .anyMatch(pod -> !known.has("", pod.spec().nodeName()))
        || inputs.shelf(Kinds.DAEMON_SET).items().stream()
            .anyMatch(each -> each.status().desiredNumberScheduled() > nodes.size());
  }

  private boolean lacksPods(Scope scope) {
    List<Pod> listed = pods.stream().filter(scope::holds).toList();
    Map<Ref, Long> owned =
        listed.stream()
            .flatMap(pod -> pod.metadata().controllerRef().stream())
            .collect(Collectors.groupingBy(owner -> owner, Collectors.counting()));
    for (Kind<Controller> kind : List.of(Kinds.DAEMON_SET, Kinds.REPLICA_SET, Kinds.STATEFUL_SET)) {
      for (Controller each : inputs.shelf(kind).items()) {
        int running = each.status().currentNumberScheduled() + each.status().readyReplicas();
        if (scope.holds(each) && running > owned.getOrDefault(kind.ref(each), 0L)) {
          return true;
        }
      }
    }
    Set<String> used =
        listed.stream()
            .filter(pod -> pod.status().phase().equals("Running"))
            .map(pod -> pod.spec().nodeName())
            .collect(Collectors.toSet());
    return used.isEmpty()
        || looksSelected(Kinds.POD, scope)
        || (scope.equals(Scope.ALL)
            && nodes.stream().anyMatch(node -> runsPlugin(node) && !used.contains(node.name())));
  }

  private static boolean runsPlugin(Node node) {
    return node.isReady()
        && node.status().allocatable().entrySet().stream()
            .anyMatch(
                each -> each.getKey().contains("/") && !each.getValue().equals(Quantity.ZERO));
  }

  private boolean lacksOwners(Kind<Controller> kind, Scope scope) {
    return pods.stream()
        .filter(pod -> scope.holds(pod) && pod.metadata().deletionTimestamp().isEmpty())
        .flatMap(pod -> pod.metadata().controllerRef().stream())
        .filter(owner -> owner.kind().equalsIgnoreCase(kind.name()))
        .anyMatch(owner -> !inputs.shelf(kind).has(owner.namespace(), owner.name()));
  }

  /** No label is on every pod or every DaemonSet of a cluster, unless {@code -l} chose them. */
  private boolean looksSelected(Kind<?> kind, Scope scope) {
    List<? extends ApiObject> items = inputs.shelf(kind).items();
    return scope.equals(Scope.ALL)
        && items.size() > 1
        && items.get(0).labels().entrySet().stream()
            .anyMatch(
                label -> items.stream().allMatch(item -> item.labels().entrySet().contains(label)));
  }

  private void coverKindsThatAreNotInstalled() {
    MergedObjects<MetadataOnly> definitions = inputs.shelf(Kinds.CUSTOM_RESOURCE_DEFINITION);
    for (Kind<?> kind : inputs.kinds()) {
      if (definitions.isComplete()
          && kind.custom()
          && !definitions.has("", kind.resource())
          && inputs.shelf(kind).items().isEmpty()) {
        inputs.shelf(kind).cover(Scope.ALL);
      }
    }
  }
}
