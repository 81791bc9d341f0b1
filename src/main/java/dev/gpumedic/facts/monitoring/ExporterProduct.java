package dev.gpumedic.facts.monitoring;

import dev.gpumedic.support.document.Regex;
import dev.gpumedic.support.document.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One vendor's metrics exporter. What it does not have is empty.
 *
 * @param container gives it away in a container's name or image
 * @param prefix the start of its variables and of its metrics
 * @param objects names of Services and monitors that are meant for it
 * @param anyObjects names of those that are meant for some accelerator's exporter
 * @param platformLabels those of a node whose platform runs this exporter itself
 * @param model finds the device's model in its page, and {@code virtual} a virtual one in that
 */
@Table("exporter")
record ExporterProduct(
    boolean dcgm,
    Regex container,
    String prefix,
    int port,
    String policy,
    Regex objects,
    Regex anyObjects,
    Map<String, String> platformLabels,
    Setting listen,
    Setting remoteEngine,
    Counters counters,
    Retired retired,
    Regex model,
    Regex virtual,
    List<Field> dashboard) {
  record Setting(String variable, List<String> flags) {}

  /** Its list of fields, and the file names of the lists in its image. */
  record Counters(
      Setting file,
      Setting configMap,
      String usualPath,
      List<String> builtIn,
      List<String> types,
      Regex profiling) {}

  /** How to find its version, and the last one that is no longer kept up. */
  record Retired(Regex chart, Regex image, String last) {}

  /** A field that the dashboard queries, and on which devices and pages it can be expected. */
  record Field(
      String name,
      String help,
      boolean physical,
      Optional<Regex> models,
      Regex notWith,
      boolean notInOldLists) {
    /** As a counters file has it. */
    String row() {
      return name + ", gauge, " + help;
    }
  }

  boolean names(String variableOrMetric) {
    return !prefix.isEmpty() && variableOrMetric.startsWith(prefix);
  }
}
