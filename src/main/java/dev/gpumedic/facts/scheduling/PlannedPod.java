package dev.gpumedic.facts.scheduling;

import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.evidence.kube.PodSpec;
import dev.gpumedic.evidence.kube.RuntimeClass;
import dev.gpumedic.evidence.kube.Taint;
import dev.gpumedic.evidence.kube.Toleration;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.PodRequests;
import dev.gpumedic.facts.workload.PlannedWorkload;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Tree;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Makes the pod that a template would become, with what its controller and the API server add to
 * it.
 */
final class PlannedPod {
  private static final List<String> DAEMONS_TOLERATE =
      List.of("unschedulable", "disk-pressure", "memory-pressure", "pid-pressure");

  private PlannedPod() {}

  static PodFacts of(PlannedWorkload workload, ClusterFacts cluster) {
    Tree spec = workload.spec();
    PodSpec written = Documents.read(spec.json(), PodSpec.class);
    List<Toleration> tolerations = new ArrayList<>(written.tolerations());
    Optional<RuntimeClass> runtime =
        written
            .runtimeClassName()
            .flatMap(name -> cluster.snapshot().find(Kinds.RUNTIME_CLASS, "", name));
    if (runtime.isPresent()) {
      tolerations.addAll(runtime.get().scheduling().tolerations());
      spec = adding(spec, "nodeSelector", runtime.get().scheduling().nodeSelector());
      spec = adding(spec, "overhead", runtime.get().overhead().podFixed());
    }
    if (workload.onEveryNode()) {
      DAEMONS_TOLERATE.forEach(key -> tolerations.add(noSchedule("node.kubernetes.io/" + key)));
    }
    // The managed clouds run the ExtendedResourceToleration admission plugin.
    if (cluster.nodes().stream().anyMatch(node -> !node.platform().cloud().isEmpty())) {
      PodRequests.devices(written, cluster)
          .keySet()
          .forEach(resource -> tolerations.add(noSchedule(resource)));
    }
    // A pod that names its node passes no scheduler, and the kubelet heeds only NoExecute.
    if (!written.nodeName().isEmpty()) {
      tolerations.add(noSchedule(""));
    }
    Tree metadata =
        Tree.mapping()
            .with("name", workload.ref().name())
            .with("namespace", workload.ref().namespace());
    Tree pod =
        Tree.mapping()
            .with(
                "metadata",
                adding(
                    adding(metadata, "labels", workload.labels()),
                    "annotations",
                    workload.annotations()))
            .with("spec", spec.with("tolerations", Tree.list(tolerations, Toleration::tree)));
    return new PodFacts(cluster, Documents.read(pod.json(), Pod.class));
  }

  private static Toleration noSchedule(String key) {
    return Toleration.of(new Taint(key, "", "NoSchedule"));
  }

  private static Tree adding(Tree parent, String field, Map<String, ?> entries) {
    Map<String, Tree> fields = new LinkedHashMap<>(parent.at(field).fields());
    entries.forEach((key, value) -> fields.put(key, Tree.of(value.toString())));
    return parent.with(field, new Tree.Fields(fields));
  }

  static boolean is(Pod pod) {
    return pod.metadata().creationTimestamp().equals(Instant.EPOCH);
  }
}
