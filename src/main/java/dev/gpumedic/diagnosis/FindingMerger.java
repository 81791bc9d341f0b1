package dev.gpumedic.diagnosis;

import dev.gpumedic.change.Fix;
import dev.gpumedic.change.ManualSteps;
import dev.gpumedic.change.Risk;
import dev.gpumedic.change.Workstation;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.health.PoolComparison;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.Subject;
import dev.gpumedic.playbook.Conclusion;
import dev.gpumedic.playbook.Explainer;
import dev.gpumedic.playbook.Trace;
import dev.gpumedic.playbook.spec.Severity;
import dev.gpumedic.support.Lazy;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.text.ShellWords;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Merges the conclusions of all runs into root causes, each listed once. */
final class FindingMerger {
  private static final int SUBJECTS_QUOTED = 3;

  /** While one of these is open, the host may be sound. */
  private static final Set<String> NOT_THE_HOST = Set.of(Explainer.UNEXPLAINED, "node.unexplained");

  private static final Comparator<Finding> ORDER =
      Comparator.comparing(Finding::severity)
          .thenComparing(finding -> -finding.affected().size())
          .thenComparing(Finding::id)
          .thenComparing(finding -> finding.subjects().get(0));

  /** One cause at one place, however many runs reached it. */
  private static final class Spot {
    final Conclusion conclusion;
    final List<Ref> subjects;
    final List<Conclusion> others = new ArrayList<>();
    final Set<Ref> affected = new HashSet<>();
    final List<Trace> traces = new ArrayList<>();

    Spot(Conclusion conclusion) {
      this.conclusion = conclusion;
      this.subjects = conclusion.subjects();
    }

    String cause() {
      return conclusion.cause().name();
    }

    /** The same cause, or a guess that this one settles or repeats. */
    boolean explains(Conclusion other) {
      return cause().equals(other.cause().name())
          || other.alternatives().contains(cause())
          || (!other.alternatives().isEmpty()
              && conclusion.alternatives().contains(other.cause().name()));
    }
  }

  private record Group(String cause, String key, List<String> alternatives) {}

  private record Place(String cause, Ref subject) {}

  private final Workstation workstation;

  FindingMerger(Workstation workstation) {
    this.workstation = workstation;
  }

  List<Finding> merge(List<Trace> traces) {
    Map<Group, List<Spot>> groups = new LinkedHashMap<>();
    Map<Place, Group> taken = new HashMap<>();
    for (Spot spot : spots(traces)) {
      Group group =
          spot.subjects.stream()
              .flatMap(subject -> Stream.ofNullable(taken.get(new Place(spot.cause(), subject))))
              .findFirst()
              .orElseGet(
                  () ->
                      new Group(
                          spot.cause(), spot.conclusion.group(), spot.conclusion.alternatives()));
      spot.subjects.forEach(subject -> taken.putIfAbsent(new Place(spot.cause(), subject), group));
      groups.computeIfAbsent(group, unused -> new ArrayList<>()).add(spot);
    }
    Lazy<Map<Ref, List<Trace>>> bySubject =
        new Lazy<>(() -> traces.stream().collect(Collectors.groupingBy(Trace::subject)));
    List<Finding> findings =
        groups.values().stream().map(spots -> finding(spots, bySubject)).sorted(ORDER).toList();
    return listed(findings);
  }

  /** In the report's order, with each pod under one finding. */
  static List<Finding> listed(List<Finding> findings) {
    return Accounting.once(findings).stream().sorted(ORDER).toList();
  }

  private static List<Spot> spots(List<Trace> traces) {
    List<Conclusion> surestFirst =
        traces.stream()
            .flatMap(trace -> trace.leads().stream().map(Trace.Lead::conclusion))
            .distinct()
            .sorted(
                Comparator.comparing((Conclusion each) -> each.alternatives().size())
                    .thenComparing(each -> each.subject().ref()))
            .toList();
    Map<Subject, List<Spot>> bySubject = new LinkedHashMap<>();
    Map<Conclusion, Spot> spotOf = new HashMap<>();
    for (Conclusion conclusion : surestFirst) {
      List<Spot> here =
          bySubject.computeIfAbsent(conclusion.subject(), unused -> new ArrayList<>());
      Spot spot = here.stream().filter(each -> each.explains(conclusion)).findFirst().orElse(null);
      if (spot == null) {
        spot = new Spot(conclusion);
        here.add(spot);
      } else {
        spot.others.add(conclusion);
      }
      spotOf.put(conclusion, spot);
    }
    for (Trace trace : traces) {
      for (Trace.Lead lead : trace.leads()) {
        Spot spot = Objects.requireNonNull(spotOf.get(lead.conclusion()));
        spot.affected.addAll(lead.affected());
        spot.traces.add(trace);
      }
    }
    return withoutSymptoms(bySubject.values().stream().flatMap(List::stream).toList());
  }

  /**
   * A guess about a pod is no second finding when a cause that could explain it already affects the
   * pod.
   */
  private static List<Spot> withoutSymptoms(List<Spot> spots) {
    Map<Ref, List<Spot>> affecting = new HashMap<>();
    for (Spot spot : spots) {
      if (!(spot.conclusion.subject() instanceof PodFacts)) {
        spot.affected.forEach(
            ref -> affecting.computeIfAbsent(ref, unused -> new ArrayList<>()).add(spot));
      }
    }
    List<Spot> kept = new ArrayList<>();
    for (Spot spot : spots) {
      boolean isGuess =
          spot.conclusion.subject() instanceof PodFacts
              && !spot.conclusion.alternatives().isEmpty();
      List<Spot> below =
          isGuess ? affecting.getOrDefault(spot.conclusion.subject().ref(), List.of()) : List.of();
      below.stream()
          .filter(each -> each.explains(spot.conclusion))
          .findFirst()
          .ifPresentOrElse(root -> root.affected.addAll(spot.affected), () -> kept.add(spot));
    }
    return kept;
  }

  private Finding finding(List<Spot> spots, Lazy<Map<Ref, List<Trace>>> bySubject) {
    Conclusion first = spots.get(0).conclusion;
    List<String> differences;
    Clues clues = Clues.NONE;
    if (first.cause().unexplained()) {
      UnexplainedAnalysis inquiry = new UnexplainedAnalysis(first, workstation);
      List<Trace> own = bySubject.get().getOrDefault(first.subject().ref(), List.of());
      differences = inquiry.differences();
      clues = inquiry.clues(Stream.concat(own.stream(), spots.get(0).traces.stream()).toList());
    } else {
      differences =
          first.cause().severity() == Severity.ADVICE
              ? List.of()
              : PoolComparison.differences(first.subject());
    }
    Set<Ref> subjects =
        spots.stream()
            .flatMap(spot -> spot.subjects.stream())
            .collect(Collectors.toCollection(LinkedHashSet::new));
    List<Ref> affected =
        spots.stream()
            .flatMap(
                spot -> Stream.concat(spot.affected.stream(), spot.conclusion.affected().stream()))
            .filter(ref -> !subjects.contains(ref))
            .distinct()
            .sorted()
            .toList();
    boolean podsWait = affected.stream().anyMatch(ref -> ref.is(Kinds.POD));
    return new Finding(
        first.cause(),
        first.cause().errorWhenPodsWait() && podsWait ? Severity.ERROR : first.cause().severity(),
        first.summary()
            + (spots.size() == 1
                ? ""
                : " (and "
                    + Words.count(spots.size() - 1, "more " + first.subject().ref().kind())
                    + ")"),
        List.copyOf(subjects),
        affected,
        spots.stream()
            .limit(SUBJECTS_QUOTED)
            .flatMap(
                spot -> Stream.concat(Stream.of(spot.conclusion), spot.others.stream().limit(1)))
            .flatMap(conclusion -> conclusion.evidence().stream())
            .distinct()
            .toList(),
        first.alternatives(),
        differences,
        first.withReach(fixes(spots), subjects, affected),
        spots.stream().flatMap(spot -> spot.traces.stream()).toList(),
        clues);
  }

  private List<Fix> fixes(List<Spot> spots) {
    List<Fix> offered =
        Fix.offered(spots.stream().flatMap(spot -> spot.conclusion.fixes(workstation).stream()));
    boolean unproven =
        spots.get(0).conclusion.subject() instanceof NodeFacts node
            && !node.probed()
            && spots.get(0).conclusion.alternatives().stream().anyMatch(NOT_THE_HOST::contains);
    if (!offered.isEmpty() && !unproven) {
      return offered;
    }
    // Work on a host waits for a look at it. What only contains the fault does not.
    List<Fix> fixes = new ArrayList<>(offered);
    fixes.add(
        (int) offered.stream().takeWhile(fix -> fix.risk() == Risk.SAFE).count(),
        lookCloser(spots));
    return fixes;
  }

  private Fix lookCloser(List<Spot> spots) {
    Ref subject = spots.get(0).subjects.get(0);
    Subject about = spots.get(0).conclusion.subject();
    String node = about instanceof PodFacts pod ? pod.nodeName() : about.ref().name();
    List<String> commands =
        workstation.nodesWithoutPods().contains(node)
            ? List.of(
                "gpumedic host-script | "
                    + ShellWords.command(List.of("ssh", node, "sudo", "sh"))
                    + " >host.tar.gz",
                ShellWords.command(
                    List.of(
                        "gpumedic",
                        "diagnose",
                        subject.toString(),
                        "--host-evidence",
                        "host.tar.gz")))
            : List.of(
                ShellWords.command(List.of("gpumedic", "diagnose", subject.toString(), "--probe")));
    return new Fix(
        "look-closer",
        "Look at the host first, since a fix depends on it",
        List.of(new ManualSteps(List.of(), commands)),
        List.of(),
        workstation);
  }
}
