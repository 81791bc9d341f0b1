package dev.gpumedic.facts.stack;

import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.RuntimeClass;
import dev.gpumedic.evidence.kube.Toleration;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.Vendor;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Fits a vendor's device plugin to a cluster. Every node of the vendor gets the same manifest. */
final class PluginManifest {
  private static final String HOSTNAME = "kubernetes.io/hostname";

  private PluginManifest() {}

  static Optional<Tree> of(Vendor vendor, NodeFacts node) {
    return vendor.plugin().daemonSet().map(daemonSet -> fit(daemonSet, vendor, node));
  }

  private static Tree fit(Tree daemonSet, Vendor vendor, NodeFacts node) {
    Tree template = daemonSet.at("spec", "template");
    Tree spec = template.at("spec");
    List<Tree> tolerations = new ArrayList<>(spec.at("tolerations").items());
    List<Toleration> given =
        tolerations.stream().map(each -> Documents.read(each.json(), Toleration.class)).toList();
    node.cluster().nodeIndex().taintsOf(vendor).stream()
        .filter(taint -> given.stream().noneMatch(each -> each.tolerates(taint)))
        .forEach(taint -> tolerations.add(Toleration.of(taint).tree()));
    spec =
        spec.with("nodeSelector", spec.at("nodeSelector").with(vendor.plugin().nodeLabel(), "true"))
            .with("tolerations", new Tree.Items(tolerations));
    List<String> underDra =
        node.cluster().acceleratorNodes().stream()
            .filter(each -> each.vendor().equals(Optional.of(vendor)) && Dra.serves(each))
            .map(each -> each.labels().getOrDefault(HOSTNAME, each.name()))
            .toList();
    if (!underDra.isEmpty()) {
      spec = spec.with("affinity", avoiding(underDra));
    }
    Optional<String> runtimeClass = runtimeClass(vendor, node.cluster());
    if (runtimeClass.isPresent()) {
      spec = spec.with("runtimeClassName", runtimeClass.get());
    }
    return daemonSet.with(
        "spec", daemonSet.at("spec").with("template", template.with("spec", spec)));
  }

  /** A plugin beside a DRA driver would hand each device out twice. */
  private static Tree avoiding(List<String> hosts) {
    Tree others =
        Tree.mapping()
            .with("key", HOSTNAME)
            .with("operator", "NotIn")
            .with("values", Tree.texts(hosts));
    return new Tree.Items(List.of(new Tree.Items(List.of(others)).under("matchExpressions")))
        .under(
            "nodeAffinity", "requiredDuringSchedulingIgnoredDuringExecution", "nodeSelectorTerms");
  }

  private static Optional<String> runtimeClass(Vendor vendor, ClusterFacts cluster) {
    if (vendor.handler().isEmpty()) {
      return Optional.empty();
    }
    return cluster
        .askFor(() -> cluster.snapshot().list(Kinds.RUNTIME_CLASS))
        .orElse(List.of())
        .stream()
        .filter(each -> each.handler().equals(vendor.handler()))
        .map(RuntimeClass::name)
        .findFirst();
  }
}
