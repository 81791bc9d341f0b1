package dev.gpumedic.diagnosis;

import dev.gpumedic.change.Workstation;
import dev.gpumedic.evidence.EvidenceSource;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Ref;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.facts.ClusterFacts;
import dev.gpumedic.facts.Focus;
import dev.gpumedic.facts.NodeFacts;
import dev.gpumedic.facts.Subject;
import dev.gpumedic.facts.SubjectKind;
import dev.gpumedic.facts.Survey;
import dev.gpumedic.playbook.Knowledge;
import dev.gpumedic.playbook.Runner;
import dev.gpumedic.playbook.Trace;
import dev.gpumedic.playbook.Verdict;
import dev.gpumedic.playbook.Wants;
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
  private final Probing probing;
  private final NeedsLoop loop;

  public Diagnostician(
      Knowledge knowledge, EvidenceSource source, Workstation workstation, Probing probing) {
    this.knowledge = knowledge;
    this.source = source;
    this.workstation = workstation;
    this.probing = probing;
    this.loop = new NeedsLoop(source, knowledge.vendors(), probing);
  }

  public Diagnostician probing(Probing allowed) {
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
        loop.settle(known, (facts, wants) -> round(new Survey(facts, focus), wants));
    return diagnosis(settled);
  }

  /**
   * Answers a question about the facts, fetching what it needs. The question reports what it lacked
   * to the {@link Wants} that it is given; if it throws {@link Unknown}, the answer is empty.
   */
  public <T> Answer<Optional<T>> ask(Snapshot known, BiFunction<ClusterFacts, Wants, T> question) {
    NeedsLoop.Settled<Optional<T>> settled =
        loop.settle(
            known,
            (facts, wants) -> {
              try {
                return Optional.of(question.apply(facts, wants));
              } catch (Unknown unknown) {
                wants.require(unknown);
                return Optional.empty();
              }
            });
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
            (facts, wants) -> {
              Survey survey =
                  new Survey(
                      facts,
                      playbook.kind().text().equals("cluster")
                          ? Focus.EVERYTHING
                          : Focus.on(List.of(target)));
              Runner runner = new Runner(knowledge, facts, wants);
              List<Trace> traces =
                  Targets.subject(survey, playbook.kind().text(), target)
                      .map(subject -> runner.runAnyway(playbook, subject))
                      .stream()
                      .toList();
              return finish(survey, wants, traces);
            });
    return diagnosis(settled);
  }

  /** The objects that the user's words name, such as {@code pod/train} in the given namespace. */
  public Answer<List<Ref>> resolve(List<String> words, Optional<String> namespace) {
    return new Targets(this, namespace).resolve(words);
  }

  /** The same, for objects that may not exist yet. */
  public List<Ref> parse(List<String> words, Optional<String> namespace) {
    return words.stream().map(new Targets(this, namespace)::parse).toList();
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

  private Round round(Survey survey, Wants wants) {
    // On a big cluster a round is dear, so none is spent only to learn of these needs.
    List<Unknown> foreseen = survey.foreseen();
    if (!foreseen.isEmpty()) {
      foreseen.forEach(wants::require);
      return finish(survey, wants, List.of());
    }
    Runner runner = new Runner(knowledge, survey.cluster(), wants);
    LogSample sample = new LogSample(survey);
    List<Trace> traces = new ArrayList<>();
    for (SubjectKind kind : SubjectKind.ALL) {
      List<Playbook> playbooks =
          knowledge.playbooks().stream()
              .filter(each -> !each.when().isEmpty() && each.kind().text().equals(kind.name()))
              .filter(each -> !each.catchAll())
              .toList();
      List<? extends Subject> subjects =
          playbooks.isEmpty()
              ? List.of()
              : survey.attempt(() -> kind.select().apply(survey)).orElse(List.of());
      for (Subject subject : subjects) {
        if (sample.leavesOut(subject)) {
          continue;
        }
        playbooks.stream()
            .map(playbook -> runner.run(playbook, subject))
            .filter(trace -> trace.symptom() != Verdict.PASSED)
            .forEach(traces::add);
      }
    }
    List<Playbook> catchAlls = knowledge.playbooks().stream().filter(Playbook::catchAll).toList();
    traces.addAll(new Accounting(survey, runner, traces).rest(catchAlls, sample));
    if (source.origin().sort() == EvidenceSource.Origin.Sort.SAVED) {
      traces.addAll(HostsAlone.traces(knowledge, survey, wants));
    }
    sample.gap().ifPresent(wants::require);
    Round sampled = finish(survey, wants, traces);
    Round round = new Round(sampled.overview(), traces, sample.extend(sampled.findings()));
    List<Ref> nodes = survey.focus().targets("node");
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
  private static boolean bearsOn(Finding finding, List<Ref> nodes, Survey survey) {
    return nodes.stream().anyMatch(finding::names)
        || survey.pods().stream()
            .anyMatch(pod -> nodes.contains(Ref.node(pod.nodeName())) && finding.names(pod.ref()));
  }

  private Round finish(Survey survey, Wants wants, List<Trace> traces) {
    for (NodeFacts node : survey.nodes()) {
      if (probing.insistsOn(node.name()) && !node.probed()) {
        wants.require(Unknown.needing(new Need.OnHost(node.name())));
      }
    }
    Round round =
        new Round(
            Overview.of(survey), traces, new Findings(workstation(survey.cluster())).merge(traces));
    survey.unknowns().forEach(wants::require);
    return round;
  }
}
