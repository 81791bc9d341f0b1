package dev.gpumedic.facts.queue;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.kube.PodSpec;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.PodRequests;
import dev.gpumedic.facts.model.ResourceNames;
import dev.gpumedic.facts.queue.FlavorChoice.Demand;
import dev.gpumedic.facts.queue.FlavorChoice.Shortage;
import dev.gpumedic.facts.queue.FlavorChoice.Slot;
import dev.gpumedic.facts.queue.QueueVerdict.Outcome;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Quantity;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/** Whether an active ClusterQueue can ever give a Workload its quota, and whether it can now. */
final class KueueAdmission {
  private final QueuedJob job;
  private final ClusterFacts cluster;
  private final Kueue.Workload workload;
  private final KueueQuotas quotas;
  private final Ref queue;
  private final List<Ask> asks;

  /** A pod set, and what it is charged in all. */
  private record Ask(Kueue.PodSet set, PodSpec pod, Map<String, Quantity> total) {}

  KueueAdmission(QueuedJob job, Kueue.Workload workload, KueueQuotas quotas) {
    this.job = job;
    this.cluster = job.cluster();
    this.workload = workload;
    this.quotas = quotas;
    this.queue = quotas.ref();
    this.asks =
        workload.spec().podSets().stream()
            .filter(set -> set.fewest() > 0)
            .map(set -> new Ask(set, set.podSpec(), total(set)))
            .toList();
  }

  QueueVerdict verdict() {
    return notCovered().or(this::withoutFlavor).or(this::exceeded).orElseGet(this::withinQuota);
  }

  private Map<String, Quantity> total(Kueue.PodSet set) {
    long count = Math.max(1, set.count().orElse(1L));
    Map<String, Quantity> total = Gangs.times(PodRequests.requests(set.podSpec()), set.fewest());
    for (Kueue.Total charged : workload.status().resourceRequests()) {
      if (charged.name().equals(set.name())) {
        total.clear();
        charged
            .resources()
            .forEach(
                (name, all) -> total.put(name, new Quantity(all.millis() / count * set.fewest())));
      }
    }
    if (isCovered("pods")) {
      total.put("pods", Quantity.of(set.fewest()));
    }
    total.values().removeIf(amount -> amount.millis() <= 0);
    return total;
  }

  private boolean isCovered(String resource) {
    return quotas.groups().stream().anyMatch(group -> group.coveredResources().contains(resource));
  }

  /** Kueue's configuration can exempt a resource, so Kueue's own message has the last word. */
  private Optional<QueueVerdict> notCovered() {
    QueueRules rules = QueueRules.of(cluster);
    Map<String, Quantity> uncovered = new TreeMap<>();
    asks.forEach(ask -> PodRequests.add(uncovered, ask.total()));
    uncovered.keySet().removeIf(this::isCovered);
    if (!uncovered.isEmpty() && !job.isSaid(rules.notCovered())) {
      uncovered
          .keySet()
          .removeIf(name -> job.isSaid(rules.flavorsJudged()) || quotas.exempt().contains(name));
    }
    if (uncovered.isEmpty()) {
      return Optional.empty();
    }
    List<String> covered =
        quotas.groups().stream().flatMap(group -> group.coveredResources().stream()).toList();
    QueueVerdict verdict =
        QueueVerdict.of(
                Outcome.RESOURCE_NOT_COVERED,
                queue,
                "it requests %s, for which %s has no quota"
                    .formatted(Words.list(List.copyOf(uncovered.keySet())), queue))
            .seeing(
                queue,
                "coveredResources: " + (covered.isEmpty() ? "none" : String.join(", ", covered)));
    // With all that the nodes have, the new quotas limit nothing that was not limited before.
    uncovered.replaceAll(
        (name, asked) ->
            asked.max(cluster.askFor(() -> Gangs.allocatable(cluster, name)).orElse(asked)));
    return Optional.of(
        quotas.groups().isEmpty() ? verdict : verdict.mendedBy(quotas.cover(0, uncovered)));
  }

  private Optional<QueueVerdict> withoutFlavor() {
    for (Kueue.ResourceGroup group : quotas.groups()) {
      for (Ask ask : asks) {
        if (!demand(ask, group).requests().isEmpty() && demand(ask, group).flavors().isEmpty()) {
          return Optional.of(
              QueueVerdict.of(
                      Outcome.FLAVOR_MISMATCH,
                      queue,
                      "no flavor of "
                          + queue
                          + " matches its node selector, affinity and tolerations")
                  .seeing(
                      flavors(group).stream()
                          .limit(Gangs.QUOTED)
                          .map(
                              flavor ->
                                  new Quote(
                                      Kueue.FLAVOR.ref(flavor).toString(),
                                      flavor.refuses(ask.pod()).orElse("")))
                          .toList()));
        }
      }
    }
    return Optional.empty();
  }

  private Optional<QueueVerdict> exceeded() {
    List<Shortage> shortages = shortages(quotas::maximum);
    boolean cohortsUnread = !cluster.snapshot().inventory(Kueue.COHORT).covers(Scope.ALL);
    if (shortages.isEmpty() || (cohortsUnread && job.saidToWait())) {
      return Optional.empty();
    }
    Shortage first = shortages.get(0);
    QueueVerdict verdict =
        QueueVerdict.of(
                Outcome.QUOTA_EXCEEDED,
                queue,
                "it requests %s, and %s can give at most %s"
                    .formatted(
                        QueueVerdict.amount(first.slot().resource(), first.asked()),
                        queue,
                        ResourceNames.amount(first.slot().resource(), new Quantity(first.given()))))
            .seeing(shortages.stream().map(each -> quotas.describe(each.slot())).toList());
    return Optional.of(quotas.raise(shortages).map(verdict::mendedBy).orElse(verdict));
  }

  private QueueVerdict withinQuota() {
    Map<String, List<Kueue.Flavor>> flavors = new HashMap<>();
    asks.forEach(ask -> flavors.put(ask.set().name(), deviceFlavors(ask)));
    return new KueueNodes(job, workload).judge(turn(), flavors);
  }

  private QueueVerdict turn() {
    Optional<Instant> backoff = workload.backsOffUntil(cluster.now());
    if (backoff.isPresent()) {
      return QueueVerdict.of(
          Outcome.WAITING,
          queue,
          "it was evicted, and Kueue queues it again in "
              + Words.age(Duration.between(cluster.now(), backoff.get())));
    }
    List<Shortage> shortages = shortages(quotas::available);
    List<Kueue.Workload> line = quotas.line();
    int index = line.stream().map(Kueue.Workload::metadata).toList().indexOf(workload.metadata());
    int ahead = index < 0 ? line.size() : index;
    String place =
        cluster.snapshot().inventory(Kueue.WORKLOAD).covers(Scope.ALL) && quotas.hasKnownOrder()
            ? "it is number %d of %d in %s"
                .formatted(ahead + 1, Math.max(ahead + 1, line.size()), queue)
            : "it is in " + queue;
    if (!shortages.isEmpty()) {
      List<String> lacking =
          shortages.stream()
              .map(each -> QueueVerdict.amount(each.slot().resource(), each.lacking()))
              .toList();
      Slot slot = shortages.get(0).slot();
      List<List<Ref>> victims =
          shortages.stream().map(each -> quotas.victims(workload, each)).toList();
      String preemption =
          victims.stream().anyMatch(List::isEmpty)
              ? ""
              : ", which Kueue may take by preempting "
                  + Words.list(victims.get(0).stream().map(Ref::toString).toList());
      return QueueVerdict.of(
              Outcome.WAITING,
              queue,
              place + ", and other jobs must first release " + Words.list(lacking) + preemption)
          .seeing(List.of(quotas.describe(slot)))
          .seeing(quotas.holders(slot));
    }
    return ahead > 0 && quotas.isStrict() && quotas.hasKnownOrder()
        ? QueueVerdict.of(
                Outcome.WAITING,
                queue,
                place + ", which admits nothing before " + line.get(0).job())
            .seeing(queue, "queueingStrategy: StrictFIFO")
        : QueueVerdict.of(Outcome.ADMISSIBLE, queue, queue + " has unused quota for it");
  }

  /** The accelerators first. */
  private List<Shortage> shortages(ToLongFunction<Slot> quota) {
    return quotas.groups().stream()
        .map(
            group ->
                asks.stream()
                    .map(ask -> demand(ask, group))
                    .filter(it -> !it.requests().isEmpty())
                    .toList())
        .flatMap(demands -> FlavorChoice.shortages(demands, quota).stream())
        .sorted(
            Comparator.comparing(
                each -> !cluster.resourceNames().isAccelerator(each.slot().resource())))
        .toList();
  }

  /** The flavors that could ever give the pod set its devices. */
  private List<Kueue.Flavor> deviceFlavors(Ask ask) {
    return quotas.groups().stream()
        .filter(
            group ->
                demand(ask, group).requests().keySet().stream()
                    .anyMatch(cluster.resourceNames()::isAccelerator))
        .limit(1)
        .flatMap(
            group ->
                flavors(group).stream()
                    .filter(flavor -> flavor.refuses(ask.pod()).isEmpty())
                    .filter(
                        flavor ->
                            demand(ask, group).requests().entrySet().stream()
                                .allMatch(
                                    it ->
                                        it.getValue()
                                            <= quotas.maximum(
                                                new Slot(flavor.name(), it.getKey())))))
        .toList();
  }

  private Demand demand(Ask ask, Kueue.ResourceGroup group) {
    Map<String, Long> requests = new TreeMap<>();
    ask.total().forEach((name, amount) -> requests.put(name, amount.millis()));
    requests.keySet().retainAll(group.coveredResources());
    return new Demand(
        requests,
        flavors(group).stream()
            .filter(flavor -> flavor.refuses(ask.pod()).isEmpty())
            .map(Kueue.Flavor::name)
            .toList());
  }

  private List<Kueue.Flavor> flavors(Kueue.ResourceGroup group) {
    return group.flavors().stream()
        .flatMap(each -> cluster.snapshot().find(Kueue.FLAVOR, "", each.name()).stream())
        .toList();
  }
}
