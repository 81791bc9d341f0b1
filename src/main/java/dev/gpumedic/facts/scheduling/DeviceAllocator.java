package dev.gpumedic.facts.scheduling;

import dev.gpumedic.evidence.kube.ResourceSlice;
import dev.gpumedic.evidence.kube.Toleration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Looks for one node's DRA devices that meet all of a pod's requests at once, as the scheduler
 * does.
 */
final class DeviceAllocator {
  /** A rule that the devices of some requests agree in an attribute. Claims do not share rules. */
  record Match(String claim, int position, String attribute) {}

  /** A number of devices of a class, or all of them, that meet some conditions. */
  record Want(
      String deviceClass,
      DeviceSelector selector,
      long count,
      boolean all,
      List<Toleration> tolerations,
      List<Match> matches) {}

  private final Function<Want, List<DraDevices.Device>> matching;
  private final Predicate<DraDevices.Device> free;

  DeviceAllocator(
      Function<Want, List<DraDevices.Device>> matching, Predicate<DraDevices.Device> free) {
    this.matching = matching;
    this.free = free;
  }

  /** Each request is a list of alternatives. Devices that many claims may share are left out. */
  Optional<Set<DraDevices.Identity>> allocate(List<List<Want>> requests) {
    return choose(requests, List.of());
  }

  /** How many devices the request must get on this node. */
  long needed(Want want) {
    return Math.max(1, want.all() ? matching.apply(want).size() : want.count());
  }

  private Optional<Set<DraDevices.Identity>> choose(List<List<Want>> requests, List<Want> chosen) {
    if (chosen.size() == requests.size()) {
      return agree(chosen, Map.of());
    }
    return requests.get(chosen.size()).stream()
        .flatMap(
            want ->
                choose(requests, Stream.concat(chosen.stream(), Stream.of(want)).toList()).stream())
        .findFirst();
  }

  /** Tries each value that a rule's attribute has on the node. */
  private Optional<Set<DraDevices.Identity>> agree(
      List<Want> wants, Map<Match, ResourceSlice.Attribute> values) {
    for (Want want : wants) {
      for (Match match : want.matches()) {
        if (!values.containsKey(match)) {
          return usable(want, values).stream()
              .flatMap(device -> device.attribute(match.attribute()).stream())
              .distinct()
              .flatMap(
                  value -> {
                    Map<Match, ResourceSlice.Attribute> more = new HashMap<>(values);
                    more.put(match, value);
                    return agree(wants, more).stream();
                  })
              .findFirst();
        }
      }
    }
    return assign(wants, values);
  }

  private List<DraDevices.Device> usable(Want want, Map<Match, ResourceSlice.Attribute> values) {
    return matching.apply(want).stream()
        .filter(device -> free.test(device) && device.untolerated(want.tolerations()).isEmpty())
        .filter(
            device ->
                want.matches().stream()
                    .filter(values::containsKey)
                    .allMatch(
                        match ->
                            device
                                .attribute(match.attribute())
                                .equals(Optional.ofNullable(values.get(match)))))
        .toList();
  }

  /** A bipartite matching, since one device may suit several requests. */
  private Optional<Set<DraDevices.Identity>> assign(
      List<Want> wants, Map<Match, ResourceSlice.Attribute> values) {
    Map<DraDevices.Identity, List<DraDevices.Device>> givenTo = new HashMap<>();
    for (Want want : wants) {
      List<DraDevices.Device> usable = usable(want, values);
      if (usable.size() < needed(want)) {
        return Optional.empty();
      }
      for (long left = needed(want); left > 0; left--) {
        if (!take(usable, givenTo, new HashSet<>())) {
          return Optional.empty();
        }
      }
    }
    return Optional.of(givenTo.keySet());
  }

  /** Takes one of the usable devices, and moves an earlier request to another if it must. */
  private static boolean take(
      List<DraDevices.Device> usable,
      Map<DraDevices.Identity, List<DraDevices.Device>> givenTo,
      Set<DraDevices.Identity> tried) {
    for (DraDevices.Device device : usable) {
      if (device.published().allowMultipleAllocations()
          || givenTo.putIfAbsent(device.id(), usable) == null) {
        return true;
      }
    }
    for (DraDevices.Device device : usable) {
      if (tried.add(device.id())
          && take(givenTo.getOrDefault(device.id(), List.of()), givenTo, tried)) {
        givenTo.put(device.id(), usable);
        return true;
      }
    }
    return false;
  }
}
