package dev.gpumedic.playbook.search;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Some lines of a text, with a filter that tells at once which literals are not among them. */
final class TextBlock {
  private static final int LENGTH = 16_384;

  /** A match that runs over the end of a passage, by less than this, is whole in the next. */
  private static final int OVERLAP = 1_024;

  private static final int GRAM = 3;
  private static final int BITS_PER_CHARACTER = 4;

  private final String whole;
  private final int start;
  private final int end;
  private final int mask;
  private final BitSet grams;

  private TextBlock(String whole, int start, int end) {
    this.whole = whole;
    this.start = start;
    this.end = end;
    mask = Integer.highestOneBit((end - start + 1) * BITS_PER_CHARACTER) - 1;
    grams = new BitSet(mask + 1);
    String lower = lower();
    int gram = 0;
    for (int at = 0; at < lower.length(); at++) {
      gram = next(gram, lower.charAt(at));
      grams.set(bit(gram));
    }
  }

  /** They begin and end with a line, unless the line is longer than a passage. */
  static List<TextBlock> of(String text) {
    List<TextBlock> passages = new ArrayList<>();
    int start = 0;
    while (text.length() - start > 2 * LENGTH) {
      int next = lineStartAfter(text, start + LENGTH);
      int end = lineStartAfter(text, next + OVERLAP);
      passages.add(new TextBlock(text, start, text.charAt(end - 1) == '\n' ? end - 1 : end));
      start = next;
    }
    passages.add(new TextBlock(text, start, text.length()));
    return passages;
  }

  String text() {
    return whole.substring(start, end);
  }

  boolean holds(Literals literals) {
    return literals.foundBy(this::mayHold) && literals.foundBy(lower()::contains);
  }

  /** The lines that hold the literals each by itself. */
  Stream<String> linesHolding(Literals literals) {
    if (!literals.foundBy(this::mayHold)) {
      return Stream.empty();
    }
    Literals possible = Literals.narrowed(literals, this::mayHold);
    return Stream.of(text().split("\n", -1))
        .filter(line -> possible.foundBy(("\n" + line.toLowerCase(Locale.ROOT))::contains));
  }

  private boolean mayHold(String literal) {
    int gram = 0;
    for (int at = 0; at < literal.length(); at++) {
      gram = next(gram, literal.charAt(at));
      if (at >= GRAM - 1 && !grams.get(bit(gram))) {
        return false;
      }
    }
    return true;
  }

  /** The first line has a break before it like any other. */
  private String lower() {
    return "\n" + text().toLowerCase(Locale.ROOT);
  }

  private static int next(int gram, char character) {
    return ((gram << Byte.SIZE) | (character & 0xff)) & ((1 << (GRAM * Byte.SIZE)) - 1);
  }

  /** Fibonacci hashing, which spreads similar grams. */
  private int bit(int gram) {
    return ((gram * 0x9E3779B1) >>> 14) & mask;
  }

  private static int lineStartAfter(String text, int position) {
    int limit = Math.min(text.length(), position + LENGTH / 4);
    for (int at = position; at < limit; at++) {
      if (text.charAt(at) == '\n') {
        return at + 1;
      }
    }
    return position;
  }
}
