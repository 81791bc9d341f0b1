package dev.gpumedic.playbook.fix;

import dev.gpumedic.change.SourceChange;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.stack.ManagedBy;
import dev.gpumedic.support.document.Table;
import dev.gpumedic.support.document.Tree;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Where the vendors' charts keep the settings that fixes change. */
@Table("charts")
record ChartValues(Map<String, Chart> charts) {
  /**
   * A published chart.
   *
   * @param specOf the kind whose spec its values are
   * @param pod the fields of its DaemonSet's pod and main container that have a value
   * @param variables the values for that container's environment variables
   * @param monitorLabels the path of the value for its ServiceMonitor's labels
   */
  record Chart(
      String repository,
      String specOf,
      List<String> pod,
      Map<String, String> renamed,
      Map<String, String> variables,
      List<String> monitorLabels) {}

  /** Empty unless the chart has a value for every part of the patch. */
  Optional<Tree> values(String chartName, Ref target, Tree patch) {
    Chart chart = charts.get(chartName);
    if (chart == null || patch.fields().size() != 1) {
      return Optional.empty();
    }
    Tree labels = patch.at("metadata", "labels");
    Tree part = Tree.none();
    if (target.is(Kinds.SERVICE_MONITOR) && !labels.isNull() && !chart.monitorLabels().isEmpty()) {
      part = labels.under(chart.monitorLabels().toArray(String[]::new));
    } else if (target.is(Kinds.DAEMON_SET)) {
      part = podValues(chart, patch.at("spec", "template", "spec"));
    } else if (target.kind().equals(chart.specOf())) {
      part = patch.at("spec");
    }
    return part.fields().isEmpty() ? Optional.empty() : Optional.of(part);
  }

  /** Only for a chart that {@link #values} knows. */
  SourceChange.Release release(ManagedBy management) {
    return new SourceChange.Release(
        management.helmNamespace(),
        management.helmRelease(),
        management.chart(),
        management.chartVersion(),
        Objects.requireNonNull(charts.get(management.chart())).repository());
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
      String name = setting.getKey();
      if (!chart.pod().contains(name)) {
        return Tree.none();
      }
      values = values.with(chart.renamed().getOrDefault(name, name), setting.getValue());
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
}
