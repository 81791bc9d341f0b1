package dev.gpumedic.diagnosis;

import dev.gpumedic.change.Workstation;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.health.PoolComparison;
import dev.gpumedic.facts.health.ReplicaComparison;
import dev.gpumedic.facts.history.RecentChanges;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.playbook.Conclusion;
import dev.gpumedic.playbook.Trace;
import dev.gpumedic.playbook.draft.PlaybookDraft;
import dev.gpumedic.support.text.ShellWords;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The first minutes of work on a failure that no playbook explains. */
final class UnexplainedAnalysis {
  private final Conclusion conclusion;
  private final Workstation workstation;
  private final Optional<PodFacts> pod;
  private final Optional<NodeFacts> node;

  UnexplainedAnalysis(Conclusion conclusion, Workstation workstation) {
    this.conclusion = conclusion;
    this.workstation = workstation;
    this.pod = conclusion.subject() instanceof PodFacts it ? Optional.of(it) : Optional.empty();
    this.node =
        conclusion.subject() instanceof NodeFacts it
            ? Optional.of(it)
            : pod.flatMap(each -> Unknown.ifKnown(each::node)).flatMap(found -> found);
  }

  /** A pod is compared with its replicas; one that has none, by its node. */
  List<String> differences() {
    List<String> amongReplicas =
        pod.flatMap(each -> conclusion.wishing(() -> replicas(each).differences(each)))
            .orElse(List.of());
    return amongReplicas.isEmpty()
        ? node.map(PoolComparison::differences)
            .orElseGet(() -> PoolComparison.differences(conclusion.subject()))
        : amongReplicas;
  }

  /** {@code traces} are the runs on its subject, and those that led to it. */
  Clues clues(List<Trace> traces) {
    Ref subject = conclusion.subject().ref();
    PassedChecks checks = new PassedChecks(traces, subject, node.map(NodeFacts::ref));
    List<RecentChanges.Change> changes =
        RecentChanges.before(conclusion.subject(), conclusion::wishFor);
    List<String> next = new ArrayList<>();
    if (checks.awaitsProbe()) {
      next.add(gpumedic("diagnose", subject.toString()) + " " + workstation.probeFlags());
    }
    changes.stream()
        .flatMap(change -> change.rollout().stream())
        .findFirst()
        .ifPresent(
            rollout ->
                next.add(
                    diff(
                        history(rollout.controller(), rollout.from()),
                        history(rollout.controller(), rollout.to()))));
    twin().ifPresent(twin -> next.add(diff(yaml(twin), yaml(subject))));
    Instant now = conclusion.cluster().now();
    return new Clues(
        checks.list(),
        changes.stream().map(change -> RecentChanges.sentence(change, now)).toList(),
        next,
        PlaybookDraft.line(conclusion)
            .map(unused -> gpumedic("playbooks", "new", subject.toString())));
  }

  private Optional<Ref> twin() {
    return pod.isPresent()
        ? replicas(pod.get()).twin(pod.get()).map(PodFacts::ref)
        : node.flatMap(each -> PoolComparison.of(each.cluster()).twin(each)).map(NodeFacts::ref);
  }

  private static ReplicaComparison replicas(PodFacts pod) {
    return ReplicaComparison.of(pod.cluster());
  }

  private String yaml(Ref ref) {
    return workstation.kubectl("get", ref, "-o", "yaml");
  }

  private String history(Ref controller, long revision) {
    return workstation.kubectl(
        "-n",
        controller.namespace(),
        "rollout",
        "history",
        controller.kind() + "/" + controller.name(),
        "--revision=" + revision);
  }

  private static String diff(String one, String other) {
    return "diff <(" + one + ") <(" + other + ")";
  }

  private String gpumedic(String... arguments) {
    return workstation.using("gpumedic").kubectl() + " " + ShellWords.command(List.of(arguments));
  }
}
