package dev.gpumedic.facts.operator;

import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.Unread;
import dev.gpumedic.evidence.kube.ClusterServiceVersion;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.MetadataOnly;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.ControllerFacts;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.OperatorProduct;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.Subject;
import dev.gpumedic.facts.stack.ManagedBy;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.document.Tree;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A vendor's operator: its Deployment, and the policy that sets it to work. */
public final class Operator implements Subject {
  private final OperatorProduct product;
  private final ControllerFacts deployment;
  private final ClusterFacts cluster;

  Operator(OperatorProduct product, ControllerFacts deployment) {
    this.product = product;
    this.deployment = deployment;
    this.cluster = deployment.cluster();
  }

  OperatorProduct product() {
    return product;
  }

  @Override
  public Ref ref() {
    return deployment.ref();
  }

  @Fact("Its Deployment")
  public ControllerFacts controller() {
    return deployment;
  }

  @Fact("GPU Operator or NPU Operator")
  public String title() {
    return product.title();
  }

  @Fact("The kind of its policy: ClusterPolicy or RBLNClusterPolicy")
  public String policyKind() {
    return product.policy();
  }

  @Fact("That kind as kubectl takes it")
  public String policyResource() {
    return product.policyKind(cluster).resource();
  }

  @Fact("Its policy")
  public Optional<OperatorPolicy> policy() {
    return OperatorPolicy.of(cluster, product);
  }

  @Fact("Whether it has a policy, or a GPUCluster in its place")
  public boolean configured() {
    return policy().isPresent() || (!product.alternative().isEmpty() && hasAlternative());
  }

  @Fact("The example policy in its ClusterServiceVersion")
  public Optional<Tree> examplePolicy() {
    return cluster
        .snapshot()
        .list(Kinds.CLUSTER_SERVICE_VERSION, new Scope.InNamespace(deployment.namespace()))
        .stream()
        // During an upgrade there are two. The lifecycle manager also copies other operators' here.
        .sorted(
            Comparator.comparing(
                    (ClusterServiceVersion each) -> each.metadata().creationTimestamp())
                .reversed())
        .flatMap(each -> each.example(policyKind()).stream())
        .filter(
            example ->
                example
                    .at("apiVersion")
                    .text()
                    .startsWith(product.policyKind(cluster).group() + "/"))
        .findFirst();
  }

  @Fact("The words of a helm upgrade that keeps its release's version and values")
  public List<String> helmUpgrade() {
    String release = ManagedBy.of(deployment).helmRelease();
    List<String> words =
        new ArrayList<>(
            List.of(
                "upgrade",
                release.isEmpty() ? product.chart() : release,
                product.chart(),
                "--repo",
                product.repository(),
                "-n",
                deployment.namespace(),
                "--reuse-values"));
    // Without a version Helm would move to the newest. The chart's is that of the operator's image.
    String image = deployment.podSpec().containers().get(0).image().replaceFirst("@.*", "");
    String chart = ManagedBy.of(deployment).chartVersion();
    words.addAll(
        List.of(
            "--version", chart.isEmpty() ? image.substring(image.lastIndexOf(':') + 1) : chart));
    return List.copyOf(words);
  }

  @Fact(
      "The nodes that may hide an accelerator from it, when no node has a label of Node Feature Discovery and none is known to have one")
  public List<NodeFacts> blindSpots() {
    List<NodeFacts> nodes = cluster.nodes();
    if (nodes.stream()
        .anyMatch(
            node ->
                Operands.of(node).discovery().labelled()
                    || node.vendor().equals(deployment.vendor()))) {
      return List.of();
    }
    List<NodeFacts> workers =
        nodes.stream()
            .filter(
                node ->
                    node.taints().stream()
                        .noneMatch(taint -> taint.key().startsWith("node-role.kubernetes.io/")))
            .toList();
    // A host that was read, and shows no device, hides none.
    return (workers.isEmpty() ? nodes : workers)
        .stream().filter(node -> !node.probed() && !node.accelerated()).toList();
  }

  @Fact("Its pods that fail, if none is Ready")
  public List<PodFacts> failingPods() {
    List<PodFacts> pods = deployment.pods();
    return pods.stream().anyMatch(PodFacts::ready)
        ? List.of()
        : pods.stream().filter(pod -> pod.trouble().failing()).toList();
  }

  @Fact("Whether its policy is under 20 minutes old")
  public boolean young() {
    return policy().filter(policy -> policy.age().compareTo(Operators.PATIENCE) < 0).isPresent();
  }

  /**
   * Only the newest operators have that kind, so saved evidence that lacks it is taken to have
   * none.
   */
  private boolean hasAlternative() {
    Snapshot snapshot = cluster.snapshot();
    Kind<MetadataOnly> kind = cluster.declaredKind(product.alternative(), MetadataOnly.class);
    return snapshot
            .whyUnread(new Need.Listing(kind, Scope.ALL))
            .filter(why -> why.reason() == Unread.Reason.NOT_ASKED)
            .isEmpty()
        && !snapshot.list(kind).isEmpty();
  }
}
