package dev.gpumedic.evidence.kube;

import java.util.List;
import java.util.Optional;

/** A request for devices through DRA. */
public record ResourceClaim(Meta metadata, Spec spec, Status status) implements ApiObject {
  /** What it asks for. */
  public record Spec(Devices devices) {}

  /** Its requests, and the rules that tie their devices together. */
  public record Devices(List<Request> requests, List<Constraint> constraints) {}

  /** The devices of these requests, or of all, must agree in an attribute. */
  public record Constraint(List<String> requests, String matchAttribute) {}

  /** In v1beta1 the fields of {@code exactly} stand in the request itself. */
  public record Request(
      String name,
      Optional<Exact> exactly,
      List<Exact> firstAvailable,
      String deviceClassName,
      long count,
      String allocationMode,
      List<DeviceClass.Selector> selectors,
      List<Toleration> tolerations,
      boolean adminAccess) {
    /** Any one of them meets the request. */
    public List<Exact> alternatives() {
      return firstAvailable.isEmpty()
          ? List.of(
              exactly.orElseGet(
                  () ->
                      new Exact(
                          "",
                          deviceClassName,
                          count,
                          allocationMode,
                          selectors,
                          tolerations,
                          adminAccess)))
          : firstAvailable;
    }
  }

  /** A request for devices of one class. Only an alternative has a name. */
  public record Exact(
      String name,
      String deviceClassName,
      long count,
      String allocationMode,
      List<DeviceClass.Selector> selectors,
      List<Toleration> tolerations,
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
