package dev.gpumedic.facts.scheduling;

import dev.gpumedic.evidence.kube.DeviceClass;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.Vendor;
import dev.gpumedic.facts.stack.Dra;
import java.util.List;
import java.util.Optional;

/**
 * What a claim for whole devices can get on a node that a DRA driver serves.
 *
 * @param published every device of the vendor's driver there, of any class
 * @param usable those of the class that have no taint
 * @param holders who holds any of the published devices
 */
public record ClaimableDevices(
    String deviceClass, long published, long usable, long free, List<Ref> holders) {

  /**
   * By the class that is named after the driver, or else that serves the vendor's resource. No
   * other is guessed at: a claim for passthrough or a partition reconfigures the device.
   */
  public static Optional<ClaimableDevices> on(NodeFacts node) {
    Vendor vendor = node.vendor().orElseThrow();
    return Dra.classesFor(node).stream()
        .filter(each -> each.name().equals(vendor.draDriver()))
        .findFirst()
        .or(() -> Dra.classServing(node.cluster(), vendor.resource()))
        .map(found -> of(node, vendor, found));
  }

  private static ClaimableDevices of(NodeFacts node, Vendor vendor, DeviceClass deviceClass) {
    DraDevices devices = Capacity.of(node.cluster()).draDevices();
    List<DraDevices.Device> published =
        devices.on(node.name()).stream()
            .filter(device -> device.driver().equals(vendor.draDriver()))
            .toList();
    List<DraDevices.Device> usable =
        devices
            .select(node, DeviceSelector.of(deviceClass.spec().selectors().stream()))
            .matching()
            .stream()
            .filter(device -> published.contains(device) && device.untolerated(List.of()).isEmpty())
            .toList();
    return new ClaimableDevices(
        deviceClass.name(),
        published.size(),
        usable.size(),
        usable.stream().filter(device -> device.holders().isEmpty()).count(),
        published.stream().flatMap(device -> device.holders().stream()).distinct().toList());
  }
}
