package dev.gpumedic.evidence.redaction;

import dev.gpumedic.support.document.Table;
import dev.gpumedic.support.document.Tables;
import java.util.List;

/** The patterns of {@code redaction.yaml}, which explains each. */
@Table(value = "redaction", fixed = true)
record RedactionRules(
    String keptVariables,
    String secretVariables,
    List<String> nameHints,
    String secretNames,
    String harmlessNames,
    String passwordNames,
    String harmlessValues,
    String referenceFields,
    List<Shape> shapes) {

  static RedactionRules builtIn() {
    return Tables.BUILT_IN.get(RedactionRules.class);
  }

  /** A secret of a known form, which is the pattern's one group. */
  record Shape(List<String> hints, boolean spansLines, String pattern) {}
}
