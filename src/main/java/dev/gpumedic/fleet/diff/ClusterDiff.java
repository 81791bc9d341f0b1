package dev.gpumedic.fleet.diff;

import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.Diagnostician;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.diagnosis.ProbePolicy;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Node;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.Focus;
import dev.gpumedic.facts.model.OperatorProduct;
import dev.gpumedic.playbook.Trace;
import dev.gpumedic.playbook.Verdict;
import dev.gpumedic.remedy.select.PodOwners;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What changed between two diagnoses of one cluster.
 *
 * @param hidden the earlier findings that may still hold, on a node that has a new finding
 * @param uncompared the findings of one side that the other lacked the evidence to judge
 */
public record ClusterDiff(
    Diagnosis before,
    Diagnosis after,
    List<Finding> appeared,
    List<Finding> gone,
    List<Finding> hidden,
    List<Finding> uncompared,
    List<Difference> differences) {

  /**
   * A diagnosis, and the one that the same side gives without the hosts that the other did not
   * read.
   */
  private record Side(Diagnosis whole, Diagnosis comparable) {
    static Side of(Diagnostician diagnostician, Focus focus, Diagnosis own, Diagnosis other) {
      Set<String> shared = other.snapshot().hosts().keySet();
      if (shared.containsAll(own.snapshot().hosts().keySet())) {
        return new Side(own, own);
      }
      Snapshot less =
          own.snapshot().toBuilder()
              .forget(need -> need instanceof Need.OnHost host && !shared.contains(host.node()))
              .build();
      return new Side(own, diagnostician.probing(ProbePolicy.NONE).diagnose(focus, less));
    }
  }

  public static ClusterDiff between(Diagnostician old, Diagnostician now, Focus focus) {
    Diagnosis before = old.diagnose(focus);
    Diagnosis after = now.diagnose(focus);
    Side first = Side.of(old, focus, before, after);
    Side second = Side.of(now, focus, after, before);
    List<Finding> uncompared = new ArrayList<>();
    List<Finding> appeared = onlyIn(second, first, uncompared);
    List<Finding> gone = onlyIn(first, second, uncompared);
    List<Finding> hidden =
        gone.stream().filter(each -> isHidden(each, appeared, now, after)).toList();
    gone.removeAll(hidden);
    // A live diagnosis reads these only when a step needs them.
    ClusterFacts facts =
        now.ask(
                after.snapshot(),
                (cluster, wants) -> {
                  cluster.askFor(() -> cluster.snapshot().list(Kinds.RUNTIME_CLASS));
                  OperatorProduct.all(cluster).stream()
                      .map(product -> product.policyKind(cluster))
                      .filter(kind -> !before.snapshot().seen(kind).isEmpty())
                      .forEach(kind -> cluster.askFor(() -> cluster.snapshot().list(kind)));
                  return cluster.askFor(
                      () ->
                          Unknown.mapAll(
                              before.snapshot().seen(Kinds.CONFIG_MAP),
                              each ->
                                  cluster
                                      .snapshot()
                                      .find(Kinds.CONFIG_MAP, each.namespace(), each.name())));
                })
            .facts();
    return new ClusterDiff(
        before,
        after,
        appeared,
        gone,
        hidden,
        uncompared,
        SnapshotDiff.between(before.facts(), facts, focus.nodes()));
  }

  /** Whether the two sides look like different clusters: both have nodes, and none in common. */
  public boolean sharesNoNode() {
    List<String> old = before.snapshot().seen(Kinds.NODE).stream().map(Node::name).toList();
    Set<String> now =
        after.snapshot().seen(Kinds.NODE).stream().map(Node::name).collect(Collectors.toSet());
    return !old.isEmpty() && !now.isEmpty() && Collections.disjoint(now, old);
  }

  /** One cause on a node keeps the playbooks of others from running, so those are run anyway. */
  private static boolean isHidden(
      Finding finding, List<Finding> appeared, Diagnostician now, Diagnosis after) {
    Diagnostician reader = now.probing(ProbePolicy.NONE);
    return finding.subjects().stream()
        .filter(subject -> subject.is(Kinds.NODE))
        .filter(node -> appeared.stream().anyMatch(each -> each.subjects().contains(node)))
        .anyMatch(
            node -> {
              List<Trace> own =
                  finding.traces().stream().filter(each -> each.subject().equals(node)).toList();
              return own.isEmpty()
                  || own.stream()
                      .map(trace -> reader.walk(trace.playbook(), node, after.snapshot()))
                      .flatMap(walked -> walked.findings().stream())
                      .anyMatch(each -> !isAbove(each, finding));
            });
  }

  /** Playbooks check from the bottom up, so a cause further up shows that the lower one passed. */
  private static boolean isAbove(Finding one, Finding other) {
    return one.cause()
        .layer()
        .flatMap(layer -> other.cause().layer().map(lower -> layer.compareTo(lower) > 0))
        .orElse(false);
  }

  private static List<Finding> onlyIn(Side own, Side other, List<Finding> uncompared) {
    List<Finding> only = new ArrayList<>();
    for (Finding finding : own.whole.findings()) {
      List<Ref> subjects =
          subjects(finding, own.whole)
              .filter(subject -> !isNamed(finding, subject, other.whole))
              .toList();
      if (subjects.isEmpty()) {
        continue;
      }
      boolean comparable =
          subjects.stream()
              .anyMatch(
                  subject ->
                      isNamed(finding, subject, own.comparable)
                          && couldJudge(finding, subject, other.whole));
      (comparable ? only : uncompared).add(finding);
    }
    return only;
  }

  /**
   * A guess that a probe has settled is the same trouble, and so is one that a log now explains.
   */
  private static boolean isNamed(Finding finding, Ref subject, Diagnosis in) {
    return in.findings().stream()
        .anyMatch(
            each ->
                (each.id().equals(finding.id())
                        || each.alternatives().contains(finding.id())
                        || finding.alternatives().contains(each.id())
                        || each.cause().unexplained()
                        || finding.cause().unexplained())
                    && subjects(each, in).anyMatch(subject::equals));
  }

  private static boolean couldJudge(Finding finding, Ref subject, Diagnosis in) {
    boolean aboutPods = finding.subjects().stream().anyMatch(each -> each.is(Kinds.POD));
    Optional<Need> list =
        aboutPods
            ? Optional.of(new Need.Listing(Kinds.POD, new Scope.InNamespace(subject.namespace())))
            : Kinds.named(subject.kind())
                .map(
                    kind ->
                        new Need.Listing(
                            kind, new Scope.Named(subject.namespace(), subject.name())));
    return list.map(in.snapshot()::has).orElse(true)
        && in.traces().stream()
            .noneMatch(
                trace ->
                    PodOwners.lasting(trace.subject(), in).equals(subject)
                        && finding.traces().stream()
                            .anyMatch(
                                own ->
                                    own.playbook().id().text().equals(trace.playbook().id().text()))
                        && (trace.symptom() == Verdict.UNKNOWN
                            || (trace.leads().isEmpty() && trace.open().contains(finding.id()))));
  }

  /** A pod is replaced under another name, so its owner stands for it. */
  private static Stream<Ref> subjects(Finding finding, Diagnosis in) {
    return finding.subjects().stream().map(subject -> PodOwners.lasting(subject, in)).distinct();
  }
}
