package dev.gpumedic.diagnosis;

import dev.gpumedic.change.Workstation;
import dev.gpumedic.evidence.EvidenceSource;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.health.SubjectSelection;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.Focus;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.Subject;
import dev.gpumedic.facts.published.SubjectKind;
import dev.gpumedic.playbook.Knowledge;
import dev.gpumedic.playbook.MissingEvidence;
import dev.gpumedic.playbook.PlaybookRunner;
import dev.gpumedic.playbook.Trace;
import dev.gpumedic.playbook.Verdict;
import dev.gpumedic.playbook.spec.Playbook;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Asks a source for what the playbooks need, runs them, and merges their traces into root causes.
 */
public final class Diagnostician {
  /** An answer, the evidence that it rests on, and what it could not look at. */
  public record Answer<T>(T value, ClusterFacts facts, List<Unchecked> unchecked) {}

  private record Round(Overview overview, List<Trace> traces, List<Finding> findings) {}

  private final Knowledge knowledge;
  private final EvidenceSource source;
  private final Workstation workstation;
  private final ProbePolicy probing;
  private final NeedsLoop loop;

  public Diagnostician(
      Knowledge knowledge, EvidenceSource source, Workstation workstation, ProbePolicy probing) {
    this.knowledge = knowledge;
    this.source = source;
    this.workstation = workstation;
    this.probing = probing;
    this.loop = new NeedsLoop(source, knowledge.vendors(), probing);
  }

  public Diagnostician probing(ProbePolicy allowed) {
    return new Diagnostician(knowledge, source, workstation, allowed);
  }

  public Knowledge knowledge() {
    return knowledge;
  }

  public EvidenceSource source() {
    return source;
  }

  public Workstation workstation(ClusterFacts facts) {
    return (facts.openShift() ? workstation.using("oc") : workstation)
        .withoutPodsOn(DownNodes.names(facts.snapshot()));
  }

  public Diagnosis diagnose(Focus focus) {
    return diagnose(focus, source.start());
  }

  /** Starts from evidence that is known already, and reads only what it lacks. */
  public Diagnosis diagnose(Focus focus, Snapshot known) {
    NeedsLoop.Settled<Round> settled =
        loop.settle(
            known,
            (facts, missingEvidence) ->
                round(
                    new SubjectSelection(facts, focus, source.findsTroubledPods()),
                    missingEvidence));
    return diagnosis(settled);
  }

  /**
   * Answers a question about the facts, fetching what it needs. The question reports what it lacked
   * to the {@link MissingEvidence} that it is given; if it throws {@link Unknown}, the answer is
   * empty.
   */
  public <T> Answer<Optional<T>> ask(
      Snapshot known, BiFunction<ClusterFacts, MissingEvidence, T> question) {
    NeedsLoop.Settled<Optional<T>> settled =
        loop.settle(
            known,
            (facts, missingEvidence) ->
                Unknown.askFor(
                    missingEvidence::require, () -> question.apply(facts, missingEvidence)));
    return new Answer<>(
        settled.value(),
        settled.facts(),
        Unchecked.of(settled.wants(), settled.facts().snapshot()));
  }

  /** Runs one playbook on one subject, whether or not its symptom is there. */
  public Diagnosis walk(Playbook playbook, Ref target, Snapshot known) {
    NeedsLoop.Settled<Round> settled =
        loop.settle(
            known,
            (facts, missingEvidence) -> {
              SubjectSelection survey =
                  new SubjectSelection(
                      facts,
                      playbook.isFor(SubjectKind.CLUSTER)
                          ? Focus.EVERYTHING
                          : Focus.on(List.of(target)));
              PlaybookRunner runner = new PlaybookRunner(knowledge, facts, missingEvidence);
              List<Trace> traces =
                  TargetResolver.subject(survey, playbook.subjectKind(), target)
                      .map(subject -> runner.runAnyway(playbook, subject))
                      .stream()
                      .toList();
              return finish(survey, missingEvidence, traces);
            });
    return diagnosis(settled);
  }

  /** The objects that the user's words name, such as {@code pod/train} in the given namespace. */
  public Answer<List<Ref>> resolve(List<String> words, Optional<String> namespace) {
    return new TargetResolver(this, namespace).resolve(words);
  }

  /** The same, for objects that may not exist yet. */
  public List<Ref> parse(List<String> words, Optional<String> namespace) {
    return words.stream().map(new TargetResolver(this, namespace)::parse).toList();
  }

  private Diagnosis diagnosis(NeedsLoop.Settled<Round> settled) {
    Round round = settled.value();
    Set<Need> probes =
        settled.wants().required().stream()
            .filter(Need::probes)
            .filter(need -> DownNodes.outOfReach(need, settled.facts().snapshot()).isEmpty())
            .collect(Collectors.toCollection(LinkedHashSet::new));
    return new Diagnosis(
        source.origin(),
        round.overview(),
        round.findings(),
        Stream.concat(
                round.overview().unmatched().stream(),
                Unchecked.of(settled.wants(), settled.facts().snapshot()).stream())
            .toList(),
        round.traces(),
        probes,
        settled.facts());
  }

  private Round round(SubjectSelection survey, MissingEvidence missingEvidence) {
    // On a big cluster a round is dear, so none is spent only to learn of these needs.
    List<Unknown> foreseen = survey.foreseen();
    if (!foreseen.isEmpty()) {
      foreseen.forEach(missingEvidence::require);
      return finish(survey, missingEvidence, List.of());
    }
    PlaybookRunner runner = new PlaybookRunner(knowledge, survey.cluster(), missingEvidence);
    LogSample sample = new LogSample(survey);
    JobPeers peers = new JobPeers(survey, missingEvidence);
    List<Trace> traces = new ArrayList<>();
    for (SubjectKind kind : SubjectKind.ALL) {
      List<Playbook> playbooks =
          knowledge.playbooks().stream()
              .filter(each -> !each.when().isEmpty() && each.isFor(kind))
              .filter(each -> !each.catchAll())
              .toList();
      List<? extends Subject> subjects =
          playbooks.isEmpty()
              ? List.of()
              : survey.askFor(() -> kind.select().apply(survey)).orElse(List.of());
      for (Subject subject : subjects) {
        if (sample.leavesOut(subject) || peers.leavesOut(subject)) {
          continue;
        }
        playbooks.stream()
            .map(playbook -> runner.run(playbook, subject))
            .filter(trace -> trace.symptom() != Verdict.PASSED)
            .forEach(traces::add);
      }
    }
    List<Playbook> catchAlls = knowledge.playbooks().stream().filter(Playbook::catchAll).toList();
    traces.addAll(new Accounting(survey, runner, traces).rest(catchAlls, sample, peers));
    if (source.origin().sort() == EvidenceSource.Origin.Sort.SAVED) {
      traces.addAll(HostsAlone.traces(knowledge, survey, missingEvidence));
    }
    sample.gap().ifPresent(missingEvidence::require);
    Round sampled = finish(survey, missingEvidence, traces);
    Round round =
        new Round(sampled.overview(), traces, sample.extend(peers.extend(sampled.findings())));
    List<Ref> nodes = survey.focus().targets(Kinds.NODE);
    boolean onlyNodes =
        survey.focus().isTargeted() && nodes.size() == survey.focus().targets().size();
    return onlyNodes
        ? new Round(
            round.overview(),
            traces,
            round.findings().stream().filter(finding -> bearsOn(finding, nodes, survey)).toList())
        : round;
  }

  /**
   * Waiting pods are looked at in case the node keeps them waiting; their own troubles are not its.
   */
  private static boolean bearsOn(Finding finding, List<Ref> nodes, SubjectSelection survey) {
    return nodes.stream().anyMatch(finding::names)
        || survey.pods().stream()
            .anyMatch(pod -> nodes.contains(Ref.node(pod.nodeName())) && finding.names(pod.ref()));
  }

  /** Asks for the hosts that the user wants probed, suspect or not. */
  public void requireHosts(SubjectSelection survey, MissingEvidence missingEvidence) {
    for (NodeFacts node : survey.nodes()) {
      if (probing.insistsOn(node.name()) && !node.probed()) {
        missingEvidence.require(Unknown.needing(new Need.OnHost(node.name())));
      }
    }
  }

  private Round finish(
      SubjectSelection survey, MissingEvidence missingEvidence, List<Trace> traces) {
    requireHosts(survey, missingEvidence);
    Round round =
        new Round(
            Overview.of(survey),
            traces,
            new FindingMerger(workstation(survey.cluster())).merge(traces));
    survey.unknowns().forEach(missingEvidence::require);
    return round;
  }
}
