package dev.gpumedic.facts.scheduling;

import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.facts.model.CardInventory;
import dev.gpumedic.facts.model.CardSharing;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Quantity;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Counts a row of the device table in cards, where a scheduler gives out parts of them. */
final class SharedRows {
  private static final ShareRequest.Part LEAST = new ShareRequest.Part(1, 1, 0, 0);

  private SharedRows() {}

  /** Any other row is returned as it is. */
  static DeviceTable.Row of(DeviceTable.Row row) {
    NodeFacts node = row.node();
    Optional<CardSharing> table =
        CardSharing.of(node)
            .filter(unused -> node.vendor().orElseThrow().resource().equals(row.resource()));
    if (table.isEmpty()) {
      return row;
    }
    NodeUsage usage =
        Unknown.ifKnown(() -> NodeUsage.of(node)).orElseGet(() -> NodeUsage.idle(node));
    CardInventory inventory = CardInventory.of(node);
    if (inventory.inForce()) {
      List<SharedCards.Card> cards = SharedCards.listed(usage, table.get(), card -> true).cards();
      return inCards(
          row,
          cards,
          cards.size(),
          row.model().isEmpty() ? inventory.cards().get(0).model() : row.model(),
          "shared by "
              + table.get().byResource().name()
              + " as "
              + Words.count(inventory.shares(), "share"));
    }
    return usage.pods().stream().anyMatch(table.get().byAnnotation()::isUsedBy)
        ? inCards(
            row,
            SharedCards.reserved(usage, table.get(), row.resource()).cards(),
            row.capacity(),
            row.model(),
            "shared by " + table.get().byAnnotation().name())
        : row;
  }

  private static DeviceTable.Row inCards(
      DeviceTable.Row row,
      List<SharedCards.Card> cards,
      long capacity,
      String model,
      String sharing) {
    List<SharedCards.Card> sound =
        row.allocatable() == 0
            ? List.of()
            : cards.stream().filter(SharedCards.Card::healthy).toList();
    List<NodeUsage.Holder> holders =
        cards.stream()
            .flatMap(card -> card.holders().stream())
            .collect(Collectors.groupingBy(pod -> pod, LinkedHashMap::new, Collectors.counting()))
            .entrySet()
            .stream()
            .map(
                held ->
                    new NodeUsage.Holder(
                        Kinds.POD.ref(held.getKey()),
                        PodFacts.ownerOf(held.getKey()),
                        Quantity.of(held.getValue()),
                        held.getKey().metadata().deletionTimestamp().isPresent()))
            .toList();
    return new DeviceTable.Row(
        row.node(),
        row.resource(),
        model,
        sharing,
        capacity,
        sound.size(),
        row.holders().map(known -> holders),
        row.held().map(known -> sound.stream().filter(card -> card.sharesUsed() > 0).count()),
        row.held().map(known -> sound.stream().filter(card -> card.takes(LEAST)).count()),
        IntStream.range(0, cards.size())
            .filter(at -> cards.get(at).sharesUsed() > 0)
            .mapToObj(
                at ->
                    "card "
                        + (at + 1)
                        + " has "
                        + Words.count(cards.get(at).holders().size(), "pod")
                        + ", "
                        + cards.get(at).left())
            .toList());
  }
}
