package dev.gpumedic.facts.queue;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.kube.LabelSelector;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.queue.QueueVerdict.Outcome;
import dev.gpumedic.facts.scheduling.GangFit;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Tree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Holds a Workload's quota against the nodes of its flavors, which Kueue itself seldom looks at.
 */
record KueueNodes(QueuedJob job, Kueue.Workload workload) {
  /** For a Workload that has its quota: it waits for a check, or its pods wait for nodes. */
  QueueVerdict afterReservation() {
    Ref queue =
        new Ref(
            Kueue.CLUSTER_QUEUE.name(),
            "",
            workload.status().admission().orElseThrow().clusterQueue());
    if (workload.waits()) {
      List<String> checks =
          workload.status().admissionChecks().stream()
              .filter(check -> !check.state().equals("Ready"))
              .map(Kueue.Check::name)
              .toList();
      return checks.isEmpty()
          ? QueueVerdict.of(Outcome.ADMISSIBLE, queue, "it has its quota")
          : QueueVerdict.of(
              Outcome.WAITING,
              queue,
              "it has its quota, and waits for the admission check " + Words.list(checks));
    }
    Map<String, List<Kueue.Flavor>> assigned = new HashMap<>();
    for (Kueue.Assignment assignment : workload.assignments()) {
      assigned.put(
          assignment.name(),
          assignment.flavors().entrySet().stream()
              .filter(each -> job.cluster().resourceNames().isAccelerator(each.getKey()))
              .flatMap(
                  each -> job.cluster().snapshot().find(Kueue.FLAVOR, "", each.getValue()).stream())
              .toList());
    }
    return judge(QueueVerdict.of(Outcome.ADMISSIBLE, queue, "it is admitted"), assigned);
  }

  /**
   * The verdict of the quota, unless the nodes overrule it.
   *
   * @param flavors those that each pod set may get for its devices
   */
  QueueVerdict judge(QueueVerdict byQuota, Map<String, List<Kueue.Flavor>> flavors) {
    // With an admission check, nodes may be provisioned for it, or it may run in another cluster.
    return workload.status().admissionChecks().isEmpty()
        ? job.cluster().askFor(() -> onNodes(byQuota, flavors)).orElse(byQuota)
        : byQuota;
  }

  private QueueVerdict onNodes(QueueVerdict byQuota, Map<String, List<Kueue.Flavor>> flavors) {
    List<Kueue.Flavor> all = flavors.values().stream().flatMap(List::stream).distinct().toList();
    boolean placesPods = all.stream().anyMatch(flavor -> !flavor.spec().topologyName().isEmpty());
    boolean isGang = placesPods || !runsInTurns();
    GangFit gang = fit(flavors, isGang);
    if (gang.fitsAtBest()) {
      return byQuota.lacking(
          gang.lackedNodes(placesPods && byQuota.outcome() == Outcome.ADMISSIBLE));
    } else if (!placesPods && gang.nodesMayBeAdded()) {
      return byQuota;
    }
    if (gang.selectsNoNode() && !all.isEmpty() && (workload.waits() || isFlavorsFault(all))) {
      return QueueVerdict.of(
              Outcome.FLAVOR_MISMATCH,
              byQuota.queue(),
              "no node can take its pods in the flavor "
                  + Words.list(all.stream().map(Kueue.Flavor::name).toList()))
          .seeing(
              all.stream()
                  .limit(Gangs.QUOTED)
                  .filter(flavor -> !flavor.spec().nodeLabels().isEmpty())
                  .map(
                      it ->
                          new Quote(
                              Kueue.FLAVOR.ref(it).toString(),
                              "nodeLabels: " + LabelSelector.of(it.spec().nodeLabels())))
                  .toList())
          .seeing(gang.roomAtBest());
    }
    // Once it has pods, one that no node could take alone has a more exact cause of its own.
    return workload.waits() || fit(flavors, false).fitsAtBest()
        ? job.gangDoesNotFit(byQuota.queue(), gang)
        : byQuota;
  }

  /**
   * The pods of a plain Job need not run together, unless they have indexes to find each other by.
   */
  private boolean runsInTurns() {
    return job.resource().equals("job")
        && workload.spec().podSets().stream()
            .allMatch(set -> set.template().spec().at("subdomain").isNull());
  }

  private boolean isFlavorsFault(List<Kueue.Flavor> flavors) {
    List<NodeFacts> nodes = job.cluster().acceleratorNodes();
    return !nodes.isEmpty()
        && flavors.stream()
            .anyMatch(
                flavor ->
                    nodes.stream()
                        .noneMatch(
                            node ->
                                LabelSelector.of(flavor.spec().nodeLabels())
                                    .matches(node.labels())));
  }

  private GangFit fit(Map<String, List<Kueue.Flavor>> flavors, boolean together) {
    List<GangFit.Member> members = new ArrayList<>();
    for (Kueue.PodSet set : workload.spec().podSets()) {
      Tree spec = set.template().specOrEmpty();
      List<Tree> variants =
          flavors.getOrDefault(set.name(), List.of()).stream()
              .map(flavor -> flavor.appliedTo(spec))
              .toList();
      // The flavors of a pod set without devices are not followed, so neither are its nodes.
      if (!variants.isEmpty()) {
        members.add(
            new GangFit.Member(
                variants.stream().map(each -> GangFit.pod(job.cluster(), job.ref(), each)).toList(),
                together ? set.fewest() : Math.min(1, set.fewest()),
                set.topologyRequest().required()));
      }
    }
    return GangFit.of(job.cluster(), members, Set.of());
  }
}
