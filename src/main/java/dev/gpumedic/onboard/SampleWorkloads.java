package dev.gpumedic.onboard;

import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.RuntimeClass;
import dev.gpumedic.evidence.kube.Taint;
import dev.gpumedic.evidence.kube.Toleration;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.NodeIndex;
import dev.gpumedic.facts.runtime.ContainerRuntime;
import dev.gpumedic.facts.stack.ComponentPlacement;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.support.text.Resources;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Fits a set-up's sample workload to a node. The test workload is that same pod. */
public final class SampleWorkloads {
  private SampleWorkloads() {}

  /**
   * The sample, with the toleration, selector and RuntimeClass that workloads need on this node.
   */
  public static Tree sample(NodeFacts node, String resource, int devices, String image) {
    Tree example =
        Documents.read(
            Resources.text("examples/" + NodeProfile.setUpOf(node) + "/workload.yaml"), Tree.class);
    Tree spec = example.at("spec");
    Tree container =
        spec.at("containers")
            .items()
            .get(0)
            .with("image", image)
            .with(
                "command",
                Tree.texts(List.of("sh", "-c", node.vendor().orElseThrow().test().command())))
            .with("resources", Tree.of(devices).under("limits", resource));
    Tree selector = Tree.mapping();
    for (Map.Entry<String, Tree> label : spec.at("nodeSelector").fields().entrySet()) {
      if (label.getValue().text().equals(node.labels().get(label.getKey()))) {
        selector = selector.with(label.getKey(), label.getValue());
      }
    }
    Tree selecting =
        selector.fields().isEmpty()
            ? spec.without("nodeSelector")
            : spec.with("nodeSelector", selector);
    return example.with(
        "spec",
        admitted(selecting.without("tolerations"), node).with("containers", one(container)));
  }

  /** A pod's spec, with tolerations for the node's lasting taints, and its RuntimeClass. */
  static Tree admitted(Tree spec, NodeFacts node) {
    List<Tree> tolerations = new ArrayList<>(spec.at("tolerations").items());
    List<Toleration> given =
        tolerations.stream().map(each -> Documents.read(each.json(), Toleration.class)).toList();
    NodeIndex.untolerated(node.object(), given)
        .forEach(taint -> tolerations.add(Toleration.of(taint).tree()));
    Tree tolerant =
        tolerations.isEmpty() ? spec : spec.with("tolerations", new Tree.Items(tolerations));
    return runtimeClass(node).map(name -> tolerant.with("runtimeClassName", name)).orElse(tolerant);
  }

  /**
   * The sample as a test: held to the node, and kept running after its command so that it can be
   * looked into. It goes through the scheduler, since a pod that is bound by hand can take a device
   * that the scheduler has just promised to another.
   */
  static Tree test(
      Tree sample, NodeFacts node, Tree metadata, Optional<String> pullSecret, Duration life) {
    Tree container = sample.at("spec", "containers").items().get(0);
    String script =
        "trap exit TERM; (%s) 2>&1; printf '\\n%s%%s\\n' $?; sleep %d & wait"
            .formatted(
                container.at("command").items().get(2).text(), TestOutput.END, life.toSeconds());
    Tree named =
        Tree.mapping()
            .with("key", "metadata.name")
            .with("operator", "In")
            .with("values", Tree.texts(List.of(node.name())));
    Tree spec =
        sample
            .at("spec")
            .with(
                "affinity",
                one(one(named).under("matchFields"))
                    .under(
                        "nodeAffinity",
                        "requiredDuringSchedulingIgnoredDuringExecution",
                        "nodeSelectorTerms"))
            .with("tolerations", tolerationsOfAll(node))
            .with("activeDeadlineSeconds", Tree.of(life.toSeconds()))
            .with("terminationGracePeriodSeconds", Tree.of(0))
            .with("dnsPolicy", "Default")
            .with(
                "imagePullSecrets",
                Tree.list(pullSecret.stream().toList(), secret -> Tree.of(secret).under("name")))
            .with(
                "containers",
                one(
                    container
                        .with("command", Tree.texts(List.of("sh", "-c", script)))
                        // Written out, so that no default makes it displace a pod on a full node.
                        .with(
                            "resources",
                            container
                                .at("resources")
                                .with(
                                    "requests",
                                    Tree.mapping().with("cpu", "0").with("memory", "0")))));
    return sample.with("metadata", metadata).with("spec", spec);
  }

  /** The taint that mirrors a cordon comes a moment after it. */
  private static Tree tolerationsOfAll(NodeFacts node) {
    Stream<Taint> cordon =
        Stream.of(new Taint("node.kubernetes.io/unschedulable", "", "NoSchedule"))
            .filter(unused -> node.cordoned());
    return Tree.list(
        Stream.concat(node.taints().stream(), cordon).distinct().toList(),
        taint -> Toleration.of(taint).tree());
  }

  /**
   * The one that the plugin runs under, or else one for a handler that the node is known to have.
   */
  private static Optional<String> runtimeClass(NodeFacts node) {
    return ComponentPlacement.plugin(node)
        .pod()
        .flatMap(pod -> pod.spec().runtimeClassName())
        .or(
            () ->
                ContainerRuntime.of(node).name().equals("docker")
                        || ContainerRuntime.of(node).handler().isEmpty()
                        || !Unknown.ifKnown(ContainerRuntime.of(node)::hasHandler).orElse(false)
                    ? Optional.empty()
                    : node
                        .cluster()
                        .askFor(() -> node.cluster().snapshot().list(Kinds.RUNTIME_CLASS))
                        .orElse(List.of())
                        .stream()
                        .filter(each -> each.handler().equals(ContainerRuntime.of(node).handler()))
                        .map(RuntimeClass::name)
                        .findFirst());
  }

  private static Tree one(Tree item) {
    return new Tree.Items(List.of(item));
  }
}
