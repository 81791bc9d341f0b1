package dev.gpumedic.playbook.search;

import java.util.ArrayList;
import java.util.List;

/**
 * Reads the literals out of a valid RE2 pattern. What it does not model, it does not require. The
 * start of a line is read as the line break before it.
 */
final class LiteralReader {
  /** Escapes that go on past their letter: quoted text, code points and Unicode classes. */
  private static final String LONG_ESCAPES = "QxpP01234567";

  private static final char NO_LITERAL = 0;
  private static final char LAST_ASCII = 127;

  private final String pattern;
  private int at;
  private boolean understood = true;

  private LiteralReader(String pattern) {
    this.pattern = pattern;
  }

  static Literals read(String pattern) {
    LiteralReader reader = new LiteralReader(pattern);
    Literals literals = reader.alternatives();
    return reader.understood ? literals : Literals.NONE;
  }

  private Literals alternatives() {
    List<Literals> branches = new ArrayList<>();
    do {
      branches.add(sequence());
    } while (take("|"));
    return new Literals.Any(branches);
  }

  private Literals sequence() {
    List<Literals> parts = new ArrayList<>();
    StringBuilder run = new StringBuilder();
    while (at < pattern.length() && !sees("|") && !sees(")")) {
      boolean opens = take("(");
      Literals group = opens ? group() : Literals.NONE;
      char literal = opens ? NO_LITERAL : run.isEmpty() && take("^") ? '\n' : character();
      int afterAtom = at;
      boolean required = skipRepetition();
      if (required && literal != NO_LITERAL) {
        run.append(Character.toLowerCase(literal));
      }
      if (literal == NO_LITERAL || at > afterAtom) {
        end(run, parts);
      }
      if (required && opens) {
        parts.add(group);
      }
    }
    end(run, parts);
    return new Literals.All(parts);
  }

  private static void end(StringBuilder run, List<Literals> parts) {
    if (!run.isEmpty()) {
      parts.add(new Literals.One(run.toString()));
      run.setLength(0);
    }
  }

  private Literals group() {
    if (take("?")) {
      skipUntil(":>)");
      if (take(")")) {
        // A repetition after flags belongs to what stood before them.
        understood &= !(sees("*") || sees("?") || sees("{"));
        return Literals.NONE;
      }
      at++;
    }
    Literals inside = alternatives();
    take(")");
    return inside;
  }

  /** The one character that the next item stands for, if it stands for one. */
  private char character() {
    char first = pattern.charAt(at++);
    if (first == '[') {
      skipClass();
      return NO_LITERAL;
    }
    if (first == '\\') {
      char escaped = pattern.charAt(at++);
      understood &= LONG_ESCAPES.indexOf(escaped) < 0;
      if (!understood) {
        at = pattern.length();
      }
      return Character.isLetterOrDigit(escaped) || escaped > LAST_ASCII ? NO_LITERAL : escaped;
    }
    return first > LAST_ASCII || ".^$".indexOf(first) >= 0 ? NO_LITERAL : first;
  }

  private void skipClass() {
    take("^");
    take("]");
    while (at < pattern.length() && !take("]")) {
      int named = sees("[:") ? pattern.indexOf(":]", at) : -1;
      at = named >= 0 ? named + 2 : at + (sees("\\") ? 2 : 1);
    }
  }

  /** Says whether the item before must still occur. */
  private boolean skipRepetition() {
    boolean required;
    if (take("*") || take("?")) {
      required = false;
    } else if (take("+")) {
      required = true;
    } else if (seesCount()) {
      required = !sees("{0");
      at = pattern.indexOf('}', at) + 1;
    } else {
      return true;
    }
    take("?");
    return required;
  }

  private boolean seesCount() {
    return sees("{")
        && pattern.substring(at, Math.max(at, pattern.indexOf('}', at))).matches("\\{\\d+,?\\d*");
  }

  private void skipUntil(String characters) {
    while (at < pattern.length() && characters.indexOf(pattern.charAt(at)) < 0) {
      at++;
    }
  }

  private boolean sees(String text) {
    return pattern.startsWith(text, at);
  }

  private boolean take(String text) {
    boolean seen = sees(text);
    at += seen ? text.length() : 0;
    return seen;
  }
}
