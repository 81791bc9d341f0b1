package dev.gpumedic.playbook.reach;

import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Taint;
import dev.gpumedic.evidence.kube.Toleration;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.OperatorProduct;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.reach.ReachRules;
import dev.gpumedic.facts.reach.UserPods;
import dev.gpumedic.support.document.Tree;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** What follows from a change to a node or to its host. */
record NodeResponses(ClusterFacts cluster, Effects effects) {
  private static final String DOCKER = "docker";

  void toEdit(String node, Tree patch) {
    patch
        .at("metadata", "labels")
        .fields()
        .forEach((key, value) -> toLabel(node, key, value.text()));
    for (Tree item : patch.at("spec", "taints").items()) {
      Taint taint =
          new Taint(item.at("key").text(), item.at("value").text(), item.at("effect").text());
      if (taint.effect().equals("NoExecute")) {
        effects.ending(
            "The taint %s evicts the pods on %s that do not tolerate it".formatted(taint, node),
            UserPods.on(cluster, List.of(node)).stream()
                .filter(pod -> !staysUnder(taint, pod))
                .toList());
      }
    }
  }

  /** {@code value} is empty for a label that is removed. */
  void toLabel(String node, String key, String value) {
    Map<String, String> labels = cluster.node(node).map(NodeFacts::labels).orElse(Map.of());
    if (labels.getOrDefault(key, "").equals(value)) {
      return;
    }
    ReachRules rules = ReachRules.of(cluster);
    Optional<ReachRules.LabelRule> order =
        rules.nodeLabels().stream().filter(rule -> rule.endsPods(key, value)).findFirst();
    if (order.isPresent()) {
      effects.noting(
          order.get().what().formatted(node), UserPods.usingDevicesOn(cluster, List.of(node)));
    } else if (OperatorProduct.isHold(cluster.vendors().tables(), key) && !value.equals("true")) {
      effects.noting(
          "Once "
              + node
              + " is released, the operator carries out any driver upgrade that waits there",
          UserPods.usingDevicesOn(cluster, List.of(node)));
    } else if (labels.containsKey(key)) {
      effects.ending(
          "The DaemonSets that select %s=%s leave %s".formatted(key, labels.get(key), node),
          UserPods.on(cluster, List.of(node)).stream()
              .filter(
                  pod ->
                      pod.owner().is(Kinds.DAEMON_SET)
                          && pod.spec().nodeSelector().containsKey(key))
              .toList());
    }
  }

  /** Containerd and CRI-O leave containers running; Docker only with live-restore. */
  void toRestart(String node, String service) {
    if (service.equals(DOCKER) && !hasLiveRestore(node)) {
      toKill(node, service);
    }
  }

  void toKill(String node, String service) {
    effects.ending(
        "Restarting %s on %s kills its containers".formatted(service, node),
        UserPods.on(cluster, List.of(node)));
  }

  private boolean hasLiveRestore(String node) {
    return Optional.ofNullable(cluster.snapshot().hosts().get(node))
        .map(host -> host.commands().get("docker-info"))
        .filter(
            info -> Pattern.compile("\"LiveRestoreEnabled\":\\s*true").matcher(info.text()).find())
        .isPresent();
  }

  private static boolean staysUnder(Taint taint, PodFacts pod) {
    List<Toleration> matching =
        pod.spec().tolerations().stream().filter(each -> each.tolerates(taint)).toList();
    return !matching.isEmpty() && matching.get(0).tolerationSeconds().isEmpty();
  }
}
