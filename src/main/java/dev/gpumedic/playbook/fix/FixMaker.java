package dev.gpumedic.playbook.fix;

import dev.gpumedic.change.Cordon;
import dev.gpumedic.change.CreateObject;
import dev.gpumedic.change.Fix;
import dev.gpumedic.change.ManualSteps;
import dev.gpumedic.change.Patch;
import dev.gpumedic.change.SetLabel;
import dev.gpumedic.change.SetTaint;
import dev.gpumedic.change.Workstation;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.evidence.kube.Taint;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.Subject;
import dev.gpumedic.playbook.check.ExpressionChecker;
import dev.gpumedic.playbook.expression.Bindings;
import dev.gpumedic.playbook.expression.ExpressionError;
import dev.gpumedic.playbook.spec.ChangeRecipe;
import dev.gpumedic.playbook.spec.FixRecipe;
import dev.gpumedic.support.document.Located;
import dev.gpumedic.support.document.Tree;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns a fix as it is written into changes with this cluster's names. */
public final class FixMaker {
  private FixMaker() {}

  /** Empty if it does not apply, or has nothing to change. */
  public static Optional<Fix> make(FixRecipe recipe, Bindings bindings, Workstation workstation) {
    if (!bindings.allHold(recipe.conditions())) {
      return Optional.empty();
    }
    FixBuilder draft = new FixBuilder();
    recipe.notes().stream()
        .map(bindings::text)
        .filter(note -> !note.isEmpty())
        .forEach(draft::note);
    recipe.changes().stream()
        .filter(change -> bindings.allHold(change.conditions()))
        .forEach(change -> add(change, bindings, draft));
    Decisions.mark(bindings.cluster(), draft);
    return draft.changes().isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Fix(
                recipe.id().text(),
                bindings.text(recipe.title()),
                draft.changes(),
                draft.notes(),
                workstation,
                draft.overrules() || isDecision(recipe, bindings)));
  }

  /** Where that cannot be told, a person decides. */
  private static boolean isDecision(FixRecipe recipe, Bindings bindings) {
    return recipe.decision().isGiven()
        && Unknown.ifKnown(() -> bindings.holds(recipe.decision())).orElse(true);
  }

  public static void check(FixRecipe recipe, ExpressionChecker inspection) {
    inspection.require(
        recipe.id().isGiven() && recipe.title().isGiven() && !recipe.changes().isEmpty(),
        recipe.id(),
        "a fix needs an id, a title and changes");
    inspection.template(recipe.title());
    recipe.conditions().forEach(inspection::condition);
    inspection.condition(recipe.decision());
    recipe.notes().forEach(inspection::template);
    for (ChangeRecipe change : recipe.changes()) {
      change.conditions().forEach(inspection::condition);
      inspection.refs(change.target());
      inspection.gives(change.tolerate(), Taint.class);
      inspection.template(change.taint());
      inspection.template(change.untaint());
      inspection.subjects(change.restart());
      Stream.of(
              change.podSpec(), change.patch(), change.jsonPatch(), change.label(), change.create())
          .flatMap(Optional::stream)
          .forEach(tree -> inspection.tree(tree, recipe.id()));
      change.host().ifPresent(host -> HostChanges.check(host, inspection));
      Stream.concat(change.run().stream(), change.runOnNode().stream())
          .forEach(inspection::command);
    }
  }

  private static void add(ChangeRecipe recipe, Bindings bindings, FixBuilder draft) {
    List<Ref> targets =
        recipe.target().isGiven()
            ? bindings.refs(recipe.target())
            : List.of(bindings.subject().ref());
    recipe
        .create()
        .ifPresent(
            manifest -> draft.add(new CreateObject(NonBlankTemplates.tree(bindings, manifest))));
    targets.forEach(target -> addFor(target, recipe, bindings, draft));
    if (!recipe.runOnNode().isEmpty() && !targets.isEmpty()) {
      draft.add(
          new ManualSteps(
              targets.stream().map(target -> nodeOf(target, bindings)).toList(),
              commands(recipe.runOnNode(), bindings)));
    }
    if (recipe.restart().isGiven()) {
      bindings
          .all(recipe.restart(), Subject.class)
          .forEach(subject -> Restarts.add(subject, draft));
    }
    if (!recipe.run().isEmpty()) {
      draft.add(new ManualSteps(List.of(), commands(recipe.run(), bindings)));
    }
  }

  private static void addFor(Ref target, ChangeRecipe recipe, Bindings bindings, FixBuilder draft) {
    if (recipe.podSpec().isPresent() || recipe.tolerate().isGiven()) {
      List<Taint> taints =
          recipe.tolerate().isGiven() ? bindings.all(recipe.tolerate(), Taint.class) : List.of();
      PodSpecChanges.add(
          bindings.cluster(),
          target,
          recipe
              .podSpec()
              .map(tree -> NonBlankTemplates.tree(bindings, tree))
              .orElse(Tree.mapping()),
          taints,
          draft);
    }
    ClusterFacts cluster = bindings.cluster();
    recipe
        .patch()
        .ifPresent(
            body ->
                Patches.add(
                    cluster,
                    target,
                    Patch.Type.MERGE,
                    NonBlankTemplates.tree(bindings, body),
                    draft));
    recipe
        .jsonPatch()
        .ifPresent(
            body ->
                Patches.add(
                    cluster,
                    target,
                    Patch.Type.JSON,
                    NonBlankTemplates.tree(bindings, body),
                    draft));
    recipe
        .label()
        .map(tree -> NonBlankTemplates.tree(bindings, tree))
        .orElse(Tree.none())
        .fields()
        .forEach(
            (key, value) -> {
              SetLabel label =
                  new SetLabel(
                      target, key, value.isNull() ? Optional.empty() : Optional.of(value.text()));
              SourceChanges.add(cluster, label, label.body(), draft);
            });
    if (recipe.taint().isGiven()) {
      draft.add(new SetTaint(nodeOf(target, bindings), taint(bindings.text(recipe.taint())), true));
    }
    if (recipe.untaint().isGiven()) {
      draft.add(
          new SetTaint(nodeOf(target, bindings), taint(bindings.text(recipe.untaint())), false));
    }
    recipe
        .cordon()
        .ifPresent(cordoned -> draft.add(new Cordon(nodeOf(target, bindings), cordoned)));
    recipe
        .host()
        .ifPresent(
            host ->
                bindings
                    .cluster()
                    .node(nodeOf(target, bindings))
                    .ifPresent(node -> HostChanges.add(host, node, bindings, draft)));
  }

  private static List<String> commands(List<Located> templates, Bindings bindings) {
    return templates.stream()
        .map(template -> NonBlankTemplates.command(bindings, template))
        .map(command -> Decisions.keepingQuarantine(bindings.cluster(), command))
        .toList();
  }

  /** A pod stands for the node that it is on. */
  private static String nodeOf(Ref target, Bindings bindings) {
    if (target.is(Kinds.NODE)) {
      return target.name();
    } else if (!target.is(Kinds.POD)) {
      throw new ExpressionError(target + " is not a node; name one under \"target\"");
    }
    return bindings
        .cluster()
        .snapshot()
        .find(Kinds.POD, target.namespace(), target.name())
        .map(pod -> pod.spec().nodeName())
        .orElse("");
  }

  private static Taint taint(String text) {
    Matcher parts = Pattern.compile("([^=:]+)=?([^:]*):(\\w+)").matcher(text);
    if (!parts.matches()) {
      throw new ExpressionError("\"" + text + "\" is not a taint; write key=value:Effect");
    }
    return new Taint(parts.group(1), parts.group(2), parts.group(3));
  }
}
