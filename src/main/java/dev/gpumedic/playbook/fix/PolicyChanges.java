package dev.gpumedic.playbook.fix;

import dev.gpumedic.change.MergePatches;
import dev.gpumedic.change.Patch;
import dev.gpumedic.change.Risk;
import dev.gpumedic.change.SetVariables;
import dev.gpumedic.evidence.kube.LabelSelector;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.evidence.kube.Taint;
import dev.gpumedic.facts.model.ControllerFacts;
import dev.gpumedic.facts.model.NodeIndex;
import dev.gpumedic.facts.model.OperatorProduct;
import dev.gpumedic.facts.model.Role;
import dev.gpumedic.facts.stack.ManagedBy;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Tree;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Turns a change to an operator's DaemonSet into one to the resource that it is made from. */
final class PolicyChanges {

  private final ControllerFacts operand;
  private final Ref policy;
  private final OperatorProduct product;
  private final OperatorProduct.Settings settings;
  private final boolean pool;

  /**
   * The operand's part of the resource's spec: empty text where all of the spec is the operand's.
   */
  private final Optional<String> section;

  private final Tree known;
  private Tree body = Tree.mapping();
  private Tree before = Tree.mapping();
  private Optional<SetVariables> variables = Optional.empty();

  private PolicyChanges(ControllerFacts operand, Ref policy) {
    this.operand = operand;
    this.policy = policy;
    this.pool = isPool(operand, policy);
    this.product = OperatorProduct.ofKind(operand.cluster(), policy.kind()).orElseThrow();
    this.settings = product.settings();
    this.section =
        pool
            ? Optional.of("")
            : Optional.ofNullable(settings.sections().get(Words.of(operand.role())));
    this.known = KnownManifest.tree(operand.podSpec());
  }

  /** The policy that an operand is made from, or the driver pool that stands in its place. */
  static Optional<Ref> source(ControllerFacts operand) {
    return ManagedBy.of(operand)
        .policy()
        .filter(policy -> OperatorProduct.ofKind(operand.cluster(), policy.kind()).isPresent())
        .or(
            () ->
                operand
                    .object()
                    .metadata()
                    .controller()
                    .map(owner -> owner.in(""))
                    .filter(source -> isPool(operand, source)));
  }

  private static boolean isPool(ControllerFacts operand, Ref source) {
    return OperatorProduct.ofKind(operand.cluster(), source.kind())
        .filter(each -> each.settings().inPool() && each.pool().equalsIgnoreCase(source.kind()))
        .isPresent();
  }

  /**
   * The drivers that a toleration in the operand's policy does not reach, each with those of the
   * taints that keep it off one of its nodes.
   */
  static Map<ControllerFacts, List<Taint>> poolsRepelled(
      ControllerFacts operand, List<Taint> taints) {
    Map<ControllerFacts, List<Taint>> repelled = new LinkedHashMap<>();
    if (taints.isEmpty() || ManagedBy.of(operand).policy().isEmpty()) {
      return repelled;
    }
    for (ControllerFacts driver : operand.cluster().components()) {
      if (source(driver).filter(source -> isPool(driver, source)).isPresent()) {
        LabelSelector selector = LabelSelector.of(driver.podSpec().nodeSelector());
        List<Taint> repelling =
            operand.cluster().acceleratorNodes().stream()
                .filter(node -> selector.matches(node.labels()))
                .flatMap(
                    node ->
                        NodeIndex.untolerated(node.object(), driver.podSpec().tolerations())
                            .stream())
                .filter(taints::contains)
                .distinct()
                .toList();
        if (!repelling.isEmpty()) {
          repelled.put(driver, repelling);
        }
      }
    }
    return repelled;
  }

  /** Returns the part of the pod spec's patch for which the policy has no setting. */
  static Tree add(ControllerFacts operand, Ref policy, Tree patch, FixBuilder draft) {
    PolicyChanges changes = new PolicyChanges(operand, policy);
    Tree rest = changes.takeFromContainer(changes.takeFromPod(patch));
    changes.addTo(draft);
    return rest;
  }

  private Tree takeFromPod(Tree patch) {
    Tree rest = patch;
    for (String field : patch.fields().keySet()) {
      Optional<String> place =
          Optional.ofNullable(pool ? null : settings.shared().get(field))
              .or(() -> section)
              .filter(unused -> settings.pod().contains(field));
      if (place.isPresent()) {
        Tree merged = MergePatches.strategic(known, patch).at(field);
        set(
            place.get(),
            field,
            known.at(field),
            field.equals("imagePullSecrets")
                ? Tree.list(merged.items(), each -> each.at("name"))
                : merged);
        rest = rest.without(field);
      }
    }
    return rest;
  }

  private Tree takeFromContainer(Tree patch) {
    List<Tree> containers = patch.at("containers").items();
    if (section.isEmpty() || containers.size() != 1) {
      return patch;
    }
    Tree wanted = containers.get(0);
    Tree now =
        known.at("containers").items().stream()
            .filter(each -> each.at("name").equals(wanted.at("name")))
            .findFirst()
            .orElse(Tree.mapping());
    Tree rest = wanted;
    for (String field : wanted.fields().keySet()) {
      if (settings.variables()
          && field.equals("env")
          && wanted.at(field).items().stream().noneMatch(each -> each.at("value").isNull())) {
        List<Tree> old = MergePatches.touched(now, wanted).at(field).items();
        variables =
            Optional.of(new SetVariables(policy, section.get(), wanted.at(field).items(), old));
        rest = rest.without(field);
      } else if (hasSetting(field)) {
        // The operator replaces the whole field, so the policy must hold all of it.
        set(section.get(), field, now.at(field), MergePatches.strategic(now, wanted).at(field));
        rest = rest.without(field);
      }
    }
    return rest.without("name").fields().isEmpty()
        ? patch.without("containers")
        : patch.with("containers", new Tree.Items(List.of(rest)));
  }

  private boolean hasSetting(String field) {
    return settings.container().contains(field)
        || (operand.role() == Role.DRIVER && settings.driver().contains(field));
  }

  private void set(String place, String field, Tree old, Tree value) {
    if (place.isEmpty()) {
      before = MergePatches.plain(before, old.under("spec", field));
      body = body.with("spec", body.at("spec").with(field, value));
    } else {
      before = MergePatches.plain(before, old.under("spec", place, field));
      body =
          body.with("spec", body.at("spec").with(place, body.at("spec", place).with(field, value)));
    }
  }

  private void addTo(FixBuilder draft) {
    if (!body.fields().isEmpty()) {
      SourceChanges.add(
          operand.cluster(),
          new Patch(policy, Patch.Type.MERGE, body, before, Risk.RESTART),
          body,
          draft);
    }
    variables.ifPresent(
        change -> SourceChanges.add(operand.cluster(), change, change.body(), draft));
    if (!body.fields().isEmpty() || variables.isPresent()) {
      draft.note(
          "The operator creates %s from its %s, so the change is made there."
              .formatted(operand.name(), pool ? product.pool() : product.policy()));
    }
  }
}
