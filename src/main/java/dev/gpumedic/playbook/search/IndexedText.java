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
  private final UnaryOperator<String> prepare;
  private final List<Passage> passages;

  /** {@code prepare} is costly work, such as redaction, done only on what a pattern runs on. */
  public IndexedText(String text, UnaryOperator<String> prepare) {
    this.text = text;
    this.prepare = prepare;
    this.passages = Passage.of(text);
  }

  /** The first line that matches an RE2 pattern. */
  public Optional<String> firstLine(String source) {
    LinePattern pattern = LinePattern.of(source);
    if (pattern.acrossLines()) {
      return pattern.literals().foundBy(this::holds)
          ? pattern.lineIn(prepare.apply(text))
          : Optional.empty();
    }
    for (Passage passage : passages) {
      if (passage.holds(pattern.literals())) {
        Optional<String> line = pattern.lineIn(prepare.apply(passage.text()));
        if (line.isPresent()) {
          return line;
        }
      }
    }
    return Optional.empty();
  }

  private boolean holds(String literal) {
    return passages.stream().anyMatch(passage -> passage.holds(new Literals.One(literal)));
  }
}
