package dev.gpumedic.facts.scheduling;

import dev.gpumedic.evidence.kube.Container;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.facts.model.CardInventory;
import dev.gpumedic.facts.model.CardSharing;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.PodRequests;
import dev.gpumedic.facts.model.Vendor;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Quantity;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The parts of cards that a pod asks a sharing scheduler for.
 *
 * @param resource the name under which nodes advertise the cards
 * @param annotated whether it asks in annotations, and not in resources
 * @param insists whether a node that does not share its cards is of no use to it
 */
record ShareRequest(
    CardSharing table,
    String resource,
    boolean annotated,
    boolean insists,
    List<Part> parts,
    List<CardFilter> filters) {
  /**
   * Of each of several cards: MiB of memory or else a percentage of it, and a percentage of the
   * cores.
   */
  record Part(long cards, long memory, double percent, long cores) {
    double memoryOf(long card) {
      return memory > 0 ? memory : Math.floor(card * percent / 100);
    }
  }

  /** A webhook gives a planned pod to the sharing scheduler, where one is installed. */
  static Optional<ShareRequest> of(PodFacts pod, boolean planned) {
    for (Map.Entry<Vendor, CardSharing> entry : CardSharing.all(pod.cluster()).entrySet()) {
      CardSharing table = entry.getValue();
      String resource = entry.getKey().resource();
      if (table.byAnnotation().isUsedBy(pod.object())) {
        return Optional.of(
            new ShareRequest(
                table,
                resource,
                true,
                true,
                List.of(annotated(pod.object(), table.byAnnotation())),
                List.of()));
      }
      boolean named =
          pod.cluster().vendors().finds(table.byResource().scheduler(), pod.spec().schedulerName());
      if (named || (planned && pod.spec().usesDefaultScheduler())) {
        List<Part> parts =
            pod.spec().containers().stream()
                .flatMap(each -> requested(each, resource, table.byResource()).stream())
                .toList();
        if (!parts.isEmpty() && (named || Capacity.of(pod.cluster()).sharesCards())) {
          boolean divides =
              PodRequests.requests(pod.spec()).keySet().stream()
                  .anyMatch(name -> CardSharing.isPart(pod.cluster(), name));
          return Optional.of(
              new ShareRequest(
                  table,
                  resource,
                  false,
                  named || divides,
                  parts,
                  CardFilter.of(pod.annotations(), table.byResource())));
        }
      }
    }
    return Optional.empty();
  }

  static Part annotated(Pod pod, CardSharing.ByAnnotation names) {
    Function<String, Quantity> read =
        key ->
            Quantity.parse(pod.metadata().annotations().getOrDefault(key, ""))
                .orElse(Quantity.ZERO);
    return new Part(
        Math.max(1, read.apply(names.cards()).whole()),
        read.apply(names.memory()).whole(),
        read.apply(names.fraction()).millis() / 10.0,
        0);
  }

  /** With no memory named, it takes all of a card's. With no count, it takes one card. */
  private static Optional<Part> requested(
      Container container, String resource, CardSharing.ByResource names) {
    Map<String, Quantity> requests = PodRequests.requests(container);
    Function<String, Long> read = key -> requests.getOrDefault(key, Quantity.ZERO).whole();
    long percent = read.apply(names.memoryPercent());
    return Stream.of(resource, names.memory(), names.memoryPercent(), names.cores())
            .anyMatch(key -> read.apply(key) > 0)
        ? Optional.of(
            new Part(
                Math.max(1, read.apply(resource)),
                read.apply(names.memory()),
                (double) (percent > 0 ? percent : 100),
                Math.min(100, read.apply(names.cores()))))
        : Optional.empty();
  }

  /** Such as "1 nvidia.com/gpu with 8000 MiB and 20% of the cores". */
  String describe() {
    return Words.list(
        parts.stream()
            .map(
                part ->
                    part.cards()
                        + " "
                        + resource
                        + " with "
                        + size(part)
                        + (part.cards() > 1 ? " each" : ""))
            .toList());
  }

  /** Whether it asks for MiB of cards whose size its scheduler cannot learn. */
  boolean lacksLabel(NodeFacts node) {
    return annotated
        && parts.get(0).memory() > 0
        && NodeUsage.allocatable(node, resource).millis() > 0
        && SharedCards.labelledMemory(node, table) == 0;
  }

  Optional<Blocker> blocker(NodeUsage usage) {
    NodeFacts node = usage.node();
    if (lacksLabel(node)) {
      return Optional.of(
          new Blocker.Impaired("is missing the label " + table.byAnnotation().memoryLabel()));
    }
    SharedCards idle = cards(NodeUsage.idle(node));
    List<String> models =
        CardInventory.of(node).cards().stream().map(CardInventory.Card::model).distinct().toList();
    if (idle.cards().isEmpty() && !filters.isEmpty() && !models.isEmpty()) {
      return Optional.of(
          new Blocker.CardsExcluded(
              "the pod's annotation %s rules out its cards (%s)"
                  .formatted(
                      Words.list(filters.stream().map(CardFilter::toString).toList()),
                      Words.list(models))));
    }
    if (idle.cards().isEmpty()) {
      if (!insists) {
        return Optional.empty();
      }
      return Optional.of(
          Capacity.isImpaired(node)
              ? new Blocker.Impaired("offers no " + resource + " to share")
              : new Blocker.NotOffered(
                  annotated || !node.accelerated()
                      ? resource
                      : resource + " that " + table.byResource().name() + " shares",
                  Optional.empty()));
    }
    return idle.after(parts).isEmpty()
        ? Optional.of(
            Capacity.isImpaired(node) && annotated
                ? new Blocker.Impaired("offers too few " + resource + " to share")
                : shortage(idle, false))
        : Optional.of(cards(usage))
            .filter(now -> now.after(parts).isEmpty())
            .map(now -> shortage(now, true));
  }

  /** How many such pods the node's cards have room for, up to {@code most}. */
  long room(NodeUsage usage, long most) {
    SharedCards cards = cards(usage);
    if (cards.cards().isEmpty()) {
      return most;
    }
    return Stream.iterate(
            cards.after(parts), Optional::isPresent, each -> each.orElseThrow().after(parts))
        .limit(most)
        .count();
  }

  private SharedCards cards(NodeUsage usage) {
    return annotated
        ? SharedCards.reserved(usage, table, resource)
        : SharedCards.listed(
            usage, table, card -> filters.stream().allMatch(each -> each.allows(card)));
  }

  private Blocker shortage(SharedCards cards, boolean held) {
    Part part =
        parts.stream()
            .filter(each -> cards.after(List.of(each)).isEmpty())
            .findFirst()
            .orElse(parts.get(0));
    long usable = cards.cards().stream().filter(SharedCards.Card::healthy).count();
    if (part.cards() > usable) {
      return new Blocker.NoCard(
          resource + ": needs " + Words.count(part.cards(), "separate card") + ", has " + usable,
          false,
          resource,
          annotated || parts.size() > 1 ? 0 : usable);
    }
    long most = cards.memoryLeft(new Part(part.cards(), 1, 0, part.cores()));
    return new Blocker.NoCard(
        "needs " + describe() + ", and " + cards.summary(held),
        held,
        table.byResource().memory(),
        annotated || parts.size() > 1 || most >= part.memory() ? 0 : most);
  }

  private static String size(Part part) {
    return (part.memory() > 0
            ? part.memory() + " MiB"
            : Math.round(part.percent()) + "% of the memory")
        + (part.cores() > 0 ? " and " + part.cores() + "% of the cores" : "");
  }
}
