package dev.gpumedic.assistant;

import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.health.PodHealth;
import dev.gpumedic.facts.health.SubjectSelection;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.queue.QueuedJob;
import dev.gpumedic.facts.scheduling.Scheduling;
import dev.gpumedic.playbook.Trace;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A pod that has no node, or does not work on the one that it has, and the findings that say why.
 *
 * <p>A queued job that has no pod yet stands for its pods.
 *
 * @param queue why its queue holds it, or empty
 * @param status as kubectl shows it, such as CrashLoopBackOff
 * @param node empty while it waits for one
 */
public record UnwellPod(
    Ref ref,
    String status,
    String node,
    int restarts,
    String wants,
    String queue,
    Duration age,
    List<Finding> findings,
    List<Trace> traces) {

  public boolean waits() {
    return node.isEmpty();
  }

  /** Whether it is a queued job that has no pod yet. */
  public boolean isQueued() {
    return !ref.is(Kinds.POD);
  }

  /** Workloads, the stack's pods, then queued jobs; the oldest first. */
  static List<UnwellPod> all(SubjectSelection survey, Diagnosis diagnosis) {
    Map<Ref, List<Trace>> traces =
        diagnosis.traces().stream().collect(Collectors.groupingBy(Trace::subject));
    Map<Ref, List<Finding>> findings = NamedObjects.findings(diagnosis);
    Map<Ref, String> reasons = new HashMap<>();
    survey.queued().forEach(job -> job.pods().forEach(pod -> reasons.put(pod.ref(), job.reason())));
    Stream<UnwellPod> jobs =
        survey.queued().stream()
            .filter(job -> job.pods().isEmpty())
            .sorted(Comparator.comparing(QueuedJob::age).reversed().thenComparing(QueuedJob::ref))
            .map(
                job ->
                    new UnwellPod(
                        job.ref(),
                        "Queued " + job.ref().kind(),
                        "",
                        0,
                        job.wanted(),
                        job.reason(),
                        job.age(),
                        findings.getOrDefault(job.ref(), List.of()),
                        traces.getOrDefault(job.ref(), List.of())));
    Stream<UnwellPod> pods =
        survey.pods().stream()
            .filter(UnwellPod::isOne)
            .sorted(
                Comparator.comparing(PodFacts::inStack)
                    .thenComparing(PodFacts::age, Comparator.reverseOrder())
                    .thenComparing(PodFacts::ref))
            .map(
                pod ->
                    new UnwellPod(
                        pod.ref(),
                        status(pod),
                        pod.nodeName(),
                        pod.trouble().restarts(),
                        Unknown.ifKnown(() -> Scheduling.of(pod).wanted()).orElse(""),
                        reasons.getOrDefault(pod.ref(), ""),
                        pod.age(),
                        findings.getOrDefault(
                            pod.ref(), findings.getOrDefault(pod.owner(), List.of())),
                        traces.getOrDefault(pod.ref(), List.of())));
    return Stream.concat(pods, jobs).toList();
  }

  static boolean isOne(PodFacts pod) {
    return pod.waiting() || Unknown.ifKnown(() -> PodHealth.unwell(pod)).orElseGet(pod::stalled);
  }

  private static String status(PodFacts pod) {
    if (pod.terminating()) {
      return "Terminating";
    }
    String reason = pod.trouble().reason();
    return reason.equals("Running") && !pod.ready() ? "NotReady" : reason;
  }
}
