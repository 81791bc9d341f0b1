package dev.gpumedic.facts.workload;

import dev.gpumedic.support.Spelling;
import dev.gpumedic.support.document.Quantity;
import dev.gpumedic.support.document.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the requests that the API server would refuse, and the misplaced fields that would silently
 * lose a device.
 */
final class SpecMistakes {
  private static final Set<String> STANDARD = Set.of("cpu", "memory", "ephemeral-storage");
  private static final List<String> IN_POD =
      List.of(
          "nodeSelector",
          "tolerations",
          "affinity",
          "runtimeClassName",
          "initContainers",
          "resourceClaims");
  private static final List<String> IN_RESOURCES = List.of("limits", "requests", "claims");

  private final String file;
  private final List<String> found = new ArrayList<>();

  private SpecMistakes(String file) {
    this.file = file;
  }

  static List<String> in(String file, PlacedTree podSpec) {
    SpecMistakes mistakes = new SpecMistakes(file);
    mistakes.checkSpelling(podSpec, IN_POD);
    Stream.of(
            podSpec.at("resources"),
            podSpec.at("resources", "limits"),
            podSpec.at("resources", "requests"))
        .flatMap(side -> side.children().stream())
        .filter(amount -> amount.key().contains("/"))
        .forEach(
            amount ->
                mistakes.add(
                    amount,
                    amount.key() + " is in the pod's own resources; indent it under a container"));
    Stream.of("initContainers", "containers")
        .flatMap(list -> podSpec.at(list).children().stream())
        .forEach(mistakes::checkContainer);
    return List.copyOf(mistakes.found);
  }

  static List<String> inResources(String file, PlacedTree resources) {
    SpecMistakes mistakes = new SpecMistakes(file);
    mistakes.checkResources(resources);
    return List.copyOf(mistakes.found);
  }

  private void checkContainer(PlacedTree container) {
    checkSpelling(container, List.of("resources"));
    for (PlacedTree field : container.children()) {
      if (IN_POD.contains(field.key())) {
        add(field, "\"" + field.key() + "\" belongs in the pod's spec, not in a container");
      } else if (ManifestShapes.builtIn().deviceFields().finds(field.key())) {
        add(
            field,
            field.key()
                + " is directly in the container; put it under \"resources\" and \"limits\"");
      } else if (IN_RESOURCES.contains(field.key())) {
        add(field, "\"" + field.key() + "\" belongs under \"resources\"");
      }
    }
    checkResources(container.at("resources"));
  }

  private void checkResources(PlacedTree resources) {
    resources.children().stream()
        .filter(field -> !IN_RESOURCES.contains(field.key()))
        .forEach(
            field ->
                add(
                    field,
                    "\""
                        + field.key()
                        + "\" is not a field of \"resources\"; amounts go under \"limits\""));
    resources.at("limits").children().forEach(this::checkAmount);
    for (PlacedTree request : resources.at("requests").children()) {
      Tree limit = resources.tree().at("limits", request.key());
      if (!limit.equals(request.tree()) && checkAmount(request)) {
        checkAgainstLimit(request, Quantity.parse(limit.text()));
      }
    }
  }

  private boolean checkAmount(PlacedTree field) {
    String name = field.key();
    Quantity amount = amount(field);
    int before = found.size();
    if (!name.contains("/") && !STANDARD.contains(name) && !name.startsWith("hugepages-")) {
      String hint =
          Spelling.names(name, STANDARD).stream()
              .filter(near -> !name.toLowerCase(Locale.ROOT).matches("[gnt]pus?"))
              .findFirst()
              .map(near -> "write " + near)
              .orElse("a device needs its vendor's domain, as in nvidia.com/gpu");
      add(field, "\"" + name + "\" is not a standard resource; " + hint);
    } else if (amount.millis() < 0) {
      add(field, name + " must not be negative");
    } else if (name.contains("/") && amount.millis() % 1000 != 0) {
      add(
          field,
          name
              + " must be a whole number; to share a GPU, have the plugin advertise time slices or MIG slices");
    }
    return found.size() == before;
  }

  private void checkAgainstLimit(PlacedTree request, Optional<Quantity> limit) {
    String name = request.key();
    boolean exact = !STANDARD.contains(name);
    if (limit.isEmpty() && exact) {
      add(request, name + " has a request and no limit; put it under \"limits\"");
    } else if (limit.isPresent() && exact && !limit.get().equals(amount(request))) {
      add(request, "the request for " + name + " must equal its limit of " + limit.get().whole());
    } else if (limit.isPresent() && amount(request).compareTo(limit.get()) > 0) {
      add(request, "the request for " + name + " exceeds its limit");
    }
  }

  private void checkSpelling(PlacedTree mapping, List<String> known) {
    for (PlacedTree field : mapping.children()) {
      known.stream()
          .filter(
              name ->
                  !name.equals(field.key())
                      && Spelling.distance(
                              name.toLowerCase(Locale.ROOT), field.key().toLowerCase(Locale.ROOT))
                          <= 2)
          .forEach(
              name ->
                  add(field, "there is no field \"" + field.key() + "\"; write \"" + name + "\""));
    }
  }

  private static Quantity amount(PlacedTree field) {
    return Quantity.parse(field.tree().text()).orElse(Quantity.ZERO);
  }

  private void add(PlacedTree where, String problem) {
    found.add(file + ", line " + where.line() + ": " + problem);
  }
}
