package dev.gpumedic.diagnosis;

import dev.gpumedic.change.Fix;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.playbook.Conclusion;
import dev.gpumedic.playbook.Trace;
import dev.gpumedic.playbook.Verdict;
import dev.gpumedic.playbook.spec.Cause;
import dev.gpumedic.playbook.spec.Layer;
import dev.gpumedic.playbook.spec.Severity;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A root cause, listed once.
 *
 * @param subjects where it is mended
 * @param affected what fails because of it
 * @param alternatives the other causes that the evidence leaves open
 * @param differences what sets it apart from the healthy nodes of its pool, or from its replicas
 * @param traces the runs that led to it; the first shows it best
 */
public record Finding(
    Cause cause,
    Severity severity,
    String summary,
    List<Ref> subjects,
    List<Ref> affected,
    List<Quote> evidence,
    List<String> alternatives,
    List<String> differences,
    List<Fix> fixes,
    List<Trace> traces,
    Clues clues) {

  /** One without clues. */
  public Finding(
      Cause cause,
      Severity severity,
      String summary,
      List<Ref> subjects,
      List<Ref> affected,
      List<Quote> evidence,
      List<String> alternatives,
      List<String> differences,
      List<Fix> fixes,
      List<Trace> traces) {
    this(
        cause,
        severity,
        summary,
        subjects,
        affected,
        evidence,
        alternatives,
        differences,
        fixes,
        traces,
        Clues.NONE);
  }

  /** The conclusions of its own cause; the first is the one that it quotes. */
  public Stream<Conclusion> conclusions() {
    return traces.stream()
        .flatMap(trace -> trace.leads().stream())
        .map(Trace.Lead::conclusion)
        .filter(
            each ->
                each.cause().name().equals(id())
                    && each.subjects().stream().anyMatch(subjects::contains))
        .distinct();
  }

  public String id() {
    return cause.name();
  }

  /** Whether the evidence rules the other causes out. */
  public boolean isConfirmed() {
    return alternatives.isEmpty();
  }

  public String confidence() {
    return isConfirmed() ? "confirmed" : "likely";
  }

  Finding affecting(List<Ref> others) {
    return with(others, evidence);
  }

  Finding with(List<Ref> others, List<Quote> quotes) {
    return new Finding(
        cause,
        severity,
        summary,
        subjects,
        others,
        quotes,
        alternatives,
        differences,
        fixes,
        traces,
        clues);
  }

  /** Without its traces and fixes, which would keep a whole old snapshot in memory. */
  public Finding forTheRecord() {
    return new Finding(
        cause,
        severity,
        summary,
        subjects,
        affected,
        evidence,
        alternatives,
        differences,
        List.of(),
        List.of());
  }

  public boolean names(Ref ref) {
    return subjects.contains(ref) || affected.contains(ref);
  }

  /**
   * Where in the stack it breaks: a verdict for each layer that was looked at, from the bottom up.
   */
  public Map<Layer, Verdict> chain() {
    Map<Layer, Verdict> chain = StackVerdicts.of(traces.stream().limit(1).toList());
    cause
        .layer()
        .ifPresent(
            layer ->
                chain.put(
                    layer,
                    isConfirmed() ? Verdict.FAILED : chain.getOrDefault(layer, Verdict.UNKNOWN)));
    return StackVerdicts.upToBreak(chain);
  }
}
