package dev.gpumedic.evidence.redaction;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;

/** Finds many short ASCII strings in one pass over a text, ignoring case. */
final class LiteralScanner<T> {
  private static final int ASCII = 128;

  /** By their first two characters. */
  private final List<List<Map.Entry<String, T>>> byStart =
      new ArrayList<>(Collections.nCopies(ASCII * ASCII, List.of()));

  private final boolean[] starts = new boolean[ASCII * ASCII];

  /** {@code hint} is in lower case. */
  void add(String hint, T meaning) {
    for (char second = 0; second < ASCII; second++) {
      if (hint.length() == 1 || hint.charAt(1) == second) {
        int start = hint.charAt(0) * ASCII + second;
        List<Map.Entry<String, T>> more = new ArrayList<>(byStart.get(start));
        more.add(Map.entry(hint, meaning));
        byStart.set(start, more);
        starts[start] = true;
      }
    }
  }

  /** Tells each hint's meaning and position, from the start of the text to its end. */
  void find(String text, ObjIntConsumer<T> found) {
    int first = 0;
    for (int next = 0; next < text.length(); next++) {
      int second = folded(text.charAt(next));
      int start = first * ASCII + second;
      if (starts[start]) {
        for (Map.Entry<String, T> hint : byStart.get(start)) {
          if (text.regionMatches(true, next - 1, hint.getKey(), 0, hint.getKey().length())) {
            found.accept(hint.getValue(), next - 1);
          }
        }
      }
      first = second;
    }
  }

  private static int folded(char character) {
    if (character >= 'A' && character <= 'Z') {
      return character - 'A' + 'a';
    }
    return character < ASCII ? character : 0;
  }
}
