package dev.gpumedic.facts.scheduling;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.kube.Condition;
import dev.gpumedic.evidence.kube.Controller;
import dev.gpumedic.evidence.kube.Event;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ControllerFacts;
import dev.gpumedic.support.Fact;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Whether the API server lets a controller create its pods. */
public record Admission(ControllerFacts controller) {
  /** A controller that is being refused tries again, and says so, more often than this. */
  private static final Duration RETRY = Duration.ofMinutes(30);

  @Fact("The namespace whose policies judge its pods")
  public Ref namespace() {
    return Kinds.NAMESPACE.ref("", controller.namespace());
  }

  @Fact("The service account of its pods")
  public String serviceAccount() {
    String name = controller.podSpec().serviceAccountName();
    return name.isEmpty() ? "default" : name;
  }

  @Fact("Whether it has created fewer pods than it should. It needs no read")
  public boolean lacksPods() {
    Controller object = controller.object();
    Controller.Status status = object.status();
    if (object.metadata().deletionTimestamp().isPresent()) {
      return false;
    } else if (controller.is(Kinds.DAEMON_SET)) {
      // One that cannot create its first pod may never get to write its status.
      return status.desiredNumberScheduled() == 0
          || status.currentNumberScheduled() < status.desiredNumberScheduled();
    } else if (controller.is(Kinds.JOB)) {
      return !object.spec().suspend() && !isFinished() && status.active() < wantedPods();
    }
    return status.replicas() < wantedPods() || failure(controller).isPresent();
  }

  /** How many pods it should have running now. A DaemonSet's number is in its status. */
  public int wantedPods() {
    Controller.Spec spec = controller.object().spec();
    int succeeded = controller.object().status().succeeded();
    return controller.is(Kinds.JOB)
        ? Math.min(
            spec.parallelism().orElse(1),
            spec.completions()
                .map(all -> all - succeeded)
                .orElse(succeeded > 0 ? 0 : Integer.MAX_VALUE))
        : spec.replicas().orElse(1);
  }

  @Fact("Whether it lacks pods only because it starts them one by one, and one is not Ready yet")
  public boolean awaitsReplica() {
    Controller.Status status = controller.object().status();
    return controller.is(Kinds.STATEFUL_SET) && status.readyReplicas() < status.replicas();
  }

  @Fact("The CronJob that made it, if one did, and that will make more like it")
  public List<Ref> cronJobs() {
    return controller.object().metadata().controller().stream()
        .filter(owner -> owner.is(Kinds.CRON_JOB))
        .map(owner -> owner.in(controller.namespace()))
        .toList();
  }

  @Fact("Why the API server refuses its pods now, the newest first; empty if it does not")
  public List<Quote> refusals() {
    if (!lacksPods()) {
      return List.of();
    }
    Optional<Quote> condition = failure(controller);
    if (condition.isPresent()) {
      return List.of(condition.get());
    }
    return controller.is(Kinds.DEPLOYMENT)
        ? replicaSets().stream().flatMap(each -> new Admission(each).refusals().stream()).toList()
        : refusalEvents();
  }

  @Fact("The limits of its namespace's quotas that one more of its pods would exceed")
  public List<QuotaExcess> quotaExcesses() {
    return lacksPods()
        ? QuotaExcess.of(
            controller.cluster(), controller.namespace(), controller.podSpec(), 1, Map.of())
        : List.of();
  }

  @Fact("Those limits, raised to admit one more pod")
  public Map<String, String> quotaNeeded() {
    return quotaExcesses().stream()
        .collect(
            Collectors.toMap(
                QuotaExcess::key, QuotaExcess::needed, (one, other) -> one, TreeMap::new));
  }

  private boolean isFinished() {
    return controller.object().status().conditions().stream()
        .anyMatch(
            each ->
                each.holds()
                    && Set.of("Complete", "Failed", "SuccessCriteriaMet", "FailureTarget")
                        .contains(each.type()));
  }

  private List<Quote> refusalEvents() {
    List<Event> events =
        controller.cluster().events().about(controller.ref(), controller.object().metadata());
    boolean wantsNone =
        controller.is(Kinds.DAEMON_SET)
            && controller.object().status().desiredNumberScheduled() == 0;
    Instant since =
        Collections.max(
            List.of(
                wantsNone ? controller.cluster().now().minus(RETRY) : Instant.EPOCH,
                events.stream()
                    .filter(event -> event.reason().equals("SuccessfulCreate"))
                    .map(Event::lastSeen)
                    .findFirst()
                    .orElse(Instant.EPOCH)));
    return events.stream()
        .filter(event -> event.reason().equals("FailedCreate") && !event.lastSeen().isBefore(since))
        .map(event -> new Quote(controller.ref() + " event FailedCreate", event.message()))
        .toList();
  }

  private List<ControllerFacts> replicaSets() {
    return controller
        .cluster()
        .snapshot()
        .list(Kinds.REPLICA_SET, new Scope.InNamespace(controller.namespace()))
        .stream()
        .filter(
            each ->
                each.metadata()
                    .controller()
                    .filter(owner -> owner.name().equals(controller.name()))
                    .isPresent())
        .map(each -> controller.cluster().controller(Kinds.REPLICA_SET, each))
        .toList();
  }

  private static Optional<Quote> failure(ControllerFacts of) {
    return Condition.find(of.object().status().conditions(), "ReplicaFailure")
        .filter(each -> each.holds() && !each.reason().equals("FailedDelete"))
        .map(each -> new Quote(of.ref() + " condition ReplicaFailure", each.message()));
  }
}
