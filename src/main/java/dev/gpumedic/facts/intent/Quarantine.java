package dev.gpumedic.facts.intent;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.kube.Node;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.evidence.redaction.Redaction;
import dev.gpumedic.support.Fact;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A node is kept from new pods, and a mark on it says by whom or why. */
public record Quarantine(
    @Fact("The agent or the person, or empty") String by,
    @Fact("The reason that gpumedic quarantine recorded, or empty") String reason,
    @Fact("What putting it back by hand would do to that agent's work, or empty") String warning,
    @Fact("The labels, annotations and taints that record it") List<Quote> marks) {
  private static final int LONGEST_MARK = 400;

  /** A health agent's condition beside a bare cordon is no record of who cordoned it. */
  public static Optional<Quarantine> of(Node recorded) {
    Node node = QuarantineRecord.removedIfEnded(recorded);
    List<Quote> taints =
        node.spec().taints().stream()
            .filter(taint -> !taint.effect().equals("PreferNoSchedule"))
            .filter(OutOfService::isMark)
            .map(taint -> new Quote(Ref.node(node.name()) + " taint", taint.toString()))
            .toList();
    if (!node.spec().unschedulable() && taints.isEmpty()) {
      return Optional.empty();
    }
    Optional<IntentRules.Agent> agent = OutOfService.agent(node);
    List<Quote> marks = Stream.concat(recorded(node), taints.stream()).toList();
    return marks.isEmpty() && agent.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Quarantine(
                OutOfService.who(node).orElse(""),
                QuarantineRecord.of(node).map(QuarantineRecord::reason).orElse(""),
                agent.map(IntentRules.Agent::warning).orElse(""),
                marks));
  }

  private static Stream<Quote> recorded(Node node) {
    return SettingOwners.marks(node.metadata())
        .filter(mark -> IntentRules.builtIn().isReason(mark.getKey(), mark.getValue()))
        .sorted(Comparator.comparing(mark -> !mark.getKey().contains("reason")))
        .map(mark -> Redaction.text(mark.getKey() + "=" + mark.getValue()))
        .map(text -> text.length() > LONGEST_MARK ? text.substring(0, LONGEST_MARK) + "…" : text)
        .map(text -> new Quote(Ref.node(node.name()).toString(), text));
  }
}
