package dev.gpumedic.evidence.kube;

import java.util.List;
import java.util.Map;

/** A Service. */
public record Service(Meta metadata, Spec spec) implements ApiObject {
  /** Which pods it serves, and on which ports. */
  public record Spec(
      Map<String, String> selector, List<Port> ports, boolean publishNotReadyAddresses) {}

  /** {@code targetPort} is a number or the name of a container port. */
  public record Port(String name, int port, String targetPort) {}
}
