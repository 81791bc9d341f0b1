package dev.gpumedic.facts.intent;

import dev.gpumedic.evidence.kube.Node;
import dev.gpumedic.evidence.kube.Taint;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.support.Words;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What shows that a person or a health agent took a node out of service. A bare cordon does not.
 */
public final class OutOfService {
  static final String CORDON = "unschedulable";
  private static final IntentRules RULES = IntentRules.builtIn();

  private OutOfService() {}

  /** The same as {@link #of}, or empty. */
  public static String reason(NodeFacts node) {
    return of(node.object()).orElse("");
  }

  /** Who did it and why, as sentences. */
  public static Optional<String> of(Node recorded) {
    Node node = QuarantineRecord.removedIfEnded(recorded);
    List<String> marks = marks(node);
    Optional<IntentRules.Agent> agent = agent(node);
    if (marks.isEmpty() && agent.isEmpty()) {
      return Optional.empty();
    }
    String who = who(node).map(name -> " by " + name).orElse("");
    return Optional.of(
        "%s was taken out of service%s%s. %s"
            .formatted(
                node.name(),
                who,
                marks.isEmpty() ? "" : ": it has " + Words.list(marks),
                agent.map(IntentRules.Agent::warning).orElse(""))
            .strip());
  }

  /** What says so besides gpumedic's own record, as sentences. */
  public static Optional<String> othersOn(Node recorded) {
    Node node = QuarantineRecord.removedFrom(recorded);
    List<String> marks = marks(node);
    return agent(node).isPresent()
        ? of(node)
        : Optional.of(marks)
            .filter(some -> !some.isEmpty())
            .map(some -> node.name() + " has " + Words.list(some) + ".");
  }

  /** Whether the taint reports a fault or maintenance, and reserves nothing. */
  public static boolean isMark(Taint taint) {
    return RULES.isReason(taint.key(), taint.value());
  }

  static Optional<IntentRules.Agent> agent(Node node) {
    List<String> signs =
        Stream.concat(marks(node).stream(), node.metadata().managerOf(CORDON).stream()).toList();
    return RULES.agents().stream()
        .filter(each -> signs.stream().anyMatch(each.mark()::finds))
        .findFirst();
  }

  static Optional<String> who(Node node) {
    return agent(node)
        .map(IntentRules.Agent::name)
        .or(() -> SettingOwners.of(node.metadata(), CORDON));
  }

  private static List<String> marks(Node node) {
    return Stream.of(
            SettingOwners.marks(node.metadata())
                .filter(mark -> RULES.isReason(mark.getKey(), mark.getValue()))
                .sorted(Comparator.comparing(mark -> !mark.getKey().contains("reason")))
                .map(mark -> written(mark.getKey(), SettingOwners.shown(mark.getValue()))),
            node.spec().taints().stream()
                .filter(OutOfService::isMark)
                .map(taint -> "the taint " + taint),
            HealthAgents.faults(node)
                .map(each -> "the condition " + each.type() + "=" + each.status()))
        .flatMap(Function.identity())
        .toList();
  }

  private static String written(String key, String value) {
    return value.isEmpty() ? key : key + "=" + value;
  }
}
