package dev.gpumedic.facts.scheduling;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.ControllerFacts;
import dev.gpumedic.facts.model.JobPods;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.ResourceNames;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.Lazy;
import dev.gpumedic.support.Words;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Who holds what a pod waits for, on the nodes that suit it. */
public final class DeviceContention {
  private static final int NODES_QUOTED = 4;

  private final PodFacts pod;
  private final NodeAssessment assessment;
  private final Lazy<Set<Ref>> peers = new Lazy<>(this::findPeers);

  DeviceContention(PodFacts pod, NodeAssessment assessment) {
    this.pod = pod;
    this.assessment = assessment;
  }

  @Fact("The resource that the nearest node is shortest of")
  public String resource() {
    return assessment.nearest().stream()
        .flatMap(fit -> fit.all(Blocker.Shortage.class).stream())
        .max(Comparator.comparing(Blocker::obstacle))
        .map(Blocker.Shortage::resource)
        .or(() -> assessment.shape().devices().stream().findFirst())
        .orElse("");
  }

  @Fact("How many of that are free on all the nodes that suit it")
  public long free() {
    String resource = resource();
    return Unknown.mapAll(assessment.suiting(), group -> group.free(resource)).stream()
        .mapToLong(each -> each)
        .sum();
  }

  @Fact("How many of that those nodes have in all")
  public long total() {
    String resource = resource();
    return assessment.suiting().stream()
        .mapToLong(
            group -> group.nodes().size() * NodeUsage.allocatable(group.sample(), resource).whole())
        .sum();
  }

  @Fact(
      "Whether enough devices are free in all, counting nodes that are too small as well, but on no one node")
  public boolean fragmented() {
    if (assessment.obstacle() != Obstacle.DEVICES_HELD) {
      return false;
    }
    String resource = resource();
    List<NodeGroup> eligible =
        assessment.candidates().stream()
            .filter(
                each ->
                    each.standing().blockers().stream()
                        .allMatch(blocker -> blocker.obstacle() == Obstacle.SIZE))
            .map(NodeAssessment.Candidate::group)
            .toList();
    return Unknown.mapAll(eligible, group -> group.free(resource)).stream()
            .mapToLong(each -> each)
            .sum()
        >= assessment.shape().request(resource).whole();
  }

  @Fact(
      "Whether older pods of its own Deployment hold what it needs, and may not stop before it runs")
  public boolean deadlocked() {
    Obstacle obstacle = assessment.obstacle();
    if (!pod.owner().is(Kinds.DEPLOYMENT) || obstacle.lasts() || obstacle == Obstacle.NONE) {
      return false;
    }
    return assessment.suiting().stream()
            .flatMap(group -> group.running(pod.owner()).stream())
            .limit(100)
            .anyMatch(
                usage ->
                    usage.pods().stream().anyMatch(this::isPredecessor)
                        && assessment.filters().all(usage.without(this::isPredecessor)).fits())
        && rollsOver();
  }

  @Fact("The holders of that resource on the nearest node, and on a few more that suit it")
  public List<Quote> holders() {
    String resource = resource();
    Capacity capacity = Capacity.of(pod.cluster());
    return Stream.concat(
            assessment.nearest().map(NodeFit::node).stream(),
            assessment.suiting().stream().flatMap(group -> group.nodes().stream()))
        .distinct()
        .limit(NODES_QUOTED)
        .map(capacity::usage)
        .filter(usage -> usage.holders(resource).stream().anyMatch(holder -> !isPeer(holder)))
        .map(
            usage ->
                new Quote(
                    usage.node().ref().toString(),
                    resource
                        + " is used by "
                        + Words.list(
                            usage.holders(resource).stream()
                                .filter(holder -> !isPeer(holder))
                                .map(
                                    holder ->
                                        holder.pod()
                                            + " ("
                                            + ResourceNames.amount(resource, holder.amount())
                                            + (holder.terminating() ? ", terminating)" : ")"))
                                .toList())))
        .toList();
  }

  @Fact("How many of that the other pods of its own job hold")
  public long heldByPeers() {
    return peers.get().isEmpty()
        ? 0
        : allHolders().filter(this::isPeer).mapToLong(holder -> holder.amount().whole()).sum();
  }

  /** The pods that hold that resource on the nodes that suit it. */
  public List<PodFacts> holdingPods() {
    ClusterFacts cluster = pod.cluster();
    return allHolders()
        .map(NodeUsage.Holder::pod)
        .flatMap(ref -> cluster.snapshot().find(Kinds.POD, ref.namespace(), ref.name()).stream())
        .map(cluster::pod)
        .toList();
  }

  private Stream<NodeUsage.Holder> allHolders() {
    String resource = resource();
    Capacity capacity = Capacity.of(pod.cluster());
    return assessment.suiting().stream()
        .flatMap(group -> group.nodes().stream())
        .flatMap(node -> capacity.usage(node).holders(resource).stream());
  }

  private boolean isPeer(NodeUsage.Holder holder) {
    return peers.get().contains(holder.pod());
  }

  private Set<Ref> findPeers() {
    return JobPods.of(pod).stream()
        .flatMap(job -> job.pods().stream())
        .map(PodFacts::ref)
        .collect(Collectors.toSet());
  }

  private boolean isPredecessor(Pod other) {
    return PodFacts.ownerOf(other).equals(pod.owner())
        && !other.metadata().controller().equals(pod.object().metadata().controller());
  }

  /** A Recreate rollout has stopped its old pods already, and only waits for them to end. */
  private boolean rollsOver() {
    return pod.cluster()
        .askFor(pod::controller)
        .flatMap(found -> found)
        .map(ControllerFacts::object)
        .map(deployment -> !deployment.spec().strategy().type().equals("Recreate"))
        .orElse(true);
  }
}
