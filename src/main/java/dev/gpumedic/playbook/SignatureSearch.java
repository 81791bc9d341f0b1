package dev.gpumedic.playbook;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.facts.logs.DecisiveLine;
import dev.gpumedic.playbook.search.IndexedText;
import dev.gpumedic.playbook.spec.Signature;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;

/** Finds the lines of signatures in one text, in linear time whatever the pattern. */
public final class SignatureSearch {
  private final Quote in;
  private final IndexedText text;
  private final Map<String, Optional<IndexedText>> linesWithin = new ConcurrentHashMap<>();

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
    Optional<IndexedText> searched =
        signature.within().isGiven()
            ? linesWithin.computeIfAbsent(signature.within().text(), this::firstLine)
            : Optional.of(text);
    return searched
        .flatMap(each -> each.firstLine(signature.matches().text()))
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

  private Optional<IndexedText> firstLine(String pattern) {
    return text.firstLine(pattern).map(line -> new IndexedText(line, UnaryOperator.identity()));
  }
}
