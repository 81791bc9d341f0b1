package dev.gpumedic.playbook.fix;

import dev.gpumedic.change.SourceChange;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.stack.ManagedBy;
import dev.gpumedic.support.document.Tree;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Where the vendors' charts keep the settings that fixes change. */
final class ChartValues {
  /**
   * A published chart.
   *
   * @param pod the values for the fields of the pod's spec and of its main container
   * @param variables the values for that container's environment variables
   */
  private record Chart(String repository, Map<String, String> pod, Map<String, String> variables) {}

  private static final List<String> USUAL =
      List.of(
          "tolerations",
          "nodeSelector",
          "affinity",
          "runtimeClassName",
          "priorityClassName",
          "imagePullSecrets",
          "resources",
          "securityContext");

  private static final String OPERATOR = "gpu-operator";

  private static final Map<String, Chart> CHARTS =
      Map.of(
          "nvidia-device-plugin",
          new Chart(
              "https://nvidia.github.io/k8s-device-plugin",
              usualAnd(Map.of()),
              Map.of(
                  "MIG_STRATEGY",
                  "migStrategy",
                  "FAIL_ON_INIT_ERROR",
                  "failOnInitError",
                  "DEVICE_LIST_STRATEGY",
                  "deviceListStrategy",
                  "DEVICE_ID_STRATEGY",
                  "deviceIDStrategy")),
          "dcgm-exporter",
          new Chart(
              "https://nvidia.github.io/dcgm-exporter/helm-charts",
              usualAnd(Map.of("args", "arguments")),
              Map.of()),
          OPERATOR,
          new Chart("https://helm.ngc.nvidia.com/nvidia", Map.of(), Map.of()));

  private ChartValues() {}

  /** Empty unless the chart has a value for every part of the patch. */
  static Optional<Tree> values(String chartName, Ref target, Tree patch) {
    Chart chart = CHARTS.get(chartName);
    if (chart == null || patch.fields().size() != 1) {
      return Optional.empty();
    }
    Tree part =
        switch (chartName + " " + target.kind()) {
          case OPERATOR + " clusterpolicy" -> patch.at("spec");
          case "dcgm-exporter servicemonitor" -> monitorLabels(patch.at("metadata", "labels"));
          case "dcgm-exporter daemonset", "nvidia-device-plugin daemonset" ->
              podValues(chart, patch.at("spec", "template", "spec"));
          default -> Tree.none();
        };
    return part.fields().isEmpty() ? Optional.empty() : Optional.of(part);
  }

  /** Only for a chart that {@link #values} knows. */
  static SourceChange.Release release(ManagedBy management) {
    return new SourceChange.Release(
        management.helmNamespace(),
        management.helmRelease(),
        management.chart(),
        management.chartVersion(),
        Objects.requireNonNull(CHARTS.get(management.chart())).repository());
  }

  private static Tree monitorLabels(Tree labels) {
    return labels.isNull() ? labels : labels.under("serviceMonitor", "additionalLabels");
  }

  private static Tree podValues(Chart chart, Tree spec) {
    List<Tree> containers = spec.at("containers").items();
    // The charts' securityContext is the container's.
    if (containers.size() > 1 || !spec.at("securityContext").isNull()) {
      return Tree.none();
    }
    Tree container = containers.isEmpty() ? Tree.mapping() : containers.get(0);
    Map<String, Tree> settings = new LinkedHashMap<>(spec.without("containers").fields());
    settings.putAll(container.without("name").without("env").fields());
    Tree values = Tree.mapping();
    for (Map.Entry<String, Tree> setting : settings.entrySet()) {
      String name = chart.pod().get(setting.getKey());
      if (name == null) {
        return Tree.none();
      }
      values = values.with(name, setting.getValue());
    }
    for (Tree variable : container.at("env").items()) {
      String name = chart.variables().get(variable.at("name").text());
      if (name == null) {
        return Tree.none();
      }
      String text = variable.at("value").text();
      values =
          values.with(
              name,
              text.equals("true") || text.equals("false")
                  ? Tree.of(text.equals("true"))
                  : variable.at("value"));
    }
    return values;
  }

  private static Map<String, String> usualAnd(Map<String, String> more) {
    Map<String, String> all = new HashMap<>(more);
    USUAL.forEach(field -> all.put(field, field));
    return all;
  }
}
