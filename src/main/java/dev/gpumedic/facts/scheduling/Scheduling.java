package dev.gpumedic.facts.scheduling;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Condition;
import dev.gpumedic.evidence.kube.Container;
import dev.gpumedic.evidence.kube.Controller;
import dev.gpumedic.evidence.kube.Event;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Meta;
import dev.gpumedic.evidence.kube.PodSpec;
import dev.gpumedic.facts.model.ControllerFacts;
import dev.gpumedic.facts.model.JobPods;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.PodRequests;
import dev.gpumedic.facts.stack.ComponentPlacement;
import dev.gpumedic.facts.workload.DeviceUse;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.Lazy;
import dev.gpumedic.support.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the scheduler decides about a pod, and why. */
public final class Scheduling {
  private static final Duration PREEMPTION = Duration.ofMinutes(10);
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final Pattern TALLY_ENTRY = Pattern.compile("[:,] \\d+ ([^,]+)");
  private static final Pattern MODELLED_REASON =
      Pattern.compile(
          "Insufficient|Too many pods|taint|unschedulable|node (affinity/)?selector|free ports|prefilter|NodeAffinity");
  private static final String REVISION = "deployment.kubernetes.io/revision";
  private static final int NODES_QUOTED = 3;

  private final PodFacts pod;
  private final Lazy<Boolean> needsTaintedNode = new Lazy<>(this::findNeedForTaintedNode);
  private final Lazy<NodeAssessment> assessment;
  private final Lazy<Optional<UnblockingEdit>> wayIn = new Lazy<>(this::findWayIn);

  private Scheduling(PodFacts pod) {
    this(pod, false);
  }

  /** A planned pod stands for several replicas. */
  Scheduling(PodFacts pod, boolean planned) {
    this.pod = pod;
    this.assessment = new Lazy<>(() -> capacity().assess(PodShape.of(pod, planned)));
  }

  public static Scheduling of(PodFacts pod) {
    return pod.analysis(Scheduling.class, () -> new Scheduling(pod));
  }

  NodeAssessment assessment() {
    NodeAssessment all = amongAllNodes();
    return pod.waiting() && needsTaintedNode.get() ? all.unsuited() : all;
  }

  /** Its own job fills the nodes that suit it, and only a taint keeps it off another. */
  private boolean findNeedForTaintedNode() {
    NodeAssessment all = amongAllNodes();
    return JobPods.of(pod).isPresent()
        && pod.cluster()
            .askFor(
                () -> {
                  DeviceContention contention = new DeviceContention(pod, all);
                  return all.obstacle() == Obstacle.DEVICES_HELD
                      && all.unsuited().obstacle() == Obstacle.TAINT
                      && contention.total() - contention.heldByPeers()
                          < all.shape().request(contention.resource()).whole();
                })
            .orElse(false);
  }

  private NodeAssessment amongAllNodes() {
    return assessment.get();
  }

  /** The one node that its affinity names, as a DaemonSet's pod has it. */
  public Optional<String> pinnedNode() {
    return NodeSelection.of(pod.spec()).pinnedNode();
  }

  @Fact("Whether it waits its turn on purpose: gated, in a batch queue, or nominated for a node")
  public boolean queued() {
    return !pod.spec().schedulingGates().isEmpty()
        || awaitsPreemption()
        || (hasOtherScheduler() && isLeftToItsScheduler());
  }

  /** Whether it names another scheduler, which has not said a word about it. */
  public boolean unanswered() {
    return hasOtherScheduler()
        && refusal().isEmpty()
        && pod.cluster().askFor(pod::events).orElse(List.of()).isEmpty();
  }

  /** A gang is placed as a whole, so the free devices say nothing about one of its pods. */
  private boolean isLeftToItsScheduler() {
    Schedulers schedulers = Schedulers.of(pod.cluster());
    boolean isGrouped = schedulers.groupOf(pod.object()).isPresent();
    if (!isGrouped && unanswered()) {
      return true;
    }
    return ((isGrouped && (!pod.devices().isEmpty() || refusal().isEmpty()))
            || refusal().filter(each -> schedulers.queued().finds(each.message())).isPresent())
        // Its turn never comes if no node could take it.
        && !pod.cluster().askFor(this::lastingObstacle).orElse(Obstacle.NONE).lasts();
  }

  /** Whether it is nominated for a node, and is new or pods there are still leaving in time. */
  public boolean awaitsPreemption() {
    String node = pod.object().status().nominatedNodeName();
    if (node.isEmpty() || pod.age().compareTo(PREEMPTION) < 0) {
      return !node.isEmpty();
    }
    Instant earliest = pod.cluster().now().minus(PREEMPTION);
    return pod
        .cluster()
        .askFor(() -> pod.cluster().snapshot().list(Kinds.POD, new Scope.OnNode(node)))
        .orElse(List.of())
        .stream()
        .flatMap(victim -> victim.metadata().deletionTimestamp().stream())
        .anyMatch(earliest::isBefore);
  }

  @Fact("Whether its Deployment has moved on to a revision that finds nodes, and will remove it")
  public boolean outdated() {
    return pod.owner().is(Kinds.DEPLOYMENT)
        && pod.cluster()
            .askFor(() -> pod.controller().filter(this::hasMovedOn).isPresent())
            .orElse(false);
  }

  @Fact("Whether the scheduler has refused it, or has had time to place it")
  public boolean overdue() {
    return refusal().isPresent() || pod.age().compareTo(PATIENCE) > 0;
  }

  @Fact("Whether it fits once the pods that are ending have gone")
  public boolean roomIsComing() {
    return Unknown.ifKnown(() -> assessment().roomIsComing()).orElse(false);
  }

  @Fact("What it asks for, such as 2 nvidia.com/gpu")
  public String wanted() {
    List<String> wanted = new ArrayList<>();
    ShareRequest.of(pod, false)
        .ifPresentOrElse(
            share -> wanted.add(share.describe()),
            () ->
                PodRequests.requests(pod.spec())
                    .forEach(
                        (resource, amount) -> {
                          if (pod.cluster().resourceNames().isAccelerator(resource)) {
                            wanted.add(amount.whole() + " " + resource);
                          }
                        }));
    pod.spec()
        .resourceClaims()
        .forEach(claim -> wanted.add("the devices of claim " + claim.name()));
    return wanted.isEmpty() ? "an accelerator node" : Words.list(wanted);
  }

  @Fact("Its request, container by container")
  public Quote request() {
    List<String> parts = new ArrayList<>();
    for (Container container : pod.spec().allContainers()) {
      String sort =
          !pod.spec().initContainers().contains(container)
              ? "container "
              : PodRequests.isSidecar(container) ? "sidecar " : "init container ";
      pod.devices().keySet().stream()
          .map(PodRequests.requests(container)::get)
          .filter(Objects::nonNull)
          .forEach(amount -> parts.add(sort + container.name() + " " + amount.whole()));
    }
    return new Quote(
        pod.ref().toString(),
        "requests " + wanted() + (parts.size() > 1 ? " (" + String.join(", ", parts) + ")" : ""));
  }

  @Fact("The broken nodes that would have taken it were they sound")
  public List<NodeFacts> impairedNodes() {
    return assessment().impairedNodes();
  }

  @Fact(
      "Where no known node has its devices: a few nodes that it may use, and whose hardware nobody has looked at")
  public List<NodeFacts> unmarkedNodes() {
    return switch (lastingObstacle()) {
      case NO_DEVICES, SELECTOR -> assessment().unmarkedNodes();
      // Other nodes serve such devices, so one that their plugin leaves out is taken at its word.
      case SIZE ->
          assessment().unmarkedNodes().stream()
              .filter(ComponentPlacement::isOpenToAPlugin)
              .toList();
      default -> List.of();
    };
  }

  @Fact("The nodes that would have taken it, did a label give the size of their cards")
  public List<NodeFacts> unlabelledNodes() {
    return ShareRequest.of(pod, false)
        .map(share -> assessment().unlabelledNodes(share))
        .orElse(List.of());
  }

  @Fact("The cordoned nodes that would otherwise have taken it")
  public List<NodeFacts> cordonedNodes() {
    return assessment().cordonedNodes();
  }

  @Fact(
      "What would keep it waiting even in an empty cluster: no-devices, claim, selector, resource-name, size, other-resource-size, taint or none")
  public Obstacle lastingObstacle() {
    return assessment().lastingObstacle();
  }

  @Fact(
      "The gravest blocker of the nearest node: a lasting one, or claim-held, devices-held, port, other-resource, impaired, cordon or none")
  public Obstacle obstacle() {
    return assessment().obstacle();
  }

  @Fact("Whether the evidence is enough to work out its obstacle")
  public boolean modelled() {
    return pod.cluster().askFor(this::obstacle).isPresent();
  }

  @Fact("The node that comes nearest to taking it")
  public Optional<NodeFit> nearest() {
    return assessment().nearest();
  }

  @Fact("Every node with all of its reasons, the nearest first")
  public List<NodeFit> nodes() {
    return capacity().usage(pod.cluster().nodes()).stream()
        .map(assessment().filters()::all)
        .sorted(NodeAssessment.NEAREST_FIRST)
        .toList();
  }

  @Fact("The reasons of the nearest node, and of a few accelerator nodes that are unlike it")
  public List<Quote> reasons() {
    Optional<NodeFit> nearest = nearest();
    Stream<NodeFit> others =
        assessment().candidates().stream()
            .filter(each -> each.group().sample().accelerated() && !each.standing().fits())
            .filter(
                each -> nearest.filter(fit -> each.group().nodes().contains(fit.node())).isEmpty())
            .map(NodeAssessment.Candidate::standing);
    return Stream.concat(nearest.stream(), others)
        .limit(NODES_QUOTED)
        .map(fit -> new Quote(fit.node().ref().toString(), fit.summary()))
        .toList();
  }

  @Fact("Why the kubelet refused it, if it was put on a node that cannot take it")
  public KubeletRejection rejection() {
    return new KubeletRejection(pod);
  }

  @Fact("Who holds the devices that it waits for")
  public DeviceContention contention() {
    return new DeviceContention(pod, assessment());
  }

  @Fact("The smallest change that lets the nearest node take it")
  public Optional<UnblockingEdit> wayIn() {
    return wayIn.get();
  }

  @Fact("The scheduler's own latest word, without its tally of preemption")
  public List<Quote> schedulerSays() {
    return refusal()
        .map(Condition::message)
        .filter(message -> !message.isEmpty())
        .or(
            () ->
                pod.cluster().askFor(pod::events).orElse(List.of()).stream()
                    .filter(event -> event.reason().equals("FailedScheduling"))
                    .map(Event::message)
                    .findFirst())
        .map(
            message ->
                new Quote(
                    pod.ref() + " scheduler",
                    message.replaceFirst(
                        "(?s)\\s*(no new claims to deallocate|still not schedulable|preemption: ).*",
                        "")))
        .stream()
        .toList();
  }

  @Fact("What it asks of the scheduler that gpumedic does not work out")
  public List<String> unmodelled() {
    PodSpec spec = pod.spec();
    Map<String, Boolean> rules = new LinkedHashMap<>();
    rules.put("pod affinity", !spec.affinity().podAffinity().required().isEmpty());
    rules.put("pod anti-affinity", !spec.affinity().podAntiAffinity().required().isEmpty());
    rules.put(
        "topology spread",
        spec.topologySpreadConstraints().stream()
            .anyMatch(each -> !each.whenUnsatisfiable().equals("ScheduleAnyway")));
    rules.put(
        "persistent volumes",
        spec.volumes().stream()
            .anyMatch(
                each -> each.persistentVolumeClaim().isPresent() || each.ephemeral().isPresent()));
    rules.put("scheduling gates", !spec.schedulingGates().isEmpty());
    rules.put("the scheduler " + spec.schedulerName(), hasOtherScheduler());
    rules.put(
        "the finer conditions of its claims", !assessment().shape().claims().exact(pod.cluster()));
    return rules.keySet().stream().filter(rules::get).toList();
  }

  @Fact(
      "For a pod that has room: whether the scheduler gives a reason that is not modelled. Unknown if it has long waited and nothing says why")
  public boolean refusedByOtherRule() {
    Optional<String> said = schedulerSays().stream().findFirst().map(Quote::text);
    if (said.filter(Scheduling::namesOtherRule).isPresent()) {
      return true;
    }
    if (pod.age().compareTo(PATIENCE) > 0) {
      throw Unknown.because(
          "why " + pod.owner() + " waits",
          "a node has room for it, and "
              + said.map(text -> "the scheduler last said: " + text)
                  .orElse(
                      (hasOtherScheduler() ? pod.spec().schedulerName() : "the scheduler")
                          + " has not responded; check that it is running"));
    }
    return false;
  }

  private boolean hasMovedOn(ControllerFacts deployment) {
    Controller object = deployment.object();
    Optional<Meta.Owner> own = pod.object().metadata().controller();
    return object.status().replicas() > object.spec().replicas().orElse(1)
        && own.flatMap(
                set ->
                    pod.cluster().snapshot().find(Kinds.REPLICA_SET, pod.namespace(), set.name()))
            .filter(
                set ->
                    !Objects.equals(
                        set.metadata().annotations().get(REVISION),
                        object.metadata().annotations().get(REVISION)))
            .isPresent()
        && deployment.pods().stream()
            .anyMatch(
                other ->
                    !other.nodeName().isEmpty()
                        && !other.object().metadata().controller().equals(own));
  }

  private static boolean namesOtherRule(String message) {
    return TALLY_ENTRY
        .matcher(message)
        .results()
        .anyMatch(entry -> !MODELLED_REASON.matcher(entry.group(1)).find());
  }

  private boolean hasOtherScheduler() {
    return Schedulers.of(pod.cluster()).isOther(pod.spec());
  }

  private Optional<Condition> refusal() {
    return Condition.find(pod.object().status().conditions(), "PodScheduled")
        .filter(each -> !each.holds());
  }

  private Optional<UnblockingEdit> findWayIn() {
    // A pod that names its node would not follow the way to another.
    return new DeviceUse(pod).rejected()
        ? Optional.empty()
        : nearest().flatMap(fit -> UnblockingEdit.to(fit, pod));
  }

  private Capacity capacity() {
    return Capacity.of(pod.cluster());
  }
}
