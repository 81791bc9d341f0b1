package dev.gpumedic.source.cluster;

import dev.gpumedic.lab.Lab;
import java.util.List;
import java.util.stream.Collectors;

/** Objects for a lab with no kubelet: one CPU node, and five pods in two namespaces. */
final class SmallCluster {
  static final List<String> PODS = List.of("a", "b", "c", "d", "e");

  private SmallCluster() {}

  /** No diagnosis finds anything here. */
  static void create(Lab lab) {
    lab.apply(
        """
        apiVersion: v1
        kind: List
        items: [
          {apiVersion: v1, kind: Namespace, metadata: {name: ml}},
          {apiVersion: v1, kind: ServiceAccount, metadata: {name: own, namespace: ml}},
          {apiVersion: v1, kind: ServiceAccount, metadata: {name: own, namespace: default}},
          {apiVersion: v1, kind: Node, metadata: {name: cpu-1},
           status: {allocatable: {cpu: 8, memory: 8Gi, pods: 110}, conditions: [{type: Ready, status: "True"}]}}]
        """);
    lab.apply(
        PODS.stream()
            .map(name -> pod(name.compareTo("c") < 0 ? "default" : "ml", name, 0))
            .collect(Collectors.joining()));
  }

  static String pod(String namespace, String name, int gpus) {
    return """
        ---
        apiVersion: v1
        kind: Pod
        metadata: {name: %s, namespace: %s}
        spec:
          serviceAccountName: own
          terminationGracePeriodSeconds: 0
          containers: [{name: main, image: "%s", resources: {limits: {%s}}}]
        """
        .formatted(name, namespace, Lab.IMAGE, gpus == 0 ? "" : "nvidia.com/gpu: " + gpus);
  }
}
