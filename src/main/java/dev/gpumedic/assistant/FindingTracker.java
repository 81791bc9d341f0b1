package dev.gpumedic.assistant;

import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.playbook.Trace;
import dev.gpumedic.playbook.Verdict;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells which findings have arrived and which have resolved. */
final class FindingTracker {
  private static final Duration RESOLVED_KEPT_FOR = Duration.ofMinutes(15);
  private static final int RESOLVED_KEPT = 10;

  private List<TrackedFinding> open = List.of();
  private List<TrackedFinding> resolved = List.of();
  private Map<Long, Finding> clearest = Map.of();
  private Set<String> hosts = Set.of();
  private long nextId;
  private boolean first = true;

  /** The open ones in the diagnosis's order, and then those that resolved, the latest first. */
  List<TrackedFinding> after(Diagnosis diagnosis, Instant now) {
    List<TrackedFinding> gone = new ArrayList<>(open);
    List<Finding> findings = diagnosis.findings();
    List<Optional<TrackedFinding>> same =
        findings.stream()
            .map(
                finding ->
                    take(
                        gone,
                        old ->
                            old.id().equals(finding.id())
                                && !Collections.disjoint(
                                    new HashSet<>(old.subjects()), finding.subjects())))
            .toList();
    List<TrackedFinding> current = new ArrayList<>();
    Set<Ref> newlyNamed = new HashSet<>();
    for (int index = 0; index < findings.size(); index++) {
      Finding finding = findings.get(index);
      Optional<TrackedFinding> earlier = same.get(index);
      Set<Ref> named = named(finding);
      Set<Ref> namedBefore = earlier.map(old -> named(old.finding())).orElse(Set.of());
      named.stream().filter(ref -> !namedBefore.contains(ref)).forEach(newlyNamed::add);
      if (earlier.isEmpty()) {
        earlier = take(gone, old -> !Collections.disjoint(named, named(old)));
      }
      current.add(
          new TrackedFinding(
              earlier.map(TrackedFinding::id).orElseGet(() -> nextId++),
              finding,
              finding.chain(),
              earlier
                  .map(TrackedFinding::arrived)
                  .orElse(first ? Optional.empty() : Optional.of(now)),
              Optional.empty()));
    }
    // A finding that went because evidence came or went, or that another took the place of, is not
    // mended.
    boolean sawMore = !hosts.containsAll(diagnosis.snapshot().hosts().keySet());
    hosts = Set.copyOf(diagnosis.snapshot().hosts().keySet());
    Set<Ref> unsure = unsettled(diagnosis);
    unsure.addAll(newlyNamed);
    Stream<TrackedFinding> mended =
        gone.stream()
            .filter(
                old ->
                    !diagnosis.isIncomplete()
                        && !sawMore
                        && Collections.disjoint(unsure, named(old.finding())))
            .map(old -> closed(old, clearest.getOrDefault(old.id(), old.finding()), now));
    Stream<TrackedFinding> stillMended =
        resolved.stream()
            .filter(
                old ->
                    old.resolved().orElseThrow().plus(RESOLVED_KEPT_FOR).isAfter(now)
                        && Collections.disjoint(newlyNamed, old.finding().subjects()));
    resolved = Stream.concat(mended, stillMended).limit(RESOLVED_KEPT).toList();
    open = current;
    clearest =
        current.stream()
            .collect(
                Collectors.toMap(
                    TrackedFinding::id,
                    each ->
                        clearer(clearest.getOrDefault(each.id(), each.finding()), each.finding())));
    first = false;
    return Stream.concat(open.stream(), resolved.stream()).toList();
  }

  private static Optional<TrackedFinding> take(
      List<TrackedFinding> from, Predicate<Finding> wanted) {
    Optional<TrackedFinding> found =
        from.stream().filter(each -> wanted.test(each.finding())).findFirst();
    found.ifPresent(taken -> from.removeIf(each -> each.id() == taken.id()));
    return found;
  }

  private static Set<Ref> named(Finding finding) {
    return new HashSet<>(NamedObjects.by(finding));
  }

  private static Set<Ref> unsettled(Diagnosis diagnosis) {
    return diagnosis.traces().stream()
        .filter(
            trace ->
                trace.leads().isEmpty()
                    && trace.symptom() == Verdict.FAILED
                    && trace.steps().stream().anyMatch(step -> step.verdict() == Verdict.UNKNOWN))
        .map(Trace::subject)
        .collect(Collectors.toCollection(HashSet::new));
  }

  /**
   * On its way out, trouble often turns vague or mild: the probe's evidence is dropped, the stack
   * restarts, or a pod still waits for a node that already works. What resolves is the cause that
   * was known.
   */
  private static Finding clearer(Finding earlier, Finding latest) {
    boolean vaguer =
        latest.severity().compareTo(earlier.severity()) > 0
            || (latest.cause().unexplained() && !earlier.cause().unexplained())
            || (earlier.isConfirmed()
                && !latest.isConfirmed()
                && (latest.id().equals(earlier.id())
                    || latest.alternatives().contains(earlier.id())));
    return (vaguer ? earlier : latest).forTheRecord();
  }

  private static TrackedFinding closed(TrackedFinding old, Finding was, Instant now) {
    return new TrackedFinding(old.id(), was, Map.of(), old.arrived(), Optional.of(now));
  }
}
