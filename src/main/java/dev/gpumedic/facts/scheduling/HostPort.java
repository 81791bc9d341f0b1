package dev.gpumedic.facts.scheduling;

import dev.gpumedic.evidence.kube.PodSpec;
import dev.gpumedic.facts.model.PodRequests;
import java.util.List;
import java.util.stream.Stream;

/** A port that a pod takes on its node. */
public record HostPort(String address, String protocol, int port) {
  private static final String EVERY_ADDRESS = "0.0.0.0";

  static List<HostPort> of(PodSpec spec) {
    return Stream.concat(
            spec.initContainers().stream().filter(PodRequests::isSidecar),
            spec.containers().stream())
        .flatMap(container -> container.ports().stream())
        .map(
            port ->
                new HostPort(
                    port.hostIP().isEmpty() ? EVERY_ADDRESS : port.hostIP(),
                    port.protocol().isEmpty() ? "TCP" : port.protocol(),
                    port.hostPort() == 0 && spec.hostNetwork()
                        ? port.containerPort()
                        : port.hostPort()))
        .filter(each -> each.port > 0)
        .toList();
  }

  boolean conflictsWith(HostPort other) {
    return port == other.port
        && protocol.equals(other.protocol)
        && (address.equals(other.address)
            || address.equals(EVERY_ADDRESS)
            || other.address.equals(EVERY_ADDRESS));
  }

  @Override
  public String toString() {
    return port + "/" + protocol;
  }
}
