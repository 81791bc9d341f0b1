package dev.gpumedic.facts.intent;

import dev.gpumedic.evidence.kube.Condition;
import dev.gpumedic.support.document.Regex;
import dev.gpumedic.support.document.Table;
import dev.gpumedic.support.document.Tables;
import java.util.List;

/** The patterns of {@code intent.yaml}. */
@Table(value = "intent", fixed = true)
record IntentRules(
    Regex reasons,
    Regex notReasons,
    Regex owners,
    List<Agent> agents,
    Regex faultWhenTrue,
    Regex faultWhenFalse,
    Regex faultReasons,
    Regex acceleratorWords,
    Regex plainWords) {
  /** A program that takes nodes out of service. */
  record Agent(String name, Regex mark, String warning) {}

  static IntentRules builtIn() {
    return Tables.BUILT_IN.get(IntentRules.class);
  }

  boolean reportsFault(Condition condition) {
    return condition.holds()
        ? faultWhenTrue.finds(condition.type())
            || faultReasons.finds(condition.type() + " " + condition.reason())
        : condition.status().equals("False") && faultWhenFalse.finds(condition.type());
  }

  boolean isReason(String key, String value) {
    return reasons.finds(key + "=" + value) && !notReasons.finds(key + "=" + value);
  }
}
