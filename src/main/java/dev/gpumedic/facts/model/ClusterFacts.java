package dev.gpumedic.facts.model;

import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.declaration.Declarations;
import dev.gpumedic.evidence.kube.ApiObject;
import dev.gpumedic.evidence.kube.Controller;
import dev.gpumedic.evidence.kube.DeclaredObject;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Node;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.Lazy;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The facts of one snapshot. Each is worked out when it is first asked for. */
public final class ClusterFacts extends Analysed implements Subject {
  private final Snapshot snapshot;
  private final Vendors vendors;
  private final Map<Ref, NodeFacts> nodes = new ConcurrentHashMap<>();
  private final Map<Ref, PodFacts> pods = new ConcurrentHashMap<>();
  private final Map<Ref, ControllerFacts> controllers = new ConcurrentHashMap<>();
  private final Map<String, Map<Ref, List<Pod>>> podsByOwner = new ConcurrentHashMap<>();
  private final Events events;
  private final Lazy<List<NodeFacts>> acceleratorNodes =
      new Lazy<>(() -> nodes().stream().filter(NodeFacts::accelerated).toList());
  private final Lazy<List<NodeFacts>> allNodes =
      new Lazy<>(() -> snapshot().list(Kinds.NODE).stream().map(this::node).toList());
  private final Lazy<List<ControllerFacts>> components = new Lazy<>(this::findComponents);
  private final Lazy<NodeIndex> index = new Lazy<>(() -> new NodeIndex(this));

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

  public NodeIndex nodeIndex() {
    return index.get();
  }

  public Declarations declarations() {
    return vendors.declarations();
  }

  @Fact("Every object of a declared kind, by its name or by its plural and group")
  public List<ObjectFacts> objects(String kindName) {
    Kind<DeclaredObject> kind = declaredKind(kindName, DeclaredObject.class);
    return snapshot.list(kind).stream().map(object -> new ObjectFacts(kind, object)).toList();
  }

  @Fact("The pods of a namespace, whether or not they have to do with accelerators")
  public List<PodFacts> podsIn(String namespace) {
    return snapshot.list(Kinds.POD, new Scope.InNamespace(namespace)).stream()
        .map(this::pod)
        .toList();
  }

  /** A kind that a playbook declares, bound to a record. */
  public <T extends ApiObject> Kind<T> declaredKind(String name, Class<T> type) {
    return declarations().declaredAs(name).stream()
        .flatMap(kind -> kind.declaration().stream())
        .findFirst()
        .orElseThrow(() -> Unknown.because("the kind " + name, "no playbook declares it"))
        .as(type);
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
        .filter(ref::is)
        .findFirst()
        .flatMap(
            kind ->
                snapshot
                    .find(kind, ref.namespace(), ref.name())
                    .map(found -> controller(kind, found)));
  }

  public ResourceNames resourceNames() {
    return analysis(
        ResourceNames.class, () -> new ResourceNames(vendors, snapshot.seen(Kinds.NODE)));
  }

  /**
   * Asks for the evidence once, and does without it if it cannot be had. It starts no probe. See
   * {@link Unknown#ifKnown} for evidence that is not worth a request.
   */
  public <T> Optional<T> askFor(Supplier<T> read) {
    try {
      return Optional.of(read.get());
    } catch (Unknown unknown) {
      if (isWorthAsking(unknown)) {
        throw unknown;
      }
      return Optional.empty();
    }
  }

  /** Asks for each, where any part may do. Unknown if none can be had. */
  public <T> List<T> askForAny(List<Supplier<T>> reads) {
    List<T> known = Unknown.mapAll(reads, this::askFor).stream().flatMap(Optional::stream).toList();
    return known.isEmpty() ? Unknown.mapAll(reads, Supplier::get) : known;
  }

  /** Whether it needs a read that nobody has tried yet, and that is no probe. */
  public boolean isWorthAsking(Unknown unknown) {
    return unknown.needs().stream()
        .anyMatch(need -> !need.probes() && snapshot.whyUnread(need).isEmpty());
  }

  private List<ControllerFacts> findComponents() {
    return snapshot.list(Kinds.DAEMON_SET).stream()
        .map(each -> controller(Kinds.DAEMON_SET, each))
        .filter(ControllerFacts::inStack)
        .toList();
  }
}
