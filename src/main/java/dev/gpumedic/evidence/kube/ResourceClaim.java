package dev.gpumedic.evidence.kube;

import dev.gpumedic.support.document.Tree;
import java.util.List;
import java.util.Optional;

/** A request for devices through DRA. */
public record ResourceClaim(Meta metadata, Spec spec, Status status) implements ApiObject {
  /** What it asks for. */
  public record Spec(Devices devices) {}

  /** Its requests, and the rules that tie their devices together. */
  public record Devices(List<Request> requests, List<Tree> constraints) {}

  /** In v1beta1 the fields of {@code exactly} stand in the request itself. */
  public record Request(
      Optional<Exact> exactly,
      String deviceClassName,
      int count,
      String allocationMode,
      List<DeviceClass.Selector> selectors,
      boolean adminAccess) {
    /** Its class is empty if it lists alternatives. */
    public Exact exact() {
      return exactly.orElseGet(
          () -> new Exact(deviceClassName, count, allocationMode, selectors, adminAccess));
    }
  }

  /** A request for devices of one class. */
  public record Exact(
      String deviceClassName,
      int count,
      String allocationMode,
      List<DeviceClass.Selector> selectors,
      boolean adminAccess) {}

  /** What it was given, and for which pods. */
  public record Status(Optional<Allocation> allocation, List<Consumer> reservedFor) {}

  /** Its devices, and the nodes that can reach them. */
  public record Allocation(Results devices, Optional<Affinity.NodeSelector> nodeSelector) {}

  /** The allocated devices. */
  public record Results(List<Result> results) {}

  /** One device. Administrative access takes it from nobody. */
  public record Result(String driver, String pool, String device, boolean adminAccess) {}

  /** A pod that uses the claim. */
  public record Consumer(String name) {}
}
