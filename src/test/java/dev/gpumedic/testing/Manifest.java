package dev.gpumedic.testing;

import dev.gpumedic.evidence.kube.Controller;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Tree;
import java.io.StringReader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.core.JsonParser;

/** Builds an object for a test cluster. Whatever has no method here is merged in as YAML. */
public final class Manifest {
  private final Kind<?> kind;
  private Tree tree;

  private Manifest(Kind<?> kind, String namespace, String name) {
    this.kind = kind;
    Tree metadata =
        Tree.mapping()
            .with("name", name)
            .with("creationTimestamp", TestCluster.NOW.minus(Duration.ofDays(3)).toString());
    String version = (kind.group().isEmpty() ? "" : kind.group() + "/") + kind.versions().get(0);
    this.tree =
        Tree.mapping()
            .with("apiVersion", version)
            .with("kind", kind.name())
            .with(
                "metadata", namespace.isEmpty() ? metadata : metadata.with("namespace", namespace));
  }

  public static Manifest of(Kind<?> kind, String namespace, String name) {
    return new Manifest(kind, namespace, name);
  }

  /** A Ready node with containerd, and no accelerator. */
  public static Manifest node(String name) {
    return of(Kinds.NODE, "", name)
        .label("kubernetes.io/hostname", name)
        .label("kubernetes.io/os", "linux")
        .merge(
            """
        status:
          capacity: {cpu: "32", memory: 128Gi, pods: "110"}
          allocatable: {cpu: "32", memory: 128Gi, pods: "110"}
          conditions: [{type: Ready, status: "True"}]
          nodeInfo: {architecture: amd64, operatingSystem: linux, osImage: Ubuntu 22.04.5 LTS, kernelVersion: 5.15.0-153-generic,
            containerRuntimeVersion: "containerd://1.7.27", kubeletVersion: v1.34.3}
        """);
  }

  /** A node that is labelled as having NVIDIA GPUs, and advertises this many, if any. */
  public static Manifest gpuNode(String name, int advertised) {
    Manifest node = node(name).label("nvidia.com/gpu.present", "true");
    return advertised == 0 ? node : node.advertises("nvidia.com/gpu", advertised, advertised);
  }

  /** A Pending pod with one container, "main". */
  public static Manifest pod(String namespace, String name) {
    return of(Kinds.POD, namespace, name)
        .container("main", "example.test/app:1")
        .merge("status: {phase: Pending}");
  }

  public static Manifest gpuPod(String namespace, String name, int gpus) {
    return pod(namespace, name).limit("nvidia.com/gpu", Integer.toString(gpus));
  }

  /** A controller whose pods have one container and the label app=NAME. */
  public static Manifest controller(
      Kind<Controller> kind, String namespace, String name, String container, String image) {
    Tree labels = Tree.mapping().with("app", name);
    return of(kind, namespace, name)
        .merge(labels.under("spec", "selector", "matchLabels"))
        .merge(labels.under("spec", "template", "metadata", "labels"))
        .container(container, image);
  }

  public static Manifest devicePlugin() {
    return controller(
        Kinds.DAEMON_SET,
        "kube-system",
        "nvidia-device-plugin-daemonset",
        "nvidia-device-plugin-ctr",
        "nvcr.io/nvidia/k8s-device-plugin:v0.20.0");
  }

  public static Manifest exporter() {
    return controller(
        Kinds.DAEMON_SET,
        "monitoring",
        "dcgm-exporter",
        "exporter",
        "nvcr.io/nvidia/k8s/dcgm-exporter:4.4.1-4.6.0-distroless");
  }

  /** A Pending pod of this controller, named NAME-SUFFIX. */
  public Manifest replica(String suffix) {
    Tree owner =
        Tree.mapping()
            .with("kind", kind.name())
            .with("name", ref().name())
            .with("controller", Tree.of(true));
    return pod(ref().namespace(), ref().name() + "-" + suffix)
        .merge(tree.at("spec", "template"))
        .merge(new Tree.Items(List.of(owner)).under("metadata", "ownerReferences"));
  }

  /** This controller's pod, running on the node and named after it. */
  public Manifest podOn(String node) {
    return replica(node).runningOn(node);
  }

  public Manifest label(String key, String value) {
    return merge(Tree.of(value).under("metadata", "labels", key));
  }

  public Manifest taint(String key, String value, String effect) {
    Tree taint = Tree.mapping().with("key", key).with("value", value).with("effect", effect);
    return merge(
        new Tree.Items(
                Stream.concat(tree.at("spec", "taints").items().stream(), Stream.of(taint))
                    .toList())
            .under("spec", "taints"));
  }

  public Manifest advertises(String resource, int capacity, int allocatable) {
    return merge(Tree.of(Integer.toString(capacity)).under("status", "capacity", resource))
        .merge(Tree.of(Integer.toString(allocatable)).under("status", "allocatable", resource));
  }

  /** Sets the first container's limit and request. */
  public Manifest limit(String resource, String amount) {
    Tree amounts = Tree.mapping().with(resource, amount);
    return inContainer(
        Tree.mapping().with("limits", amounts).with("requests", amounts).under("resources"));
  }

  /** Merges YAML into the first container. */
  public Manifest inContainer(String yaml) {
    return inContainer(parse(yaml));
  }

  /** Merges YAML into the pod's spec, or the template's. */
  public Manifest inPodSpec(String yaml) {
    return merge(parse(yaml).under(podSpecPath()));
  }

  public Manifest runningOn(String node) {
    return on(node)
        .status(
            "True",
            "ready: true, state: {running: {startedAt: '"
                + TestCluster.NOW.minus(Duration.ofHours(5))
                + "'}}");
  }

  /** In CrashLoopBackOff on the node, after ending in this way. */
  public Manifest crashingOn(String node, String reason, int exitCode) {
    return on(node)
        .status(
            "False",
            "restartCount: 7, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {reason: %s, exitCode: %d, startedAt: '%s', finishedAt: '%s'}}"
                .formatted(
                    reason,
                    exitCode,
                    TestCluster.NOW.minusSeconds(62),
                    TestCluster.NOW.minusSeconds(60)));
  }

  /** Not started on the node, such as ContainerCreating or ImagePullBackOff. */
  public Manifest stuckOn(String node, String reason, String message) {
    return on(node)
        .status(
            "False",
            "state: {waiting: {reason: %s, message: %s}}"
                .formatted(reason, Tree.of(message).json()))
        .merge("status: {phase: Pending}");
  }

  /** Mappings merge; anything else is replaced. */
  public Manifest merge(String yaml) {
    return merge(parse(yaml));
  }

  public Manifest merge(Tree more) {
    tree = merged(tree, more);
    return this;
  }

  public Kind<?> kind() {
    return kind;
  }

  public Tree tree() {
    return tree;
  }

  public Ref ref() {
    return new Ref(
        kind.name(), tree.at("metadata", "namespace").text(), tree.at("metadata", "name").text());
  }

  public String containerName() {
    return containers().get(0).at("name").text();
  }

  private Manifest on(String node) {
    return merge(Tree.of(node).under("spec", "nodeName"));
  }

  private Manifest status(String ready, String container) {
    return merge(
        "status: {phase: Running, conditions: [{type: Ready, status: '%s'}], containerStatuses: [{name: %s, %s}]}"
            .formatted(ready, containerName(), container));
  }

  private Manifest container(String name, String image) {
    return merge(
        new Tree.Items(List.of(Tree.mapping().with("name", name).with("image", image)))
            .under("containers")
            .under(podSpecPath()));
  }

  private Manifest inContainer(Tree more) {
    List<Tree> containers = new ArrayList<>(containers());
    containers.set(0, merged(containers.get(0), more));
    return merge(new Tree.Items(containers).under("containers").under(podSpecPath()));
  }

  private List<Tree> containers() {
    return tree.at(podSpecPath()).at("containers").items();
  }

  private String[] podSpecPath() {
    return kind.equals(Kinds.POD)
        ? new String[] {"spec"}
        : new String[] {"spec", "template", "spec"};
  }

  private static Tree parse(String yaml) {
    try (JsonParser parser = Documents.yaml(new StringReader(yaml))) {
      parser.nextToken();
      return Tree.read(parser);
    }
  }

  private static Tree merged(Tree base, Tree more) {
    if (!(base instanceof Tree.Fields && more instanceof Tree.Fields)) {
      return more;
    }
    Tree result = base;
    for (Map.Entry<String, Tree> field : more.fields().entrySet()) {
      result = result.with(field.getKey(), merged(base.at(field.getKey()), field.getValue()));
    }
    return result;
  }
}
