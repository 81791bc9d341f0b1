package dev.gpumedic.assistant;

import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.Diagnostician;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.diagnosis.ProbePolicy;
import dev.gpumedic.evidence.EvidenceSource;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.Unread;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.driver.DeviceSupply;
import dev.gpumedic.facts.health.SubjectSelection;
import dev.gpumedic.facts.model.Focus;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.Subject;
import dev.gpumedic.facts.published.SubjectKind;
import dev.gpumedic.playbook.Knowledge;
import dev.gpumedic.playbook.StepResult;
import dev.gpumedic.playbook.Trace;
import dev.gpumedic.playbook.Verdict;
import dev.gpumedic.playbook.spec.Playbook;
import dev.gpumedic.playbook.spec.Step;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Runs playbooks on demand, and keeps the evidence that each run adds. It blocks. */
public final class PlaybookWalker {
  /** A pod may follow into every node of a pool; a few of them tell the story. */
  private static final int MOST_FOLLOWED = 5;

  private final Diagnostician diagnostician;
  private Snapshot known;

  public PlaybookWalker(Diagnostician diagnostician, Snapshot known) {
    this.diagnostician = diagnostician;
    this.known = known;
  }

  public Knowledge knowledge() {
    return diagnostician.knowledge();
  }

  /** The common symptoms, the other symptoms, and then those that others follow. */
  public static List<Playbook> offered(Knowledge knowledge) {
    return knowledge.playbooks().stream()
        .sorted(
            Comparator.comparing(
                    (Playbook each) -> each.menu() > 0 ? each.menu() : Integer.MAX_VALUE)
                .thenComparing(each -> each.when().isEmpty())
                .thenComparing(
                    each ->
                        each.isFor(SubjectKind.CLUSTER)
                            ? SubjectKind.ALL.size()
                            : SubjectKind.ALL.indexOf(each.subjectKind()))
                .thenComparing(each -> -each.steps().size())
                .thenComparing(Playbook::name))
        .toList();
  }

  /** The findings of a diagnosis that starts no probe. */
  public List<Finding> findings(Focus focus) {
    Diagnosis diagnosis = diagnostician.probing(ProbePolicy.NONE).diagnose(focus, known);
    known = diagnosis.snapshot();
    return diagnosis.findings();
  }

  /** Why the target is unwell, when it has a playbook's symptom and that one finds no cause. */
  public Optional<Diagnosis> beyond(Walk walk) {
    if (walk.symptom() != Verdict.FAILED
        || !walk.diagnosis().findings().isEmpty()
        || walk.target().kind().equals(SubjectKind.CLUSTER.name())) {
      return Optional.empty();
    }
    return Optional.of(diagnostician.diagnose(Focus.on(List.of(walk.target())), known))
        .filter(
            diagnosis -> diagnosis.findings().stream().anyMatch(each -> each.names(walk.target())));
  }

  /** What the playbook can run on; those that have its symptom come first. */
  public List<Ref> targets(Playbook playbook) {
    Diagnostician.Answer<Optional<List<Ref>>> answer =
        diagnostician
            .probing(ProbePolicy.NONE)
            .ask(
                known,
                (facts, wants) -> {
                  SubjectSelection survey = new SubjectSelection(facts, Focus.EVERYTHING);
                  List<? extends Subject> subjects = kindOf(playbook).select().apply(survey);
                  survey.unknowns().forEach(wants::require);
                  return subjects.stream()
                      .sorted(
                          Comparator.comparing((Subject each) -> !isTroubled(each))
                              .thenComparing(Subject::ref))
                      .map(Subject::ref)
                      .toList();
                });
    known = answer.facts().snapshot();
    return answer.value().orElse(List.of());
  }

  /** The object that the user's word names. A bare name is of the playbook's kind. */
  public Ref target(Playbook playbook, String word, Optional<String> namespace) {
    List<Ref> offered = targets(playbook);
    List<Ref> named =
        offered.stream()
            .filter(
                ref ->
                    ("/" + ref).endsWith("/" + word)
                        && (word.contains("/")
                            || ref.namespace().isEmpty()
                            || namespace.map(ref.namespace()::equals).orElse(true)))
            .toList();
    if (named.size() == 1) {
      return named.get(0);
    }
    if (named.size() > 1) {
      throw Failure.usage(
          "\""
              + word
              + "\" could be "
              + Words.list(named.stream().map(Ref::toString).toList())
              + "; write it in full.");
    }
    String kind = kindOf(playbook).name();
    if (word.contains("/")
        || List.of(SubjectKind.NODE, SubjectKind.POD).contains(kindOf(playbook))) {
      Ref ref =
          diagnostician
              .resolve(List.of(word.contains("/") ? word : kind + "/" + word), namespace)
              .value()
              .get(0);
      if (ref.kind().equals(kind) || offered.contains(ref)) {
        return ref;
      }
    }
    throw Failure.usage(
        playbook.name()
            + " runs on a "
            + kind
            + (offered.isEmpty() ? ", and there is none" : ", such as " + offered.get(0))
            + "; \""
            + word
            + "\" is not one.");
  }

  /** The kind of object that the playbook is run on. */
  public static SubjectKind kindOf(Playbook playbook) {
    return playbook.isFor(SubjectKind.PLACEMENT) ? SubjectKind.NODE : playbook.subjectKind();
  }

  /** Whether there is a cluster in which a probe could run. */
  public boolean isLive() {
    return diagnostician.source().origin().sort() == EvidenceSource.Origin.Sort.LIVE;
  }

  /** What the user can run to meet the need. */
  public String command(Need need, Walk walk) {
    return ManualEvidence.command(need, diagnostician.workstation(walk.diagnosis().facts()), known);
  }

  /**
   * Takes that command's output as evidence.
   *
   * @throws Failure if it is something else
   */
  public void learn(Need need, String pasted) {
    known = known.toBuilder().merge(ManualEvidence.read(need, pasted, known.now())).build();
  }

  public void learn(Need need, Path file) {
    known = known.toBuilder().merge(ManualEvidence.read(need, file, known.now())).build();
  }

  private static boolean isTroubled(Subject subject) {
    return Unknown.ifKnown(
            () ->
                subject instanceof NodeFacts node
                    ? DeviceSupply.impaired(node)
                    : subject instanceof PodFacts pod && UnwellPod.isOne(pod))
        .orElse(false);
  }

  public Walk walk(Playbook playbook, Ref target) {
    Diagnosis diagnosis = diagnostician.walk(playbook, target, known);
    known = diagnosis.snapshot();
    if (diagnosis.traces().isEmpty()) {
      throw Failure.usage(
          diagnosis.unchecked().stream()
              .findFirst()
              .map(unread -> "Cannot read " + unread.what() + ": " + unread.why() + ".")
              .orElse("There is no " + target + " any more."));
    }
    Trace trace = diagnosis.traces().get(0);
    List<WalkStep> checks = new ArrayList<>();
    flatten(trace, "", 0, checks, new HashSet<>());
    return new Walk(playbook, target, trace.symptom(), checks, diagnosis);
  }

  /** A playbook that is reached twice on one subject is listed once. */
  private void flatten(
      Trace trace, String path, int depth, List<WalkStep> checks, Set<String> listed) {
    for (int index = 0; index < trace.steps().size(); index++) {
      StepResult result = trace.steps().get(index);
      String place = path + "/" + index;
      List<Trace> followed =
          result.followed().stream()
              .filter(
                  each -> each.steps().stream().anyMatch(step -> step.verdict() != Verdict.SKIPPED))
              .sorted(Comparator.comparing(each -> each.leads().isEmpty()))
              .limit(MOST_FOLLOWED)
              .toList();
      boolean asks = !result.question().isEmpty();
      if (asks
          || (followed.isEmpty()
              && !result.lacks().needs().isEmpty()
              && result.verdict() == Verdict.UNKNOWN)) {
        checks.add(check(result, trace, place, depth));
      }
      for (Trace next : followed) {
        if (!listed.add(next.playbook().name() + " " + next.subject())) {
          continue;
        }
        String inner = place + "/" + next.subject();
        if (!asks || !next.subject().equals(trace.subject())) {
          checks.add(
              new WalkStep(
                  inner,
                  asks ? depth + 1 : depth,
                  true,
                  next.subject(),
                  next.playbook().name(),
                  Optional.empty(),
                  verdict(next),
                  List.of(),
                  "",
                  List.of(),
                  List.of(),
                  List.of()));
        }
        flatten(
            next,
            inner,
            depth + (asks && !next.subject().equals(trace.subject()) ? 2 : 1),
            checks,
            listed);
      }
    }
  }

  private static Verdict verdict(Trace trace) {
    if (!trace.leads().isEmpty()) {
      return Verdict.FAILED;
    }
    return trace.steps().stream().anyMatch(step -> step.verdict() == Verdict.UNKNOWN)
        ? Verdict.UNKNOWN
        : Verdict.PASSED;
  }

  private WalkStep check(StepResult result, Trace trace, String place, int depth) {
    Step step = result.step();
    boolean unknown = result.verdict() == Verdict.UNKNOWN;
    List<Need> lacks = unknown ? List.copyOf(result.lacks().needs()) : List.of();
    List<String> gaps =
        !unknown
            ? List.of()
            : Stream.concat(
                    lacks.stream()
                        .map(
                            need ->
                                need.describe()
                                    + known
                                        .whyUnread(need)
                                        .filter(
                                            why ->
                                                !need.probes()
                                                    || why.reason() != Unread.Reason.NOT_ASKED)
                                        .map(why -> ": " + why.why())
                                        .orElse("")),
                    result.lacks().gaps().stream().map(gap -> gap.what() + ": " + gap.why()))
                .toList();
    String question =
        result.question().isEmpty()
            ? "Does the playbook " + step.follow().text() + " apply?"
            : result.question();
    return new WalkStep(
        place,
        depth,
        false,
        trace.subject(),
        question,
        step.layer(),
        result.verdict(),
        result.evidence(),
        result.byHand(),
        lacks,
        gaps,
        step.signatures().isGiven() && result.verdict() == Verdict.FAILED
            ? trace.leads().stream().map(lead -> lead.conclusion().cause()).distinct().toList()
            : step.otherwise().causes().stream()
                .flatMap(id -> knowledge().cause(id.text()).stream())
                .toList());
  }
}
