package dev.gpumedic.facts.scheduling;

import dev.gpumedic.evidence.kube.Affinity;
import dev.gpumedic.evidence.kube.LabelSelector;
import dev.gpumedic.evidence.kube.Node;
import dev.gpumedic.evidence.kube.Requirement;
import dev.gpumedic.support.Spelling;
import dev.gpumedic.support.document.Tree;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The least change to a pod's node selector and affinity that admits a node. */
record SelectionEdits(NodeSelection selection, Node node) {
  String describe(Requirement unmet) {
    return mended(unmet)
        .map(each -> "select " + each)
        .orElse("drop " + unmet + " from its node selection");
  }

  Tree patch() {
    Tree labels = Tree.mapping();
    for (Requirement wanted : LabelSelector.of(selection.labels()).requirements()) {
      if (!wanted.matches(node.labels())) {
        labels = labels.with(wanted.key(), Tree.none());
        Optional<Requirement> mended = mended(wanted);
        labels =
            mended.isEmpty()
                ? labels
                : labels.with(mended.get().key(), mended.get().values().get(0));
      }
    }
    Tree patch = labels.fields().isEmpty() ? Tree.mapping() : labels.under("nodeSelector");
    return selection.affinity().filter(affinity -> !affinity.matches(node)).isEmpty()
        ? patch
        : patch.with(
            "affinity",
            affinity().under("nodeAffinity", "requiredDuringSchedulingIgnoredDuringExecution"));
  }

  /** Its terms stay, and a mended copy of the closest joins them. */
  private Tree affinity() {
    List<Requirement> kept =
        selection.closestTerm(node).stream()
            .flatMap(term -> term.matchExpressions().stream())
            .flatMap(each -> each.matches(node.labels()) ? Stream.of(each) : mended(each).stream())
            .toList();
    return kept.isEmpty()
        ? Tree.none()
        : Tree.list(
                Stream.concat(
                        selection.terms().stream(), Stream.of(new Affinity.Term(kept, List.of())))
                    .toList(),
                SelectionEdits::tree)
            .under("nodeSelectorTerms");
  }

  /** Whether the change only corrects a slip, so that the pod gets what its author meant. */
  boolean corrects(Requirement unmet) {
    return mended(unmet).filter(each -> isMeant(unmet, valueOf(each.key()))).isPresent();
  }

  /** The node's value for the label, or the label that a mistyped key was meant to be. */
  private Optional<Requirement> mended(Requirement unmet) {
    if (!unmet.operator().matches("In|Exists")) {
      return Optional.empty();
    }
    Stream<String> misspelt =
        node.labels().keySet().stream()
            .filter(key -> Typos.misspells(unmet.key(), key) && isMeant(unmet, valueOf(key)));
    Stream<String> similar =
        Spelling.names(unmet.key(), node.labels().keySet()).stream()
            .filter(
                key -> unmet.values().contains(valueOf(key)) && !unmet.values().contains("true"));
    return Stream.concat(Stream.of(unmet.key()), Stream.concat(misspelt, similar))
        .filter(node.labels()::containsKey)
        .findFirst()
        .map(
            key ->
                new Requirement(
                    key,
                    unmet.operator(),
                    unmet.values().isEmpty() ? List.of() : List.of(valueOf(key))));
  }

  private static boolean isMeant(Requirement unmet, String value) {
    return unmet.values().isEmpty()
        || unmet.values().stream()
            .anyMatch(typed -> Typos.misspells(typed, value) || Typos.shortens(typed, value));
  }

  private String valueOf(String key) {
    return node.labels().getOrDefault(key, "");
  }

  private static Tree tree(Affinity.Term term) {
    Tree tree =
        term.matchExpressions().isEmpty()
            ? Tree.mapping()
            : Tree.list(term.matchExpressions(), SelectionEdits::tree).under("matchExpressions");
    return term.matchFields().isEmpty()
        ? tree
        : tree.with("matchFields", Tree.list(term.matchFields(), SelectionEdits::tree));
  }

  private static Tree tree(Requirement requirement) {
    Tree tree =
        Tree.mapping().with("key", requirement.key()).with("operator", requirement.operator());
    return requirement.values().isEmpty()
        ? tree
        : tree.with("values", Tree.texts(requirement.values()));
  }
}
