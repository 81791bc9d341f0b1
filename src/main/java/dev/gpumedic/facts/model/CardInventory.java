package dev.gpumedic.facts.model;

import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Key;
import dev.gpumedic.support.document.Malformed;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The cards that a sharing plugin lists in its node's annotation.
 *
 * @param inForce whether the node advertises their shares; the annotation outlives the plugin
 */
public record CardInventory(List<Card> cards, boolean inForce) {
  private static final CardInventory NONE = new CardInventory(List.of(), false);
  private static final Pattern LISTED =
      Pattern.compile("([^,:]+),(\\d{1,9}),(\\d{1,9}),(\\d{1,9}),([^,]*),[^,]*,(true|false)");

  /** Memory is in MiB, and cores are in percent. */
  public record Card(
      String id,
      @Key("count") long shares,
      @Key("devmem") long memory,
      @Key("devcore") long cores,
      @Key("type") String model,
      @Key("health") boolean healthy) {}

  private record Listed(List<Card> cards) {}

  public static CardInventory of(NodeFacts node) {
    return CardSharing.of(node)
        .map(table -> node.annotations().get(table.byResource().inventory()))
        .map(text -> node.analysis(CardInventory.class, () -> read(node, text.strip())))
        .orElse(NONE);
  }

  public long shares() {
    return cards.stream().mapToLong(Card::shares).sum();
  }

  /** The cards that a count of the node's resource stands for. */
  public long inCards(long advertised) {
    return inForce && shares() > 0 ? advertised * cards.size() / shares() : advertised;
  }

  private static CardInventory read(NodeFacts node, String text) {
    List<Card> cards = text.startsWith("[") ? fromJson(text) : fromList(text);
    return new CardInventory(
        cards,
        !cards.isEmpty() && node.capacityDevices() == cards.stream().mapToLong(Card::shares).sum());
  }

  private static List<Card> fromJson(String text) {
    try {
      return Documents.read("{\"cards\":" + text + "}", Listed.class).cards();
    } catch (Malformed unreadable) {
      return List.of();
    }
  }

  private static List<Card> fromList(String text) {
    return LISTED
        .matcher(text)
        .results()
        .map(
            card ->
                new Card(
                    card.group(1),
                    Long.parseLong(card.group(2)),
                    Long.parseLong(card.group(3)),
                    Long.parseLong(card.group(4)),
                    card.group(5),
                    card.group(6).equals("true")))
        .toList();
  }
}
