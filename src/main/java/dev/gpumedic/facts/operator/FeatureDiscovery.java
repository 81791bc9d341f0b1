package dev.gpumedic.facts.operator;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.PodSpec;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.evidence.kube.Requirement;
import dev.gpumedic.evidence.kube.Taint;
import dev.gpumedic.facts.model.ControllerFacts;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.Role;
import dev.gpumedic.facts.stack.ComponentPlacement;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.Words;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Node Feature Discovery's work on one node. */
public record FeatureDiscovery(NodeFacts node) {
  private static final String PREFIX = "feature.node.kubernetes.io/";
  private static final String OS_LABEL = PREFIX + "system-os_release.OSTREE_VERSION";
  private static final Pattern OS_BUILD = Pattern.compile("CoreOS (\\d+\\.\\d+\\.\\d+-\\d+)");

  @Fact("Whether the node has any of its labels")
  public boolean labelled() {
    return node.labels().keySet().stream().anyMatch(label -> label.startsWith(PREFIX));
  }

  @Fact("Whether it labels the node, and leaves out the accelerator that the node is known to have")
  public boolean overlooksDevice() {
    return labelled()
        && node.vendor()
            .filter(
                vendor ->
                    !vendor.pciId().isEmpty()
                        && !node.labels().containsKey(vendor.resource() + ".present")
                        && node.labels().keySet().stream()
                            .noneMatch(
                                label ->
                                    label.startsWith(PREFIX + "pci-")
                                        && label.contains(vendor.pciId())))
            .isPresent();
  }

  @Fact("The worker's pod on the node")
  public Optional<PodFacts> worker() {
    // The master and the garbage collector run the same image, and may share the node.
    List<Ref> workers =
        Operators.of(node.cluster()).discoveryWorkers().stream().map(ControllerFacts::ref).toList();
    return node.stackPods().stream()
        .filter(pod -> workers.contains(pod.owner()) && !pod.terminating())
        .findFirst();
  }

  @Fact(
      "The pods of the discovery master that fail, if none is Ready. It sets the labels that the workers report")
  public List<PodFacts> failingMasters() {
    List<PodFacts> masters =
        node.cluster().snapshot().list(Kinds.DEPLOYMENT).stream()
            .map(each -> node.cluster().controller(Kinds.DEPLOYMENT, each))
            .filter(each -> each.role() == Role.NODE_DISCOVERY && each.name().contains("master"))
            .flatMap(each -> each.pods().stream())
            .toList();
    return masters.stream().anyMatch(PodFacts::ready)
        ? List.of()
        : masters.stream().filter(pod -> pod.trouble().failing()).toList();
  }

  @Fact("The worker's DaemonSet")
  public Optional<ControllerFacts> daemonSet() {
    return Operators.of(node.cluster()).discoveryWorkers().stream().findFirst();
  }

  @Fact("The node's taints that the worker does not tolerate")
  public List<Taint> untoleratedTaints() {
    return daemonSet().map(each -> DaemonSetEligibility.repelling(node, each)).orElse(List.of());
  }

  @Fact("Whether a worker is meant to run on the node")
  public boolean expected() {
    return daemonSet().filter(each -> DaemonSetEligibility.admits(node, each)).isPresent();
  }

  @Fact(
      "Whether a worker exists that does not reach the node, and the device plugin selects on its labels")
  public boolean starvesPlugin() {
    return daemonSet().isPresent()
        && !expected()
        && !ComponentPlacement.plugin(node).scheduled()
        && !ComponentPlacement.plugin(node).selected()
        && ComponentPlacement.plugin(node)
            .controller()
            .filter(plugin -> selectsOnFeatures(plugin.podSpec()))
            .isPresent();
  }

  @Fact("Why the worker does not label the node")
  public Quote obstacle() {
    Optional<ControllerFacts> workers = daemonSet();
    if (workers.isEmpty()) {
      return new Quote("cluster", "no DaemonSet runs Node Feature Discovery");
    }
    List<String> taints = untoleratedTaints().stream().map(Taint::toString).toList();
    return worker()
        .map(pod -> pod.trouble().state())
        .orElseGet(
            () ->
                new Quote(
                    workers.get().ref().toString(),
                    taints.isEmpty()
                        ? "has no pod on " + node.name()
                        : "does not tolerate " + Words.list(taints)));
  }

  @Fact("The CoreOS build that the node runs, or empty")
  public String osBuild() {
    Matcher build = OS_BUILD.matcher(node.osImage());
    return build.find() ? build.group(1) : "";
  }

  @Fact("The CoreOS build in the node's OSTREE_VERSION label, or empty")
  public String labelledOsBuild() {
    return node.labels().getOrDefault(OS_LABEL, "");
  }

  @Fact("Whether those two differ")
  public boolean osLabelStale() {
    return !osBuild().isEmpty()
        && !labelledOsBuild().isEmpty()
        && !osBuild().equals(labelledOsBuild());
  }

  private static boolean selectsOnFeatures(PodSpec spec) {
    Stream<String> required =
        spec.affinity().nodeAffinity().required().stream()
            .flatMap(selector -> selector.nodeSelectorTerms().stream())
            .flatMap(term -> term.matchExpressions().stream())
            .map(Requirement::key);
    return Stream.concat(spec.nodeSelector().keySet().stream(), required)
        .anyMatch(label -> label.startsWith(PREFIX));
  }
}
