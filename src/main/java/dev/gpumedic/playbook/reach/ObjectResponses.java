package dev.gpumedic.playbook.reach;

import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.ControllerFacts;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.Role;
import dev.gpumedic.facts.reach.DriverRoll;
import dev.gpumedic.facts.reach.ReachRules;
import dev.gpumedic.facts.reach.UserPods;
import dev.gpumedic.facts.workload.TemplateSource;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Tree;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What controllers do when an object other than a node changes.
 *
 * @param held the nodes that the same fix holds back from a driver upgrade
 */
record ObjectResponses(ClusterFacts cluster, Effects effects, Set<String> held) {
  void toEdit(Ref target, Tree patch) {
    if (isPassive(target)) {
      return;
    }
    Map<String, Tree> fields = new LinkedHashMap<>();
    patch
        .without("metadata")
        .without("status")
        .fields()
        .forEach((name, value) -> flatten(name, value, fields));
    boolean pauses =
        fields.entrySet().stream()
            .anyMatch(
                field ->
                    field.getKey().endsWith("upgradePolicy.autoUpgrade")
                        && field.getValue().text().equals("false"));
    fields.forEach((path, value) -> effects.attempt(() -> toField(target, path, value, pauses)));
  }

  /** The chart copies the policy's tolerations into its default driver pool. */
  void toValues(Ref target, Tree values) {
    if (!values.at("daemonsets", "tolerations").isNull()) {
      DriverRoll.of(cluster, target).stream()
          .flatMap(roll -> roll.pools().stream())
          .forEach(pool -> roll(pool, pool.evictsForTemplateChange()));
    }
  }

  void toCreation(Ref target) {
    if (DriverRoll.of(cluster, target).isPresent()) {
      effects.harmless(
          "The operator installs its stack on each accelerator node, and its toolkit reloads the container runtime");
    } else if (!isPassive(target) && !makesPods(target)) {
      effects.unknown("gpumedic does not know what acts on " + target);
    }
  }

  void toDeletion(Ref target) {
    Optional<DriverRoll> roll = DriverRoll.of(cluster, target);
    if (roll.isPresent()) {
      removeDriver(roll.get().driverPods());
    } else if (target.namespace().isEmpty() && !isPassive(target)) {
      effects.unknown("gpumedic does not know what acts on " + target);
    } else if (!isPassive(target)) {
      endPods(target + " is deleted", target, "");
    }
  }

  /** {@code node} is empty for every node. A driver pod's successor evicts before it loads. */
  void endPods(String what, Ref owner, String node) {
    boolean custom = Kinds.named(owner.kind()).filter(kind -> !kind.custom()).isEmpty();
    Scope scope =
        owner.is(Kinds.POD)
            ? new Scope.Named(owner.namespace(), owner.name())
            : new Scope.InNamespace(owner.namespace());
    List<PodFacts> pods =
        cluster.snapshot().list(Kinds.POD, scope).stream()
            .filter(
                pod ->
                    owner.is(Kinds.POD)
                        || PodFacts.ownerOf(pod).equals(owner)
                        || (custom && sourceOf(cluster.pod(pod)).filter(owner::equals).isPresent()))
            .filter(pod -> node.isEmpty() || pod.spec().nodeName().equals(node))
            .map(cluster::pod)
            .toList();
    effects.ending(what, pods.stream().filter(UserPods::includes).toList());
    removeDriver(pods.stream().filter(pod -> pod.role() == Role.DRIVER).toList());
  }

  private void toField(Ref target, String path, Tree value, boolean pauses) {
    Optional<ReachRules.FieldRule> rule =
        ReachRules.of(cluster).field(target.kind(), path, value.text());
    ReachRules.Response response =
        rule.map(ReachRules.FieldRule::response).orElse(ReachRules.Response.UNKNOWN);
    switch (response) {
      case NONE -> {}
      case DRIVER_TEMPLATE, DRIVER_INSTALL -> {
        DriverRoll roll = DriverRoll.of(cluster, target).orElseThrow();
        if (path.startsWith("spec.daemonsets") || path.startsWith("spec.hostPaths")) {
          restartToolkit();
        }
        if (!pauses) {
          roll(
              roll,
              response == ReachRules.Response.DRIVER_INSTALL || roll.evictsForTemplateChange());
        }
      }
      case DRIVER_REMOVAL ->
          removeDriver(DriverRoll.of(cluster, target).orElseThrow().driverPods());
      case TOOLKIT_RESTART -> restartToolkit();
      case OPERANDS_RESTART ->
          effects.harmless("The operator restarts the pods that the setting is for");
      case ROLLOUT -> rollOut(target);
      case SCALE -> scale(target, value);
      case PODS_END -> endPods(target + " stops its pods", target, "");
      case DRIFT -> drift(target, rule.orElseThrow().nodeLabel());
      case UNKNOWN -> toUnknownField(target);
    }
  }

  /** A custom resource that makes pods may replace them all. Of any other, nothing is known. */
  private void toUnknownField(Ref target) {
    List<PodFacts> made =
        target.namespace().isEmpty()
            ? List.of()
            : cluster.snapshot().list(Kinds.POD, new Scope.InNamespace(target.namespace())).stream()
                .map(cluster::pod)
                .filter(pod -> sourceOf(pod).filter(target::equals).isPresent())
                .toList();
    if (made.isEmpty()) {
      effects.unknown("gpumedic does not know the effect of a change to " + target);
    }
    effects.ending(
        target + " replaces its pods", made.stream().filter(UserPods::includes).toList());
  }

  private static Optional<Ref> sourceOf(PodFacts pod) {
    return pod.controller()
        .map(TemplateSource::of)
        .orElseGet(() -> TemplateSource.of(pod))
        .map(TemplateSource::ref);
  }

  private void restartToolkit() {
    effects.harmless(
        "The operator restarts its toolkit node by node, which reloads the container runtime");
  }

  private void roll(DriverRoll roll, boolean evicts) {
    List<String> nodes =
        roll.nodes().stream().map(NodeFacts::name).filter(name -> !held.contains(name)).toList();
    if (nodes.isEmpty()) {
      return;
    }
    String what =
        "The operator cordons %s%s and restarts the driver there"
            .formatted(Words.list(nodes), nodes.size() > 1 ? " in turn" : "");
    effects.noting(what, evicts ? roll.evicted(nodes) : List.of());
  }

  private void removeDriver(List<PodFacts> driverPods) {
    List<String> nodes =
        driverPods.stream()
            .map(PodFacts::nodeName)
            .filter(name -> !name.isEmpty())
            .distinct()
            .toList();
    effects.ending(
        "The driver is unloaded on " + Words.list(nodes), UserPods.usingDevicesOn(cluster, nodes));
  }

  private void rollOut(Ref target) {
    Optional<ControllerFacts> controller = cluster.controller(target);
    Optional<DriverRoll> operator =
        controller
            .filter(each -> each.role() == Role.DRIVER)
            .flatMap(each -> each.object().metadata().controller())
            .flatMap(owner -> DriverRoll.of(cluster, owner.in("")));
    if (operator.isPresent()) {
      roll(operator.get(), true);
    } else if (controller
            .filter(each -> each.object().spec().updateStrategy().type().equals("OnDelete"))
            .isEmpty()
        && controller.filter(each -> each.inStack() && each.role() != Role.DRIVER).isEmpty()) {
      endPods(target + " replaces its pods", target, "");
    }
  }

  /** Which pods go is the controller's choice, so each of them counts. */
  private void scale(Ref target, Tree count) {
    List<PodFacts> pods = UserPods.of(cluster, target);
    if (!count.text().matches("\\d{1,9}") || Integer.parseInt(count.text()) < pods.size()) {
      effects.ending(target + " scales down, and chooses which pods to delete", pods);
    }
  }

  private void drift(Ref target, String label) {
    List<String> nodes =
        cluster.nodes().stream()
            .filter(node -> target.name().equals(node.labels().get(label)))
            .map(NodeFacts::name)
            .toList();
    if (!nodes.isEmpty()) {
      effects.noting(
          "The autoscaler replaces %s as drifted".formatted(Words.list(nodes)),
          UserPods.drainedFrom(cluster, nodes));
    }
  }

  private boolean isPassive(Ref target) {
    return ReachRules.of(cluster).passiveKinds().contains(target.kind());
  }

  private static boolean makesPods(Ref target) {
    return Kinds.named(target.kind())
        .filter(kind -> kind.equals(Kinds.POD) || Kinds.CONTROLLERS.contains(kind))
        .isPresent();
  }

  private static void flatten(String path, Tree value, Map<String, Tree> leaves) {
    if (value.fields().isEmpty()) {
      leaves.put(path, value);
    }
    value.fields().forEach((name, inner) -> flatten(path + "." + name, inner, leaves));
  }
}
