package dev.gpumedic.facts.queue;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Condition;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.PodRequests;
import dev.gpumedic.facts.model.ResourceNames;
import dev.gpumedic.facts.queue.FlavorChoice.Shortage;
import dev.gpumedic.facts.queue.FlavorChoice.Slot;
import dev.gpumedic.support.Lazy;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Quantity;
import dev.gpumedic.support.document.Tree;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One ClusterQueue: what it and its cohort can give, who holds that, and who waits for it. */
final class KueueQuotas {
  private static final int HOLDERS_QUOTED = 4;

  private record Known(Map<String, KueueQuotas> byQueue) {}

  private final ClusterFacts cluster;
  private final Kueue.ClusterQueue queue;
  private final Map<Slot, QuotaTree> trees = new ConcurrentHashMap<>();
  private final Map<Slot, Long> maximum = new ConcurrentHashMap<>();
  private final Map<Slot, Long> available = new ConcurrentHashMap<>();
  private final Map<Slot, List<Quote>> holders = new ConcurrentHashMap<>();
  private final Lazy<List<Kueue.Workload>> line = new Lazy<>(this::findLine);
  private final Lazy<Set<String>> exempt = new Lazy<>(this::findExempt);

  private KueueQuotas(ClusterFacts cluster, Kueue.ClusterQueue queue) {
    this.cluster = cluster;
    this.queue = queue;
  }

  static KueueQuotas of(ClusterFacts cluster, Kueue.ClusterQueue queue) {
    return cluster
        .analysis(Known.class, () -> new Known(new ConcurrentHashMap<>()))
        .byQueue()
        .computeIfAbsent(queue.name(), unused -> new KueueQuotas(cluster, queue));
  }

  Ref ref() {
    return Kueue.CLUSTER_QUEUE.ref(queue);
  }

  List<Kueue.ResourceGroup> groups() {
    return queue.spec().resourceGroups();
  }

  long maximum(Slot slot) {
    return maximum.computeIfAbsent(slot, unused -> tree(slot).maximum(ref().toString()));
  }

  long available(Slot slot) {
    return available.computeIfAbsent(slot, unused -> tree(slot).available(ref().toString()));
  }

  /** The Workloads that wait for its quota, by priority and then by age. */
  List<Kueue.Workload> line() {
    return line.get();
  }

  /** Fair sharing orders the line by what each LocalQueue has used, which only Kueue knows. */
  boolean hasKnownOrder() {
    return !queue.spec().admissionScope().admissionMode().startsWith("UsageBased");
  }

  /** The jobs that its policies let this one preempt, if they hold all that is lacking. */
  List<Ref> victims(Kueue.Workload workload, Shortage shortage) {
    Slot slot = shortage.slot();
    Kueue.ClusterQueue.Preemption policies = queue.spec().preemption();
    QuotaTree own = leaf(queue, slot);
    boolean reclaims = own.used() + shortage.asked() <= own.nominal();
    List<Kueue.Workload> victims =
        reserving()
            .filter(each -> held(each, slot) > 0)
            .filter(
                each ->
                    queueOf(each).equals(ref())
                        ? shortage.asked() <= own.nominal()
                            && preempts(policies.withinClusterQueue(), workload, each)
                        : reclaims
                            && tree(slot).borrows(queueOf(each).toString())
                            && preempts(policies.reclaimWithinCohort(), workload, each))
            .toList();
    return victims.stream().mapToLong(each -> held(each, slot)).sum() < shortage.lacking()
        ? List.of()
        : victims.stream().map(Kueue.Workload::job).toList();
  }

  private static boolean preempts(String policy, Kueue.Workload workload, Kueue.Workload other) {
    long above = workload.spec().priority() - other.spec().priority();
    return switch (policy) {
      case "Any" -> true;
      case "LowerPriority" -> above > 0;
      case "LowerOrNewerEqualPriority" ->
          above > 0 || (above == 0 && workload.queuedAt().isBefore(other.queuedAt()));
      default -> false;
    };
  }

  boolean isStrict() {
    return queue.spec().queueingStrategy().equals("StrictFIFO");
  }

  /** The resources that Kueue's configuration leaves out, as its admitted Workloads show. */
  Set<String> exempt() {
    return exempt.get();
  }

  Quote describe(Slot slot) {
    Optional<Kueue.Quota> own = quota(groups(), slot);
    Function<Quantity, String> shown = amount -> ResourceNames.amount(slot.resource(), amount);
    return new Quote(
        ref().toString(),
        "%s in flavor %s: nominalQuota %s%s, %s; at most %s, and %s unused now"
            .formatted(
                slot.resource(),
                slot.flavor(),
                shown.apply(own.map(Kueue.Quota::nominalQuota).orElse(Quantity.ZERO)),
                own.flatMap(Kueue.Quota::borrowingLimit)
                    .map(shown)
                    .map(it -> ", borrowingLimit " + it)
                    .orElse(""),
                queue.cohort().isEmpty() ? "no cohort" : "cohort " + queue.cohort(),
                shown.apply(new Quantity(maximum(slot))),
                shown.apply(new Quantity(available(slot)))));
  }

  /** Its own jobs before those of its cohort, and the largest first. */
  List<Quote> holders(Slot slot) {
    return holders.computeIfAbsent(
        slot,
        unused ->
            reserving()
                .filter(
                    each -> held(each, slot) > 0 && tree(slot).contains(queueOf(each).toString()))
                .sorted(
                    Comparator.comparing((Kueue.Workload each) -> !queueOf(each).equals(ref()))
                        .thenComparing(each -> -held(each, slot)))
                .limit(HOLDERS_QUOTED)
                .map(
                    each ->
                        new Quote(
                            queueOf(each).toString(),
                            each.job()
                                + " is using "
                                + QueueVerdict.amount(slot.resource(), held(each, slot))))
                .toList());
  }

  /** A higher borrowing limit is preferred where it is enough, since it promises no new devices. */
  Optional<QueueVerdict.Edit> raise(List<Shortage> shortages) {
    Map<String, Tree> values = new HashMap<>();
    List<String> words = new ArrayList<>();
    for (Shortage shortage : shortages) {
      Slot slot = shortage.slot();
      Optional<Kueue.Quota> quota = quota(groups(), slot);
      if (quota.isEmpty()) {
        return Optional.empty();
      }
      long nominal = quota.get().nominalQuota().millis();
      long borrowed = shortage.asked() - nominal;
      String name = ref().toString();
      boolean borrows =
          tree(slot).withBorrowingLimit(name, borrowed).maximum(name) >= shortage.asked();
      String field = borrows ? "borrowingLimit" : "nominalQuota";
      Quantity value = new Quantity(borrows ? borrowed : nominal + shortage.lacking());
      values.put(pointer(slot) + "/" + field, Tree.of(value.toString()));
      words.add(
          "the %s of %s in flavor %s to %s"
              .formatted(field, slot.resource(), slot.flavor(), value));
    }
    return Optional.of(
        QueueVerdict.Edit.of(
            "Raise " + Words.list(words), Kueue.CLUSTER_QUEUE.resource(), ref(), values));
  }

  /** Adds resources, with these quotas, to each flavor of one resource group. */
  QueueVerdict.Edit cover(int group, Map<String, Quantity> quotas) {
    Map<String, Tree> values = new HashMap<>();
    Kueue.ResourceGroup covered = groups().get(group);
    String at = "/spec/resourceGroups/" + group;
    values.put(
        at + "/coveredResources",
        Tree.texts(
            Stream.concat(covered.coveredResources().stream(), quotas.keySet().stream()).toList()));
    for (int flavor = 0; flavor < covered.flavors().size(); flavor++) {
      int next = covered.flavors().get(flavor).resources().size();
      for (Map.Entry<String, Quantity> quota : quotas.entrySet()) {
        values.put(
            at + "/flavors/" + flavor + "/resources/" + next++,
            Tree.mapping()
                .with("name", quota.getKey())
                .with("nominalQuota", quota.getValue().toString()));
      }
    }
    return QueueVerdict.Edit.of(
        "Give " + ref() + " a quota for " + Words.list(List.copyOf(quotas.keySet())),
        Kueue.CLUSTER_QUEUE.resource(),
        ref(),
        values);
  }

  private String pointer(Slot slot) {
    for (int group = 0; group < groups().size(); group++) {
      List<Kueue.FlavorQuotas> flavors = groups().get(group).flavors();
      int flavor = flavors.stream().map(Kueue.FlavorQuotas::name).toList().indexOf(slot.flavor());
      int resource =
          flavor < 0
              ? -1
              : flavors.get(flavor).resources().stream()
                  .map(Kueue.Quota::name)
                  .toList()
                  .indexOf(slot.resource());
      if (resource >= 0) {
        return "/spec/resourceGroups/%d/flavors/%d/resources/%d".formatted(group, flavor, resource);
      }
    }
    throw new IllegalArgumentException(ref() + " has no quota for " + slot);
  }

  private QuotaTree tree(Slot slot) {
    return trees.computeIfAbsent(
        slot, unused -> queue.cohort().isEmpty() ? leaf(queue, slot) : cohort(root(), slot));
  }

  private String root() {
    Set<String> passed = new HashSet<>();
    String name = queue.cohort();
    while (passed.add(name)) {
      String parent = cohortNamed(name).map(Kueue.Cohort::parent).orElse("");
      if (parent.isEmpty()) {
        return name;
      }
      name = parent;
    }
    throw Unknown.because("the quota of " + ref(), "the parents of its cohort form a cycle");
  }

  /** A cohort needs no object: naming it in a ClusterQueue is enough. */
  private Optional<Kueue.Cohort> cohortNamed(String name) {
    return cohorts().stream().filter(each -> each.name().equals(name)).findFirst();
  }

  /** Few clusters have any, and few dumps list them. Kueue's own message settles a doubt. */
  private List<Kueue.Cohort> cohorts() {
    return cluster.askFor(() -> cluster.snapshot().list(Kueue.COHORT)).orElse(List.of());
  }

  private QuotaTree cohort(String name, Slot slot) {
    List<QuotaTree> children = new ArrayList<>();
    cohorts().stream()
        .filter(each -> each.parent().equals(name))
        .forEach(each -> children.add(cohort(each.name(), slot)));
    cluster.snapshot().list(Kueue.CLUSTER_QUEUE).stream()
        .filter(each -> each.cohort().equals(name))
        .forEach(each -> children.add(leaf(each, slot)));
    return node(
        name,
        cohortNamed(name).flatMap(it -> quota(it.spec().resourceGroups(), slot)),
        0,
        children);
  }

  /** An inactive queue admits nothing, but its cohort can still borrow its quota. */
  static Optional<String> whyInactive(Kueue.ClusterQueue queue) {
    return Condition.find(queue.status().conditions(), "Active")
        .filter(condition -> !condition.holds())
        .map(Condition::message)
        .or(
            () ->
                Optional.of(queue.spec().stopPolicy())
                    .filter(policy -> policy.startsWith("Hold"))
                    .map(policy -> "stopPolicy: " + policy));
  }

  private QuotaTree leaf(Kueue.ClusterQueue of, Slot slot) {
    Ref ref = Kueue.CLUSTER_QUEUE.ref(of);
    long reported =
        of.status().flavorsReservation().stream()
            .filter(flavor -> flavor.name().equals(slot.flavor()))
            .flatMap(flavor -> flavor.resources().stream())
            .filter(used -> used.name().equals(slot.resource()))
            .mapToLong(used -> used.total().millis())
            .sum();
    long used =
        of.status().flavorsReservation().isEmpty()
            ? reserving()
                .filter(each -> queueOf(each).equals(ref))
                .mapToLong(each -> held(each, slot))
                .sum()
            : reported;
    return node(ref.toString(), quota(of.spec().resourceGroups(), slot), used, List.of());
  }

  private static QuotaTree node(
      String name, Optional<Kueue.Quota> quota, long used, List<QuotaTree> children) {
    return new QuotaTree(
        name,
        quota.map(it -> it.nominalQuota().millis()).orElse(0L),
        quota.flatMap(Kueue.Quota::borrowingLimit).map(Quantity::millis),
        quota.flatMap(Kueue.Quota::lendingLimit).map(Quantity::millis),
        used,
        children);
  }

  private static Optional<Kueue.Quota> quota(List<Kueue.ResourceGroup> groups, Slot slot) {
    return groups.stream()
        .flatMap(group -> group.flavors().stream())
        .filter(flavor -> flavor.name().equals(slot.flavor()))
        .flatMap(flavor -> flavor.resources().stream())
        .filter(quota -> quota.name().equals(slot.resource()))
        .findFirst();
  }

  private Stream<Kueue.Workload> reserving() {
    return cluster.snapshot().seen(Kueue.WORKLOAD).stream().filter(Kueue.Workload::holdsQuota);
  }

  private static Ref queueOf(Kueue.Workload workload) {
    return new Ref(
        Kueue.CLUSTER_QUEUE.name(), "", workload.status().admission().orElseThrow().clusterQueue());
  }

  private static long held(Kueue.Workload workload, Slot slot) {
    return workload.assignments().stream()
        .filter(each -> slot.flavor().equals(each.flavors().get(slot.resource())))
        .mapToLong(
            each -> each.resourceUsage().getOrDefault(slot.resource(), Quantity.ZERO).millis())
        .sum();
  }

  private Set<String> findExempt() {
    Set<String> found = new HashSet<>();
    reserving()
        .forEach(
            workload ->
                workload.spec().podSets().stream()
                    .filter(set -> set.fewest() > 0)
                    .flatMap(set -> PodRequests.requests(set.podSpec()).keySet().stream())
                    .filter(
                        name ->
                            workload.assignments().stream()
                                .noneMatch(it -> it.flavors().containsKey(name)))
                    .forEach(found::add));
    return found;
  }

  private List<Kueue.Workload> findLine() {
    Set<List<String>> feeding =
        cluster.snapshot().seen(Kueue.LOCAL_QUEUE).stream()
            .filter(local -> local.spec().clusterQueue().equals(queue.name()))
            .filter(local -> !local.spec().stopPolicy().startsWith("Hold"))
            .map(local -> List.of(local.namespace(), local.name()))
            .collect(Collectors.toSet());
    return cluster.snapshot().seen(Kueue.WORKLOAD).stream()
        .filter(each -> each.waits() && !each.holdsQuota() && each.spec().active().orElse(true))
        .filter(each -> each.backsOffUntil(cluster.now()).isEmpty())
        .filter(each -> feeding.contains(List.of(each.namespace(), each.spec().queueName())))
        .sorted(
            Comparator.comparing((Kueue.Workload each) -> -each.spec().priority())
                .thenComparing(Kueue.Workload::queuedAt))
        .toList();
  }
}
