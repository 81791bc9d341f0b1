package dev.gpumedic.facts.workload;

import dev.gpumedic.support.document.Regex;
import dev.gpumedic.support.document.Table;
import dev.gpumedic.support.document.Tables;
import java.util.List;

/** What manifest-shapes.yaml knows of where custom resources keep their pods. */
@Table(value = "manifest-shapes", fixed = true)
record ManifestShapes(
    List<String> counts,
    List<String> multipliers,
    Group group,
    List<String> resourceFields,
    List<String> podFields,
    List<String> makePods,
    List<String> takeTurns,
    List<String> askForNothing,
    Regex deviceFields,
    List<String> notRequests) {
  record Group(String size, String leader, String workers) {}

  static ManifestShapes builtIn() {
    return Tables.BUILT_IN.get(ManifestShapes.class);
  }
}
