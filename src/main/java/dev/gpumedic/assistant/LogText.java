package dev.gpumedic.assistant;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.playbook.Knowledge;
import dev.gpumedic.playbook.SignatureSearch;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A log, and the indexes of the lines that say what went wrong. */
public record LogText(String text, Set<Integer> decisive) {
  /** The lines that a finding quotes or, failing those, the ones with a known meaning. */
  static LogText of(String text, List<Quote> quotes, Knowledge knowledge) {
    Set<Integer> quoted = lines(text, quotes);
    return new LogText(text, !quoted.isEmpty() ? quoted : lines(text, telling(text, knowledge)));
  }

  private static List<Quote> telling(String text, Knowledge knowledge) {
    SignatureSearch search = new SignatureSearch(new Quote("", text));
    return knowledge.signatures().stream()
        .filter(signature -> !signature.needsContext())
        .flatMap(signature -> search.find(signature).stream())
        .toList();
  }

  private static Set<Integer> lines(String text, List<Quote> quotes) {
    Predicate<String> holds = LogChoice.holdingOneOf(quotes);
    List<String> lines = text.lines().toList();
    return IntStream.range(0, lines.size())
        .filter(index -> holds.test(lines.get(index)))
        .boxed()
        .collect(Collectors.toSet());
  }
}
