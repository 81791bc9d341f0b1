package dev.gpumedic.cli;

import dev.gpumedic.lab.Lab;
import dev.gpumedic.support.document.Tree;

/** Plays, on the lab, the parts of an accelerator stack that cannot run there. */
final class StandIns {
  static final String CONTAINERD = "/etc/containerd/config.toml";
  static final String PLUGIN = "nvidia-device-plugin-daemonset";

  private StandIns() {}

  static void removeWorkloadAndPlugin(Lab lab) {
    lab.kubectl("delete", "pod", "train");
    lab.kubectl("-n", "kube-system", "delete", "daemonset", PLUGIN, "--cascade=foreground");
  }

  /** What a device plugin does once its pod is Ready. */
  static void advertise(Lab lab, String podSelector, String resource, int count) {
    Lab.await(
        "a Ready plugin",
        () ->
            lab.kubectl(
                    "get",
                    "pods",
                    "-A",
                    "-l",
                    podSelector,
                    "-o",
                    "jsonpath={.items[*].status.containerStatuses[*].ready}")
                .contains("true"));
    Tree amount = Tree.of(String.valueOf(count)).under(resource);
    patchStatus(lab, amount.under("capacity").with("allocatable", amount).under("status").json());
  }

  /** Writes to the node's status, as a plugin or a health agent does. */
  static void patchStatus(Lab lab, String patch) {
    lab.kubectl("patch", "node", Lab.NODE, "--subresource", "status", "-p", patch);
  }

  /** Has containerd start every container through this program. */
  static void wrapRuntime(Lab lab, String program) {
    lab.plant(
        CONTAINERD,
        lab.hostFile(CONTAINERD)
            + "\n[plugins.\"io.containerd.grpc.v1.cri\".containerd.runtimes.runc.options]\nBinaryName = \""
            + program
            + "\"\n");
    lab.restartContainerd();
  }

  static void define(Lab lab, String kind, String plural, String apiVersion, String scope) {
    String[] parts = apiVersion.split("/", -1);
    lab.apply(
        """
        apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata: {name: %2$s.%3$s}
        spec:
          group: %3$s
          scope: %5$s
          names: {kind: %1$s, plural: %2$s}
          versions: [{name: %4$s, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]
        """
            .formatted(kind, plural, parts[0], parts[1], scope));
    lab.kubectl("wait", "--for=condition=Established", "crd/" + plural + "." + parts[0]);
  }

  /** A controller of busybox pods, with the container's name that gpumedic knows the part by. */
  static void run(
      Lab lab,
      String kind,
      String namespace,
      String name,
      String moreOfContainer,
      String moreOfSpec) {
    lab.apply(
        """
        apiVersion: apps/v1
        kind: %1$s
        metadata: {name: %3$s, namespace: %2$s}
        spec:
          selector: {matchLabels: {app: %3$s}}
          template:
            metadata: {labels: {app: %3$s}}
            spec:
              dnsPolicy: Default
              containers: [{name: %3$s, image: "%4$s", %5$s}]
              %6$s
        """
            .formatted(kind, namespace, name, Lab.IMAGE, moreOfContainer, moreOfSpec));
  }
}
