package dev.gpumedic.facts.operator;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.LabelSelector;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ControllerFacts;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.OperatorProduct;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.Role;
import dev.gpumedic.facts.operator.InstallStage.Name;
import dev.gpumedic.facts.operator.InstallStage.Progress;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.Lazy;
import dev.gpumedic.support.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What an operator runs on a node, and how far it has come. */
public final class Operands {
  /**
   * Time for the runtime to restart, and for the kubelet to try again, once the toolkit is Ready.
   */
  private static final Duration RUNTIME_RESTART = Duration.ofMinutes(3);

  private final NodeFacts node;
  private final Lazy<List<PodFacts>> pods = new Lazy<>(this::findPods);
  private final Lazy<List<InstallStage>> stages = new Lazy<>(this::findStages);

  private Operands(NodeFacts node) {
    this.node = node;
  }

  public static Operands of(NodeFacts node) {
    return node.analysis(Operands.class, () -> new Operands(node));
  }

  @Fact("The operator for the node's vendor")
  public Optional<Operator> operator() {
    return product()
        .flatMap(
            product ->
                Operators.of(node.cluster()).installed().stream()
                    .filter(each -> each.product().equals(product))
                    .findFirst());
  }

  @Fact("Whether an operator has pods on the node, or has labelled it for them")
  public boolean managed() {
    return gated() || !pods().isEmpty();
  }

  @Fact("The operator's policy; for a node of no known vendor, that of any operator")
  public Optional<OperatorPolicy> policy() {
    return product()
        .or(
            () ->
                Operators.of(node.cluster()).installed().stream()
                    .map(Operator::product)
                    .findFirst())
        .flatMap(product -> OperatorPolicy.of(node.cluster(), product));
  }

  @Fact("That policy, as a list of none or one")
  public List<OperatorPolicy> policies() {
    return policy().stream().toList();
  }

  @Fact("The operator's pods on the node")
  public List<PodFacts> pods() {
    return pods.get();
  }

  @Fact("The operator's DaemonSets that select the node and do not tolerate its taints")
  public List<ControllerFacts> repelled() {
    return node.cluster().components().stream()
        .filter(
            each ->
                product()
                    .filter(product -> product.made(each.object().metadata(), each.podSpec()))
                    .isPresent())
        .filter(
            each ->
                DaemonSetEligibility.selects(node, each)
                    && !DaemonSetEligibility.repelling(node, each).isEmpty())
        .toList();
  }

  @Fact("The stages of the installation, in order; none where no operator manages the node")
  public List<InstallStage> stages() {
    return stages.get();
  }

  @Fact("The first stage that is not done")
  public Optional<InstallStage> stage() {
    return stages().stream().filter(each -> each.progress() != Progress.DONE).findFirst();
  }

  @Fact("That stage's name, or empty")
  public String stuckAt() {
    return stage().map(each -> Words.of(each.name())).orElse("");
  }

  @Fact("That stage's pod")
  public Optional<PodFacts> holder() {
    return stage().flatMap(InstallStage::pod);
  }

  @Fact("Whether that is the driver's own pod")
  public boolean heldByDriver() {
    return holder().filter(pod -> pod.role() == Role.DRIVER).isPresent();
  }

  @Fact("The pod whose image holds the installation up")
  public Optional<PodFacts> unpullable() {
    return stage()
        .map(each -> each.progress() == Progress.FAILED ? each.pod().stream() : pods().stream())
        .flatMap(candidates -> candidates.filter(pod -> pod.trouble().pullFails()).findFirst());
  }

  @Fact("The API server's refusals to create that stage's pod")
  public List<Quote> refusals() {
    return stage().flatMap(InstallStage::absent).stream()
        .flatMap(
            each -> node.cluster().events().warnings(each.ref(), each.object().metadata()).stream())
        .filter(
            warning -> warning.text().contains("forbidden") || warning.text().contains("denied"))
        .limit(1)
        .toList();
  }

  @Fact("What the NVIDIADrivers or RBLNDrivers that select the node complain of")
  public List<Quote> driverComplaints() {
    return product().stream()
        .flatMap(
            product ->
                product.pools(node.cluster()).stream()
                    .filter(
                        pool ->
                            !pool.status().state().equals("ready")
                                && LabelSelector.of(pool.spec().nodeSelector())
                                    .matches(node.labels()))
                    .flatMap(
                        pool ->
                            pool.status().conditions().stream()
                                .map(
                                    condition ->
                                        new Quote(
                                            product.poolKind(node.cluster()).ref(pool).toString(),
                                            condition.reason() + ": " + condition.message()))))
        .toList();
  }

  @Fact(
      "The NVIDIADriver or RBLNDriver that holds the node's driver settings in the policy's place")
  public Optional<Ref> driverPool() {
    return pods().stream()
        .filter(pod -> pod.role() == Role.DRIVER)
        .flatMap(pod -> pod.controller().stream())
        .flatMap(each -> each.object().metadata().controller().stream())
        .filter(owner -> owner.kind().endsWith("Driver"))
        .map(owner -> owner.in(""))
        .findFirst()
        .or(this::selectingPool);
  }

  /** For a node that has no driver pod. A pool with a selector wins over the default one. */
  private Optional<Ref> selectingPool() {
    return policy()
        .filter(each -> each.object().spec().driver().usesPools())
        .flatMap(each -> OperatorProduct.ofKind(node.cluster(), each.kind().name()))
        .flatMap(
            product ->
                product.pools(node.cluster()).stream()
                    .filter(
                        pool -> LabelSelector.of(pool.spec().nodeSelector()).matches(node.labels()))
                    .max(Comparator.comparing(pool -> pool.spec().nodeSelector().size()))
                    .map(product.poolKind(node.cluster())::ref));
  }

  @Fact("The operator's release as a number, such as 2510 for 25.10; 0 if nothing tells")
  public int release() {
    Optional<ControllerFacts> deployment =
        Unknown.ifKnown(this::operator).flatMap(found -> found).map(Operator::controller);
    return OperatorRelease.of(
        deployment.map(each -> each.podSpec().containers()).orElse(List.of()),
        Stream.concat(
            deployment.stream().map(each -> each.object().metadata()),
            Unknown.ifKnown(this::policies).orElse(List.of()).stream()
                .map(each -> each.object().metadata())));
  }

  @Fact("Whether the toolkit hands devices over through NRI, and leaves the runtime's files alone")
  public boolean usesNri() {
    return pods().stream().anyMatch(pod -> pod.role() == Role.TOOLKIT)
        && policy().filter(each -> each.object().spec().cdi().nriPluginEnabled()).isPresent();
  }

  @Fact("The node label that lets the driver's pod onto the node")
  public String driverGate() {
    return product().map(product -> product.gate() + "driver").orElse("");
  }

  @Fact(
      "Whether the policy, the node or the driver's container is under 20 minutes old, or a later stage's pod has just started")
  public boolean young() {
    // The driver is built anew after every reboot.
    return node.age().compareTo(Operators.PATIENCE) < 0
        || pods().stream()
            .anyMatch(pod -> pod.role() == Role.DRIVER && startedWithin(Operators.PATIENCE, pod))
        || (!Set.of("driver", "plugin").contains(stuckAt())
            && holder().filter(pod -> startedWithin(RUNTIME_RESTART, pod)).isPresent())
        || policy().filter(policy -> policy.age().compareTo(Operators.PATIENCE) < 0).isPresent();
  }

  @Fact("Whether the installation is young, unfinished, and nothing in it has failed")
  public boolean installing() {
    boolean sound =
        stage()
            .map(this::isSound)
            .orElseGet(
                () ->
                    pods().stream().anyMatch(pod -> !pod.ready())
                        && pods().stream().noneMatch(pod -> new OperandPod(pod).failed()));
    return sound && young();
  }

  @Fact("Node Feature Discovery's work on the node")
  public FeatureDiscovery discovery() {
    return new FeatureDiscovery(node);
  }

  @Fact("The operator's upgrade of the node's driver")
  public DriverUpgrade upgrade() {
    return new DriverUpgrade(node);
  }

  @Fact("Where the toolkit should look for the node's containerd")
  public ToolkitPaths toolkitPaths() {
    return new ToolkitPaths(node);
  }

  Optional<OperatorProduct> product() {
    return OperatorProduct.of(node.cluster(), node.vendor());
  }

  private boolean gated() {
    return product()
        .filter(product -> node.labels().keySet().stream().anyMatch(product::isGate))
        .isPresent();
  }

  private boolean startedWithin(Duration time, PodFacts pod) {
    Instant since =
        new OperandPod(pod).runningSince().orElse(pod.object().metadata().creationTimestamp());
    return since.plus(time).isAfter(node.cluster().now());
  }

  private boolean isSound(InstallStage stage) {
    if (stage.progress() == Progress.FAILED || !refusals().isEmpty()) {
      return false;
    }
    // A validator that has passed shows that the installation was complete once.
    boolean wasComplete =
        stage.name() == Name.PLUGIN
            && stage.pod().isEmpty()
            && pods().stream().anyMatch(pod -> pod.role() == Role.VALIDATOR && pod.ready());
    return !wasComplete
        && !(stage.name() == Name.RUNTIME
            && stage.pod().filter(this::isStillRefusedSandbox).isPresent());
  }

  private boolean isStillRefusedSandbox(PodFacts validator) {
    Instant configured =
        pods().stream()
            .filter(pod -> pod.role() == Role.TOOLKIT)
            .flatMap(pod -> new OperandPod(pod).runningSince().stream())
            .findFirst()
            .orElse(validator.object().metadata().creationTimestamp());
    return !new OperandPod(validator).started()
        && validator.events().stream()
            .anyMatch(
                event ->
                    event.reason().equals("FailedCreatePodSandBox")
                        && event.lastSeen().isAfter(configured.plus(RUNTIME_RESTART)));
  }

  private List<PodFacts> findPods() {
    return product().isEmpty()
        ? List.of()
        : node.stackPods().stream()
            .filter(
                pod ->
                    new OperandPod(pod).managed()
                        && !pod.terminating()
                        && !pod.phase().equals("Succeeded"))
            .toList();
  }

  private List<InstallStage> findStages() {
    return product()
        .filter(unused -> managed())
        .map(product -> new StageReader(node, product, pods()).stages())
        .orElse(List.of());
  }
}
