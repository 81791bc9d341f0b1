package dev.gpumedic.facts.reach;

import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.support.document.Table;
import java.util.List;
import java.util.Optional;

/** What controllers do in response to a change, as {@code reach.yaml} has it. */
@Table("reach")
public record ReachRules(
    List<String> passiveKinds,
    List<FieldRule> fields,
    List<LabelRule> nodeLabels,
    List<CommandRule> commands) {

  /** How a controller answers a changed field. */
  public enum Response {
    NONE,
    /** The driver's pod template changes, and what it installs does not. */
    DRIVER_TEMPLATE,
    DRIVER_INSTALL,
    /** The driver's pods are deleted at once, whatever the upgrade policy says. */
    DRIVER_REMOVAL,
    TOOLKIT_RESTART,
    OPERANDS_RESTART,
    ROLLOUT,
    SCALE,
    PODS_END,
    DRIFT,
    UNKNOWN
  }

  /** What a command ends. */
  public enum Ends {
    PODS,
    DEVICE_PODS,
    SERVICE,
    LABEL,
    OBJECT
  }

  /**
   * The response to some fields of some kinds.
   *
   * @param value if given, the rule holds only for this new value
   * @param nodeLabel for drift, the label by which nodes name the object
   */
  public record FieldRule(
      List<String> kinds, List<String> under, String value, Response response, String nodeLabel) {
    boolean matches(String kind, String path, String newValue) {
      return kinds.contains(kind)
          && (value.isEmpty() || value.equals(newValue))
          && under.stream()
              .anyMatch(each -> (path + ".").startsWith(each + ".") || each.startsWith(path + "."));
    }
  }

  /** {@code key} and {@code harmless} are patterns; a label that is removed has the value "". */
  public record LabelRule(String key, String harmless, String what) {
    public boolean endsPods(String label, String value) {
      return label.matches(key) && (harmless.isEmpty() || !value.matches(harmless));
    }
  }

  /** {@code matches} is a pattern for one line. */
  public record CommandRule(String matches, Ends ends, String what) {}

  public static ReachRules of(ClusterFacts cluster) {
    return cluster.vendors().tables().get(ReachRules.class);
  }

  /** {@code path} has dots between its fields. */
  public Optional<FieldRule> field(String kind, String path, String newValue) {
    return fields.stream().filter(rule -> rule.matches(kind, path, newValue)).findFirst();
  }
}
