package dev.gpumedic.onboard;

import dev.gpumedic.change.Workstation;
import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.Diagnostician;
import dev.gpumedic.diagnosis.ProbePolicy;
import dev.gpumedic.diagnosis.Unchecked;
import dev.gpumedic.evidence.EvidenceSource;
import dev.gpumedic.evidence.HostEvidence;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.Unread;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.Focus;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.support.Failure;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Looks at one node. The API is read afresh each time; the host, only once it may have changed. */
public final class NodeInspector {
  private final Diagnostician diagnostician;
  private final String node;
  private final Optional<Snapshot> unjoined;
  private Optional<HostEvidence> host;
  private Optional<Unread> hostUnread = Optional.empty();
  private ProbePolicy probing;
  private final boolean mayProbe;

  /** {@code refusal} says why no diagnostic pod may be started, if none may. */
  public NodeInspector(Diagnostician diagnostician, String node, Optional<ProbePolicy> refusal) {
    this.diagnostician = diagnostician;
    this.node = node;
    this.mayProbe = refusal.isEmpty();
    this.probing = refusal.orElse(ProbePolicy.of(Set.of(node)));
    Snapshot start = diagnostician.source().start();
    this.host = Optional.ofNullable(start.hosts().get(node));
    this.unjoined =
        host.filter(unused -> !isKnown(start))
            .map(given -> UnjoinedNode.snapshot(given, start.now()));
    if (unjoined.isEmpty()) {
      diagnostician.resolve(List.of(Ref.node(node).toString()), Optional.empty());
    }
  }

  boolean joined() {
    return unjoined.isEmpty();
  }

  String context() {
    return diagnostician.source().origin().name();
  }

  public Workstation workstation(NodeFacts facts) {
    return diagnostician.workstation(facts.cluster());
  }

  /** From now on the host is read only where a step that failed needs it. */
  void leaveHostAlone() {
    probing = mayProbe ? ProbePolicy.SUSPECTS : probing;
  }

  public void forgetHost() {
    host = Optional.empty();
    hostUnread = Optional.empty();
  }

  Diagnosis walk(StagePlaybook part) {
    return walk(part.playbook(), Ref.node(node));
  }

  Diagnosis walk(String playbook, Ref target) {
    Diagnosis seen =
        diagnostician
            .probing(probing)
            .walk(diagnostician.knowledge().requirePlaybook(playbook), target, start());
    remember(seen.snapshot());
    return seen;
  }

  public Diagnosis diagnose(Ref target) {
    return diagnostician.probing(probing).diagnose(Focus.on(List.of(target)), start());
  }

  /** Empty if the evidence for it cannot be had. */
  <T> Diagnostician.Answer<Optional<T>> ask(Function<NodeFacts, T> question) {
    Diagnostician.Answer<Optional<T>> answer =
        diagnostician.probing(probing).ask(start(), (facts, wants) -> question.apply(in(facts)));
    remember(answer.facts().snapshot());
    return answer;
  }

  /** The same, where the run cannot go on without the answer. */
  public <T> T require(Function<NodeFacts, T> question) {
    Diagnostician.Answer<Optional<T>> answer = ask(question);
    return answer.value().orElseThrow(() -> Failure.cannotRun(sentence(answer.unchecked())));
  }

  /** An answer on what a walk has seen, with more of the API if need be, and no probe. */
  <T> Optional<T> ask(Diagnosis seen, Function<NodeFacts, T> question) {
    return diagnostician
        .probing(ProbePolicy.NONE)
        .ask(seen.snapshot(), (facts, wants) -> question.apply(in(facts)))
        .value();
  }

  public static String sentence(List<Unchecked> unchecked) {
    return unchecked.stream()
        .findFirst()
        .map(each -> "Could not look at " + each.what() + ": " + each.why() + ".")
        .orElse("The evidence is not conclusive.");
  }

  private NodeFacts in(ClusterFacts facts) {
    return facts
        .node(node)
        .orElseThrow(() -> Failure.notDone("The node " + node + " has left the cluster."));
  }

  private boolean isKnown(Snapshot start) {
    boolean saved = diagnostician.source().origin().sort() == EvidenceSource.Origin.Sort.SAVED;
    // Where nodes cannot be read, a live cluster may well have it.
    return diagnostician
        .ask(start, (facts, wants) -> facts.node(node).isPresent())
        .value()
        .orElse(!saved);
  }

  private Snapshot start() {
    if (unjoined.isPresent()) {
      return unjoined.get();
    }
    Need need = new Need.OnHost(node);
    Snapshot.Builder start = diagnostician.source().start().toBuilder().forget(need::equals);
    host.ifPresent(start::host);
    hostUnread.ifPresent(why -> start.unread(need, why));
    return start.build();
  }

  /** A probe that was refused is not tried again at every stage. */
  private void remember(Snapshot snapshot) {
    host = Optional.ofNullable(snapshot.hosts().get(node));
    hostUnread = snapshot.whyUnread(new Need.OnHost(node));
  }
}
