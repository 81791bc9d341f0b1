package dev.gpumedic.playbook.fix;

import dev.gpumedic.change.Change;
import dev.gpumedic.change.Cordon;
import dev.gpumedic.change.Patch;
import dev.gpumedic.change.SetLabel;
import dev.gpumedic.change.SetTaint;
import dev.gpumedic.evidence.kube.ApiObject;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Node;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.evidence.kube.Taint;
import dev.gpumedic.facts.intent.OutOfService;
import dev.gpumedic.facts.intent.Reservations;
import dev.gpumedic.facts.intent.SettingOwners;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.support.text.ShellWords;
import java.util.List;
import java.util.Optional;

/**
 * Finds the changes that overrule what someone set on purpose, and says whom. It goes by the
 * changes themselves, so that a user's playbook gets it too.
 */
final class Decisions {
  private static final String UNCORDON = "kubectl uncordon ";

  private Decisions() {}

  static void mark(ClusterFacts cluster, FixBuilder draft) {
    draft.changes().forEach(change -> overruled(cluster, change).ifPresent(draft::overrule));
  }

  /** The stack must run on every team's nodes, so for it only a fault's taint counts. */
  static void markTolerated(
      ClusterFacts cluster, Ref target, boolean inStack, List<Taint> taints, FixBuilder draft) {
    taints.stream()
        .filter(
            taint ->
                OutOfService.isMark(taint)
                    || (!inStack
                        && Reservations.excludes(taint, target.namespace(), cluster.vendors())))
        .forEach(taint -> draft.overrule(purpose(cluster, taint)));
  }

  /**
   * Commands that drain a node and hand it back must not end a quarantine that was there before.
   */
  static String keepingQuarantine(ClusterFacts cluster, String command) {
    return Optional.of(command)
        .filter(line -> line.startsWith(UNCORDON))
        .flatMap(line -> node(cluster, line.substring(UNCORDON.length())))
        .filter(node -> node.spec().unschedulable())
        .flatMap(OutOfService::of)
        .map(why -> ShellWords.comment("Leave it cordoned. " + why))
        .orElse(command);
  }

  private static Optional<String> overruled(ClusterFacts cluster, Change change) {
    if (change instanceof Cordon cordon && !cordon.cordoned()) {
      return node(cluster, cordon.node()).flatMap(OutOfService::of);
    } else if (change instanceof SetTaint set && !set.present()) {
      return Optional.of(set.taint())
          .filter(taint -> Reservations.excludes(taint, "/", cluster.vendors()))
          .map(taint -> purpose(cluster, taint));
    } else if (change instanceof SetLabel label && label.target().is(Kinds.NODE)) {
      return node(cluster, label.target().name())
          .filter(node -> "false".equals(node.labels().get(label.key())))
          .filter(node -> !label.value().equals(Optional.of("false")))
          .map(node -> "Someone opted %s out with %s=false.".formatted(node.name(), label.key()));
    } else if (change instanceof Patch patch && patch.target().is(Kinds.RESOURCE_QUOTA)) {
      return Optional.of(
          "%s limits the namespace on purpose. Ask %s."
              .formatted(
                  patch.target(),
                  KnownManifest.object(cluster, patch.target())
                      .map(ApiObject::metadata)
                      .flatMap(metadata -> SettingOwners.of(metadata, "hard"))
                      .orElse("the cluster's administrator")));
    }
    return Optional.empty();
  }

  private static String purpose(ClusterFacts cluster, Taint taint) {
    Optional<Node> tainted =
        cluster.snapshot().seen(Kinds.NODE).stream()
            .filter(node -> node.spec().taints().contains(taint))
            .findFirst();
    if (OutOfService.isMark(taint)) {
      return tainted
          .flatMap(OutOfService::of)
          .orElse("The taint " + taint + " takes nodes out of service.");
    }
    return "The taint %s keeps these nodes for %s. Ask %s."
        .formatted(
            taint,
            taint.value().matches("|true")
                ? "certain workloads"
                : "the workloads of " + taint.value(),
            tainted.map(Node::metadata).flatMap(SettingOwners::named).orElse("whoever runs those"));
  }

  private static Optional<Node> node(ClusterFacts cluster, String name) {
    return KnownManifest.object(cluster, Ref.node(name)).map(Node.class::cast);
  }
}
