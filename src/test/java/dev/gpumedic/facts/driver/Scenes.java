package dev.gpumedic.facts.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import java.time.Duration;
import java.util.stream.Collectors;

/** The clusters that the tests of nodes start from. The node in question is called n1. */
final class Scenes {
  static final String REGISTERED = "Registered device plugin for 'nvidia.com/gpu' with Kubelet\n";
  static final String NO_NVML = "Failed to initialize NVML: ERROR_LIBRARY_NOT_FOUND.\n";
  static final String IDLING = NO_NVML + "No devices found. Waiting indefinitely.\n";
  static final Ref NODE = Ref.node("n1");

  private Scenes() {}

  static Manifest crashingPlugin(String node) {
    return Manifest.devicePlugin().replica(node).crashingOn(node, "Error", 1);
  }

  /** It advertises nothing, and its plugin crashes with this log. */
  static TestCluster crashing(Manifest node, String log) {
    return TestCluster.of(node, Manifest.devicePlugin()).with(crashingPlugin("n1"), log);
  }

  static TestCluster crashing(String log) {
    return crashing(Manifest.gpuNode("n1", 0), log);
  }

  static TestCluster crashing(GpuHost host) {
    return crashing(NO_NVML).host(host.of("n1"));
  }

  /** Its plugin runs, with this log. */
  static TestCluster serving(int capacity, int allocatable, String log) {
    return TestCluster.of(
            Manifest.gpuNode("n1", 0).advertises("nvidia.com/gpu", capacity, allocatable),
            Manifest.devicePlugin())
        .with(Manifest.devicePlugin().podOn("n1"), log);
  }

  static TestCluster healthy(GpuHost host) {
    return serving(1, 1, REGISTERED).host(host.of("n1"));
  }

  static Manifest aged(Manifest object, Duration age) {
    return object.merge("metadata: {creationTimestamp: '" + TestCluster.NOW.minus(age) + "'}");
  }

  static Manifest withOs(Manifest node, String os) {
    return node.merge("status: {nodeInfo: {osImage: '" + os + "'}}");
  }

  static Finding confirmed(TestCluster cluster, String cause) {
    Finding finding = cluster.only(cause);
    assertThat(finding.alternatives()).isEmpty();
    return finding;
  }

  static String commands(Finding finding) {
    return finding.fixes().stream()
        .flatMap(fix -> fix.commands().stream())
        .collect(Collectors.joining("\n"));
  }

  static NodeFacts facts(TestCluster cluster) {
    return cluster.facts().node("n1").orElseThrow();
  }
}
