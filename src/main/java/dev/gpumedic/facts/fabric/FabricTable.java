package dev.gpumedic.facts.fabric;

import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.support.document.Regex;
import dev.gpumedic.support.document.Table;
import java.util.List;
import java.util.Map;

/** How RDMA shows on a node and in a pod. {@code playbooks/tables/fabric.yaml} has each field. */
@Table("fabric")
record FabricTable(
    Regex resources,
    Regex notResources,
    Regex modules,
    Regex hostPaths,
    List<String> annotations,
    List<String> transportErrors,
    Map<String, Long> errorCounters) {

  /** A vendor's links between the devices of one node, as its tool lists them. */
  @Table("device-links")
  record Links(String command, Regex device, Regex up, Regex down) {}

  /** What lets a network card reach a vendor's device memory: a module, or DMA-BUF. */
  @Table("peer-memory")
  record PeerMemory(
      List<String> modules,
      String versionFile,
      Regex dmaBufDriver,
      Regex kernelsWithoutDmaBuf,
      Regex exemptModels,
      Regex exemptResources) {}

  static FabricTable of(ClusterFacts cluster) {
    return cluster.analysis(
        FabricTable.class, () -> cluster.vendors().tables().get(FabricTable.class));
  }

  boolean isRdma(ClusterFacts cluster, String resource) {
    return resource.contains("/")
        && cluster.vendors().finds(resources, resource)
        && !cluster.vendors().finds(notResources, resource);
  }
}
