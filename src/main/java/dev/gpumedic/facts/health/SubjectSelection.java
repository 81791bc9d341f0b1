package dev.gpumedic.facts.health;

import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.ApiObject;
import dev.gpumedic.evidence.kube.Controller;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.driver.DeviceSupply;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.ControllerFacts;
import dev.gpumedic.facts.model.Focus;
import dev.gpumedic.facts.model.JobPods;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.queue.QueuedJob;
import dev.gpumedic.facts.scheduling.AcceleratorPods;
import dev.gpumedic.facts.scheduling.ScaleUp;
import dev.gpumedic.support.Lazy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Chooses the subjects of one diagnosis. Where a list is unread it goes on with the objects that
 * are known, and remembers what it lacked.
 */
public final class SubjectSelection {
  private static final List<Kind<Controller>> TOP_LEVEL =
      List.of(Kinds.DAEMON_SET, Kinds.DEPLOYMENT, Kinds.STATEFUL_SET, Kinds.JOB);

  private final ClusterFacts cluster;
  private final Focus focus;
  private final boolean readsFewPods;
  private final List<Unknown> unknowns = new ArrayList<>();
  private final Lazy<List<NodeFacts>> nodes = new Lazy<>(this::chooseNodes);
  private final Lazy<List<PodFacts>> pods = new Lazy<>(this::choosePods);
  private final Lazy<List<ControllerFacts>> controllers = new Lazy<>(this::chooseControllers);

  private final Lazy<List<WorkloadFacts>> shortfalls = new Lazy<>(() -> MissingPods.in(this));
  private final Lazy<List<QueuedJob>> entered = new Lazy<>(() -> QueueSelection.entered(this));
  private final Lazy<List<QueuedJob>> queued = new Lazy<>(() -> QueueSelection.in(this));

  public SubjectSelection(ClusterFacts cluster, Focus focus) {
    this(cluster, focus, false);
  }

  /** {@code readsFewPods} leaves the well pods of ordinary nodes unread until a step needs them. */
  public SubjectSelection(ClusterFacts cluster, Focus focus, boolean readsFewPods) {
    this.readsFewPods = readsFewPods;
    this.cluster = cluster;
    this.focus = focus;
  }

  public ClusterFacts cluster() {
    return cluster;
  }

  public Focus focus() {
    return focus;
  }

  /** The accelerator nodes in focus. */
  public List<NodeFacts> nodes() {
    return nodes.get();
  }

  /** The stack's pods and the accelerator workloads in focus. */
  public List<PodFacts> pods() {
    return pods.get();
  }

  /** The stack's controllers and those of accelerator workloads. */
  public List<ControllerFacts> controllers() {
    return controllers.get();
  }

  /** The controllers and jobs, of any kind, that lack their accelerator pods. */
  public List<WorkloadFacts> shortfalls() {
    return shortfalls.get();
  }

  /** The accelerator jobs in focus that wait for a queue or a batch scheduler. */
  public List<QueuedJob> queued() {
    return queued.get();
  }

  /** The jobs that wait with an entry in a queue, in focus or not. */
  List<QueuedJob> entered() {
    return entered.get();
  }

  /** Reads that the playbooks are about to ask for, and that nobody has tried yet. */
  public List<Unknown> foreseen() {
    List<Unknown> foreseen = new ArrayList<>();
    for (PodFacts pod : pods()) {
      if (pod.waiting() && pod.workload()) {
        Unknown.askFor(foreseen::add, pod::events);
        Unknown.askFor(foreseen::add, ScaleUp.of(pod)::poolsKnown);
      }
    }
    if (readsFewPods && cluster.snapshot().has(new Need.Listing(Kinds.POD, Scope.TROUBLED))) {
      foreseen.addAll(unknowns);
    }
    return foreseen.stream().filter(cluster::isWorthAsking).toList();
  }

  /** What the choice lacked. */
  public List<Unknown> unknowns() {
    return Collections.unmodifiableList(unknowns);
  }

  /** The objects that are known in the scope, which may not be all of them. */
  public <T extends ApiObject> List<T> known(Kind<T> kind, Scope scope) {
    return askFor(() -> cluster.snapshot().list(kind, scope))
        .orElseGet(() -> cluster.snapshot().inventory(kind).within(scope));
  }

  /** All known objects of the kind, or only those that the user named. */
  public <T extends ApiObject> List<T> inFocus(Kind<T> kind) {
    if (!focus.isTargeted()) {
      return known(kind, Scope.ALL);
    }
    return focus.targets(kind).stream()
        .flatMap(target -> known(kind, new Scope.Named(target.namespace(), target.name())).stream())
        .toList();
  }

  /** The value if it is known; what it lacks is remembered. */
  public <T> Optional<T> askFor(Supplier<T> read) {
    return Unknown.askFor(unknowns::add, read);
  }

  private List<NodeFacts> chooseNodes() {
    return inFocus(Kinds.NODE).stream()
        .filter(node -> focus.nodes().matches(node.labels()))
        .map(cluster::node)
        .filter(node -> askFor(node::accelerated).orElse(false))
        .toList();
  }

  private List<PodFacts> choosePods() {
    Stream<Pod> candidates =
        readsFewPods && !focus.isTargeted()
            ? PodsThatMatter.in(this).stream()
            : inFocus(Kinds.POD).stream();
    if (focus.isTargeted()) {
      candidates = Stream.concat(candidates, focus.targets().stream().flatMap(this::podsBearingOn));
    }
    return candidates
        .filter(pod -> !pod.status().phase().equals("Succeeded"))
        .filter(pod -> AcceleratorPods.include(cluster, pod) || leadsAcceleratorPods(pod))
        .map(cluster::pod)
        .distinct()
        .filter(pod -> isInFocus(pod.namespace(), pod.inStack()) && isOnChosenNode(pod))
        .toList();
  }

  /** A job's launcher or head often asks for no device itself. */
  private boolean leadsAcceleratorPods(Pod pod) {
    return JobPods.mayLead(cluster, pod)
        && askFor(() -> JobPods.of(cluster.pod(pod))).flatMap(job -> job).stream()
            .flatMap(job -> job.pods().stream())
            .anyMatch(peer -> AcceleratorPods.include(cluster, peer.spec()));
  }

  private boolean isRankOf(Ref target, Pod pod) {
    return askFor(() -> JobPods.containing(cluster, pod).filter(job -> job.answersTo(target)))
        .flatMap(job -> job)
        .isPresent();
  }

  private Stream<Pod> podsBearingOn(Ref target) {
    if (target.is(Kinds.NODE)) {
      List<Pod> waiting =
          couldKeepPodsWaiting(target.name()) ? known(Kinds.POD, Scope.UNBOUND) : List.of();
      return Stream.concat(
          known(Kinds.POD, new Scope.OnNode(target.name())).stream(), waiting.stream());
    }
    if (target.is(Kinds.POD) || target.namespace().isEmpty()) {
      return Stream.empty();
    }
    return known(Kinds.POD, new Scope.InNamespace(target.namespace())).stream()
        .filter(
            pod ->
                PodFacts.ownerOf(pod).equals(target)
                    || pod.metadata().controllerRef().equals(Optional.of(target))
                    || isRankOf(target, pod));
  }

  /** Why pods wait beside a sound node is a question about the whole cluster, and costs as much. */
  private boolean couldKeepPodsWaiting(String name) {
    return askFor(
            () ->
                cluster
                    .node(name)
                    .filter(
                        node ->
                            !node.accelerated() || DeviceSupply.impaired(node) || node.cordoned())
                    .isPresent())
        .orElse(false);
  }

  private boolean isOnChosenNode(PodFacts pod) {
    return !focus.narrowsNodes()
        || pod.nodeName().isEmpty()
        || askFor(pod::node)
            .flatMap(node -> node)
            .filter(node -> focus.nodes().matches(node.labels()))
            .isPresent();
  }

  private List<ControllerFacts> chooseControllers() {
    return TOP_LEVEL.stream()
        .flatMap(
            kind ->
                inFocus(kind).stream()
                    .filter(each -> AcceleratorPods.include(cluster, each.podSpec()))
                    .map(each -> cluster.controller(kind, each)))
        .filter(controller -> isInFocus(controller.namespace(), controller.inStack()))
        .toList();
  }

  boolean isInFocus(String namespace, boolean inStack) {
    return inStack || focus.isTargeted() || focus.namespace().map(namespace::equals).orElse(true);
  }
}
