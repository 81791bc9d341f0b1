package dev.gpumedic.evidence.kube;

import java.util.Map;

/** An operator's driver for the nodes that it selects. */
public record DriverPool(Meta metadata, Spec spec, ClusterPolicy.Status status)
    implements ApiObject {
  /** Its nodes, and how they are emptied for a new driver. */
  public record Spec(Map<String, String> nodeSelector, ClusterPolicy.UpgradePolicy upgradePolicy) {}
}
