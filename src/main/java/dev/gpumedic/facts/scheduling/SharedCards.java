package dev.gpumedic.facts.scheduling;

import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.facts.model.CardInventory;
import dev.gpumedic.facts.model.CardSharing;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.PodRequests;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Quantity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A node's cards, and the parts of them that a sharing scheduler has given to pods. */
record SharedCards(List<Card> cards) {
  private static final Pattern GIVEN =
      Pattern.compile("([^,:;\\[]+)[^,:;]*,[^,]*,(\\d{1,9}),(\\d{1,9})");

  /** A card of unknown size is measured in this many parts. */
  private static final long WHOLE = 1000;

  /** Memory is in MiB if {@code sized}. A planned pod is no holder. */
  record Card(
      long shares,
      long memory,
      boolean sized,
      long cores,
      boolean healthy,
      long sharesUsed,
      long memoryUsed,
      long coresUsed,
      List<Pod> holders) {
    /** All of the cores means the card alone, and then not even a pod that asks for none joins. */
    boolean takes(ShareRequest.Part part) {
      return healthy
          && sharesUsed < shares
          && memoryUsed + part.memoryOf(memory) <= memory
          && coresUsed + Math.max(cores > 0 ? 1 : 0, part.cores()) <= cores
          && !(part.cores() == 100 && cores == 100 && sharesUsed > 0);
    }

    Card with(double moreMemory, long moreCores, List<Pod> more) {
      return new Card(
          shares,
          memory,
          sized,
          cores,
          healthy,
          sharesUsed + 1,
          memoryUsed + (long) moreMemory,
          coresUsed + moreCores,
          Stream.concat(holders.stream(), more.stream()).toList());
    }

    String left() {
      if (!healthy || sharesUsed >= shares) {
        return healthy ? "no share free" : "unhealthy";
      }
      long free = Math.max(0, memory - memoryUsed);
      return (sized ? free + " of " + memory + " MiB" : free * 100 / memory + "% of the memory")
          + (coresUsed > 0 ? " and " + Math.max(0, cores - coresUsed) + "% of the cores" : "")
          + " free";
    }
  }

  /**
   * The cards of the node's inventory, with what the pods' annotations say that they were given.
   */
  static SharedCards listed(
      NodeUsage usage, CardSharing table, Predicate<CardInventory.Card> allowed) {
    Map<String, Card> cards = new LinkedHashMap<>();
    CardInventory.of(usage.node()).cards().stream()
        .filter(allowed)
        .forEach(
            card ->
                cards.put(
                    card.id(),
                    new Card(
                        card.shares(),
                        card.memory(),
                        true,
                        card.cores(),
                        card.healthy(),
                        0,
                        0,
                        0,
                        List.of())));
    List<ShareRequest.Part> planned = new ArrayList<>();
    for (Pod pod : usage.pods()) {
      GIVEN
          .matcher(pod.metadata().annotations().getOrDefault(table.byResource().allocation(), ""))
          .results()
          .forEach(
              given ->
                  cards.computeIfPresent(
                      given.group(1),
                      (id, card) ->
                          card.with(
                              Double.parseDouble(given.group(2)),
                              Long.parseLong(given.group(3)),
                              List.of(pod))));
      if (PlannedPod.is(pod)) {
        ShareRequest.of(new PodFacts(usage.node().cluster(), pod), true)
            .ifPresent(request -> planned.addAll(request.parts()));
      }
    }
    SharedCards now = new SharedCards(List.copyOf(cards.values()));
    return now.after(planned).orElse(now);
  }

  /**
   * The node's advertised cards: those that groups of pods share, those held whole, and the free
   * ones.
   */
  static SharedCards reserved(NodeUsage usage, CardSharing table, String resource) {
    CardSharing.ByAnnotation names = table.byAnnotation();
    long labelled = labelledMemory(usage.node(), table);
    Card empty =
        new Card(
            Long.MAX_VALUE,
            labelled > 0 ? labelled : WHOLE,
            labelled > 0,
            100,
            true,
            0,
            0,
            0,
            List.of());
    Map<String, Card> groups = new TreeMap<>();
    List<Card> whole = new ArrayList<>();
    List<ShareRequest.Part> ungrouped = new ArrayList<>();
    long advertised = Math.min(WHOLE, NodeUsage.allocatable(usage.node(), resource).whole());
    for (Pod pod : usage.pods()) {
      // A pod with parts of several cards has a label for each, with the group in its key.
      List<String> own =
          pod.labels().entrySet().stream()
              .filter(label -> label.getKey().startsWith(names.groupLabel()))
              .map(Map.Entry::getValue)
              .distinct()
              .toList();
      if (names.isUsedBy(pod)) {
        ShareRequest.Part part = ShareRequest.annotated(pod, names);
        own.forEach(
            group ->
                groups.put(
                    group,
                    groups
                        .getOrDefault(group, empty)
                        .with(part.memoryOf(empty.memory()), 0, List.of(pod))));
        if (own.isEmpty()) {
          ungrouped.add(part);
        }
      } else if (own.isEmpty()) {
        long held = PodRequests.requests(pod.spec()).getOrDefault(resource, Quantity.ZERO).whole();
        whole.addAll(
            Collections.nCopies(
                (int) Math.min(advertised, held),
                empty.with((double) empty.memory(), 0, List.of(pod))));
      }
    }
    SharedCards now =
        new SharedCards(
            Stream.of(
                    groups.values().stream(),
                    whole.stream(),
                    Collections.nCopies((int) advertised, empty).stream())
                .flatMap(each -> each)
                .limit(advertised)
                .toList());
    return now.after(ungrouped).orElse(now);
  }

  static long labelledMemory(NodeFacts node, CardSharing table) {
    return Quantity.parse(node.labels().getOrDefault(table.byAnnotation().memoryLabel(), ""))
        .map(Quantity::whole)
        .filter(memory -> memory > 0)
        .orElse(0L);
  }

  /** The cards once they hold these parts too, each on the fullest cards that take it. */
  Optional<SharedCards> after(List<ShareRequest.Part> parts) {
    List<Card> next = new ArrayList<>(cards);
    for (ShareRequest.Part part : parts) {
      List<Integer> chosen =
          IntStream.range(0, next.size())
              .boxed()
              .filter(at -> next.get(at).takes(part))
              .sorted(
                  Comparator.comparingLong(at -> next.get(at).memory() - next.get(at).memoryUsed()))
              .limit(part.cards())
              .toList();
      if (chosen.size() < part.cards()) {
        return Optional.empty();
      }
      chosen.forEach(
          at ->
              next.set(
                  at,
                  next.get(at)
                      .with(part.memoryOf(next.get(at).memory()), part.cores(), List.of())));
    }
    return Optional.of(new SharedCards(next));
  }

  /** The most memory that it could have on each of its cards. */
  long memoryLeft(ShareRequest.Part part) {
    return cards.stream()
        .filter(card -> card.takes(part))
        .map(card -> card.memory() - card.memoryUsed())
        .sorted(Comparator.reverseOrder())
        .skip(part.cards() - 1)
        .findFirst()
        .orElse(0L);
  }

  String summary(boolean held) {
    if (!held) {
      return "its largest card has "
          + cards.stream().filter(Card::healthy).mapToLong(Card::memory).max().orElse(0)
          + " MiB";
    }
    List<String> holders =
        cards.stream()
            .flatMap(card -> card.holders().stream())
            .map(pod -> Kinds.POD.ref(pod).toString())
            .distinct()
            .toList();
    return "its cards have "
        + cards.stream().map(Card::left).distinct().collect(Collectors.joining(", or "))
        + (holders.isEmpty() ? "" : "; the rest is used by " + Words.list(holders));
  }
}
