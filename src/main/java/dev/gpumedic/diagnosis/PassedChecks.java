package dev.gpumedic.diagnosis;

import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.playbook.StepResult;
import dev.gpumedic.playbook.Trace;
import dev.gpumedic.playbook.Verdict;
import dev.gpumedic.playbook.spec.Layer;
import dev.gpumedic.support.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Collects the steps that really looked at some objects, and found nothing wrong. */
final class PassedChecks {
  private final Ref subject;
  private final Collection<Ref> about;
  private final Set<Trace> visited = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Clues.Passed> passed = new LinkedHashSet<>();
  private final Set<String> searched = new LinkedHashSet<>();
  private boolean awaitsProbe;

  PassedChecks(List<Trace> traces, Ref subject, Optional<Ref> node) {
    this.subject = subject;
    this.about = Stream.concat(Stream.of(subject), node.stream()).toList();
    traces.forEach(this::visit);
  }

  List<Clues.Passed> list() {
    List<Clues.Passed> all = new ArrayList<>(passed);
    all.sort(Comparator.comparing(each -> each.layer().orElse(Layer.POD)));
    if (!searched.isEmpty()) {
      all.add(
          new Clues.Passed(
              Optional.empty(), "No known error is in " + Words.list(List.copyOf(searched))));
    }
    return all;
  }

  /** Whether a diagnostic pod, or a command in a pod, would let more of them run. */
  boolean awaitsProbe() {
    return awaitsProbe;
  }

  private void visit(Trace trace) {
    if (!visited.add(trace)) {
      return;
    }
    for (StepResult result : trace.steps()) {
      result.followed().forEach(this::visit);
      if (about.contains(trace.subject())) {
        note(result, trace.subject());
      }
    }
  }

  private void note(StepResult result, Ref on) {
    awaitsProbe |= result.lacks().needs().stream().anyMatch(Need::probes);
    if (result.verdict() != Verdict.PASSED) {
      return;
    }
    if (result.step().signatures().isGiven()) {
      // A search of nothing passes too.
      result.searched().stream()
          .filter(text -> !text.text().isBlank())
          .map(Quote::source)
          .map(
              source ->
                  source.equals(subject.toString())
                      ? "its status"
                      : source.replace(subject + " ", "its "))
          .forEach(searched::add);
    } else if (result.step().ok().isGiven()) {
      passed.add(
          new Clues.Passed(
              result.step().layer(),
              (on.equals(subject) ? "" : on.name() + ": ") + result.question() + " Yes."));
    }
  }
}
