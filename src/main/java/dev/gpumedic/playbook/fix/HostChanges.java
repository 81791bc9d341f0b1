package dev.gpumedic.playbook.fix;

import dev.gpumedic.change.FileEdit;
import dev.gpumedic.change.HostChange;
import dev.gpumedic.change.host.FileSetting;
import dev.gpumedic.change.host.TomlEdit;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.runtime.ContainerRuntime;
import dev.gpumedic.facts.runtime.Toolkit;
import dev.gpumedic.playbook.check.ExpressionChecker;
import dev.gpumedic.playbook.expression.Bindings;
import dev.gpumedic.playbook.spec.HostRecipe;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.document.Located;
import dev.gpumedic.support.document.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Makes the changes to a node's container runtime and toolkit. */
final class HostChanges {
  private HostChanges() {}

  /** Unknown, so that the fix is left out, where the files cannot be edited safely. */
  static void add(HostRecipe recipe, NodeFacts node, Bindings bindings, FixBuilder draft) {
    boolean setDefault = recipe.setDefault().isGiven() && bindings.holds(recipe.setDefault());
    boolean configures = recipe.addHandler() || setDefault;
    List<FileEdit> edits =
        new ArrayList<>(configures ? new RuntimeEdits(node).edits(setDefault) : List.of());
    recipe
        .toolkit()
        .ifPresent(
            keys ->
                edits.add(
                    new TomlEdit(Toolkit.of(node).file(), settings(List.of(), keys).toList())));
    if (!edits.isEmpty() && node.platform().immutable()) {
      throw Unknown.because(
          "a fix for " + node.ref(), "its operating system is not edited in place");
    }
    Map<String, String> seen = new TreeMap<>();
    edits.forEach(edit -> seen.put(edit.path(), node.host().configFile(edit.path()).orElse("")));
    edits.removeIf(edit -> !changes(edit, seen.getOrDefault(edit.path(), ""), node));
    boolean reloads =
        configures
            && !recipe.restartRuntime()
            && !edits.isEmpty()
            && ContainerRuntime.of(node).watchesDropIns();
    boolean restarts = (configures && !reloads) || recipe.restartRuntime();
    if (edits.isEmpty() && !restarts) {
      throw Unknown.because("a fix for " + node.ref(), "its files have these settings already");
    }
    HostChange change =
        new HostChange(
            node.name(),
            List.copyOf(edits),
            restarts ? Optional.of(ContainerRuntime.of(node).service()) : Optional.empty(),
            seen);
    draft.add(recipe.onNode() || !node.object().startsPods() ? change.onNode() : change);
    if (reloads) {
      draft.note(
          node.platform().distribution()
              + " reloads containerd by itself, a few seconds after the edit. A pod that is recreated"
              + " before then keeps the old runtime, and must be recreated again.");
    }
    if (restarts && ContainerRuntime.of(node).name().equals("docker")) {
      draft.note(
          "Unless live-restore is on, restarting Docker stops every container on the node: drain it first.");
    }
    if (!edits.isEmpty() && !node.platform().cloud().isEmpty()) {
      draft.note(
          "This is a managed "
              + node.platform().cloud().toUpperCase(Locale.ROOT)
              + " pool: a node that is replaced loses the edit. Fix the pool's image or start-up script too.");
    }
  }

  static void check(HostRecipe recipe, ExpressionChecker inspection) {
    inspection.require(
        recipe.addHandler()
            || recipe.setDefault().isGiven()
            || recipe.toolkit().isPresent()
            || recipe.restartRuntime(),
        Located.NOTHING,
        "this host change does nothing");
    inspection.condition(recipe.setDefault());
  }

  private static boolean changes(FileEdit edit, String before, NodeFacts node) {
    try {
      return !edit.apply(before).equals(before);
    } catch (Failure failure) {
      throw Unknown.because("a fix for " + node.ref(), failure.sentence());
    }
  }

  static Stream<FileSetting> settings(List<String> keys, Tree tree) {
    return tree instanceof Tree.Fields
        ? tree.fields().entrySet().stream()
            .flatMap(
                field ->
                    settings(
                        Stream.concat(keys.stream(), Stream.of(field.getKey())).toList(),
                        field.getValue()))
        : Stream.of(new FileSetting(keys, tree));
  }
}
