package dev.gpumedic.playbook;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.facts.logs.DecisiveLine;
import dev.gpumedic.playbook.search.IndexedText;
import dev.gpumedic.playbook.spec.Signature;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Finds the lines of signatures in one text, in linear time whatever the pattern. */
public final class SignatureSearch {
  private final Quote in;
  private final IndexedText text;

  public SignatureSearch(Quote in) {
    this(in, UnaryOperator.identity());
  }

  /** For a text that is not yet redacted: {@code mask} is applied to whatever is quoted. */
  public SignatureSearch(Quote in, UnaryOperator<String> mask) {
    this.in = in;
    text = new IndexedText(in.text(), mask);
  }

  /** The first line that matches, with the text's source. */
  public Optional<Quote> find(Signature signature) {
    return text.firstLine(signature.matches().text())
        .filter(
            line ->
                !signature.unless().isGiven()
                    || text.firstLine(signature.unless().text()).isEmpty())
        .map(line -> new Quote(in.source(), line));
  }

  /** Whether it stands near the error that ended the program, or anywhere if none did. */
  boolean findsInLastFailure(Signature signature) {
    return new SignatureSearch(new Quote(in.source(), DecisiveLine.lastFailure(in.text())))
        .find(signature)
        .isPresent();
  }
}
