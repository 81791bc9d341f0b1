package dev.gpumedic.facts.job;

import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.LabelSelector;
import dev.gpumedic.evidence.kube.NetworkPolicy;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.evidence.kube.Service;
import dev.gpumedic.facts.logs.RankLog;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.support.Fact;
import java.util.List;
import java.util.Optional;

/** The name under which a job's ranks look for their leader, and what keeps them from it. */
public final class Rendezvous {
  /** Why the leader's name does not resolve, as far as the objects show. */
  public enum Obstacle {
    NO_SERVICE,
    NO_SUBDOMAIN,
    NO_SUCH_POD,
    NOT_SELECTED,
    NOT_READY,
    NONE
  }

  private final JobFacts job;
  private final ClusterFacts cluster;
  private final String host;
  private final List<String> parts;

  /** The host that an error names wins, since the spec may hold a shell's variable. */
  Rendezvous(JobFacts job, Optional<RankLog> complaint) {
    this.job = job;
    this.cluster = job.cluster();
    this.host =
        complaint
            .flatMap(log -> log.peers().stream().findFirst())
            .or(job.group()::rendezvousHost)
            .filter(name -> name.matches("[\\w.-]+"))
            .orElse("");
    this.parts = List.of(host.split("\\.", -1));
  }

  @Fact("The host name or address that they try, or empty")
  public String host() {
    return host;
  }

  @Fact("The Service in the job's namespace that this name needs, if it needs one")
  public Optional<Ref> service() {
    boolean inCluster =
        parts.size() <= 2 || parts.contains("svc") || parts.get(2).equals(job.namespace());
    int at = namesPod() ? 1 : 0;
    boolean inNamespace = parts.size() == at + 1 || parts.get(at + 1).equals(job.namespace());
    return inCluster && inNamespace && parts.get(at).matches("(?!localhost$)[a-z][a-z0-9-]*")
        ? Optional.of(Kinds.SERVICE.ref(job.namespace(), parts.get(at)))
        : Optional.empty();
  }

  @Fact("no-service, no-subdomain, no-such-pod, not-selected, not-ready or none")
  public Obstacle obstacle() {
    return service()
        .flatMap(
            ref ->
                cluster
                    .askFor(
                        () -> cluster.snapshot().find(Kinds.SERVICE, ref.namespace(), ref.name()))
                    .map(found -> found.map(this::obstacle).orElse(Obstacle.NO_SERVICE)))
        .orElse(Obstacle.NONE);
  }

  @Fact("The service mesh's sidecar that their connections pass through, or empty")
  public String sidecar() {
    return job.group().sidecar().orElse("");
  }

  @Fact("The NetworkPolicies that limit incoming traffic to the leader")
  public List<String> policies() {
    return cluster
        .snapshot()
        .list(Kinds.NETWORK_POLICY, new Scope.InNamespace(job.namespace()))
        .stream()
        .filter(policy -> policy.limitsIngressTo(job.leader().labels()))
        .map(NetworkPolicy::name)
        .toList();
  }

  /** A name that no pod has yet may be that of a rank that is missing. */
  boolean nameCannotResolve() {
    Obstacle obstacle = obstacle();
    return obstacle != Obstacle.NONE && (job.absentRanks() == 0 || obstacle == Obstacle.NO_SERVICE);
  }

  private Obstacle obstacle(Service service) {
    List<PodFacts> named =
        job.pods().stream()
            .filter(pod -> !namesPod() || pod.spec().hostname().equals(parts.get(0)))
            .toList();
    if (named.isEmpty()) {
      return Obstacle.NO_SUCH_POD;
    } else if (namesPod() && !named.get(0).spec().subdomain().equals(service.name())) {
      return Obstacle.NO_SUBDOMAIN;
    }
    LabelSelector selector = LabelSelector.of(service.spec().selector());
    List<PodFacts> selected = named.stream().filter(pod -> selector.matches(pod.labels())).toList();
    if (selected.isEmpty()) {
      return Obstacle.NOT_SELECTED;
    }
    return !service.spec().publishNotReadyAddresses()
            && selected.stream().noneMatch(PodFacts::ready)
            && selected.stream().anyMatch(pod -> !pod.trouble().runningFor().isZero())
        ? Obstacle.NOT_READY
        : Obstacle.NONE;
  }

  /** POD.SERVICE, and not SERVICE.NAMESPACE. */
  private boolean namesPod() {
    return parts.size() > 1
        && (!parts.get(1).equals(job.namespace())
            || parts.get(1).equals(job.leader().spec().subdomain()))
        && job.pods().stream()
            .anyMatch(
                pod ->
                    pod.spec().hostname().equals(parts.get(0))
                        || pod.spec().subdomain().equals(parts.get(1)));
  }
}
