package dev.gpumedic.facts.scheduling;

import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.kube.Affinity;
import dev.gpumedic.evidence.kube.DeviceClass;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.PodSpec;
import dev.gpumedic.evidence.kube.ResourceClaim;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.PodRequests;
import dev.gpumedic.facts.scheduling.DeviceAllocator.Match;
import dev.gpumedic.facts.scheduling.DeviceAllocator.Want;
import dev.gpumedic.facts.stack.Dra;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Gathers what a pod asks for through DRA from its claims, their templates and their classes. */
final class ClaimReader {
  private static final String BY_CLASS_NAME = "deviceclass.resource.kubernetes.io/";

  /** Past this many rules and lists of alternatives, the search would take too long. */
  private static final int MOST_CHOICES = 4;

  private final PodFacts pod;
  private final Snapshot snapshot;
  private final List<List<Want>> requests = new ArrayList<>();
  private final List<String> missing = new ArrayList<>();
  private final List<Affinity.NodeSelector> places = new ArrayList<>();
  private boolean exact = true;
  private int choices;

  private ClaimReader(PodFacts pod) {
    this.pod = pod;
    this.snapshot = pod.cluster().snapshot();
  }

  static Claims read(PodFacts pod, boolean planned) {
    ClaimReader reader = new ClaimReader(pod);
    pod.spec().resourceClaims().forEach(named -> reader.readClaim(named, planned));
    return new Claims(
        reader.requests, reader.plainRequests(), reader.missing, reader.places, reader.exact);
  }

  private void readClaim(PodSpec.Claim named, boolean planned) {
    String name = claimName(named);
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
      readDevices(named.name(), spec.get().devices());
      // Replicas share a claim that they name, which a count of replicas does not allow for.
      exact &= !(planned && claim.isPresent());
    } else {
      missing.add(
          name.isEmpty()
              ? "ResourceClaimTemplate " + named.resourceClaimTemplateName()
              : "ResourceClaim " + name);
    }
  }

  private void readDevices(String claim, ResourceClaim.Devices devices) {
    Map<Match, List<String>> rules = new LinkedHashMap<>();
    for (ResourceClaim.Constraint constraint : devices.constraints()) {
      if (constraint.matchAttribute().isEmpty() || ++choices > MOST_CHOICES) {
        exact = false;
      } else {
        rules.put(
            new Match(claim, rules.size(), constraint.matchAttribute()), constraint.requests());
      }
    }
    for (ResourceClaim.Request request : devices.requests()) {
      List<ResourceClaim.Exact> alternatives = request.alternatives();
      if (alternatives.get(0).adminAccess()
          || (alternatives.size() > 1 && ++choices > MOST_CHOICES)) {
        exact = false;
        continue;
      }
      List<Want> wants = new ArrayList<>();
      for (ResourceClaim.Exact each : alternatives) {
        List<Match> matches = new ArrayList<>();
        rules.forEach(
            (match, names) -> {
              if (names.isEmpty()
                  || names.contains(request.name())
                  || names.contains(request.name() + "/" + each.name())) {
                matches.add(match);
              }
            });
        deviceClass(each.deviceClassName())
            .map(
                found ->
                    DeviceSelector.of(
                        Stream.concat(
                            found.spec().selectors().stream(), each.selectors().stream())))
            .ifPresent(
                selector ->
                    wants.add(
                        new Want(
                            each.deviceClassName(),
                            selector,
                            each.count(),
                            each.allocationMode().equals("All"),
                            each.tolerations(),
                            matches)));
      }
      if (!wants.isEmpty()) {
        requests.add(wants);
      }
    }
  }

  private Optional<DeviceClass> deviceClass(String name) {
    Optional<DeviceClass> found = snapshot.find(Kinds.DEVICE_CLASS, "", name);
    if (found.isEmpty()) {
      missing.add("DeviceClass " + name);
    }
    return found;
  }

  /** Empty while no claim has been made from its template. */
  private String claimName(PodSpec.Claim named) {
    return pod.object().status().resourceClaimStatuses().stream()
        .filter(made -> made.name().equals(named.name()))
        .findFirst()
        .orElse(named)
        .resourceClaimName();
  }

  /** By resource, the plain requests that a device class would serve. */
  private Map<String, Want> plainRequests() {
    Map<String, Want> plain = new TreeMap<>();
    PodRequests.requests(pod.spec())
        .forEach(
            (resource, amount) ->
                classServing(resource)
                    .ifPresent(
                        found ->
                            plain.put(
                                resource,
                                new Want(
                                    found.name(),
                                    DeviceSelector.of(found.spec().selectors().stream()),
                                    amount.whole(),
                                    false,
                                    List.of(),
                                    List.of()))));
    return plain;
  }

  private Optional<DeviceClass> classServing(String resource) {
    if (resource.startsWith(BY_CLASS_NAME)) {
      return deviceClass(resource.substring(BY_CLASS_NAME.length()));
    }
    return pod.cluster().resourceNames().isAccelerator(resource)
            && Capacity.of(pod.cluster()).mayServeByClass(resource)
        ? Dra.classServing(pod.cluster(), resource)
        : Optional.empty();
  }
}
