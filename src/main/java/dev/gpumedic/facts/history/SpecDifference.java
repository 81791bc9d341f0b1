package dev.gpumedic.facts.history;

import dev.gpumedic.evidence.kube.Container;
import dev.gpumedic.evidence.kube.PodSpec;
import dev.gpumedic.evidence.redaction.Redaction;
import dev.gpumedic.support.document.Quantity;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** One field in which two pod specs differ. A value is empty where the field is not set. */
public record SpecDifference(String field, String one, String other) {
  private static final int LONGEST_VALUE = 160;

  /** Where a pod runs is left out, and so is what Kubernetes adds to each pod on its own. */
  public static List<SpecDifference> between(PodSpec one, PodSpec other) {
    boolean named = one.allContainers().size() > 1 || other.allContainers().size() > 1;
    Map<String, String> these = fields(one, named);
    Map<String, String> those = fields(other, named);
    return Stream.concat(these.keySet().stream(), those.keySet().stream())
        .distinct()
        .filter(field -> !these.getOrDefault(field, "").equals(those.getOrDefault(field, "")))
        .map(
            field ->
                new SpecDifference(
                    field, these.getOrDefault(field, ""), those.getOrDefault(field, "")))
        .toList();
  }

  /** As a change from {@code one} to {@code other}. */
  String asChange() {
    if (one.isEmpty() || other.isEmpty()) {
      return (one.isEmpty() ? "added " : "removed ") + spelled(one + other);
    }
    return "changed " + field + " from " + cut(one) + " to " + cut(other);
  }

  /** As a contrast between the holders of {@code one} and of {@code other}. */
  public String asContrast(String first, String second) {
    if (one.isEmpty()) {
      return "%s is missing the %s that %s has".formatted(first, spelled(other), second);
    }
    return "%s has %s; %s has %s"
        .formatted(first, spelled(one), second, other.isEmpty() ? "none" : cut(other));
  }

  private String spelled(String value) {
    return value.equals(Redaction.MASK) ? field : field + ": " + cut(value);
  }

  private static String cut(String value) {
    String line = value.replaceAll("\\s+", " ");
    return line.length() > LONGEST_VALUE ? line.substring(0, LONGEST_VALUE) + "..." : line;
  }

  private static Map<String, String> fields(PodSpec spec, boolean named) {
    Map<String, String> fields = new LinkedHashMap<>();
    for (Container container : spec.allContainers()) {
      String of = named ? " of " + container.name() : "";
      fields(container).forEach((field, value) -> fields.put(field + of, value));
    }
    fields.put("runtimeClassName", spec.runtimeClassName().orElse(""));
    fields.put("serviceAccountName", spec.serviceAccountName());
    fields.put("priorityClassName", spec.priorityClassName());
    fields.put("hostNetwork", spec.hostNetwork() ? "true" : "");
    fields.put("hostPID", spec.hostPID() ? "true" : "");
    new TreeMap<>(spec.nodeSelector())
        .forEach((key, value) -> fields.put("nodeSelector " + key, value));
    for (PodSpec.Volume volume : spec.volumes()) {
      fields.put("hostPath of volume " + volume.name(), volume.hostPath().path());
      fields.put("ConfigMap of volume " + volume.name(), volume.configMap().name());
    }
    return fields;
  }

  private static Map<String, String> fields(Container container) {
    Map<String, String> fields = new LinkedHashMap<>();
    fields.put("image", container.image());
    fields.put("command", String.join(" ", container.command()));
    fields.put("args", String.join(" ", container.args()));
    container
        .env()
        .forEach(
            variable ->
                fields.put(
                    "variable " + variable.name(),
                    variable.value().isEmpty() ? Redaction.MASK : variable.value()));
    amounts("limit", container.resources().limits(), fields);
    amounts("request", container.resources().requests(), fields);
    // A mount's name can be generated for each pod, and its path cannot.
    container
        .volumeMounts()
        .forEach(mount -> fields.put("mount at " + mount.mountPath(), Redaction.MASK));
    fields.put("startupProbe", timing(container.startupProbe()));
    fields.put("livenessProbe", timing(container.livenessProbe()));
    fields.put("readinessProbe", timing(container.readinessProbe()));
    Container.SecurityContext security = container.securityContext();
    fields.put("privileged", security.privileged() ? "true" : "");
    fields.put("runAsUser", security.runAsUser().map(String::valueOf).orElse(""));
    fields.put("capabilities", String.join(",", security.capabilities().add()));
    return fields;
  }

  private static void amounts(String sort, Map<String, Quantity> given, Map<String, String> into) {
    new TreeMap<>(given)
        .forEach((resource, amount) -> into.put(resource + " " + sort, amount.toString()));
  }

  private static String timing(Optional<Container.Probe> probe) {
    return probe
        .map(
            each ->
                "delay=%ds timeout=%ds period=%ds failures=%d"
                    .formatted(
                        each.initialDelaySeconds(),
                        each.timeoutSeconds(),
                        each.periodSeconds(),
                        each.failureThreshold()))
        .orElse("");
  }
}
