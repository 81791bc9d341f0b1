package dev.gpumedic.change;

import dev.gpumedic.support.document.Regex;
import dev.gpumedic.support.document.Table;
import dev.gpumedic.support.document.Tables;

/** The node labels and the kinds that are orders to an operator, which then restarts pods. */
@Table(value = "change-risks", fixed = true)
public record ChangeRisks(Regex orderLabels, Regex policyKinds) {
  public static ChangeRisks builtIn() {
    return Tables.BUILT_IN.get(ChangeRisks.class);
  }
}
