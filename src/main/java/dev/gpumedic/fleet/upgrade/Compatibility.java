package dev.gpumedic.fleet.upgrade;

import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Regex;
import dev.gpumedic.support.document.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Which of a vendor's versions work together.
 *
 * @param date when the table was last held against the vendor's documents
 * @param newest by part, the newest version that the rules know
 * @param operatorReleases in order; an upgrade may not skip one
 * @param imageApi finds, as its first group, the compute API's version in an image's name
 */
@Table("compatibility")
record Compatibility(
    String vendor,
    String date,
    Map<String, String> newest,
    List<String> operatorReleases,
    List<DefaultDriver> defaultDrivers,
    Regex imageApi,
    List<Rule> rules) {

  /** The driver that a range of operator releases installs unless it is told otherwise. */
  record DefaultDriver(String operator, String driver) {}

  /** A part's version is within a range. */
  record Bound(Part part, String range) {}

  /** On nodes of this {@code model}, and {@code when} one bound holds, another must. */
  record Rule(
      Optional<Regex> model, Optional<Bound> when, Bound needs, Concern.Effect effect, String why) {
    /** A version that is not known breaks no rule. */
    boolean isBrokenBy(List<String> models, Map<Part, Version> versions) {
      return applies(models, versions) && !holds(needs, versions);
    }

    /** Whether the answer depends on numbers that a short version leaves out. */
    boolean isLeftOpenBy(List<String> models, Map<Part, Version> versions) {
      Version version = versions.get(needs.part);
      return version != null && applies(models, versions) && version.straddles(needs.range);
    }

    private boolean applies(List<String> models, Map<Part, Version> versions) {
      return model.map(pattern -> models.stream().anyMatch(pattern::finds)).orElse(true)
          && when.map(each -> versions.containsKey(each.part) && holds(each, versions))
              .orElse(true);
    }

    private static boolean holds(Bound bound, Map<Part, Version> versions) {
      Version version = versions.get(bound.part);
      return version == null || version.isIn(bound.range);
    }
  }

  boolean knows(Part part, Version version) {
    return version.isIn(".." + newest.getOrDefault(Words.of(part), "0"));
  }

  Optional<Version> defaultDriver(Version operator) {
    return defaultDrivers.stream()
        .filter(each -> operator.isIn(each.operator) && !operator.straddles(each.operator))
        .findFirst()
        .flatMap(each -> Version.in(each.driver));
  }

  List<String> releasesBetween(Version from, Version to) {
    return operatorReleases.stream()
        .filter(release -> !from.isIn(release + "..") && !to.isIn(".." + release))
        .toList();
  }
}
