package dev.gpumedic.facts.scheduling;

import dev.gpumedic.facts.model.CardInventory;
import dev.gpumedic.facts.model.CardSharing;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** A pod's annotation that names the models or the cards that it must use, or must not. */
record CardFilter(String annotation, String value, boolean byModel, boolean wanted) {
  static List<CardFilter> of(Map<String, String> annotations, CardSharing.ByResource names) {
    return Stream.of(names.useModels(), names.avoidModels(), names.useCards(), names.avoidCards())
        .filter(key -> !annotations.getOrDefault(key, "").isBlank())
        .map(
            key ->
                new CardFilter(
                    key,
                    annotations.getOrDefault(key, ""),
                    key.equals(names.useModels()) || key.equals(names.avoidModels()),
                    key.equals(names.useModels()) || key.equals(names.useCards())))
        .toList();
  }

  /** A part of a model's name is enough, in any case. */
  boolean allows(CardInventory.Card card) {
    return wanted
        == Stream.of(value.split(",", -1))
            .map(String::strip)
            .filter(each -> !each.isEmpty())
            .anyMatch(
                each ->
                    byModel
                        ? card.model()
                            .toUpperCase(Locale.ROOT)
                            .contains(each.toUpperCase(Locale.ROOT))
                        : card.id().equals(each));
  }

  @Override
  public String toString() {
    return annotation + ": " + value;
  }
}
