package dev.gpumedic.facts.scheduling;

import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.kube.Affinity;
import dev.gpumedic.evidence.kube.DeviceClass;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.PodSpec;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.evidence.kube.ResourceClaim;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.support.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a pod asks for through DRA.
 *
 * @param missing the claims, templates and classes that it names and that do not exist
 * @param places where its claims that are already allocated can be reached
 * @param exact false if a claim says more than is modelled, so that it may fail where this passes
 * @param resources the plain requests that a device class serves
 */
record Claims(
    List<Want> wants,
    List<String> missing,
    List<Affinity.NodeSelector> places,
    boolean exact,
    Set<String> resources) {
  /** Device classes serve plain requests by default from this minor version of Kubernetes. */
  private static final Pattern SERVES_PLAIN_REQUESTS = Pattern.compile("^v1\\.(3[6-9]|[4-9]\\d)");

  /** A number of devices of a class that meet some conditions. */
  record Want(String deviceClass, DeviceSelector selector, long count) {}

  static Claims of(PodFacts pod, boolean planned) {
    Snapshot snapshot = pod.cluster().snapshot();
    List<ResourceClaim.Exact> requests = new ArrayList<>();
    List<String> missing = new ArrayList<>();
    List<Affinity.NodeSelector> places = new ArrayList<>();
    boolean exact = true;
    for (PodSpec.Claim named : pod.spec().resourceClaims()) {
      String name = claimName(pod, named);
      Optional<ResourceClaim> claim =
          name.isEmpty()
              ? Optional.empty()
              : snapshot.find(Kinds.RESOURCE_CLAIM, pod.namespace(), name);
      Optional<ResourceClaim.Allocation> allocation =
          claim.flatMap(each -> each.status().allocation());
      Optional<ResourceClaim.Spec> spec =
          name.isEmpty()
              ? snapshot
                  .find(
                      Kinds.RESOURCE_CLAIM_TEMPLATE,
                      pod.namespace(),
                      named.resourceClaimTemplateName())
                  .map(each -> each.spec().spec())
              : claim.map(ResourceClaim::spec);
      if (allocation.isPresent()) {
        allocation.get().nodeSelector().ifPresent(places::add);
      } else if (spec.isPresent()) {
        spec.get().devices().requests().forEach(request -> requests.add(request.exact()));
        // Replicas share a claim that they name, which a count of replicas does not allow for.
        exact &= spec.get().devices().constraints().isEmpty() && !(planned && claim.isPresent());
      } else {
        missing.add(
            name.isEmpty()
                ? "ResourceClaimTemplate " + named.resourceClaimTemplateName()
                : "ResourceClaim " + name);
      }
    }
    Map<String, String> served = classesServing(pod);
    served.forEach(
        (resource, name) ->
            requests.add(
                new ResourceClaim.Exact(
                    name,
                    pod.devices().getOrDefault(resource, 0L).intValue(),
                    "",
                    List.of(),
                    false)));
    exact &=
        !requests.removeIf(request -> request.deviceClassName().isEmpty() || request.adminAccess());
    exact &= requests.stream().noneMatch(request -> request.allocationMode().equals("All"));
    List<Want> wants = wants(requests, snapshot, missing);
    return new Claims(
        wants,
        missing,
        places,
        exact && wants.stream().allMatch(want -> want.selector().exact()),
        served.keySet());
  }

  boolean isEmpty() {
    return wants.isEmpty() && missing.isEmpty() && places.isEmpty();
  }

  /** How many pods with these claims the node has devices for. */
  long room(NodeFacts node, Capacity capacity) {
    return wants.stream()
        .mapToLong(
            want ->
                capacity.draDevices().reachable(node.name(), want.selector()).stream()
                        .filter(DraDevices.Device::isFree)
                        .count()
                    / want.count())
        .min()
        .orElse(Long.MAX_VALUE);
  }

  List<Blocker> blockers(NodeFacts node, Capacity capacity) {
    List<Blocker> blockers = new ArrayList<>();
    missing.forEach(what -> blockers.add(new Blocker.Unclaimable(what + " does not exist", false)));
    if (!places.stream().allMatch(place -> place.matches(node.object()))) {
      blockers.add(new Blocker.Unclaimable("its claim is allocated on another node", false));
    }
    for (Want want : wants) {
      List<DraDevices.Device> devices =
          capacity.draDevices().reachable(node.name(), want.selector());
      long free = devices.stream().filter(DraDevices.Device::isFree).count();
      String needs = "class " + want.deviceClass() + ": needs " + want.count() + ", ";
      if (devices.isEmpty() && Capacity.isImpaired(node)) {
        blockers.add(new Blocker.Impaired("publishes no device of class " + want.deviceClass()));
      } else if (devices.size() < want.count()) {
        blockers.add(
            new Blocker.Unclaimable(needs + "has " + devices.size() + " that match", false));
      } else if (free < want.count()) {
        List<String> holders =
            devices.stream()
                .flatMap(device -> device.holders().stream())
                .map(Ref::toString)
                .distinct()
                .toList();
        blockers.add(
            new Blocker.Unclaimable(
                needs
                    + free
                    + " of "
                    + devices.size()
                    + " free, the rest held by "
                    + Words.list(holders),
                true));
      }
    }
    return blockers;
  }

  private static List<Want> wants(
      List<ResourceClaim.Exact> requests, Snapshot snapshot, List<String> missing) {
    Map<DeviceSelector, Want> wants = new LinkedHashMap<>();
    for (ResourceClaim.Exact request : requests) {
      Optional<DeviceClass> found =
          snapshot.find(Kinds.DEVICE_CLASS, "", request.deviceClassName());
      if (found.isEmpty()) {
        missing.add("DeviceClass " + request.deviceClassName());
      } else {
        DeviceSelector selector =
            DeviceSelector.of(
                Stream.concat(found.get().spec().selectors().stream(), request.selectors().stream())
                    .toList());
        wants.merge(
            selector,
            new Want(request.deviceClassName(), selector, Math.max(1, request.count())),
            (one, other) -> new Want(one.deviceClass(), selector, one.count() + other.count()));
      }
    }
    return List.copyOf(wants.values());
  }

  /** Empty while no claim has been made from its template. */
  private static String claimName(PodFacts pod, PodSpec.Claim named) {
    return pod.object().status().resourceClaimStatuses().stream()
        .filter(made -> made.name().equals(named.name()))
        .findFirst()
        .orElse(named)
        .resourceClaimName();
  }

  /** By resource, the device class that serves a plain request which no node advertises. */
  private static Map<String, String> classesServing(PodFacts pod) {
    ClusterFacts cluster = pod.cluster();
    Map<String, String> served = new TreeMap<>();
    Set<String> unadvertised = new HashSet<>(pod.devices().keySet());
    unadvertised.removeAll(Capacity.of(cluster).advertised());
    if (!unadvertised.isEmpty()
        && cluster.nodes().stream()
            .limit(1)
            .anyMatch(
                node ->
                    SERVES_PLAIN_REQUESTS
                        .matcher(node.object().status().nodeInfo().kubeletVersion())
                        .find())) {
      cluster.askFor(() -> cluster.snapshot().list(Kinds.DEVICE_CLASS)).orElse(List.of()).stream()
          .filter(each -> unadvertised.contains(each.spec().extendedResourceName()))
          .forEach(each -> served.put(each.spec().extendedResourceName(), each.name()));
    }
    return served;
  }
}
