package dev.gpumedic.facts.scheduling;

import dev.gpumedic.evidence.kube.Container;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.evidence.kube.PodSpec;
import dev.gpumedic.facts.model.CardSharing;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.ResourceNames;
import dev.gpumedic.facts.model.Role;
import dev.gpumedic.facts.model.Vendor;
import dev.gpumedic.support.document.Quantity;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Tells the stack's pods and accelerator workloads from the pods that are not our business. */
public final class AcceleratorPods {
  private AcceleratorPods() {}

  /** A pod may also ask for a part of a card in its annotations. */
  public static boolean include(ClusterFacts cluster, Pod pod) {
    return include(cluster, pod.spec())
        || (!pod.spec().usesDefaultScheduler()
            && CardSharing.all(cluster).values().stream()
                .anyMatch(table -> table.byAnnotation().isUsedBy(pod)));
  }

  /** It runs on every pod, so it is cheap. */
  public static boolean include(ClusterFacts cluster, PodSpec spec) {
    ResourceNames names = cluster.resourceNames();
    return namesDevice(spec.containers(), names)
        || namesDevice(spec.initContainers(), names)
        || !spec.resourceClaims().isEmpty()
        || spec.runtimeClassName().filter(names::isVendorHandler).isPresent()
        || spec.containers().stream().anyMatch(each -> asksByVariable(each, cluster))
        || selectsAccelerators(spec, cluster)
        || cluster.vendors().recognise(spec).role() != Role.NONE;
  }

  /** It sets a variable that switches a vendor's devices, and turns none of them off. */
  private static boolean asksByVariable(Container container, ClusterFacts cluster) {
    if (container.env().isEmpty()) {
      return false;
    }
    boolean sets = false;
    for (Vendor vendor : cluster.vendors().all()) {
      for (Vendor.Switch variable : vendor.hidingVariables()) {
        Optional<String> value = container.variable(variable.name());
        if (value.filter(variable::hides).isPresent()) {
          return false;
        }
        sets |= value.isPresent();
      }
    }
    return sets;
  }

  private static boolean namesDevice(List<Container> containers, ResourceNames names) {
    for (Container container : containers) {
      if (namesDevice(container.resources().limits(), names)
          || namesDevice(container.resources().requests(), names)) {
        return true;
      }
    }
    return false;
  }

  private static boolean namesDevice(Map<String, Quantity> amounts, ResourceNames names) {
    for (Map.Entry<String, Quantity> entry : amounts.entrySet()) {
      if (names.isAccelerator(entry.getKey()) && entry.getValue().millis() > 0) {
        return true;
      }
    }
    return false;
  }

  private static boolean selectsAccelerators(PodSpec spec, ClusterFacts cluster) {
    if (spec.nodeSelector().isEmpty() && spec.affinity().nodeAffinity().required().isEmpty()) {
      return false;
    }
    NodeSelection selection = NodeSelection.of(spec);
    Capacity capacity = Capacity.of(cluster);
    // A DaemonSet's pod is pinned to its node, which says nothing about what it wants there.
    return selection.requirements().anyMatch(capacity.names()::selectsAccelerator)
        || (spec.nodeName().isEmpty()
            && selection.pinnedNode().isEmpty()
            && capacity.admitsOnlyAccelerators(selection));
  }
}
