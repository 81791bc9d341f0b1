package dev.gpumedic.playbook;

import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.support.document.Located;
import java.util.List;

/**
 * A step's failure is the root cause only because the steps before it passed. Where one of those
 * met a host's missing or damaged list, its cause stays open beside the one that was found.
 */
final class UnsureSteps {
  private UnsureSteps() {}

  static Trace addedTo(Trace trace) {
    if (trace.leads().isEmpty()) {
      return trace;
    }
    List<String> open =
        trace
            .allSteps()
            .filter(result -> result.verdict() == Verdict.UNKNOWN)
            .filter(result -> result.lacks().gaps().stream().anyMatch(Unknown.Gap::basic))
            .flatMap(result -> result.step().otherwise().causes().stream())
            .map(Located::text)
            .toList();
    if (open.isEmpty()) {
      return trace;
    }
    return new Trace(
        trace.playbook(),
        trace.subject(),
        trace.symptom(),
        trace.steps(),
        trace.leads().stream()
            .map(lead -> new Trace.Lead(lead.conclusion().besides(open), lead.affected()))
            .toList(),
        trace.ruledOut(),
        trace.open());
  }
}
