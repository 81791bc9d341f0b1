package dev.gpumedic.view.dialogue;

import dev.gpumedic.view.text.AnsiStyle;
import dev.gpumedic.view.text.ReportLayout;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * A conversation line by line, which suits a plain SSH window and a screen reader. What is said is
 * printed as it is, so text from a cluster goes through {@link #paint} first.
 */
public interface Dialogue extends AutoCloseable {
  AnsiStyle paint();

  void say(String line);

  default void say(ReportLayout text) {
    text.toString().lines().forEach(this::say);
  }

  /** The answer, stripped; empty at Ctrl-C or the end of input. Tab offers the completions. */
  Optional<String> ask(String prompt, Collection<String> completions);

  /**
   * Lines up to one that holds only a full stop; empty at Ctrl-C, or if the input ends before any.
   *
   * @param whole whether a first line is an answer by itself, with no full stop to come
   */
  Optional<String> paste(String prompt, Predicate<String> whole);

  @Override
  void close();

  /**
   * Asks until the answer is one of the words, or the start of just one. Enter gives the first.
   *
   * @return empty at Ctrl-C or the end of input
   */
  default Optional<String> choose(List<String> words) {
    while (true) {
      Optional<String> answer = ask("[" + String.join(", ", words) + "]", words);
      Optional<String> meant = answer.flatMap(typed -> meant(words, typed));
      if (answer.isEmpty() || meant.isPresent()) {
        return meant;
      }
      say(
          paint()
              .plain(
                  "Answer one of "
                      + String.join(", ", words)
                      + ". Enter means "
                      + words.get(0)
                      + "."));
    }
  }

  /** The one word that starts with what was typed; the first, if nothing was. */
  static Optional<String> meant(List<String> words, String typed) {
    String start = typed.strip().toLowerCase(Locale.ROOT);
    List<String> meant = words.stream().filter(word -> word.startsWith(start)).toList();
    return start.isEmpty() || meant.size() == 1 ? Optional.of(meant.get(0)) : Optional.empty();
  }
}
