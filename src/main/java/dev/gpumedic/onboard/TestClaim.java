package dev.gpumedic.onboard;

import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.Vendor;
import dev.gpumedic.source.cluster.ClusterApi;
import dev.gpumedic.source.cluster.WriteRequest;
import dev.gpumedic.support.document.Tree;
import java.util.List;

/**
 * The ResourceClaim of a test pod on a node that a DRA driver serves. It has the pod's name and the
 * pod owns it, so Kubernetes deletes it with the pod, even if gpumedic has been killed.
 */
public record TestClaim(String deviceClass, long count) {
  private static final String NAME = "devices";

  /** Why no claim can be made, to end a sentence. */
  public static String lacksClass(Vendor vendor) {
    return "a DRA driver manages the devices, and no DeviceClass is named %s or has the extendedResourceName %s."
        .formatted(vendor.draDriver(), vendor.resource());
  }

  /**
   * The pod, with this claim in place of its limit under the class's name. A DRA driver hands over
   * devices through CDI, which needs no RuntimeClass.
   */
  Tree usedBy(Tree pod) {
    Tree container = pod.at("spec", "containers").items().get(0);
    Tree resources = container.at("resources");
    Tree named = Tree.mapping().with("name", NAME);
    return pod.with(
        "spec",
        pod.at("spec")
            .without("runtimeClassName")
            .with(
                "resourceClaims", one(named.with("resourceClaimName", pod.at("metadata", "name"))))
            .with(
                "containers",
                one(
                    container.with(
                        "resources",
                        resources
                            .with("limits", resources.at("limits").without(deviceClass))
                            .with("claims", one(named))))));
  }

  /** It makes none for a pod that has already gone. */
  void createFor(Ref pod, ClusterApi cluster) {
    cluster
        .get(Kinds.POD, pod.namespace(), pod.name())
        .ifPresent(
            owner ->
                cluster.send(
                    WriteRequest.create(
                        cluster.path(Kinds.RESOURCE_CLAIM, pod.namespace(), ""),
                        manifest(cluster.apiVersion(Kinds.RESOURCE_CLAIM), owner.at("metadata")))));
  }

  private Tree manifest(String apiVersion, Tree pod) {
    Tree wanted = Tree.mapping().with("deviceClassName", deviceClass).with("count", Tree.of(count));
    Tree request = apiVersion.endsWith("/v1beta1") ? wanted : wanted.under("exactly");
    Tree owner =
        Tree.mapping()
            .with("apiVersion", "v1")
            .with("kind", Kinds.POD.name())
            .with("name", pod.at("name"))
            .with("uid", pod.at("uid"));
    return Tree.mapping()
        .with("apiVersion", apiVersion)
        .with("kind", Kinds.RESOURCE_CLAIM.name())
        .with(
            "metadata",
            Tree.mapping()
                .with("name", pod.at("name"))
                .with("labels", pod.at("labels"))
                .with("ownerReferences", one(owner)))
        .with("spec", one(request.with("name", NAME)).under("devices", "requests"));
  }

  private static Tree one(Tree item) {
    return new Tree.Items(List.of(item));
  }
}
