package dev.gpumedic.facts.fabric;

import dev.gpumedic.facts.model.JobPods;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.support.Fact;
import java.util.List;

/** How a pod reaches its peers. */
public record PodFabric(PodFacts pod) {
  @Fact("The pod whose spec decides: itself, or for a launcher the first of its job with devices")
  public PodFacts worker() {
    return hasDevices(pod)
        ? pod
        : JobPods.of(pod).stream()
            .flatMap(job -> job.pods().stream())
            .filter(PodFabric::hasDevices)
            .findFirst()
            .orElse(pod);
  }

  @Fact("The RDMA resources that it asks for")
  public List<String> resources() {
    FabricTable table = FabricTable.of(pod.cluster());
    return pod.spec().containers().stream()
        .flatMap(container -> container.resources().limits().entrySet().stream())
        .filter(
            limit -> table.isRdma(pod.cluster(), limit.getKey()) && limit.getValue().whole() > 0)
        .map(limit -> limit.getKey())
        .distinct()
        .toList();
  }

  @Fact(
      "Whether it may have an RDMA device: by a resource, a claim, a second network, a mount or privilege")
  public boolean mayHaveRdma() {
    FabricTable table = FabricTable.of(pod.cluster());
    return !resources().isEmpty()
        || !pod.spec().resourceClaims().isEmpty()
        || table.annotations().stream().anyMatch(pod.annotations()::containsKey)
        || pod.spec().containers().stream().anyMatch(each -> each.securityContext().privileged())
        || pod.spec().volumes().stream()
            .anyMatch(volume -> table.hostPaths().finds(volume.hostPath().path()));
  }

  @Fact("Whether it uses the node's network interfaces")
  public boolean hostNetwork() {
    return pod.spec().hostNetwork();
  }

  @Fact("Whether its log has an error that a port or a link that is down can cause")
  public boolean transportFails() {
    FabricTable table = FabricTable.of(pod.cluster());
    return pod.cluster().askFor(pod.trouble()::logs).orElse(List.of()).stream()
        .flatMap(log -> log.text().lines())
        .anyMatch(line -> table.transportErrors().stream().anyMatch(line::contains));
  }

  private static boolean hasDevices(PodFacts pod) {
    return !pod.devices().isEmpty() || !pod.spec().resourceClaims().isEmpty();
  }
}
