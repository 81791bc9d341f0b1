package dev.gpumedic.onboard;

import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.Vendor;
import dev.gpumedic.facts.runtime.ContainerRuntime;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What kind of node it is. What is not known is empty.
 *
 * @param context the cluster's context, or the name of the saved evidence
 * @param operator the operator that looks after its host
 */
public record NodeProfile(
    String node,
    String context,
    boolean joined,
    String setUp,
    String vendor,
    String system,
    String runtime,
    String platform,
    String operator) {

  /** Its folder under {@code examples/}. */
  static String setUpOf(NodeFacts node) {
    if (!VendorSteps.of(node).examples().isEmpty()) {
      return VendorSteps.of(node).examples();
    } else if (node.platform().distribution().equals("openshift")) {
      return "openshift";
    } else if (node.platform().cloud().equals("aks")) {
      return "aks";
    }
    return ContainerRuntime.of(node).name().equals("docker") ? "docker" : "containerd";
  }

  static NodeProfile of(NodeFacts node, String context, boolean joined, String operator) {
    return new NodeProfile(
        node.name(),
        context,
        joined,
        setUpOf(node),
        node.vendor().map(Vendor::name).orElse(""),
        node.osImage(),
        (ContainerRuntime.of(node).name() + " " + ContainerRuntime.of(node).version()).strip(),
        (node.platform().cloud() + " " + node.platform().distribution()).strip(),
        operator);
  }

  boolean operated() {
    return !operator.isEmpty();
  }

  /** What was detected, in one line. */
  public String line() {
    return Stream.of(vendor, system, runtime, platform, operator, joined ? "" : "not joined yet")
        .filter(word -> !word.isEmpty())
        .collect(Collectors.joining(", "));
  }
}
