package dev.gpumedic.diagnosis;

import dev.gpumedic.evidence.HostEvidence;
import dev.gpumedic.evidence.Inventory;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Node;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.health.SubjectSelection;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.Focus;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.StandInNode;
import dev.gpumedic.playbook.Knowledge;
import dev.gpumedic.playbook.MissingEvidence;
import dev.gpumedic.playbook.PlaybookRunner;
import dev.gpumedic.playbook.Trace;
import dev.gpumedic.playbook.spec.Playbook;
import java.time.Instant;
import java.util.List;

/** Diagnoses the saved hosts whose Node was not saved. No other playbook sees their stand-ins. */
public final class HostsAlone {
  private static final String PLAYBOOK = "host-alone";

  private HostsAlone() {}

  /** A host whose node is known not to exist is not among them. */
  public static List<HostEvidence> in(Snapshot snapshot) {
    Inventory<Node> nodes = snapshot.inventory(Kinds.NODE);
    return snapshot.hosts().values().stream()
        .filter(
            host -> {
              Scope own = new Scope.Named("", host.node());
              return !nodes.covers(own) && nodes.within(own).isEmpty();
            })
        .toList();
  }

  static List<Trace> traces(
      Knowledge knowledge, SubjectSelection survey, MissingEvidence missingEvidence) {
    Snapshot snapshot = survey.cluster().snapshot();
    Focus focus = survey.focus();
    List<Node> standIns =
        in(snapshot).stream()
            .filter(host -> !focus.isTargeted() || focus.targets().contains(Ref.node(host.node())))
            .map(host -> StandInNode.of(host, Instant.EPOCH))
            .toList();
    if (standIns.isEmpty()) {
      return List.of();
    }
    ClusterFacts facts =
        new ClusterFacts(
            snapshot.toBuilder().objects(Kinds.NODE, standIns, List.of()).build(),
            knowledge.vendors());
    PlaybookRunner runner = new PlaybookRunner(knowledge, facts, missingEvidence);
    Playbook playbook = knowledge.playbook(PLAYBOOK).orElseThrow();
    List<NodeFacts> nodes = standIns.stream().map(facts::node).toList();
    for (NodeFacts node : nodes) {
      missingEvidence.require(
          Unknown.because("what " + node.ref() + " advertises", "only its host was saved"));
      // The bus alone tells whose devices it has.
      survey.askFor(node.host()::pci);
      survey.askFor(node.host()::listing);
    }
    return nodes.stream().map(node -> runner.runAnyway(playbook, node)).toList();
  }
}
