package dev.gpumedic.diagnosis;

import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.facts.health.SubjectSelection;
import dev.gpumedic.facts.scheduling.AcceleratorPods;
import dev.gpumedic.support.Spelling;
import java.util.ArrayList;
import java.util.List;

/** The {@code -l} and {@code -n} that leave nothing to look at, which must not pass for health. */
public final class UnmatchedFilters {
  private UnmatchedFilters() {}

  /** None is a failed read, since a pool can be scaled to zero. */
  public static List<Unchecked> flags(SubjectSelection survey) {
    if (survey.focus().isTargeted()) {
      return List.of();
    }
    List<Unchecked> flags = new ArrayList<>(selector(survey));
    survey
        .focus()
        .namespace()
        .filter(namespace -> !hasSubjects(survey, namespace))
        .ifPresent(
            namespace ->
                flags.add(new Unchecked("-n " + namespace, whyEmpty(survey, namespace), false)));
    return flags;
  }

  /** The {@code -l} alone, for what lists nodes. */
  public static List<Unchecked> selector(SubjectSelection survey) {
    if (!survey.focus().narrowsNodes() || !survey.nodes().isEmpty()) {
      return List.of();
    }
    Snapshot snapshot = survey.cluster().snapshot();
    boolean others =
        snapshot.seen(Kinds.NODE).stream()
            .anyMatch(node -> survey.focus().nodes().matches(node.labels()));
    return List.of(
        new Unchecked(
            "-l " + survey.focus().nodes(),
            (others ? "no accelerator node" : "no node")
                + (snapshot.inventory(Kinds.NODE).covers(Scope.ALL) ? "" : " that was read")
                + " has these labels",
            false));
  }

  private static boolean hasSubjects(SubjectSelection survey, String namespace) {
    return pods(survey, namespace).stream()
            .anyMatch(pod -> AcceleratorPods.include(survey.cluster(), pod))
        || survey.controllers().stream().anyMatch(each -> each.namespace().equals(namespace));
  }

  private static String whyEmpty(SubjectSelection survey, String namespace) {
    Snapshot snapshot = survey.cluster().snapshot();
    if (!pods(survey, namespace).isEmpty()) {
      return "no pod in this namespace uses or serves an accelerator";
    }
    if (!snapshot.inventory(Kinds.POD).covers(new Scope.InNamespace(namespace))) {
      return "no pod that was read is in this namespace";
    }
    String hint =
        Spelling.hint(
            namespace, snapshot.seen(Kinds.POD).stream().map(Pod::namespace).distinct().toList());
    return "no pod is in this namespace" + (hint.isEmpty() ? "" : "." + hint);
  }

  private static List<Pod> pods(SubjectSelection survey, String namespace) {
    return survey
        .cluster()
        .snapshot()
        .inventory(Kinds.POD)
        .within(new Scope.InNamespace(namespace));
  }
}
