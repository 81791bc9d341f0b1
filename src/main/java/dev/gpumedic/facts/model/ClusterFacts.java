package dev.gpumedic.facts.model;

import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Controller;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Node;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.evidence.kube.PodSpec;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.monitoring.Monitoring;
import dev.gpumedic.facts.operator.Operators;
import dev.gpumedic.facts.scheduling.Capacity;
import dev.gpumedic.facts.scheduling.PodRequests;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.Lazy;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The facts of one snapshot. Each is worked out when it is first asked for. */
public final class ClusterFacts implements Subject {
  private final Snapshot snapshot;
  private final Vendors vendors;
  private final Map<Ref, NodeFacts> nodes = new ConcurrentHashMap<>();
  private final Map<Ref, PodFacts> pods = new ConcurrentHashMap<>();
  private final Map<Ref, ControllerFacts> controllers = new ConcurrentHashMap<>();
  private final Map<String, Map<Ref, List<Pod>>> podsByOwner = new ConcurrentHashMap<>();
  private final Events events;
  private final QueuedJobs queues = new QueuedJobs(this);
  private final UnlabelledTwins twins = new UnlabelledTwins(this);
  private final Lazy<List<NodeFacts>> acceleratorNodes =
      new Lazy<>(() -> nodes().stream().filter(NodeFacts::accelerated).toList());
  private final Lazy<List<NodeFacts>> allNodes =
      new Lazy<>(() -> snapshot().list(Kinds.NODE).stream().map(this::node).toList());
  private final Lazy<List<ControllerFacts>> components = new Lazy<>(this::findComponents);
  private final Lazy<NodeIndex> fleet = new Lazy<>(() -> new NodeIndex(this));
  private final Lazy<Capacity> capacity = new Lazy<>(() -> new Capacity(this));
  private final Lazy<Monitoring> monitoring = new Lazy<>(() -> new Monitoring(this));
  private final Lazy<Operators> operators = new Lazy<>(() -> new Operators(this));

  public ClusterFacts(Snapshot snapshot, Vendors vendors) {
    this.snapshot = snapshot;
    this.vendors = vendors;
    this.events = new Events(snapshot);
  }

  public Snapshot snapshot() {
    return snapshot;
  }

  public Vendors vendors() {
    return vendors;
  }

  public NodeIndex fleet() {
    return fleet.get();
  }

  QueuedJobs queues() {
    return queues;
  }

  UnlabelledTwins twins() {
    return twins;
  }

  public Events events() {
    return events;
  }

  @Override
  public Ref ref() {
    return new Ref("cluster", "", "cluster");
  }

  @Fact("When the evidence was read")
  public Instant now() {
    return snapshot.now();
  }

  @Fact("Every node")
  public List<NodeFacts> nodes() {
    return allNodes.get();
  }

  @Fact("The nodes that have, or are meant to have, an accelerator")
  public List<NodeFacts> acceleratorNodes() {
    return acceleratorNodes.get();
  }

  @Fact("The DaemonSets of the accelerator stack")
  public List<ControllerFacts> components() {
    return components.get();
  }

  @Fact("Whether this is OpenShift")
  public boolean openShift() {
    return snapshot.seen(Kinds.NODE).stream()
        .anyMatch(node -> node.labels().containsKey("node.openshift.io/os_id"));
  }

  @Fact("What the nodes offer, and who holds it")
  public Capacity capacity() {
    return capacity.get();
  }

  @Fact("The chain from the exporters to Prometheus")
  public Monitoring monitoring() {
    return monitoring.get();
  }

  @Fact("The vendors' operators")
  public Operators operators() {
    return operators.get();
  }

  public NodeFacts node(Node node) {
    return nodes.computeIfAbsent(Ref.node(node.name()), unused -> new NodeFacts(this, node));
  }

  /** Empty only when the node is known not to exist. */
  public Optional<NodeFacts> node(String name) {
    return snapshot.find(Kinds.NODE, "", name).map(this::node);
  }

  public PodFacts pod(Pod pod) {
    return pods.computeIfAbsent(
        Ref.pod(pod.namespace(), pod.name()), unused -> new PodFacts(this, pod));
  }

  /** The pods whose owner, as {@link PodFacts#ownerOf} gives it, is this one. */
  public List<PodFacts> podsOf(Ref owner) {
    return podsByOwner
        .computeIfAbsent(
            owner.namespace(),
            namespace ->
                snapshot.list(Kinds.POD, new Scope.InNamespace(namespace)).stream()
                    .collect(Collectors.groupingBy(PodFacts::ownerOf)))
        .getOrDefault(owner, List.of())
        .stream()
        .map(this::pod)
        .toList();
  }

  public ControllerFacts controller(Kind<Controller> kind, Controller controller) {
    return controllers.computeIfAbsent(
        kind.ref(controller), unused -> new ControllerFacts(this, kind, controller));
  }

  /** Empty when it does not exist, or is of a kind that gpumedic does not read. */
  public Optional<ControllerFacts> controller(Ref ref) {
    return Kinds.CONTROLLERS.stream()
        .filter(kind -> kind.name().equalsIgnoreCase(ref.kind()))
        .findFirst()
        .flatMap(
            kind ->
                snapshot
                    .find(kind, ref.namespace(), ref.name())
                    .map(found -> controller(kind, found)));
  }

  /**
   * Whether such pods are part of the stack or are accelerator workloads. Others are not our
   * business.
   */
  public boolean isOfInterest(PodSpec spec) {
    return PodRequests.wantsAccelerator(spec, this) || vendors.recognise(spec).role() != Role.NONE;
  }

  /**
   * The results of those reads that can be had, for evidence of which any part may do. Unknown
   * while one has not been tried, or if none can be had.
   */
  public <T> List<T> whicheverKnown(List<Supplier<T>> reads) {
    List<T> known = new ArrayList<>();
    List<Unknown> unknowns = new ArrayList<>();
    for (Supplier<T> read : reads) {
      try {
        known.add(read.get());
      } catch (Unknown unknown) {
        unknowns.add(unknown);
      }
    }
    Unknown all = Unknown.ofAll(unknowns);
    if ((known.isEmpty() && !reads.isEmpty())
        || all.needs().stream().anyMatch(need -> snapshot.whyUnread(need).isEmpty())) {
      throw all;
    }
    return known;
  }

  private List<ControllerFacts> findComponents() {
    return snapshot.list(Kinds.DAEMON_SET).stream()
        .map(each -> controller(Kinds.DAEMON_SET, each))
        .filter(ControllerFacts::inStack)
        .toList();
  }
}
