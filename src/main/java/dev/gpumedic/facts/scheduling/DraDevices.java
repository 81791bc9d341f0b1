package dev.gpumedic.facts.scheduling;

import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.kube.Affinity;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.evidence.kube.ResourceClaim;
import dev.gpumedic.evidence.kube.ResourceSlice;
import dev.gpumedic.evidence.kube.Taint;
import dev.gpumedic.evidence.kube.Toleration;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.NodeFacts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The devices that DRA drivers publish, and the claims that hold them. */
final class DraDevices {
  /** {@code holders} are the pods of its claims, or a claim that no pod uses. */
  record Device(
      Identity id,
      ResourceSlice.Device published,
      List<Taint> taints,
      Optional<Affinity.NodeSelector> reach,
      List<Ref> holders) {
    String driver() {
      return id.driver();
    }

    boolean isFree(Set<Ref> gone) {
      return gone.containsAll(holders) || published.allowMultipleAllocations();
    }

    List<Taint> untolerated(List<Toleration> tolerations) {
      return taints.stream()
          .filter(
              taint -> taint.effect().equals("NoSchedule") || taint.effect().equals("NoExecute"))
          .filter(taint -> tolerations.stream().noneMatch(each -> each.tolerates(taint)))
          .toList();
    }

    /** The name has a domain, which the driver may leave out if it is its own. */
    Optional<ResourceSlice.Attribute> attribute(String name) {
      Map<String, ResourceSlice.Attribute> attributes = published.attributes();
      return Optional.ofNullable(
          attributes.getOrDefault(name, attributes.get(name.replace(driver() + "/", ""))));
    }
  }

  record Identity(String driver, String pool, String device) {}

  /**
   * What a selector makes of a node's devices.
   *
   * @param failing those on which it cannot be evaluated
   * @param exact false if there is more to the selector or to a matching device than is modelled
   */
  record Selection(List<Device> matching, List<Device> failing, boolean exact) {}

  private final Map<String, List<Device>> byNode = new HashMap<>();
  private final Map<List<?>, Selection> selections = new ConcurrentHashMap<>();

  DraDevices(ClusterFacts cluster) {
    Snapshot snapshot = cluster.snapshot();
    List<ResourceSlice.Spec> slices =
        snapshot.list(Kinds.RESOURCE_SLICE).stream().map(ResourceSlice::spec).toList();
    Map<Identity, List<Ref>> holders =
        slices.isEmpty() ? Map.of() : holders(snapshot.list(Kinds.RESOURCE_CLAIM));
    List<DeviceTaintRule> rules =
        slices.isEmpty()
            ? List.of()
            : cluster.askFor(() -> snapshot.list(DeviceTaintRule.KIND)).orElse(List.of());
    Map<List<String>, Long> newest =
        slices.stream()
            .collect(
                Collectors.toMap(DraDevices::pool, each -> each.pool().generation(), Math::max));
    for (ResourceSlice.Spec slice : slices) {
      if (slice.pool().generation() < newest.getOrDefault(pool(slice), 0L)) {
        continue;
      }
      for (ResourceSlice.Device device : slice.devices()) {
        Identity id = new Identity(slice.driver(), slice.pool().name(), device.name());
        ResourceSlice.Device described = device.described();
        byNode
            .computeIfAbsent(
                slice.nodeName().isEmpty() ? described.nodeName() : slice.nodeName(),
                unused -> new ArrayList<>())
            .add(
                new Device(
                    id,
                    described,
                    Stream.concat(
                            described.taints().stream(),
                            rules.stream()
                                .filter(rule -> rule.taints(cluster, id, described))
                                .map(rule -> rule.spec().taint()))
                        .toList(),
                    slice.nodeSelector().or(described::nodeSelector),
                    holders.getOrDefault(id, List.of())));
      }
    }
  }

  List<Device> on(String node) {
    return byNode.getOrDefault(node, List.of());
  }

  /** Among the node's own devices, and those of no one node that it can reach. */
  Selection select(NodeFacts node, DeviceSelector selector) {
    return selections.computeIfAbsent(
        List.of(node.name(), selector),
        unused -> {
          List<Device> matching = new ArrayList<>();
          List<Device> failing = new ArrayList<>();
          boolean exact = true;
          for (Device device : reachable(node)) {
            DeviceSelector.Result result = selector.test(device.driver(), device.published());
            if (result == DeviceSelector.Result.FAILS) {
              failing.add(device);
              exact = false;
            } else if (result != DeviceSelector.Result.DIFFERS) {
              matching.add(device);
              exact &=
                  result == DeviceSelector.Result.MATCHES
                      && device.published().consumesCounters().isEmpty()
                      && !device.published().allowMultipleAllocations();
            }
          }
          return new Selection(matching, failing, exact);
        });
  }

  private List<Device> reachable(NodeFacts node) {
    return Stream.concat(on(node.name()).stream(), on("").stream())
        .filter(device -> device.reach().map(each -> each.matches(node.object())).orElse(true))
        .toList();
  }

  private static List<String> pool(ResourceSlice.Spec slice) {
    return List.of(slice.driver(), slice.pool().name());
  }

  private static Map<Identity, List<Ref>> holders(List<ResourceClaim> claims) {
    Map<Identity, List<Ref>> holders = new HashMap<>();
    for (ResourceClaim claim : claims) {
      List<Ref> pods =
          claim.status().reservedFor().stream()
              .map(pod -> Ref.pod(claim.namespace(), pod.name()))
              .toList();
      claim.status().allocation().stream()
          .flatMap(allocation -> allocation.devices().results().stream())
          .filter(result -> !result.adminAccess())
          .forEach(
              result ->
                  holders
                      .computeIfAbsent(
                          new Identity(result.driver(), result.pool(), result.device()),
                          unused -> new ArrayList<>())
                      .addAll(pods.isEmpty() ? List.of(Kinds.RESOURCE_CLAIM.ref(claim)) : pods));
    }
    return holders;
  }
}
