package dev.gpumedic.playbook;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.playbook.spec.Cause;
import dev.gpumedic.playbook.spec.Signature;
import dev.gpumedic.support.document.Located;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Gives a team's own signatures the last word on a failure that no playbook explains. */
public final class SiteSignatures {
  public static final String SET = "unexplained";

  private SiteSignatures() {}

  /** The conclusion itself, unless it is unexplained and a signature knows better. */
  static Conclusion explain(Conclusion conclusion, PlaybookRunner runner) {
    List<Signature> signatures =
        conclusion.cause().unexplained() ? runner.knowledge().signatures(SET) : List.of();
    if (signatures.isEmpty()) {
      return conclusion;
    }
    List<Quote> texts = new ArrayList<>(conclusion.evidence());
    if (conclusion.subject() instanceof PodFacts pod) {
      conclusion.wishing(() -> pod.trouble().logs()).ifPresent(texts::addAll);
    }
    List<SignatureSearch> searches = texts.stream().map(SignatureSearch::new).toList();
    for (Signature signature : signatures) {
      List<Cause> causes =
          signature.candidates().stream()
              .map(Located::text)
              .map(runner.knowledge()::requireCause)
              .filter(cause -> cause.isFor(conclusion.cause().subjectKind()))
              .toList();
      Optional<Quote> line =
          searches.stream().flatMap(search -> search.find(signature).stream()).findFirst();
      if (line.isPresent() && !causes.isEmpty()) {
        return new Conclusion(
            causes.get(0),
            runner.wording(conclusion.subject(), line.get().text()),
            causes.stream().skip(1).map(Cause::name).toList(),
            () -> Stream.concat(line.stream(), conclusion.evidence().stream()).toList());
      }
    }
    return conclusion;
  }
}
