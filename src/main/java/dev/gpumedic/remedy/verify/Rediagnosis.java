package dev.gpumedic.remedy.verify;

import dev.gpumedic.change.Cordon;
import dev.gpumedic.change.Fix;
import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.Diagnostician;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.diagnosis.ProbePolicy;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.Focus;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.published.SubjectKind;
import dev.gpumedic.playbook.spec.Severity;
import dev.gpumedic.remedy.select.PodOwners;
import dev.gpumedic.support.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Verifies a fix by diagnosing again. That its finding is gone proves little, since a pod that is
 * being replaced shows no fault for a moment: the symptoms must be gone too, and stay gone.
 */
public final class Rediagnosis implements Verification {
  /** A container that crashes is Ready for its first moments. */
  private static final Duration STAYS_WELL = Duration.ofSeconds(4);

  /** While pods start, other causes come and go. What stays this long is real. */
  private static final Duration SETTLES = Duration.ofSeconds(15);

  private static final List<SubjectKind> TARGETABLE =
      List.of(SubjectKind.NODE, SubjectKind.POD, SubjectKind.CONTROLLER);

  private final Diagnostician diagnostician;
  private final Diagnosis before;
  private final Finding finding;
  private final boolean onlyContains;
  private final Supplier<Instant> clock;
  private final RemainingSymptoms symptoms;
  private final Set<Ref> subjects;

  private Optional<List<String>> causesSeen = Optional.empty();
  private Instant seenSince = Instant.EPOCH;

  /** {@code before} is the diagnosis that {@code finding} is from. */
  public Rediagnosis(Diagnostician diagnostician, Diagnosis before, Finding finding, Fix fix) {
    this(diagnostician, before, finding, fix, Instant::now);
  }

  Rediagnosis(
      Diagnostician diagnostician,
      Diagnosis before,
      Finding finding,
      Fix fix,
      Supplier<Instant> clock) {
    // Whoever lets a host be changed lets it be read, and only its files can show some faults gone.
    this.diagnostician =
        fix.hosts().isEmpty()
            ? diagnostician
            : diagnostician.probing(ProbePolicy.of(Set.copyOf(fix.hosts())));
    this.before = before;
    this.finding = finding;
    this.clock = clock;
    this.onlyContains =
        fix.changes().stream()
            .allMatch(change -> change instanceof Cordon cordon && cordon.cordoned());
    this.symptoms = new RemainingSymptoms(before, finding);
    this.subjects =
        finding.subjects().stream()
            .map(ref -> PodOwners.lasting(ref, before))
            .collect(Collectors.toSet());
  }

  @Override
  public Check check() {
    if (onlyContains) {
      return new Check(
          State.NOT_CHECKABLE,
          "The cordon keeps new pods off; the fault itself is still there.",
          List.of());
    }
    Diagnosis now = diagnostician.diagnose(focus());
    Optional<Finding> still =
        now.findings().stream()
            .filter(
                each ->
                    each.id().equals(finding.id())
                        && (touches(each.subjects(), subjects, now)
                            || !Collections.disjoint(each.affected(), subjects)))
            .findFirst();
    if (still.isPresent() || (now.isIncomplete() && !before.isIncomplete())) {
      return unsettled(
          still.map(Finding::summary).orElse("a read that the diagnosis needs has failed"));
    }
    List<Finding> next =
        now.findings().stream()
            .filter(each -> each.severity() != Severity.ADVICE)
            .filter(
                each ->
                    touches(each.subjects(), symptoms.concerned(), now)
                        || touches(each.affected(), symptoms.concerned(), now))
            .toList();
    Map<Ref, String> ailing = symptoms.in(now);
    return ailing.isEmpty() ? well(now, next) : stillAiling(now, next, ailing);
  }

  private Check well(Diagnosis now, List<Finding> next) {
    List<PodFacts> pods = symptoms.pods(now);
    boolean starting = pods.stream().anyMatch(symptoms::isStarting);
    if (!hasLasted(List.of(), starting ? SETTLES : STAYS_WELL)) {
      return Check.notYet("the symptom is gone; checking that it does not return");
    }
    String seen =
        finding.id()
            + " is gone"
            + clause(pods.stream().filter(pod -> pod.workload() && pod.ready()), "runs", "run")
            + clause(
                pods.stream().filter(symptoms::isStarting),
                "has a node and is starting",
                "have nodes and are starting");
    return new Check(State.MENDED, seen, next.stream().filter(this::isNew).toList());
  }

  private Check stillAiling(Diagnosis now, List<Finding> next, Map<Ref, String> ailing) {
    for (Map.Entry<Ref, String> symptom : ailing.entrySet()) {
      if (next.stream().noneMatch(each -> explains(each, symptom.getKey()))) {
        return unsettled(symptom.getValue());
      }
    }
    String first = ailing.values().iterator().next();
    if (!hasLasted(next.stream().map(Finding::id).sorted().toList(), SETTLES)) {
      return Check.notYet(first);
    }
    boolean subjectsWell =
        ailing.keySet().stream().noneMatch(ref -> subjects.contains(PodOwners.lasting(ref, now)));
    return new Check(
        subjectsWell ? State.MENDED : State.UNCOVERED,
        finding.id() + " is gone, but " + first,
        next);
  }

  private Check unsettled(String seen) {
    causesSeen = Optional.empty();
    return Check.notYet(seen);
  }

  /** Whether every look for this long has seen just these causes. */
  private boolean hasLasted(List<String> causes, Duration time) {
    if (!causesSeen.equals(Optional.of(causes))) {
      causesSeen = Optional.of(causes);
      seenSince = clock.get();
    }
    return !clock.get().isBefore(seenSince.plus(time));
  }

  /**
   * Other kinds of playbook run only on the whole cluster, and one that does not run finds nothing.
   */
  private Focus focus() {
    boolean targetable =
        finding.traces().stream()
                .allMatch(trace -> TARGETABLE.contains(trace.playbook().subjectKind()))
            && symptoms.concerned().stream().allMatch(ref -> Kinds.named(ref.kind()).isPresent());
    return targetable ? Focus.on(List.copyOf(symptoms.concerned())) : Focus.EVERYTHING;
  }

  private boolean isNew(Finding next) {
    return before.findings().stream()
        .noneMatch(
            old ->
                old.id().equals(next.id())
                    && !Collections.disjoint(old.subjects(), next.subjects()));
  }

  private static boolean explains(Finding next, Ref ailing) {
    // Of a controller that is between two pods, "unexplained" only repeats the symptom.
    if (next.cause().unexplained() && !ailing.is(Kinds.POD) && !ailing.is(Kinds.NODE)) {
      return false;
    }
    return next.names(ailing)
        || next.traces().stream().anyMatch(trace -> trace.subject().equals(ailing));
  }

  private static boolean touches(List<Ref> refs, Set<Ref> wanted, Diagnosis in) {
    return refs.stream().anyMatch(ref -> wanted.contains(PodOwners.lasting(ref, in)));
  }

  private static String clause(Stream<PodFacts> pods, String ofOne, String ofSeveral) {
    List<String> names = pods.map(pod -> pod.ref().toString()).toList();
    return names.isEmpty()
        ? ""
        : ", and " + Words.list(names) + " " + (names.size() == 1 ? ofOne : ofSeveral);
  }
}
