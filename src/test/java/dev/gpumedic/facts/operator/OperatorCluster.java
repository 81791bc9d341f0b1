package dev.gpumedic.facts.operator;

import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.kube.ClusterPolicy;
import dev.gpumedic.evidence.kube.Controller;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** One node under an operator, with each operand in a state that a test chooses. */
public final class OperatorCluster {
  public static final String NODE = "gpu-1";
  static final Duration OLD = Duration.ofDays(3);

  public final Manifest node;
  public final Manifest policy;
  final Manifest operator;
  final Manifest driver;
  final Manifest toolkit;
  final Manifest validator;
  final Manifest plugin;
  private final Map<Manifest, Manifest> pods = new LinkedHashMap<>();
  private final Map<Need.Log, String> logs = new HashMap<>();
  private final String resource;
  private final String gate;

  private OperatorCluster(Kind<ClusterPolicy> kind, String resource, List<String> images) {
    this.resource = resource;
    this.gate = resource + ".deploy.";
    node =
        Manifest.node(NODE)
            .label(resource + ".present", "true")
            .label("feature.node.kubernetes.io/kernel-version.major", "5");
    policy = Manifest.of(kind, "", "cluster-policy").merge("status: {state: notReady}");
    operator = controller(Kinds.DEPLOYMENT, "operator", images.get(0));
    driver = operand("driver", images.get(1));
    toolkit = operand("container-toolkit", images.get(2));
    validator = operand("operator-validator", images.get(3));
    plugin = operand("device-plugin", images.get(4));
    if (kind.equals(Kinds.CLUSTER_POLICY)) {
      List.of(validator, plugin).forEach(each -> each.inPodSpec("runtimeClassName: nvidia"));
    }
    List.of(driver, toolkit, validator, plugin).forEach(each -> pods.put(each, each.podOn(NODE)));
  }

  public static OperatorCluster nvidia() {
    return new OperatorCluster(
        Kinds.CLUSTER_POLICY,
        "nvidia.com/gpu",
        List.of(
            "gpu-operator nvcr.io/nvidia/gpu-operator:v25.3.2",
            "nvidia-driver-ctr nvcr.io/nvidia/driver:570.1-ubuntu22.04",
            "nvidia-container-toolkit-ctr nvcr.io/nvidia/k8s/container-toolkit:v1.17.3",
            "nvidia-operator-validator nvcr.io/nvidia/cloud-native/gpu-operator-validator:v25.3.2",
            "nvidia-device-plugin nvcr.io/nvidia/k8s-device-plugin:v0.17.3"));
  }

  static OperatorCluster rebellions() {
    return new OperatorCluster(
        Kinds.declared("RBLNClusterPolicy", ClusterPolicy.class),
        "rebellions.ai/npu",
        List.of(
            "manager docker.io/rebellions/rbln-npu-operator:v0.3.0",
            "rbln-driver-container docker.io/rebellions/rbln-driver:3.0.0-5.15.0-ubuntu22.04",
            "rbln-container-toolkit docker.io/rebellions/rbln-container-toolkit:v0.1.0",
            "rbln-operator-validator docker.io/rebellions/rbln-npu-operator-validator:v0.3.0",
            "rbln-device-plugin docker.io/rebellions/k8s-device-plugin:v0.4.2"));
  }

  static Manifest aged(Manifest object, Duration age) {
    return object.merge(
        Tree.of(TestCluster.NOW.minus(age).toString()).under("metadata", "creationTimestamp"));
  }

  Manifest pod(Manifest operand) {
    return Objects.requireNonNull(pods.get(operand));
  }

  public OperatorCluster healthy() {
    node.advertises(resource, 2, 2);
    return this;
  }

  /** The driver runs and is not Ready, and the rest wait for it. */
  OperatorCluster buildingDriver(Duration since) {
    pod(driver)
        .merge(
            "status: {conditions: [], containerStatuses: [{name: %s, state: {running: {startedAt: '%s'}}}]}"
                .formatted(driver.containerName(), TestCluster.NOW.minus(since)));
    return awaitingDriver();
  }

  OperatorCluster awaitingDriver() {
    return inInit(toolkit, "driver-validation")
        .inInit(validator, "driver-validation")
        .inInit(plugin, "toolkit-validation");
  }

  OperatorCluster driverFails(String log) {
    return crashes(driver, log).awaitingDriver();
  }

  OperatorCluster toolkitFails(String log) {
    return crashes(toolkit, log).withoutSandbox();
  }

  OperatorCluster withoutSandbox() {
    return init(validator, "driver-validation", "state: {waiting: {reason: PodInitializing}}")
        .init(plugin, "toolkit-validation", "state: {waiting: {reason: PodInitializing}}");
  }

  OperatorCluster validationFails(int restarts, String log) {
    logs.put(
        new Need.Log("gpu-operator", pod(validator).ref().name(), "cuda-validation", false), log);
    return init(
        validator,
        "cuda-validation",
        "restartCount: %d, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1, reason: Error}}"
            .formatted(restarts));
  }

  OperatorCluster without(Manifest operand) {
    pods.remove(operand);
    return this;
  }

  public TestCluster build() {
    TestCluster cluster =
        TestCluster.of(
            node,
            policy,
            operator,
            Manifest.of(Kinds.RUNTIME_CLASS, "", "nvidia").merge("handler: nvidia"));
    pods.forEach((operand, pod) -> cluster.with(operand, pod));
    return cluster.evidence(snapshot -> logs.forEach(snapshot::log));
  }

  private OperatorCluster crashes(Manifest operand, String log) {
    pod(operand).crashingOn(NODE, "Error", 1);
    logs.put(
        new Need.Log("gpu-operator", pod(operand).ref().name(), operand.containerName(), false),
        log);
    return this;
  }

  private OperatorCluster inInit(Manifest operand, String container) {
    return init(
        operand,
        container,
        "state: {running: {startedAt: '" + TestCluster.NOW.minusSeconds(300) + "'}}");
  }

  private OperatorCluster init(Manifest operand, String container, String status) {
    pod(operand)
        .stuckOn(NODE, "PodInitializing", "")
        .inPodSpec("initContainers: [{name: %s, image: validator}]".formatted(container))
        .merge("status: {initContainerStatuses: [{name: %s, %s}]}".formatted(container, status));
    return this;
  }

  private Manifest operand(String name, String container) {
    node.label(gate + name, "true");
    return controller(Kinds.DAEMON_SET, name, container)
        .inPodSpec("nodeSelector: {%s: 'true'}".formatted(gate + name))
        .merge(
            "metadata: {ownerReferences: [{kind: %s, name: cluster-policy, controller: true}]}"
                .formatted(policy.kind().name()));
  }

  private static Manifest controller(Kind<Controller> kind, String name, String container) {
    String[] parts = container.split(" ", 2);
    return Manifest.controller(kind, "gpu-operator", name, parts[0], parts[1]);
  }
}
