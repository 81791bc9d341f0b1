package dev.gpumedic.remedy.select;

import dev.gpumedic.change.Change;
import dev.gpumedic.change.Fix;
import dev.gpumedic.change.HoldDriverUpgrade;
import dev.gpumedic.change.HostChange;
import dev.gpumedic.change.ObjectChange;
import dev.gpumedic.change.RestartPods;
import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.playbook.Conclusion;
import dev.gpumedic.playbook.Trace;
import dev.gpumedic.support.Failure;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Keeps a fix off the nodes that the user did not mean. A cause whose subject is a DaemonSet may
 * still be mended on each of its hosts.
 */
record NodeRestriction(Diagnosis diagnosis, Predicate<Ref> meant) {
  FixChoice around(Finding finding, Fix fix) {
    List<Change> kept =
        fix.changes().stream()
            .filter(change -> nodeOf(change).map(meant::test).orElse(true))
            .toList();
    if (kept.size() == fix.changes().size()) {
      return new FixChoice(diagnosis, finding, fix);
    }
    List<Ref> nodes = kept.stream().flatMap(change -> nodeOf(change).stream()).distinct().toList();
    if (nodes.isEmpty()) {
      throw Failure.usage(
          "The fix "
              + fix.id()
              + " changes other nodes than you named; leave out the subject and -l to see it.");
    }
    return new FixChoice(diagnosis, on(nodes, finding), fix.withChanges(kept));
  }

  /** So that the fix is verified by these nodes alone. */
  private Finding on(List<Ref> nodes, Finding finding) {
    List<Trace> traces =
        finding.traces().stream().filter(trace -> isInside(trace.subject())).toList();
    Optional<Conclusion> own =
        traces.stream()
            .flatMap(trace -> trace.leads().stream())
            .map(Trace.Lead::conclusion)
            .filter(
                each -> each.cause().name().equals(finding.id()) && isInside(each.subject().ref()))
            .findFirst();
    return new Finding(
        finding.cause(),
        finding.severity(),
        own.map(Conclusion::summary).orElse(finding.summary()),
        nodes,
        finding.affected().stream().filter(this::isInside).toList(),
        own.map(Conclusion::evidence).orElse(finding.evidence()),
        finding.alternatives(),
        finding.differences(),
        finding.fixes(),
        traces);
  }

  private boolean isInside(Ref ref) {
    return ref.is(Kinds.NODE)
        ? meant.test(ref)
        : PodOwners.pod(ref, diagnosis)
            .map(PodFacts::nodeName)
            .filter(name -> !name.isEmpty())
            .map(Ref::node)
            .map(meant::test)
            .orElse(true);
  }

  private static Optional<Ref> nodeOf(Change change) {
    if (change instanceof HoldDriverUpgrade) {
      // It protects a node that was not meant.
      return Optional.empty();
    } else if (change instanceof HostChange host) {
      return Optional.of(Ref.node(host.node()));
    } else if (change instanceof RestartPods restart && !restart.node().isEmpty()) {
      return Optional.of(Ref.node(restart.node()));
    } else if (change instanceof ObjectChange object && object.target().is(Kinds.NODE)) {
      return Optional.of(object.target());
    }
    return Optional.empty();
  }
}
