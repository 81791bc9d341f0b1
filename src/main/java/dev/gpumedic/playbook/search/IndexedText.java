package dev.gpumedic.playbook.search;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * A text that is read once and then searched for many patterns. A pattern runs only on the passages
 * that hold its literals.
 */
public final class IndexedText {
  private final String text;
  private final UnaryOperator<String> mask;
  private final List<TextBlock> passages;

  /** {@code mask} is costly, so it is applied only to a passage that is about to be quoted. */
  public IndexedText(String text, UnaryOperator<String> mask) {
    this.text = text;
    this.mask = mask;
    this.passages = TextBlock.of(text);
  }

  /** The first line that matches an RE2 pattern. */
  public Optional<String> firstLine(String source) {
    LinePattern pattern = LinePattern.of(source);
    if (pattern.acrossLines()) {
      return pattern.literals().foundBy(this::holds) ? lineIn(text, pattern) : Optional.empty();
    }
    for (TextBlock passage : passages) {
      // A busy log has all of a pattern's words in every passage, but seldom in one line.
      if (pattern.mayWrap()
          ? passage.holds(pattern.literals())
          : passage
              .linesHolding(pattern.literals())
              .anyMatch(line -> pattern.lineIn(line).isPresent())) {
        Optional<String> line = lineIn(passage.text(), pattern);
        if (line.isPresent()) {
          return line;
        }
      }
    }
    return Optional.empty();
  }

  private Optional<String> lineIn(String part, LinePattern pattern) {
    return pattern
        .lineIn(part)
        .flatMap(
            raw -> {
              String masked = mask.apply(part);
              return masked.equals(part) ? Optional.of(raw) : pattern.lineIn(masked);
            });
  }

  private boolean holds(String literal) {
    return passages.stream().anyMatch(passage -> passage.holds(new Literals.One(literal)));
  }
}
