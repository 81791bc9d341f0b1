package dev.gpumedic.fleet.service;

import dev.gpumedic.change.Fix;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.facts.intent.OutOfService;
import dev.gpumedic.facts.intent.QuarantineRecord;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.fleet.drain.DrainPlan;
import dev.gpumedic.onboard.NodeInspector;
import dev.gpumedic.remedy.Remedy;
import dev.gpumedic.remedy.preview.Preview;
import dev.gpumedic.remedy.select.Proposal;
import dev.gpumedic.remedy.step.FixOutcome;
import dev.gpumedic.remedy.verify.Verification;
import dev.gpumedic.source.cluster.ClusterApi;
import dev.gpumedic.source.cluster.WriteRequest;
import dev.gpumedic.source.cluster.connect.ApiError;
import dev.gpumedic.source.cluster.pod.PodCreator;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.document.Tree;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/** Takes a node out of service. Each step leaves it cordoned, so stopping anywhere is safe. */
public final class NodeQuarantine {
  /**
   * What it would do.
   *
   * @param record as it will be
   * @param found the record that is on the node now, standing or not
   * @param cordon empty if the node is quarantined for this reason already
   * @param others another's mark that is on the node too
   */
  public record Plan(
      String node,
      QuarantineRecord record,
      Optional<QuarantineRecord> found,
      boolean quarantinedAlready,
      Optional<Preview> cordon,
      Optional<String> others,
      Optional<DrainPlan> drain) {}

  private final ClusterApi cluster;
  private final Remedy remedy;
  private final NodeInspector inspector;

  public NodeQuarantine(ClusterApi cluster, Remedy remedy, NodeInspector inspector) {
    this.cluster = cluster;
    this.remedy = remedy;
    this.inspector = inspector;
  }

  /** It changes nothing. */
  public Plan plan(String reason, boolean drain, boolean force) {
    NodeFacts node = inspector.require(facts -> facts);
    Optional<QuarantineRecord> standing = QuarantineRecord.standingOn(node.object());
    String now = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
    QuarantineRecord record =
        standing
            .map(each -> each.gives(reason) ? each : each.adding(reason, user(), now))
            .orElseGet(() -> new QuarantineRecord(reason, user(), now, node.cordoned(), List.of()));
    Fix fix =
        new Fix(
            "quarantine",
            "Quarantine " + node.name() + ": " + reason,
            List.of(QuarantinePatches.impose(record, node.object())),
            List.of(),
            inspector.workstation(node));
    return new Plan(
        node.name(),
        record,
        QuarantineRecord.of(node.object()),
        standing.isPresent(),
        standing.equals(Optional.of(record))
            ? Optional.empty()
            : Optional.of(
                remedy.preview(new Proposal(fix, "quarantine", List.of(node.ref()), true))),
        OutOfService.othersOn(node.object()),
        drain ? Optional.of(DrainPlan.of(cluster, node.name(), force)) : Optional.empty());
  }

  /**
   * Cordons the node and records why.
   *
   * @throws Failure if the node is not cordoned afterwards
   */
  public void cordon(Plan plan) {
    plan.cordon()
        .map(
            preview ->
                remedy.apply(preview, Verification.NONE.waiting(Duration.ZERO), progress -> {}))
        .filter(outcome -> outcome.status().compareTo(FixOutcome.Status.REFUSED) >= 0)
        .ifPresent(
            outcome -> {
              throw Failure.notDone(outcome.summary());
            });
    // A cordon that stood already is not written again, and may have gone since the plan.
    if (cluster
        .find(Kinds.NODE, "", plan.node())
        .filter(node -> node.spec().unschedulable())
        .isEmpty()) {
      throw Failure.notDone(
          "Someone has just uncordoned " + plan.node() + "; run the command again.");
    }
  }

  /** As the API server knows the user; it tells from Kubernetes 1.28 on. */
  private String user() {
    String local = PodCreator.self().user() + "@" + PodCreator.self().machine();
    Tree review =
        Tree.mapping()
            .with("apiVersion", "authentication.k8s.io/v1")
            .with("kind", "SelfSubjectReview");
    try {
      String name =
          cluster
              .send(
                  WriteRequest.create("/apis/authentication.k8s.io/v1/selfsubjectreviews", review))
              .at("status", "userInfo", "username")
              .text();
      // A team often shares one credential.
      return name + " (" + local + ")";
    } catch (ApiError | Failure untold) {
      return local;
    }
  }
}
