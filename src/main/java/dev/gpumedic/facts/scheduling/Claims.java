package dev.gpumedic.facts.scheduling;

import dev.gpumedic.evidence.kube.Affinity;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.evidence.kube.Toleration;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.scheduling.DeviceAllocator.Want;
import dev.gpumedic.facts.stack.Dra;
import dev.gpumedic.support.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a pod asks for through DRA.
 *
 * @param requests each with its alternatives
 * @param plain by resource, the plain requests that a class serves where no device plugin does
 * @param missing the claims, templates and classes that it names and that do not exist
 * @param places where its claims that are already allocated can be reached
 * @param understood false if a claim says more than is modelled
 */
record Claims(
    List<List<Want>> requests,
    Map<String, Want> plain,
    List<String> missing,
    List<Affinity.NodeSelector> places,
    boolean understood) {
  boolean isEmpty() {
    return requests.isEmpty() && plain.isEmpty() && missing.isEmpty() && places.isEmpty();
  }

  /** Whether DRA, and not the node's Allocatable, answers this plain request there. */
  boolean serve(NodeFacts node, String resource) {
    Want want = plain.get(resource);
    return want != null
        && NodeUsage.allocatable(node, resource).millis() == 0
        && (!select(node, want).matching().isEmpty() || Dra.serves(node));
  }

  /** False if the scheduler may refuse what passes here. */
  boolean exact(ClusterFacts cluster) {
    return understood
        && (isEmpty()
            || cluster.nodes().stream()
                .allMatch(
                    node ->
                        on(node).stream()
                            .flatMap(List::stream)
                            .allMatch(want -> select(node, want).exact())));
  }

  /** How many pods with these claims the node has devices for, up to {@code most}. */
  long room(NodeUsage usage, long most) {
    List<List<Want>> wanted = on(usage.node());
    Set<DraDevices.Identity> taken = new HashSet<>();
    DeviceAllocator allocator =
        allocator(
            usage.node(), device -> device.isFree(usage.gone()) && !taken.contains(device.id()));
    for (long pods = 0; pods < most; pods++) {
      Optional<Set<DraDevices.Identity>> devices = allocator.allocate(wanted);
      if (devices.isEmpty()) {
        return pods;
      } else if (!taken.addAll(devices.get())) {
        break;
      }
    }
    return most;
  }

  /** The devices of the pods that are {@code gone} count as free. */
  List<Blocker> blockers(NodeFacts node, Set<Ref> gone) {
    List<Blocker> blockers = new ArrayList<>();
    missing.forEach(what -> blockers.add(new Blocker.Unclaimable(what + " does not exist", false)));
    if (!places.stream().allMatch(place -> place.matches(node.object()))) {
      blockers.add(new Blocker.Unclaimable("its claim is allocated on another node", false));
    }
    List<List<Want>> wanted = on(node);
    DeviceAllocator now = allocator(node, device -> device.isFree(gone));
    if (now.allocate(wanted).isPresent()) {
      return blockers;
    }
    DeviceAllocator idle = allocator(node, device -> true);
    boolean held = idle.allocate(wanted).isPresent();
    List<Want> unmet =
        wanted.stream()
            .filter(request -> (held ? now : idle).allocate(List.of(request)).isEmpty())
            .flatMap(List::stream)
            .toList();
    if (unmet.isEmpty()) {
      List<DraDevices.Device> devices =
          wanted.stream()
              .flatMap(List::stream)
              .flatMap(want -> select(node, want).matching().stream())
              .distinct()
              .toList();
      blockers.add(
          new Blocker.Unclaimable(
              "has devices for each of the pod's requests, but not for all of them together"
                  + unavailable(devices, List.of(), held),
              held));
    }
    unmet.forEach(want -> blockers.add(explain(node, want, now, held)));
    return blockers;
  }

  private static Blocker explain(
      NodeFacts node, Want want, DeviceAllocator allocator, boolean held) {
    DraDevices.Selection selection = select(node, want);
    List<DraDevices.Device> devices = selection.matching();
    if (devices.isEmpty() && Capacity.isImpaired(node)) {
      return new Blocker.Impaired("publishes no device of class " + want.deviceClass());
    }
    long needed = allocator.needed(want);
    String needs =
        "class "
            + want.deviceClass()
            + ": needs "
            + needed
            + (want.matches().isEmpty()
                ? ""
                : " with the same "
                    + Words.list(
                        want.matches().stream().map(DeviceAllocator.Match::attribute).toList()));
    if (devices.size() < needed) {
      return new Blocker.Unclaimable(
          needs
              + ", has "
              + devices.size()
              + " that match"
              + selection.failing().stream()
                  .findFirst()
                  .map(
                      device ->
                          "; a selector reads a field that "
                              + device.id().device()
                              + " does not have, or has with another type")
                  .orElse(""),
          false);
    }
    long free =
        devices.stream()
            .filter(
                device ->
                    device.isFree(Set.of()) && device.untolerated(want.tolerations()).isEmpty())
            .count();
    // Where a tainted device would have served, the taint is the news and the holders are not.
    boolean tainted =
        devices.stream().filter(device -> device.isFree(Set.of())).count() >= needed
            && free < needed;
    return new Blocker.Unclaimable(
        needs
            + ", "
            + free
            + " of "
            + devices.size()
            + " free"
            + unavailable(devices, want.tolerations(), held),
        held && !tainted);
  }

  private static String unavailable(
      List<DraDevices.Device> devices, List<Toleration> tolerations, boolean held) {
    List<String> tainted =
        devices.stream()
            .flatMap(
                device ->
                    device.untolerated(tolerations).stream()
                        .map(taint -> device.id().device() + " has the taint " + taint))
            .toList();
    List<String> holders =
        devices.stream()
            .flatMap(device -> device.holders().stream())
            .map(Ref::toString)
            .distinct()
            .toList();
    return (tainted.isEmpty() ? "" : ", " + Words.list(tainted))
        + (held && !holders.isEmpty() ? ", the rest used by " + Words.list(holders) : "");
  }

  private List<List<Want>> on(NodeFacts node) {
    return Stream.concat(
            requests.stream(),
            plain.entrySet().stream()
                .filter(entry -> serve(node, entry.getKey()))
                .map(entry -> List.of(entry.getValue())))
        .toList();
  }

  private static DeviceAllocator allocator(NodeFacts node, Predicate<DraDevices.Device> free) {
    return new DeviceAllocator(want -> select(node, want).matching(), free);
  }

  private static DraDevices.Selection select(NodeFacts node, Want want) {
    return Capacity.of(node.cluster()).draDevices().select(node, want.selector());
  }
}
