package dev.gpumedic.facts.health;

import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Unread;
import dev.gpumedic.evidence.kube.ApiObject;
import dev.gpumedic.evidence.kube.Condition;
import dev.gpumedic.evidence.kube.Controller;
import dev.gpumedic.evidence.kube.DeclaredObject;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.KindDeclaration;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Meta;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.health.WorkloadFacts.State;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.ControllerFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.scheduling.AcceleratorPods;
import dev.gpumedic.facts.scheduling.Admission;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Finds the controllers and jobs that would make accelerator pods, and lack them. */
final class MissingPods {
  /** How long a controller may take to make its first pods. */
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  /** Each Deployment keeps ten ReplicaSets, so past this many their list costs too much. */
  private static final int MOST_DEPLOYMENTS = 200;

  private final SubjectSelection selection;
  private final ClusterFacts cluster;
  private final Map<Ref, WorkloadFacts> found = new LinkedHashMap<>();

  private MissingPods(SubjectSelection selection) {
    this.selection = selection;
    this.cluster = selection.cluster();
  }

  /** Those with an unwell pod are left out, since the pod's finding tells more. */
  static List<WorkloadFacts> in(SubjectSelection selection) {
    return new MissingPods(selection).find();
  }

  static List<Quote> quotes(Ref ref, List<Condition> conditions) {
    return conditions.stream()
        .filter(each -> !each.message().isEmpty())
        .map(each -> new Quote(ref + " condition " + each.type(), each.message()))
        .toList();
  }

  private List<WorkloadFacts> find() {
    for (ControllerFacts controller : selection.controllers()) {
      note(() -> of(controller));
    }
    for (Kind<DeclaredObject> kind : declared(KindDeclaration.Role.JOB)) {
      jobs(kind).forEach(job -> note(() -> new DeclaredJob(cluster, kind, job).shortfall()));
    }
    if (!selection.focus().isTargeted()) {
      bareReplicaSets().forEach(each -> note(() -> of(each)));
    }
    Set<Ref> whole = new HashSet<>(found.keySet());
    selection.entered().forEach(job -> whole.add(job.ref()));
    return found.values().stream()
        .filter(each -> selection.isInFocus(each.namespace(), false))
        .filter(each -> !isPartOfAnother(each, whole))
        .toList();
  }

  private List<Kind<DeclaredObject>> declared(KindDeclaration.Role role) {
    return cluster.declarations().kinds().stream()
        .filter(kind -> kind.role() == role)
        .map(kind -> kind.as(DeclaredObject.class))
        .distinct()
        .toList();
  }

  private List<DeclaredObject> jobs(Kind<DeclaredObject> kind) {
    if (selection.focus().isTargeted()) {
      // A name such as Job means Kubernetes' own kind.
      return Kinds.named(kind.name()).isPresent() ? List.of() : selection.inFocus(kind);
    }
    return kind.custom() ? known(kind) : ifReadable(kind);
  }

  /** Those of an owner are the owner's to answer for. */
  private List<ControllerFacts> bareReplicaSets() {
    List<Controller> all =
        cluster.snapshot().seen(Kinds.DEPLOYMENT).size() > MOST_DEPLOYMENTS
            ? cluster.snapshot().seen(Kinds.REPLICA_SET)
            : ifReadable(Kinds.REPLICA_SET);
    return all.stream()
        .filter(each -> each.metadata().controller().isEmpty())
        .filter(each -> AcceleratorPods.include(cluster, each.podSpec()))
        .map(each -> cluster.controller(Kinds.REPLICA_SET, each))
        .toList();
  }

  /** For a kind that every cluster has and that few roles or dumps include. */
  private <T extends ApiObject> List<T> ifReadable(Kind<T> kind) {
    return selection
        .askFor(() -> cluster.askFor(() -> cluster.snapshot().list(kind)))
        .flatMap(listed -> listed)
        .orElseGet(() -> cluster.snapshot().seen(kind));
  }

  /** A denied list is reported as unchecked. One that a dump lacks is not, since most lack them. */
  private List<DeclaredObject> known(Kind<DeclaredObject> kind) {
    boolean notSaved =
        cluster
            .snapshot()
            .whyUnread(new Need.Listing(kind, Scope.ALL))
            .filter(why -> why.reason() == Unread.Reason.NOT_ASKED)
            .isPresent();
    return notSaved
        ? List.of()
        : selection.askFor(() -> selection.known(kind, Scope.ALL)).orElse(List.of());
  }

  private static boolean isPartOfAnother(WorkloadFacts workload, Set<Ref> whole) {
    return workload
        .metadata()
        .controllerRef()
        .filter(owner -> !owner.equals(workload.ref()) && whole.contains(owner))
        .isPresent();
  }

  private void note(Supplier<Optional<WorkloadFacts>> read) {
    selection
        .askFor(() -> read.get().filter(each -> !hasUnwellPod(each)))
        .flatMap(each -> each)
        .ifPresent(each -> found.putIfAbsent(each.ref(), each));
  }

  private Optional<WorkloadFacts> of(ControllerFacts controller) {
    Controller object = controller.object();
    String suspendedBy =
        object.spec().suspend() ? "spec.suspend" : object.spec().paused() ? "spec.paused" : "";
    return state(controller)
        .map(
            state ->
                new WorkloadFacts(
                    cluster,
                    controller.ref(),
                    controller.ref().kind(),
                    object.metadata(),
                    state,
                    suspendedBy,
                    Stream.concat(
                            refusals(controller).stream().limit(1),
                            quotes(controller.ref(), object.status().conditions()).stream())
                        .distinct()
                        .toList()));
  }

  private Optional<State> state(ControllerFacts controller) {
    Controller object = controller.object();
    boolean lacksPods = new Admission(controller).lacksPods();
    if ((!lacksPods && !object.spec().suspend() && !controller.failed())
        || controller.inStack()
        || object.metadata().deletionTimestamp().isPresent()) {
      return Optional.empty();
    } else if (controller.failed()) {
      return when(
          isRecent(cluster, object.status().conditions()) && !controller.succeededSince(),
          State.FAILED);
    } else if (object.spec().suspend()) {
      return when(!controller.completed(), State.SUSPENDED);
    } else if (!refusals(controller).isEmpty()) {
      return Optional.of(State.LACKS_PODS);
    }
    // A DaemonSet may select no node, and a StatefulSet waits for each pod before the next.
    return when(
        !controller.is(Kinds.DAEMON_SET)
            && !new Admission(controller).awaitsReplica()
            && hasHadTime(cluster, object.metadata())
            && controller.pods().stream().filter(pod -> !pod.object().isFinished()).count()
                < new Admission(controller).wantedPods()
            && haveSettled(controller.pods()),
        object.spec().paused() ? State.SUSPENDED : State.LACKS_PODS);
  }

  private List<Quote> refusals(ControllerFacts controller) {
    return cluster.askFor(new Admission(controller)::refusals).orElse(List.of());
  }

  private boolean hasUnwellPod(WorkloadFacts workload) {
    return cluster.askFor(() -> cluster.podsOf(workload.ref())).orElse(List.of()).stream()
        .anyMatch(pod -> AcceleratorPods.include(cluster, pod.spec()) && PodHealth.unwell(pod));
  }

  /** Whether none is so new that the next may be on its way. */
  static boolean haveSettled(List<PodFacts> pods) {
    return pods.stream().allMatch(pod -> pod.age().compareTo(PATIENCE) > 0);
  }

  static boolean hasHadTime(ClusterFacts cluster, Meta metadata) {
    return metadata.creationTimestamp().plus(PATIENCE).isBefore(cluster.now());
  }

  static boolean isRecent(ClusterFacts cluster, List<Condition> conditions) {
    Instant oldest = cluster.now().minus(PodAttempts.FORGOTTEN);
    return conditions.isEmpty()
        || conditions.stream()
            .map(Condition::lastTransitionTime)
            .anyMatch(time -> time.isAfter(oldest) || time.equals(Instant.EPOCH));
  }

  private static Optional<State> when(boolean holds, State state) {
    return holds ? Optional.of(state) : Optional.empty();
  }
}
