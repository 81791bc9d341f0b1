package dev.gpumedic.evidence.redaction;

import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.text.Resources;
import java.util.List;

/** The patterns of {@code redaction.yaml}, which explains each. */
record RedactionRules(
    String keptVariables,
    String secretVariables,
    List<String> nameHints,
    String secretNames,
    String harmlessNames,
    String passwordNames,
    String harmlessValues,
    List<Shape> shapes) {

  static final RedactionRules BUILT_IN =
      Documents.read(Resources.text("redaction.yaml"), RedactionRules.class);

  /** A secret of a known form, which is the pattern's one group. */
  record Shape(List<String> hints, boolean spansLines, String pattern) {}
}
