package dev.gpumedic.facts.reach;

import dev.gpumedic.support.Lazy;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.text.Resources;
import java.util.List;
import java.util.Optional;

/** What controllers do in response to a change, as {@code reach.yaml} has it. */
public record ReachRules(
    List<String> passiveKinds,
    List<OperatorRule> operators,
    List<FieldRule> fields,
    List<LabelRule> nodeLabels,
    List<CommandRule> commands) {
  private static final Lazy<ReachRules> BUILT_IN =
      new Lazy<>(() -> Documents.read(Resources.text("reach.yaml"), ReachRules.class));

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

  /** How one vendor's operator upgrades drivers. What it does not have is empty. */
  public record OperatorRule(
      String vendor,
      String policy,
      String pool,
      String stateLabel,
      String holdLabel,
      String drainSkipLabel,
      String sparesPodsFrom) {}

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

  public static ReachRules builtIn() {
    return BUILT_IN.get();
  }

  /** {@code path} has dots between its fields. */
  public Optional<FieldRule> field(String kind, String path, String newValue) {
    return fields.stream().filter(rule -> rule.matches(kind, path, newValue)).findFirst();
  }

  /** The operator that this kind sets to work. */
  public Optional<OperatorRule> operator(String kind) {
    return operators.stream()
        .filter(rule -> rule.policy().equals(kind) || rule.pool().equals(kind))
        .findFirst();
  }

  public boolean isHold(String label) {
    return operators.stream().anyMatch(rule -> !label.isEmpty() && rule.holdLabel().equals(label));
  }
}
