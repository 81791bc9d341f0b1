package dev.gpumedic.evidence;

import dev.gpumedic.support.document.Table;
import dev.gpumedic.support.document.Tables;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Asks Prometheus how busy each pod has kept its devices.
 *
 * @param metrics the exporters' activity metrics, each with its value under full load
 */
@Table(value = "device-activity", fixed = true)
public record ActivityQuery(Map<String, Integer> metrics) {
  public static final Duration WINDOW = Duration.ofHours(3);

  /**
   * The pod is in the "exported" labels where Prometheus has put the exporter's own in the others.
   */
  private static final String POD = "(namespace,pod,exported_namespace,exported_pod)";

  private static final Duration STEP = Duration.ofMinutes(10);

  /** Gives each pod's peak as a share of full load, for the pods whose history has no gap. */
  static String promQl() {
    Map<String, Integer> metrics = new TreeMap<>(Tables.BUILT_IN.get(ActivityQuery.class).metrics);
    String window = WINDOW.toMinutes() + "m";
    // Without a label of their own, "or" would keep only the first metric of each device.
    String peaks =
        metrics.entrySet().stream()
            .map(
                each ->
                    "label_replace(max_over_time(%1$s[%2$s])/%3$d,'metric','%1$s','','')"
                        .formatted(each.getKey(), window, each.getValue()))
            .collect(Collectors.joining(" or "));
    return "max by %1$s (%2$s) and count_over_time((count by %1$s (%3$s))[%4$s:%5$dm]) >= %6$d"
        .formatted(
            POD,
            peaks,
            String.join(" or ", metrics.keySet()),
            window,
            STEP.toMinutes(),
            WINDOW.dividedBy(STEP));
  }
}
