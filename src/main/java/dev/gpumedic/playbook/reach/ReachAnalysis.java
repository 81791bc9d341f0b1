package dev.gpumedic.playbook.reach;

import dev.gpumedic.change.Reach;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.OperatorProduct;
import dev.gpumedic.facts.model.Role;
import dev.gpumedic.facts.reach.ReachRules;
import dev.gpumedic.facts.reach.UserPods;
import dev.gpumedic.support.Words;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Works out what controllers do in response to changes. It only reads. */
public final class ReachAnalysis {
  private final ClusterFacts cluster;
  private final Effects effects;
  private final NodeResponses nodes;
  private final ObjectResponses objects;

  private ReachAnalysis(ClusterFacts cluster, Set<String> held, Consumer<Unknown> lacking) {
    this.cluster = cluster;
    this.effects = new Effects(lacking);
    this.nodes = new NodeResponses(cluster, effects);
    this.objects = new ObjectResponses(cluster, effects, held);
  }

  /** {@code lacking} is told of the evidence without which a part of the reach is unknown. */
  public static Reach of(
      List<Trigger> triggers, ClusterFacts cluster, Set<Ref> spared, Consumer<Unknown> lacking) {
    ReachAnalysis reaches = new ReachAnalysis(cluster, held(cluster, triggers), lacking);
    triggers.forEach(trigger -> reaches.effects.attempt(() -> reaches.follow(trigger)));
    return new Reach(reaches.effects.all(), spared);
  }

  private static Set<String> held(ClusterFacts cluster, List<Trigger> triggers) {
    Set<String> held = new HashSet<>();
    for (Trigger trigger : triggers) {
      if (trigger instanceof Trigger.Edited edited
          && edited.patch().at("metadata", "labels").fields().entrySet().stream()
              .anyMatch(
                  label ->
                      OperatorProduct.isHold(cluster.vendors().tables(), label.getKey())
                          && label.getValue().text().equals("true"))) {
        held.add(edited.target().name());
      }
    }
    return held;
  }

  private void follow(Trigger trigger) {
    if (trigger instanceof Trigger.Edited edited) {
      if (edited.target().is(Kinds.NODE)) {
        nodes.toEdit(edited.target().name(), edited.patch());
      } else {
        objects.toEdit(edited.target(), edited.patch());
      }
    } else if (trigger instanceof Trigger.ValuesSet values) {
      objects.toValues(values.target(), values.values());
    } else if (trigger instanceof Trigger.Created created) {
      objects.toCreation(created.target());
    } else if (trigger instanceof Trigger.Deleted deleted) {
      objects.toDeletion(deleted.target());
    } else if (trigger instanceof Trigger.PodsDeleted pods) {
      // Only the stack's pods are ever deleted, and only a driver's takes others with it.
      if (cluster
          .controller(pods.controller())
          .filter(each -> each.role() != Role.DRIVER)
          .isEmpty()) {
        objects.endPods(
            "The pods of " + pods.controller() + " are deleted", pods.controller(), pods.node());
      }
    } else if (trigger instanceof Trigger.ServiceRestarted restart) {
      nodes.toRestart(restart.node(), restart.service());
    } else if (trigger instanceof Trigger.ContainersKilled killed) {
      nodes.toKill(killed.node(), killed.service());
    } else {
      Trigger.CommandRun command = (Trigger.CommandRun) trigger;
      for (ReachRules.CommandRule rule : ReachRules.of(cluster).commands()) {
        Matcher match = Pattern.compile(rule.matches()).matcher(command.line().replace("'", ""));
        if (match.find()) {
          follow(rule, match, command.nodes());
        }
      }
    }
  }

  private void follow(ReachRules.CommandRule rule, Matcher match, List<String> hosts) {
    List<String> where = rule.matches().contains("<node>") ? List.of(match.group("node")) : hosts;
    switch (rule.ends()) {
      case PODS ->
          effects.ending(
              rule.what().formatted(Words.list(where)), UserPods.drainedFrom(cluster, where));
      case DEVICE_PODS ->
          effects.ending(
              rule.what().formatted(Words.list(where)), UserPods.usingDevicesOn(cluster, where));
      case SERVICE -> where.forEach(node -> nodes.toRestart(node, match.group("service")));
      case LABEL ->
          where.forEach(node -> nodes.toLabel(node, match.group("key"), match.group("value")));
      case OBJECT -> {
        String kind = match.group("kind") == null ? "" : match.group("kind").strip() + "/";
        Ref.parse(kind + match.group("name"))
            .map(named -> new Ref(named.kind(), match.group("namespace"), named.name()))
            .ifPresent(target -> objects.endPods("The command stops " + target, target, ""));
      }
    }
  }
}
