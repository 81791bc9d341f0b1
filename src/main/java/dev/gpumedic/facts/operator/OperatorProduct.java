package dev.gpumedic.facts.operator;

import dev.gpumedic.evidence.kube.ClusterPolicy;
import dev.gpumedic.evidence.kube.DriverPool;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Meta;
import dev.gpumedic.evidence.kube.PodSpec;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.Vendor;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * What sets one vendor's operator apart from the other's.
 *
 * @param gate the start of the node labels with which it places its operands
 * @param policyChart the Helm chart, which brings a policy with it
 */
record OperatorProduct(
    String vendor,
    String title,
    Kind<ClusterPolicy> policyKind,
    Kind<DriverPool> driverKind,
    String gate,
    String upgradeLabel,
    String policyChart,
    String repository) {
  static final OperatorProduct NVIDIA =
      new OperatorProduct(
          "nvidia",
          "GPU Operator",
          Kinds.CLUSTER_POLICY,
          Kinds.NVIDIA_DRIVER,
          "nvidia.com/gpu.deploy.",
          "nvidia.com/gpu-driver-upgrade-state",
          "gpu-operator",
          "https://helm.ngc.nvidia.com/nvidia");
  static final OperatorProduct REBELLIONS =
      new OperatorProduct(
          "rebellions",
          "NPU Operator",
          Kinds.RBLN_CLUSTER_POLICY,
          Kinds.RBLN_DRIVER,
          "rebellions.ai/npu.deploy.",
          "rebellions.ai/npu-driver-upgrade-state",
          "rbln-npu-operator",
          "https://rbln-sw.github.io/rbln-npu-operator");
  static final List<OperatorProduct> ALL = List.of(NVIDIA, REBELLIONS);

  static Optional<OperatorProduct> of(Optional<Vendor> vendor) {
    return vendor.flatMap(
        found -> ALL.stream().filter(each -> each.vendor.equals(found.id())).findFirst());
  }

  /** Whether this operator made such pods. It needs no read of their owners. */
  boolean made(Meta metadata, PodSpec spec) {
    return metadata
            .controller()
            .filter(
                owner ->
                    owner.kind().equals(policyKind.name())
                        || owner.kind().equals(driverKind.name()))
            .isPresent()
        || spec.nodeSelector().keySet().stream().anyMatch(label -> label.startsWith(gate));
  }

  /** A second policy is ignored, and says so. */
  Optional<OperatorPolicy> policy(ClusterFacts cluster) {
    return cluster.snapshot().list(policyKind).stream()
        .filter(policy -> !policy.status().state().equals("ignored"))
        .min(Comparator.comparing(policy -> policy.metadata().creationTimestamp()))
        .map(policy -> new OperatorPolicy(cluster, policyKind, policy));
  }
}
