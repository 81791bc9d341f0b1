package dev.gpumedic.facts.model;

import dev.gpumedic.evidence.kube.ClusterPolicy;
import dev.gpumedic.evidence.kube.DriverPool;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Meta;
import dev.gpumedic.evidence.kube.PodSpec;
import dev.gpumedic.support.document.Table;
import dev.gpumedic.support.document.Tables;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What sets one vendor's operator apart from the others. What it does not have is empty.
 *
 * @param policy the kind that sets it to work, and {@code alternative} one that may stand for it
 * @param pool the kind that holds the driver's settings for some nodes
 * @param gate the start of the node labels with which it places its operands
 * @param toolkitTakesPaths whether the policy tells the toolkit where containerd is
 */
@Table("operator")
public record OperatorProduct(
    String vendor,
    String title,
    String policy,
    String alternative,
    String pool,
    String chart,
    String repository,
    String gate,
    boolean toolkitTakesPaths,
    Upgrade upgrade,
    Settings settings) {

  /** From the release {@code sparesPodsFrom}, a change to the driver's template evicts nothing. */
  public record Upgrade(
      String stateLabel, String holdLabel, String drainSkipLabel, String sparesPodsFrom) {}

  /**
   * The fields of an operand's pod, container and driver container that the policy can set.
   *
   * @param sections each role's part of the policy's spec
   * @param shared the part that holds a field for all operands at once
   * @param inPool whether a pool's spec takes them for its driver
   */
  public record Settings(
      Map<String, String> sections,
      Map<String, String> shared,
      List<String> pod,
      List<String> container,
      List<String> driver,
      boolean variables,
      boolean inPool) {}

  public static List<OperatorProduct> all(ClusterFacts cluster) {
    return cluster.vendors().tables().perVendor(OperatorProduct.class);
  }

  public static Optional<OperatorProduct> of(ClusterFacts cluster, Optional<Vendor> vendor) {
    return vendor.flatMap(
        each -> cluster.vendors().tables().find(OperatorProduct.class, each.id()));
  }

  /** The operator that this kind of policy or pool sets to work. */
  public static Optional<OperatorProduct> ofKind(ClusterFacts cluster, String kind) {
    return all(cluster).stream().filter(each -> each.reads(kind)).findFirst();
  }

  /** Whether the node label holds back an operator's driver upgrade. */
  public static boolean isHold(Tables tables, String label) {
    return !label.isEmpty()
        && tables.perVendor(OperatorProduct.class).stream()
            .anyMatch(each -> each.upgrade.holdLabel.equals(label));
  }

  public Kind<ClusterPolicy> policyKind(ClusterFacts cluster) {
    return cluster.declaredKind(policy, ClusterPolicy.class);
  }

  public Kind<DriverPool> poolKind(ClusterFacts cluster) {
    return cluster.declaredKind(pool, DriverPool.class);
  }

  public List<DriverPool> pools(ClusterFacts cluster) {
    return pool.isEmpty() ? List.of() : cluster.snapshot().list(poolKind(cluster));
  }

  public boolean isGate(String label) {
    return !gate.isEmpty() && label.startsWith(gate);
  }

  /** Whether this operator made such pods. It needs no read of their owners. */
  public boolean made(Meta metadata, PodSpec spec) {
    return metadata.controller().filter(owner -> reads(owner.kind())).isPresent()
        || spec.nodeSelector().keySet().stream().anyMatch(this::isGate);
  }

  private boolean reads(String kind) {
    return kind.equalsIgnoreCase(policy) || kind.equalsIgnoreCase(pool);
  }
}
