package dev.gpumedic.playbook.draft;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.gpumedic.support.document.Table;
import dev.gpumedic.support.document.Tables;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Turns one line into a pattern that the same error matches another time, in another place. */
final class DraftPattern {
  private static final int LONGEST = 240;
  private static final int FEWEST_LETTERS = 6;
  private static final String SPECIAL = "\\.+*?()|[]{}^$";
  private static final Parts PARTS = Tables.BUILT_IN.get(Parts.class);

  /** The patterns of {@code line-parts.yaml}. */
  @Table(value = "line-parts", fixed = true)
  public record Parts(String prefix, String kept, List<String> variable) {}

  private DraftPattern() {}

  /**
   * Empty if too little of the line is constant to tell it from others.
   *
   * @param names those of the objects that it is about, which vary too
   */
  static Optional<String> of(String whole, Collection<String> names) {
    String line = whole.lines().findFirst().orElse("");
    BitSet variable = spans(PARTS.prefix(), line);
    PARTS.variable().forEach(pattern -> variable.or(spans(pattern, line)));
    variable.andNot(spans(PARTS.kept(), line));
    names.stream()
        .filter(name -> !name.isEmpty())
        .forEach(name -> variable.or(spans("\\b" + Pattern.quote(name) + "\\b", line)));
    variable.or(spans("[\\p{C}\\p{Zl}\\p{Zp}]|\\s\\s+", line));
    // Punctuation between two variable parts belongs to them.
    for (int at = variable.nextClearBit(0); at < line.length(); ) {
      int next = variable.nextSetBit(at);
      int end = next < 0 ? line.length() : next;
      if (line.substring(at, end).chars().noneMatch(Character::isLetterOrDigit)) {
        variable.set(at, end);
      }
      at = variable.nextClearBit(end);
    }
    return spell(line, variable);
  }

  private static Optional<String> spell(String line, BitSet variable) {
    int from = 0;
    int to = line.length();
    while (from < to && !isConstantWord(line, variable, from)) {
      from++;
    }
    to = Math.min(to, from + LONGEST);
    while (to > from && !isConstantWord(line, variable, to - 1)) {
      to--;
    }
    StringBuilder pattern = new StringBuilder();
    int letters = 0;
    for (int at = from; at < to; at++) {
      char character = line.charAt(at);
      if (!variable.get(at)) {
        pattern.append(SPECIAL.indexOf(character) < 0 ? "" : "\\").append(character);
        letters += Character.isLetter(character) ? 1 : 0;
      } else if (!variable.get(at - 1)) {
        pattern.append(".+");
      }
    }
    // Error 70 is not error 700.
    boolean endsInCode = to > from && Character.isDigit(line.charAt(to - 1));
    return letters < FEWEST_LETTERS
        ? Optional.empty()
        : Optional.of(pattern + (endsInCode && !variable.get(to) ? "\\b" : ""));
  }

  private static boolean isConstantWord(String line, BitSet variable, int at) {
    return !variable.get(at) && Character.isLetterOrDigit(line.charAt(at));
  }

  private static BitSet spans(String pattern, String line) {
    BitSet spans = new BitSet();
    Matcher match = Pattern.compile(pattern).matcher(line);
    while (match.find()) {
      spans.set(match.start(), match.end());
    }
    return spans;
  }
}
