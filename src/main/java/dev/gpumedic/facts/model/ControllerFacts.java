package dev.gpumedic.facts.model;

import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.kube.Condition;
import dev.gpumedic.evidence.kube.Controller;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Meta;
import dev.gpumedic.evidence.kube.OfKind;
import dev.gpumedic.evidence.kube.PodSpec;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.support.Fact;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A DaemonSet, Deployment, ReplicaSet, StatefulSet or Job. */
public final class ControllerFacts implements Subject, OfKind {
  private final ClusterFacts cluster;
  private final Kind<Controller> kind;
  private final Controller controller;

  ControllerFacts(ClusterFacts cluster, Kind<Controller> kind, Controller controller) {
    this.cluster = cluster;
    this.kind = kind;
    this.controller = controller;
  }

  public ClusterFacts cluster() {
    return cluster;
  }

  public Controller object() {
    return controller;
  }

  public PodSpec podSpec() {
    return controller.podSpec();
  }

  @Override
  @Fact("KIND/NAMESPACE/NAME")
  public Ref ref() {
    return kind.ref(controller);
  }

  @Override
  public boolean canBeAffected() {
    return !inStack();
  }

  @Override
  @Fact("Its kind, such as DaemonSet")
  public String kind() {
    return kind.name();
  }

  @Fact("Its name")
  public String name() {
    return controller.name();
  }

  @Fact("Its namespace")
  public String namespace() {
    return controller.namespace();
  }

  @Fact("Its labels")
  public Map<String, String> labels() {
    return controller.labels();
  }

  @Fact("The labels that select its pods, as kubectl's -l takes them")
  public String selector() {
    return controller.spec().selector().toString();
  }

  @Fact("What its pods do in the accelerator stack")
  public Role role() {
    return cluster.vendors().recognise(podSpec()).role();
  }

  @Fact("The vendor of the component")
  public Optional<Vendor> vendor() {
    return cluster.vendors().recognise(podSpec()).vendor();
  }

  @Fact("Whether it is part of the accelerator stack, and not a workload")
  public boolean inStack() {
    return role() != Role.NONE;
  }

  @Fact("Whether it is a user's workload")
  public boolean workload() {
    return !inStack();
  }

  @Fact("Its pods")
  public List<PodFacts> pods() {
    return cluster.podsOf(ref());
  }

  /** Whether it is a Job that has given up. */
  public boolean failed() {
    return holds(controller, "Failed") || holds(controller, "FailureTarget");
  }

  public boolean completed() {
    return holds(controller, "Complete");
  }

  /** Whether it is a Job that has completed, or whose CronJob has completed a later one. */
  public boolean succeededSince() {
    Optional<Meta.Owner> cronJob =
        controller.metadata().controller().filter(owner -> owner.is(Kinds.CRON_JOB));
    Instant created = controller.metadata().creationTimestamp();
    return completed()
        || (cronJob.isPresent()
            && cluster.snapshot().list(Kinds.JOB, new Scope.InNamespace(namespace())).stream()
                .filter(job -> job.metadata().controller().equals(cronJob))
                .filter(job -> job.metadata().creationTimestamp().isAfter(created))
                .anyMatch(job -> holds(job, "Complete")));
  }

  private static boolean holds(Controller of, String condition) {
    return Condition.find(of.status().conditions(), condition).filter(Condition::holds).isPresent();
  }
}
