package dev.gpumedic.remedy.preview;

import dev.gpumedic.change.ChangeRisks;
import dev.gpumedic.change.Reach;
import dev.gpumedic.change.Risk;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.playbook.reach.Trigger;
import dev.gpumedic.remedy.step.ApplyContext;
import dev.gpumedic.remedy.step.FixHalted;
import dev.gpumedic.remedy.step.FixObstacle;
import dev.gpumedic.remedy.step.FixOutcome;
import dev.gpumedic.remedy.step.FixStep;
import dev.gpumedic.remedy.step.HostEdit;
import dev.gpumedic.remedy.step.ObjectCreation;
import dev.gpumedic.remedy.step.ObjectDeletion;
import dev.gpumedic.remedy.step.ObjectEdit;
import dev.gpumedic.remedy.step.PodRestart;
import dev.gpumedic.source.cluster.write.Permission;
import dev.gpumedic.support.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** A live preview, while it is being put together. */
final class PreviewBuilder {
  private final ApplyContext applyContext;
  private final List<Preview.Step> steps = new ArrayList<>();
  private final List<FixStep> fixSteps = new ArrayList<>();
  private final Set<String> restarts = new LinkedHashSet<>();
  private final Set<String> warnings = new LinkedHashSet<>();
  private final List<FixObstacle> obstacles = new ArrayList<>();
  private final List<String> needsPerson = new ArrayList<>();
  private final Map<Permission, Boolean> granted = new HashMap<>();
  private final List<Trigger> triggers = new ArrayList<>();
  private Preview.DryRun dryRun = Preview.DryRun.NOT_RUN;

  private boolean decision;

  PreviewBuilder(ApplyContext applyContext) {
    this.applyContext = applyContext;
  }

  /** The result, or nothing once its failure is noted as an obstacle. */
  <T> Optional<T> attempt(Supplier<T> work) {
    try {
      return Optional.of(FixHalted.during(FixOutcome.Status.REFUSED, work));
    } catch (FixHalted halt) {
      obstacles.add(halt.obstacle());
      return Optional.empty();
    }
  }

  /** Adds a deed, once RBAC and a dry run have had their say on it. */
  void add(FixStep fixStep, List<String> commands) {
    boolean allowed = isAllowed(fixStep);
    FixStep tried = allowed ? tried(fixStep) : fixStep;
    fixSteps.add(tried);
    foresee(LiveReach.triggers(tried));
    steps.add(new Preview.Step(tried.describe(), tried.diff(), commands));
    if (tried instanceof PodRestart restart) {
      restarts.add(OfflinePreview.podsOf(restart.controller(), restart.node()));

    } else if (tried instanceof HostEdit edit) {
      noteRestart(edit);
    } else if (tried instanceof ObjectDeletion removal
        && ChangeRisks.builtIn().policyKinds().finds(removal.address().ref().kind())) {
      String loss =
          "Without "
              + removal.address().ref()
              + " the operator removes its driver, toolkit and plugin from every node, under the pods that use them.";
      warn(loss);
      needPerson(loss + " Confirm it in a terminal.");
    } else if (tried instanceof ObjectEdit edit) {
      noteRollout(edit);
    }
  }

  /** Adds a step that is only shown. */
  void show(Preview.Step step) {
    steps.add(step);
  }

  void foresee(List<Trigger> more) {
    triggers.addAll(more);
  }

  void warn(String warning) {
    warnings.add(warning);
  }

  void restart(String what) {
    restarts.add(what);
  }

  void markDecision() {
    decision = true;
  }

  void needPerson(String why) {
    needsPerson.add(why);
  }

  void obstruct(FixObstacle obstacle) {
    obstacles.add(obstacle);
  }

  boolean isObstructed() {
    return !obstacles.isEmpty();
  }

  List<FixStep> deeds() {
    return List.copyOf(fixSteps);
  }

  Preview finish(String title, Risk risk, Set<Ref> spared, ResolvedPlan plan) {
    Reach reach = LiveReach.of(applyContext, triggers, spared);
    String context = applyContext.cluster().context();
    List<String> hosts =
        fixSteps.stream().flatMap(fixStep -> fixStep.host().stream()).distinct().toList();
    return new Preview(
        title,
        risk,
        decision,
        reach,
        context,
        List.copyOf(steps),
        List.copyOf(restarts),
        List.copyOf(warnings),
        dryRun,
        List.copyOf(obstacles),
        List.copyOf(needsPerson),
        Confirmation.of(context, hosts, reach),
        isObstructed() ? ResolvedPlan.NONE : plan);
  }

  private boolean isAllowed(FixStep fixStep) {
    List<String> denied =
        attempt(
                () ->
                    fixStep.permissions().stream()
                        .filter(
                            permission ->
                                !granted.computeIfAbsent(
                                    permission, asked -> asked.isGranted(applyContext.cluster())))
                        .map(Permission::describe)
                        .toList())
            .orElse(List.of());
    if (!denied.isEmpty()) {
      obstacles.add(
          FixObstacle.refused(
              "%s are not allowed to %s. Ask for that permission, or ask someone who has it to make the change."
                  .formatted(
                      steps.isEmpty() ? "You" : "Step " + (steps.size() + 1) + " is denied: you",
                      Words.list(denied))));
    }
    return denied.isEmpty();
  }

  private FixStep tried(FixStep fixStep) {
    Optional<FixStep> tried;
    if (fixStep instanceof ObjectEdit edit) {
      tried = attempt(() -> edit.dryRun(applyContext));
    } else if (fixStep instanceof ObjectCreation creation && !awaitsNamespace(creation)) {
      tried = attempt(() -> creation.dryRun(applyContext));
    } else {
      return fixStep;
    }
    dryRun =
        tried.isEmpty() || dryRun == Preview.DryRun.REJECTED
            ? Preview.DryRun.REJECTED
            : Preview.DryRun.ACCEPTED;
    return tried.orElse(fixStep);
  }

  /** The server cannot try an object in a namespace that an earlier step is yet to make. */
  private boolean awaitsNamespace(ObjectCreation creation) {
    Ref namespace = Kinds.NAMESPACE.ref("", creation.address().ref().namespace());
    return fixSteps.stream()
        .anyMatch(
            fixStep ->
                fixStep instanceof ObjectCreation earlier
                    && earlier.address().ref().equals(namespace));
  }

  private void noteRollout(ObjectEdit edit) {
    Ref target = edit.address().ref();
    if (edit.before().at("spec", "template").equals(edit.after().at("spec", "template"))) {
      return;
    }
    if (edit.after().at("spec", "updateStrategy", "type").text().equals("OnDelete")) {
      warn(
          target
              + " has the OnDelete strategy: its pods get the change only when they are deleted.");
    } else {
      restarts.add(OfflinePreview.podsOf(target, ""));
      if (target.is(Kinds.STATEFUL_SET)) {
        warn(
            "A StatefulSet does not replace a pod that is not Ready: delete a stuck one yourself afterwards.");
      }
    }
  }

  private void noteRestart(HostEdit edit) {
    String node = edit.job().node();
    String service = edit.job().service();
    if (!edit.endsContainers()) {
      if (!service.isEmpty()) {
        restarts.add(service + " on " + node + "; running containers are not touched");
      }
      return;
    }
    restarts.add(
        service
            + " on "
            + node
            + ", and with it every container there, since "
            + edit.whyContainersEnd());
    List<PodFacts> users =
        attempt(() -> applyContext.pods(new Scope.OnNode(node))).orElse(List.of()).stream()
            .filter(PreviewBuilder::isUsers)
            .toList();
    users.forEach(pod -> restarts.add(pod.ref() + ", whose containers are killed"));
    if (!users.isEmpty()) {
      needPerson(
          "Restarting %s on %s kills %s. Drain the node first, or confirm it in a terminal."
              .formatted(
                  service,
                  node,
                  Words.list(users.stream().map(pod -> pod.ref().toString()).toList())));
    }
  }

  private static boolean isUsers(PodFacts pod) {
    return pod.workload()
        && !pod.terminating()
        && !pod.namespace().equals("kube-system")
        && !"gpumedic".equals(pod.labels().get("app.kubernetes.io/managed-by"));
  }
}
