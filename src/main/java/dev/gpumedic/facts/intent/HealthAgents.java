package dev.gpumedic.facts.intent;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.kube.Condition;
import dev.gpumedic.evidence.kube.Node;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.evidence.redaction.Redaction;
import java.util.List;
import java.util.stream.Stream;

/** What health agents say of a node's accelerators in its conditions. */
public final class HealthAgents {
  private HealthAgents() {}

  /** A reason that only repeats the type is left out; GKE keeps its Xids in the reason. */
  public static List<Quote> reports(Node node) {
    return faults(node)
        .map(
            each ->
                new Quote(
                    Ref.node(node.name()) + " condition " + each.type(),
                    each.status()
                        + (each.reason().isEmpty() || each.reason().startsWith(each.type())
                            ? ""
                            : " (" + Redaction.text(each.reason()) + ")")
                        + (each.message().isEmpty() ? "" : ": " + each.message())))
        .toList();
  }

  static Stream<Condition> faults(Node node) {
    return node.status().conditions().stream()
        .filter(each -> IntentRules.builtIn().reportsFault(each));
  }
}
