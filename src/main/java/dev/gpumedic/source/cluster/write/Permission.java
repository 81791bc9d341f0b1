package dev.gpumedic.source.cluster.write;

import dev.gpumedic.source.cluster.ClusterApi;
import dev.gpumedic.source.cluster.WriteRequest;
import dev.gpumedic.support.document.Tree;

/** One thing that RBAC may deny. An empty namespace or name is all of them. */
public record Permission(
    String verb, String group, String resource, String namespace, String name) {
  public static Permission onPods(String verb, String namespace) {
    return new Permission(verb, "", "pods", namespace, "");
  }

  public boolean isGranted(ClusterApi cluster) {
    Tree attributes =
        Tree.mapping()
            .with("verb", verb)
            .with("group", group)
            .with("resource", resource)
            .with("namespace", namespace)
            .with("name", name);
    Tree review =
        attributes
            .under("spec", "resourceAttributes")
            .with("apiVersion", "authorization.k8s.io/v1")
            .with("kind", "SelfSubjectAccessReview");
    return cluster
        .send(WriteRequest.create("/apis/authorization.k8s.io/v1/selfsubjectaccessreviews", review))
        .at("status", "allowed")
        .equals(Tree.of(true));
  }

  /** Such as "patch daemonsets.apps/plugin in namespace kube-system". */
  public String describe() {
    return verb
        + " "
        + resource
        + (group.isEmpty() ? "" : "." + group)
        + (name.isEmpty() ? "" : "/" + name)
        + (namespace.isEmpty() ? "" : " in namespace " + namespace);
  }
}
