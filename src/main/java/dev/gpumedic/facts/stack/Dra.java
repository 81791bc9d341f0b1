package dev.gpumedic.facts.stack;

import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.NodeIndex;
import dev.gpumedic.facts.model.Role;
import dev.gpumedic.facts.model.Vendor;
import java.util.regex.Pattern;

/** Whether a DRA driver, and no device plugin, serves the devices of a node. */
public final class Dra {
  private static final Pattern WITHOUT_DRA = Pattern.compile("^v1\\.([12]?\\d|3[01])\\.");

  private Dra() {}

  public static boolean serves(NodeFacts node) {
    if (node.vendor().isEmpty() || node.allocatableDevices() > 0) {
      return false;
    }
    Vendor own = node.vendor().get();
    if (Unknown.ifKnown(() -> ComponentPlacement.plugin(node).scheduled()).orElse(false)) {
      return false;
    }
    if (Unknown.ifKnown(() -> ComponentPlacement.of(node, Role.DRA_DRIVER).scheduled())
            .orElse(false)
        && !node.cluster().nodeIndex().awaitedOn(node.object()).contains(own)) {
      return true;
    }
    if (!own.draDriver().isEmpty()) {
      // Asked for once; a cluster or a role without DRA leaves the answer to the device plugin.
      node.cluster().askFor(() -> node.cluster().snapshot().list(Kinds.RESOURCE_SLICE));
    }
    return node.cluster().nodeIndex().publishes(own, node.name());
  }

  public static boolean mayServe(NodeFacts node) {
    NodeIndex index = node.cluster().nodeIndex();
    return node.vendor()
            .filter(own -> !own.draDriver().isEmpty() && !index.isRegistered(own))
            .isPresent()
        && !index.podsWait()
        && !WITHOUT_DRA.matcher(node.object().status().nodeInfo().kubeletVersion()).find()
        && node.labels().keySet().stream()
            .noneMatch(label -> label.endsWith(".deploy.device-plugin"))
        && Unknown.ifKnown(() -> node.cluster().snapshot().list(Kinds.RESOURCE_SLICE)).isEmpty();
  }
}
