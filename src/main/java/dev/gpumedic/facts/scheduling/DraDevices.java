package dev.gpumedic.facts.scheduling;

import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.evidence.kube.ResourceClaim;
import dev.gpumedic.evidence.kube.ResourceSlice;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The devices that DRA drivers publish, and the claims that hold them. */
final class DraDevices {
  /** {@code holders} are the pods of its claims, or a claim that no pod uses. */
  record Device(String driver, ResourceSlice.Device published, List<Ref> holders) {
    boolean isFree() {
      return holders.isEmpty() || published.allowMultipleAllocations();
    }
  }

  private record Identity(String driver, String pool, String device) {}

  private final Map<String, List<Device>> byNode = new HashMap<>();

  DraDevices(Snapshot snapshot) {
    List<ResourceSlice> slices = snapshot.list(Kinds.RESOURCE_SLICE);
    Map<Identity, List<Ref>> holders =
        slices.isEmpty() ? Map.of() : holders(snapshot.list(Kinds.RESOURCE_CLAIM));
    for (ResourceSlice slice : slices) {
      ResourceSlice.Spec spec = slice.spec();
      for (ResourceSlice.Device device : spec.devices()) {
        byNode
            .computeIfAbsent(spec.nodeName(), unused -> new ArrayList<>())
            .add(
                new Device(
                    spec.driver(),
                    device,
                    holders.getOrDefault(
                        new Identity(spec.driver(), spec.pool().name(), device.name()),
                        List.of())));
      }
    }
  }

  List<Device> on(String node) {
    return byNode.getOrDefault(node, List.of());
  }

  /** The node's own, and those that are tied to no node. */
  List<Device> reachable(String node, DeviceSelector selector) {
    return Stream.concat(on(node).stream(), on("").stream())
        .filter(device -> selector.matches(device.driver(), device.published()))
        .toList();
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
