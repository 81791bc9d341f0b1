package dev.gpumedic.facts.health;

import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Unread;
import dev.gpumedic.evidence.kube.ApiObject;
import dev.gpumedic.evidence.kube.Condition;
import dev.gpumedic.evidence.kube.Controller;
import dev.gpumedic.evidence.kube.CustomJob;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.KindDeclaration;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Meta;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.health.WorkloadFacts.State;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.ControllerFacts;
import dev.gpumedic.facts.scheduling.AcceleratorPods;
import dev.gpumedic.facts.scheduling.Admission;
import dev.gpumedic.support.document.Tree;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Finds the controllers and jobs that would make accelerator pods, and lack them. */
final class MissingPods {
  /** How long a controller may take to make its first pods. */
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private static final List<String> SUSPENDS = List.of("suspend", "runPolicy.suspend");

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
    if (!selection.focus().isTargeted()) {
      for (Kind<CustomJob> kind : declared(KindDeclaration.Role.JOB)) {
        known(kind).forEach(job -> note(() -> of(kind, job)));
      }
      declared(KindDeclaration.Role.QUEUE_ENTRY).forEach(this::known);
      selection
          .askFor(QueuedJobs.of(cluster)::waiting)
          .orElse(Map.of())
          .forEach((job, entry) -> note(() -> of(job, entry)));
    }
    return found.values().stream()
        .filter(each -> selection.isInFocus(each.namespace(), false))
        .filter(each -> !isPartOfAnother(each))
        .toList();
  }

  private List<Kind<CustomJob>> declared(KindDeclaration.Role role) {
    return cluster.declarations().kinds().stream()
        .filter(kind -> kind.role() == role)
        .map(kind -> kind.as(CustomJob.class))
        .distinct()
        .toList();
  }

  /** A denied list is reported as unchecked. One that a dump lacks is not, since most lack them. */
  private List<CustomJob> known(Kind<CustomJob> kind) {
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

  private boolean isPartOfAnother(WorkloadFacts workload) {
    return ownerOf(workload.metadata())
        .filter(owner -> !owner.equals(workload.ref()) && found.containsKey(owner))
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
          isRecent(object.status().conditions()) && !controller.succeededSince(), State.FAILED);
    } else if (object.spec().suspend()) {
      return when(!controller.completed(), State.SUSPENDED);
    } else if (!refusals(controller).isEmpty()) {
      return Optional.of(State.LACKS_PODS);
    }
    // A DaemonSet may select no node, and a StatefulSet waits for each pod before the next.
    return when(
        !controller.kind().equals("DaemonSet")
            && !new Admission(controller).awaitsReplica()
            && hasHadTime(object.metadata())
            && controller.pods().stream().filter(pod -> !pod.object().isFinished()).count()
                < object.spec().replicas().orElse(1),
        object.spec().paused() ? State.SUSPENDED : State.LACKS_PODS);
  }

  private Optional<WorkloadFacts> of(Kind<CustomJob> kind, CustomJob job) {
    String outcome = job.status().jobDeploymentStatus();
    if (job.holds("Succeeded")
        || job.holds("Complete")
        || job.holds("Completed")
        || outcome.equals("Complete")
        || job.metadata().deletionTimestamp().isPresent()
        || !asksForDevice(job.spec())) {
      return Optional.empty();
    }
    Ref ref = kind.ref(job);
    Optional<String> suspendedBy =
        SUSPENDS.stream()
            .filter(path -> job.spec().at(path.split("\\.", -1)).text().equals("true"))
            .findFirst();
    Optional<State> state;
    if (job.holds("Failed") || outcome.equals("Failed")) {
      state = when(isRecent(job.status().conditions()) && !hasChildren(ref), State.FAILED);
    } else if (suspendedBy.isPresent()) {
      state = Optional.of(State.SUSPENDED);
    } else {
      boolean isIdle = job.spec().at("replicas").text().equals("0");
      state =
          when(
              !isIdle && hasHadTime(job.metadata()) && !hasChildren(ref) && !hasPods(ref),
              State.LACKS_PODS);
    }
    List<Quote> says =
        Stream.concat(
                Stream.of(new Quote(ref + " status", job.status().message())),
                quotes(ref, job.status().conditions()).stream())
            .toList();
    return state.map(
        known ->
            new WorkloadFacts(
                cluster,
                ref,
                kind.resource(),
                job.metadata(),
                known,
                suspendedBy.map(path -> "spec." + path).orElse(""),
                says));
  }

  /** A queue knows of jobs of every kind, also of those that are not read. */
  private Optional<WorkloadFacts> of(Ref job, QueuedJobs.Entry entry) {
    if (job.kind().equals("pod")
        || job.kind().equals("replicaset")
        || !asksForDevice(entry.object().spec())) {
      return Optional.empty();
    }
    String api = entry.job().apiVersion();
    String group = api.contains(".") ? "." + api.substring(0, Math.max(0, api.indexOf('/'))) : "";
    return Optional.of(
        new WorkloadFacts(
            cluster,
            job,
            job.kind() + group,
            entry.object().metadata(),
            State.QUEUED,
            "",
            List.of()));
  }

  private List<Quote> refusals(ControllerFacts controller) {
    return cluster.askFor(new Admission(controller)::refusals).orElse(List.of());
  }

  private boolean hasUnwellPod(WorkloadFacts workload) {
    return cluster.askFor(() -> cluster.podsOf(workload.ref())).orElse(List.of()).stream()
        .anyMatch(pod -> AcceleratorPods.include(cluster, pod.spec()) && PodHealth.unwell(pod));
  }

  private boolean hasPods(Ref ref) {
    return !cluster.podsOf(ref).isEmpty();
  }

  /** The controllers that it has made answer for themselves. */
  private boolean hasChildren(Ref ref) {
    Scope scope = new Scope.InNamespace(ref.namespace());
    return Stream.concat(
            Stream.of(Kinds.JOB, Kinds.STATEFUL_SET)
                .<ApiObject>flatMap(kind -> cluster.snapshot().list(kind, scope).stream()),
            declared(KindDeclaration.Role.JOB).stream()
                .flatMap(kind -> cluster.snapshot().seen(kind).stream()))
        .anyMatch(each -> ownerOf(each.metadata()).filter(ref::equals).isPresent());
  }

  /** Wherever the kind keeps its templates, a request is a field with the resource's name. */
  private boolean asksForDevice(Tree spec) {
    return spec.items().stream().anyMatch(this::asksForDevice)
        || spec.fields().entrySet().stream()
            .anyMatch(
                field ->
                    asksForDevice(field.getValue())
                        || (field.getKey().equals("resourceClaims")
                            && !field.getValue().items().isEmpty())
                        || (field.getValue().text().matches("[1-9]\\d*")
                            && cluster.resourceNames().isAccelerator(field.getKey())));
  }

  private boolean hasHadTime(Meta metadata) {
    return metadata.creationTimestamp().plus(PATIENCE).isBefore(cluster.now());
  }

  private boolean isRecent(List<Condition> conditions) {
    Instant oldest = cluster.now().minus(PodAttempts.FORGOTTEN);
    return conditions.isEmpty()
        || conditions.stream()
            .map(Condition::lastTransitionTime)
            .anyMatch(time -> time.isAfter(oldest) || time.equals(Instant.EPOCH));
  }

  private static Optional<Ref> ownerOf(Meta metadata) {
    return metadata
        .controller()
        .map(owner -> new Ref(owner.kind(), metadata.namespace(), owner.name()));
  }

  private static Optional<State> when(boolean holds, State state) {
    return holds ? Optional.of(state) : Optional.empty();
  }
}
