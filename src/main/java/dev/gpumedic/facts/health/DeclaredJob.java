package dev.gpumedic.facts.health;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.kube.ApiObject;
import dev.gpumedic.evidence.kube.Condition;
import dev.gpumedic.evidence.kube.Controller;
import dev.gpumedic.evidence.kube.DeclaredObject;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.KindDeclaration;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Meta;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.evidence.redaction.Redaction;
import dev.gpumedic.facts.health.WorkloadFacts.State;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.scheduling.AcceleratorPods;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** An object of a kind with {@code role: job}: the accelerator pods that it wants, and has. */
final class DeclaredJob {
  private record Reported(Status status) {}

  private record Status(List<Condition> conditions) {}

  private final ClusterFacts cluster;
  private final Kind<DeclaredObject> kind;
  private final DeclaredObject object;
  private final JobStates table;
  private final Tree fields;
  private final Ref ref;

  DeclaredJob(ClusterFacts cluster, Kind<DeclaredObject> kind, DeclaredObject object) {
    this.cluster = cluster;
    this.kind = kind;
    this.object = object;
    this.table = cluster.vendors().tables().get(JobStates.class);
    this.fields = object.as(Tree.class);
    this.ref = kind.ref(object);
  }

  /** Empty if it is well, or if one of its pods or controllers tells more. */
  Optional<WorkloadFacts> shortfall() {
    long wanted = acceleratorPods(cluster, fields.at("spec"));
    if (wanted == 0
        || shows(table.finished())
        || object.metadata().deletionTimestamp().isPresent()) {
      return Optional.empty();
    }
    Optional<String> suspendedBy =
        table.suspendFields().stream()
            .filter(path -> JobStates.text(fields, path).equals("true"))
            .findFirst();
    if (shows(table.failed())) {
      return MissingPods.isRecent(cluster, conditions()) && !hasAcceleratorController()
          ? unlessPodTells(State.FAILED, List.of())
          : Optional.empty();
    } else if (suspendedBy.isPresent()) {
      return Optional.of(facts(State.SUSPENDED, suspendedBy.get(), List.of()));
    } else if (shows(table.idle())
        || !MissingPods.hasHadTime(cluster, object.metadata())
        || hasAcceleratorController()) {
      return Optional.empty();
    }
    List<PodFacts> pods = pods();
    long present = pods.stream().filter(pod -> !pod.phase().equals("Failed")).count();
    return present < wanted && MissingPods.haveSettled(pods)
        ? unlessPodTells(
            State.LACKS_PODS,
            List.of(
                new Quote(
                    ref.toString(),
                    "it has " + present + " of " + Words.count(wanted, "accelerator pod"))))
        : Optional.empty();
  }

  /** How many a spec asks for, wherever its kind keeps the templates. */
  static long acceleratorPods(ClusterFacts cluster, Tree spec) {
    if (!(spec instanceof Tree.Fields)) {
      return spec.items().stream().mapToLong(item -> acceleratorPods(cluster, item)).sum();
    }
    long inside =
        spec.fields().values().stream().mapToLong(field -> acceleratorPods(cluster, field)).sum();
    boolean isOnePod =
        !spec.at("containers").isNull()
            || !spec.at("limits").isNull()
            || !spec.at("requests").isNull();
    long each = asksForDevice(cluster, spec) ? 1 : isOnePod ? Math.min(1, inside) : inside;
    if (each == 0) {
      return 0;
    }
    return each
        * cluster.vendors().tables().get(JobStates.class).replicaFields().stream()
            .map(field -> spec.at(field).text())
            .filter(count -> count.matches("\\d{1,6}"))
            .mapToLong(Long::parseLong)
            .findFirst()
            .orElse(1);
  }

  private static boolean asksForDevice(ClusterFacts cluster, Tree mapping) {
    return !mapping.at("resourceClaims").items().isEmpty()
        || mapping.fields().entrySet().stream()
            .anyMatch(
                field ->
                    field.getValue().text().matches("[1-9]\\d*")
                        && cluster.resourceNames().isAccelerator(field.getKey()));
  }

  private boolean shows(List<JobStates.Sign> signs) {
    return signs.stream().anyMatch(sign -> sign.holds(kind.name(), fields));
  }

  private List<Condition> conditions() {
    return object.as(Reported.class).status().conditions();
  }

  private Optional<WorkloadFacts> unlessPodTells(State state, List<Quote> more) {
    return cluster.askFor(this::pods).orElse(List.of()).stream().anyMatch(PodHealth::unwell)
        ? Optional.empty()
        : Optional.of(facts(state, "", more));
  }

  private WorkloadFacts facts(State state, String suspendedBy, List<Quote> more) {
    List<Quote> says = new ArrayList<>(MissingPods.quotes(ref, conditions()));
    for (String path : table.messageFields()) {
      says.add(new Quote(ref + " " + path, Redaction.text(JobStates.text(fields, path))));
    }
    says.removeIf(quote -> quote.text().isEmpty());
    says.addAll(more);
    return new WorkloadFacts(
        cluster, ref, kind.resource(), object.metadata(), state, suspendedBy, says);
  }

  /** Its own accelerator pods, those of its ReplicaSets, and those that carry its name. */
  private List<PodFacts> pods() {
    Scope scope = new Scope.InNamespace(ref.namespace());
    String label = table.podLabels().get(kind.name());
    Stream<PodFacts> pods =
        label != null
            ? cluster.snapshot().list(Kinds.POD, scope).stream()
                .filter(pod -> ref.name().equals(pod.labels().get(label)))
                .map(cluster::pod)
            : cluster.podsOf(ref).stream();
    List<PodFacts> own = pods.filter(pod -> AcceleratorPods.include(cluster, pod.spec())).toList();
    if (!own.isEmpty() || fields.at("spec", "selector").isNull()) {
      return own;
    }
    return cluster.snapshot().list(Kinds.REPLICA_SET, scope).stream()
        .filter(this::owns)
        .flatMap(each -> cluster.podsOf(Kinds.REPLICA_SET.ref(each)).stream())
        .toList();
  }

  /** Such a controller answers for itself. A launcher or a submitter has no devices to lack. */
  private boolean hasAcceleratorController() {
    return cluster.declarations().kinds().stream()
            .filter(each -> each.role() == KindDeclaration.Role.JOB)
            .flatMap(each -> cluster.snapshot().seen(each.as(DeclaredObject.class)).stream())
            .anyMatch(this::owns)
        || Stream.of(Kinds.JOB, Kinds.STATEFUL_SET, Kinds.DEPLOYMENT)
            .flatMap(each -> controllers(each).stream())
            .anyMatch(each -> owns(each) && AcceleratorPods.include(cluster, each.podSpec()));
  }

  /** A list that cannot be read matters only if such a controller has pods here. */
  private List<Controller> controllers(Kind<Controller> of) {
    Scope scope = new Scope.InNamespace(ref.namespace());
    Supplier<List<Controller>> list = () -> cluster.snapshot().list(of, scope);
    return cluster
        .askFor(list)
        .orElseGet(
            () ->
                cluster.snapshot().list(Kinds.POD, scope).stream()
                        .anyMatch(pod -> PodFacts.ownerOf(pod).kind().equalsIgnoreCase(of.name()))
                    ? list.get()
                    : List.of());
  }

  private boolean owns(ApiObject other) {
    Meta metadata = other.metadata();
    return metadata.namespace().equals(ref.namespace())
        && metadata
            .controller()
            .filter(owner -> owner.kind().equals(kind.name()) && owner.name().equals(ref.name()))
            .isPresent();
  }
}
