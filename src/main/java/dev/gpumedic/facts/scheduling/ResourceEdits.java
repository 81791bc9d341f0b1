package dev.gpumedic.facts.scheduling;

import dev.gpumedic.evidence.kube.Container;
import dev.gpumedic.evidence.kube.PodSpec;
import dev.gpumedic.facts.model.PodRequests;
import dev.gpumedic.facts.model.ResourceNames;
import dev.gpumedic.support.document.Quantity;
import dev.gpumedic.support.document.Tree;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Changes to the requests of a pod's containers, as a strategic merge patch. */
final class ResourceEdits {
  private static final long MEBIBYTE = 1000L << 20;

  private final PodSpec spec;

  /** By container name: its requests as they are to be. */
  private final Map<String, Map<String, Quantity>> requests = new HashMap<>();

  private final Map<String, Quantity> totals;

  ResourceEdits(PodSpec spec) {
    this.spec = spec;
    this.totals = PodRequests.requests(spec);
    spec.allContainers()
        .forEach(
            container ->
                requests.put(container.name(), new TreeMap<>(PodRequests.requests(container))));
  }

  void rename(String from, String to) {
    for (Map<String, Quantity> amounts :
        Stream.concat(requests.values().stream(), Stream.of(totals)).toList()) {
      Optional.ofNullable(amounts.remove(from))
          .ifPresent(amount -> amounts.merge(to, amount, Quantity::plus));
    }
  }

  /**
   * Brings the effective request down to {@code room}. False if that would leave the pod nothing.
   */
  boolean lower(String resource, Quantity room) {
    Quantity overhead = spec.overhead().getOrDefault(resource, Quantity.ZERO);
    long unit = unit(resource);
    long left = room.minus(overhead).millis() / unit * unit;
    Quantity asked = totals.get(resource);
    if (left <= 0 || asked == null || spec.resources().requests().containsKey(resource)) {
      return false;
    }
    if (isExtended(resource)) {
      handOut(resource, left);
    } else {
      double share = (double) left / asked.minus(overhead).millis();
      requests
          .values()
          .forEach(
              amounts ->
                  amounts.computeIfPresent(
                      resource,
                      (name, amount) ->
                          new Quantity((long) (amount.millis() * share) / unit * unit)));
    }
    totals.put(resource, new Quantity(left));
    return true;
  }

  /** Such as "2 nvidia.com/gpu". */
  String describe(String resource) {
    return ResourceNames.amount(resource, totals.getOrDefault(resource, Quantity.ZERO))
        + " "
        + resource;
  }

  Tree addTo(Tree patch) {
    return with(
        with(patch, "initContainers", spec.initContainers()), "containers", spec.containers());
  }

  /** Devices cannot be split: the main containers keep theirs first, then the sidecars. */
  private void handOut(String resource, long room) {
    long left = room;
    for (Container container : spec.containers()) {
      left -= cap(container, resource, left);
    }
    long forSidecars = left;
    for (Container container : spec.initContainers()) {
      if (PodRequests.isSidecar(container)) {
        left -= cap(container, resource, left);
      } else {
        cap(container, resource, room - (forSidecars - left));
      }
    }
  }

  private long cap(Container container, String resource, long most) {
    Quantity kept =
        of(container)
            .computeIfPresent(
                resource,
                (name, amount) -> most <= 0 ? null : new Quantity(Math.min(amount.millis(), most)));
    return kept == null ? 0 : kept.millis();
  }

  private Tree with(Tree patch, String field, List<Container> containers) {
    List<Container> changed =
        containers.stream()
            .filter(container -> !of(container).equals(PodRequests.requests(container)))
            .toList();
    return changed.isEmpty() ? patch : patch.with(field, Tree.list(changed, this::patchOf));
  }

  private Tree patchOf(Container container) {
    Map<String, Quantity> before = PodRequests.requests(container);
    Tree asked = Tree.mapping();
    Tree limits = Tree.mapping();
    for (String resource :
        new TreeSet<>(
            Stream.concat(before.keySet().stream(), of(container).keySet().stream()).toList())) {
      Quantity amount = of(container).get(resource);
      if (!Objects.equals(amount, before.get(resource))) {
        Tree value = amount == null ? Tree.none() : Tree.of(amount.toString());
        asked = asked.with(resource, value);
        limits =
            isExtended(resource) || resource.startsWith("hugepages-")
                ? limits.with(resource, value)
                : limits;
      }
    }
    Tree resources = limits.fields().isEmpty() ? Tree.mapping() : limits.under("limits");
    return Tree.mapping()
        .with("name", container.name())
        .with("resources", resources.with("requests", asked));
  }

  private Map<String, Quantity> of(Container container) {
    return Objects.requireNonNull(requests.get(container.name()));
  }

  private static long unit(String resource) {
    return ResourceNames.isBytes(resource) ? MEBIBYTE : resource.equals("cpu") ? 10 : 1000;
  }

  private static boolean isExtended(String resource) {
    return resource.contains("/");
  }
}
