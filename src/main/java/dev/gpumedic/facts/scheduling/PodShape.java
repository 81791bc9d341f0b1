package dev.gpumedic.facts.scheduling;

import dev.gpumedic.evidence.kube.PodSpec;
import dev.gpumedic.evidence.kube.Taint;
import dev.gpumedic.evidence.kube.Toleration;
import dev.gpumedic.facts.model.CardSharing;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.PodRequests;
import dev.gpumedic.support.document.Quantity;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * All that the modelled filters read of a pod. Pods of one shape share one assessment.
 *
 * @param requests the effective request, with one pod slot
 * @param devices the accelerators among the requests
 */
record PodShape(
    Map<String, Quantity> requests,
    List<String> devices,
    NodeSelection selection,
    List<Toleration> tolerations,
    List<HostPort> ports,
    Claims claims,
    Optional<ShareRequest> share) {

  /** A planned pod stands for several replicas. */
  static PodShape of(PodFacts pod, boolean planned) {
    PodSpec spec = pod.spec();
    ClusterFacts cluster = pod.cluster();
    Map<String, Quantity> requests = PodRequests.requests(spec);
    requests.put("pods", Quantity.of(1));
    Optional<ShareRequest> share = ShareRequest.of(pod, planned);
    if (share.isPresent()) {
      requests.keySet().removeIf(name -> CardSharing.isPart(cluster, name));
    }
    return new PodShape(
        requests,
        requests.keySet().stream().filter(cluster.resourceNames()::isAccelerator).toList(),
        NodeSelection.of(spec),
        spec.tolerations(),
        HostPort.of(spec),
        ClaimReader.read(pod, planned),
        share);
  }

  Quantity request(String resource) {
    return requests.getOrDefault(resource, Quantity.ZERO);
  }

  boolean tolerates(Taint taint) {
    return tolerations.stream().anyMatch(each -> each.tolerates(taint));
  }

  /** Ports, claims and shared cards differ between nodes that are otherwise alike. */
  Set<String> distinguishingKeys() {
    return ports.isEmpty() && claims.isEmpty() && share.isEmpty()
        ? selection.keys()
        : Set.of(NodeSelection.NODE_NAME);
  }
}
