package dev.gpumedic.remedy;

import dev.gpumedic.change.Reach;
import dev.gpumedic.change.Risk;
import dev.gpumedic.cluster.write.Permission;
import dev.gpumedic.evidence.Ref;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Words;
import dev.gpumedic.facts.PodFacts;
import dev.gpumedic.playbook.reach.Trigger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** A live preview, while it is being put together. */
final class Draft {
  private final Bench bench;
  private final List<Preview.Step> steps = new ArrayList<>();
  private final List<Deed> deeds = new ArrayList<>();
  private final Set<String> restarts = new LinkedHashSet<>();
  private final Set<String> warnings = new LinkedHashSet<>();
  private final List<Preview.Obstacle> obstacles = new ArrayList<>();
  private final List<String> needsPerson = new ArrayList<>();
  private final Map<Permission, Boolean> granted = new HashMap<>();
  private final List<Trigger> triggers = new ArrayList<>();
  private Preview.DryRun dryRun = Preview.DryRun.NOT_RUN;

  private boolean decision;

  Draft(Bench bench) {
    this.bench = bench;
  }

  /** The result, or nothing once its failure is noted as an obstacle. */
  <T> Optional<T> attempt(Supplier<T> work) {
    try {
      return Optional.of(Halt.during(Outcome.Status.REFUSED, work));
    } catch (Halt halt) {
      obstacles.add(halt.obstacle());
      return Optional.empty();
    }
  }

  /** Adds a deed, once RBAC and a dry run have had their say on it. */
  void add(Deed deed, List<String> commands) {
    boolean allowed = isAllowed(deed);
    Deed tried = allowed ? tried(deed) : deed;
    deeds.add(tried);
    foresee(LiveReach.triggers(tried));
    steps.add(new Preview.Step(tried.describe(), tried.diff(), commands));
    if (tried instanceof Restart restart) {
      restarts.add(Outline.podsOf(restart.controller(), restart.node()));

    } else if (tried instanceof HostEdit edit) {
      noteRestart(edit);
    } else if (tried instanceof Removal removal
        && removal.address().ref().kind().endsWith("clusterpolicy")) {
      String loss =
          "Without "
              + removal.address().ref()
              + " the operator removes its driver, toolkit and plugin from every node, under the pods that use them.";
      warn(loss);
      needPerson(loss + " Confirm it in a terminal.");
    } else if (tried instanceof Edit edit) {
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

  void obstruct(Preview.Obstacle obstacle) {
    obstacles.add(obstacle);
  }

  boolean isObstructed() {
    return !obstacles.isEmpty();
  }

  List<Deed> deeds() {
    return List.copyOf(deeds);
  }

  Preview finish(String title, Risk risk, Set<Ref> spared, Plan plan) {
    Reach reach = LiveReach.of(bench, triggers, spared);
    String context = bench.cluster().context();
    List<String> hosts = deeds.stream().flatMap(deed -> deed.host().stream()).distinct().toList();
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
        isObstructed() ? Plan.NONE : plan);
  }

  private boolean isAllowed(Deed deed) {
    List<String> denied =
        attempt(
                () ->
                    deed.permissions().stream()
                        .filter(
                            permission ->
                                !granted.computeIfAbsent(
                                    permission, asked -> asked.isGranted(bench.cluster())))
                        .map(Permission::describe)
                        .toList())
            .orElse(List.of());
    if (!denied.isEmpty()) {
      obstacles.add(
          Preview.Obstacle.refused(
              "Step %d is denied: you may not %s. Ask for that right, or hand its commands to someone who has it."
                  .formatted(steps.size() + 1, Words.list(denied))));
    }
    return denied.isEmpty();
  }

  private Deed tried(Deed deed) {
    Optional<Deed> tried;
    if (deed instanceof Edit edit) {
      tried = attempt(() -> edit.dryRun(bench));
    } else if (deed instanceof Creation creation && !awaitsNamespace(creation)) {
      tried = attempt(() -> creation.dryRun(bench));
    } else {
      return deed;
    }
    dryRun =
        tried.isEmpty() || dryRun == Preview.DryRun.REJECTED
            ? Preview.DryRun.REJECTED
            : Preview.DryRun.ACCEPTED;
    return tried.orElse(deed);
  }

  /** The server cannot try an object in a namespace that an earlier step is yet to make. */
  private boolean awaitsNamespace(Creation creation) {
    Ref namespace = new Ref("namespace", "", creation.address().ref().namespace());
    return deeds.stream()
        .anyMatch(
            deed -> deed instanceof Creation earlier && earlier.address().ref().equals(namespace));
  }

  private void noteRollout(Edit edit) {
    Ref target = edit.address().ref();
    if (edit.before().at("spec", "template").equals(edit.after().at("spec", "template"))) {
      return;
    }
    if (edit.after().at("spec", "updateStrategy", "type").text().equals("OnDelete")) {
      warn(
          target
              + " has the OnDelete strategy: its pods take the change only when they are deleted.");
    } else {
      restarts.add(Outline.podsOf(target, ""));
      if (target.kind().equals("statefulset")) {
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
        attempt(() -> bench.pods(new Scope.OnNode(node))).orElse(List.of()).stream()
            .filter(Draft::isUsers)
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
