package dev.gpumedic.playbook;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.playbook.expression.Bindings;
import dev.gpumedic.playbook.expression.ExpressionError;
import dev.gpumedic.playbook.spec.EvidenceRecipe;
import dev.gpumedic.support.document.Located;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Fills in the texts around a verdict. Evidence that they lack is wished for, but its absence only
 * leaves a text out: it is never listed as unchecked.
 */
final class VerdictTexts {
  private final Bindings bindings;
  private final MissingEvidence missingEvidence;

  VerdictTexts(Bindings bindings, MissingEvidence missingEvidence) {
    this.bindings = bindings;
    this.missingEvidence = missingEvidence;
  }

  Bindings bindings() {
    return bindings;
  }

  <T> Optional<T> attempt(Supplier<T> read) {
    try {
      return Unknown.askFor(missingEvidence::wishFor, read);
    } catch (ExpressionError mistake) {
      missingEvidence.require(MissingEvidence.of(mistake, bindings.subject()));
    }
    return Optional.empty();
  }

  void wishFor(Unknown unknown) {
    missingEvidence.wishFor(unknown);
  }

  Optional<String> text(Located template) {
    return attempt(() -> bindings.text(template));
  }

  List<Ref> refs(List<Located> expressions) {
    return expressions.stream()
        .flatMap(each -> attempt(() -> bindings.refs(each)).orElse(List.of()).stream())
        .toList();
  }

  List<Quote> quotes(List<EvidenceRecipe> evidence) {
    return evidence.stream()
        .flatMap(each -> attempt(() -> quotes(each)).orElse(List.of()).stream())
        .filter(quote -> !quote.text().isBlank())
        .toList();
  }

  private List<Quote> quotes(EvidenceRecipe evidence) {
    if (evidence.quotes().isGiven()) {
      return bindings.all(evidence.quotes(), Quote.class);
    }
    String source =
        evidence.source().isGiven()
            ? bindings.text(evidence.source())
            : bindings.subject().ref().toString();
    return List.of(new Quote(source, bindings.text(evidence.text())));
  }
}
