package dev.gpumedic.facts.scheduling;

import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.evidence.kube.Taint;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.ResourceNames;
import dev.gpumedic.support.document.Quantity;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The scheduler's filters for one shape of pod. Unlike the scheduler, it runs them all, and it
 * judges a broken node as if it were sound, with the breakage as one more blocker.
 */
record SchedulerFilters(PodShape shape, Capacity capacity) {
  private static final Taint CORDON =
      new Taint("node.kubernetes.io/unschedulable", "", "NoSchedule");
  private static final Pattern HEALTH_TAINT =
      Pattern.compile("(?i)^node\\.kubernetes\\.io/|not-?ready|unhealthy");

  /** The blockers that do not depend on other pods. */
  NodeFit standing(NodeFacts node) {
    return standing(node, Set.of(), () -> NodeUsage.idle(node));
  }

  private NodeFit standing(NodeFacts node, Set<Ref> gone, Supplier<NodeUsage> cards) {
    return new NodeFit(
        node,
        Stream.of(
                readiness(node),
                cordon(node),
                taints(node),
                selection(node),
                devices(node),
                shape.share().flatMap(share -> share.blocker(cards.get())).stream(),
                shape.claims().blockers(node, gone).stream())
            .<Blocker>flatMap(each -> each)
            .distinct()
            .toList());
  }

  /** Those, and the blockers that come from what is in use. */
  NodeFit all(NodeUsage usage) {

    // The pods of a node that is down are being replaced elsewhere, perhaps by this very pod.
    NodeUsage counted = usage.node().ready() ? usage : NodeUsage.idle(usage.node());
    NodeFit standing = standing(usage.node(), usage.gone(), () -> counted);
    return new NodeFit(
        usage.node(),
        Stream.of(standing.blockers().stream(), ports(counted), resources(counted))
            .flatMap(each -> each)
            .distinct()
            .toList());
  }

  private Stream<Blocker> readiness(NodeFacts node) {
    return node.ready() ? Stream.empty() : Stream.of(new Blocker.Impaired("not Ready"));
  }

  private Stream<Blocker> cordon(NodeFacts node) {
    return node.cordoned() && !shape.tolerates(CORDON)
        ? Stream.of(new Blocker.Cordoned())
        : Stream.empty();
  }

  private Stream<Blocker> taints(NodeFacts node) {
    return node.taints().stream()
        .filter(
            taint ->
                taint.repels()
                    && !shape.tolerates(taint)
                    && !(node.cordoned() && taint.equals(CORDON)))
        .map(
            taint ->
                (!node.ready() || Capacity.isImpaired(node))
                        && HEALTH_TAINT.matcher(taint.key()).find()
                    ? new Blocker.Impaired(node.ready() ? "tainted " + taint : "not Ready")
                    : new Blocker.Untolerated(taint));
  }

  private Stream<Blocker> selection(NodeFacts node) {
    return shape.selection().unmet(node.object()).stream()
        .map(
            wanted -> {
              Optional<String> actual =
                  Optional.ofNullable(
                      wanted.key().equals(NodeSelection.NODE_NAME)
                          ? node.name()
                          : node.labels().get(wanted.key()));
              return actual.isEmpty()
                      && Capacity.isImpaired(node)
                      && capacity.names().isDiscovered(wanted.key())
                  ? new Blocker.Impaired("is missing the label " + wanted.key())
                  : new Blocker.Unselected(wanted, actual);
            });
  }

  private Stream<Blocker> devices(NodeFacts node) {
    return shape.devices().stream()
        .filter(resource -> !shape.claims().serve(node, resource))
        .flatMap(resource -> device(node, resource).stream());
  }

  private Optional<Blocker> device(NodeFacts node, String resource) {
    Quantity requested = shape.request(resource);
    Quantity offered = NodeUsage.allocatable(node, resource);
    if (requested.compareTo(offered) <= 0) {
      return Optional.empty();
    }
    Quantity whenSound = capacity.whenSound(node, resource).orElse(requested);
    if (requested.compareTo(whenSound) <= 0) {
      return Optional.of(withheld(node, resource));
    }
    return Optional.of(
        whenSound.millis() > 0
            ? new Blocker.Shortage(resource, true, requested, Quantity.ZERO, whenSound)
            : new Blocker.NotOffered(
                resource, ResourceNames.meant(resource, capacity.deviceNames(node))));
  }

  private Stream<Blocker> ports(NodeUsage usage) {
    return shape.ports().stream()
        .flatMap(
            port ->
                usage.holderOf(port).map(holder -> new Blocker.PortTaken(port, holder)).stream());
  }

  private Stream<Blocker> resources(NodeUsage usage) {
    return shape.requests().keySet().stream()
        .filter(resource -> !shape.claims().serve(usage.node(), resource))
        .flatMap(resource -> resource(usage, resource).stream());
  }

  private Optional<Blocker> resource(NodeUsage usage, String resource) {
    NodeFacts node = usage.node();
    Quantity requested = shape.request(resource);
    if (requested.compareTo(usage.free(resource)) <= 0) {
      return Optional.empty();
    }
    if (!shape.devices().contains(resource)) {
      return Optional.of(
          new Blocker.Shortage(
              resource,
              false,
              requested,
              usage.used(resource),
              NodeUsage.allocatable(node, resource)));
    }
    // Where the node is too small, or its size is not known, the device filter has said all there
    // is.
    return capacity
        .whenSound(node, resource)
        .filter(total -> requested.compareTo(total) <= 0)
        .map(
            total ->
                requested.plus(usage.used(resource)).compareTo(total) <= 0
                    ? withheld(node, resource)
                    : new Blocker.Shortage(resource, true, requested, usage.used(resource), total));
  }

  private static Blocker withheld(NodeFacts node, String resource) {
    long offered = NodeUsage.allocatable(node, resource).whole();
    return new Blocker.Impaired(
        offered == 0
            ? "should advertise " + resource + ", but advertises none"
            : "advertises only " + offered + " of its " + resource);
  }
}
