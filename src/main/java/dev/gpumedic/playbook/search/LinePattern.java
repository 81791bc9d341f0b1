package dev.gpumedic.playbook.search;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.gpumedic.support.Lazy;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** An RE2 pattern. Most never meet a text with their literals, and so are never compiled. */
public final class LinePattern {
  private static final int LONGEST_WORD = 40;
  private static final int LONGEST_QUOTE = 600;
  private static final Map<String, LinePattern> BY_SOURCE = new ConcurrentHashMap<>();

  /** A line break, an end of the whole text, or the flag that lets a dot match a line break. */
  private static final java.util.regex.Pattern ACROSS_LINES =
      java.util.regex.Pattern.compile(
          "(?<!\\[\\^|\\[\\^.)\\\\n|\\\\[Az]|\\(\\?[imU]*s|\\\\s\\\\S|\n");

  /** A class of characters that may hold a line break. */
  private static final java.util.regex.Pattern MAY_WRAP =
      java.util.regex.Pattern.compile("\\\\[sWDxpPt0-7]|\\[:|\\[\\^(?![^\\]]*\\\\n)");

  private final Literals literals;
  private final boolean mayWrap;
  private final boolean acrossLines;
  private final Lazy<Pattern> compiled;

  private LinePattern(String source) {
    literals = LiteralReader.read(source);
    acrossLines = ACROSS_LINES.matcher(source).find();
    mayWrap = MAY_WRAP.matcher(source).find();
    compiled = new Lazy<>(() -> compile(source));
  }

  static LinePattern of(String source) {
    return BY_SOURCE.computeIfAbsent(source, LinePattern::new);
  }

  /**
   * The pattern as a search reads it.
   *
   * @throws com.google.re2j.PatternSyntaxException if it is not one
   */
  public static Pattern compile(String source) {
    return Pattern.compile(source, Pattern.MULTILINE);
  }

  Literals literals() {
    return literals;
  }

  /** Whether it is written to match more than one line, and so must see the whole text. */
  boolean acrossLines() {
    return acrossLines;
  }

  /** Whether a match may go on in the next line, as where a terminal has wrapped it. */
  boolean mayWrap() {
    return mayWrap;
  }

  /** The first line that matches; of a long line, the part around the match. */
  Optional<String> lineIn(String text) {
    Matcher match = compiled.get().matcher(text);
    if (!match.find()) {
      return Optional.empty();
    }
    int lineStart = text.lastIndexOf('\n', match.start()) + 1;
    int lineEnd = text.indexOf('\n', Math.max(match.start(), match.end() - 1));
    int end = lineEnd < 0 ? text.length() : lineEnd;
    int from = Math.min(end, Math.max(lineStart, Math.min(match.start(), end - LONGEST_QUOTE)));
    int to = Math.min(end, from + LONGEST_QUOTE);
    return Optional.of(
        text.substring(wordEdge(text, from, lineStart), wordEdge(text, to, end)).strip());
  }

  /** The nearest space on the way to {@code limit}, so that a quote has whole words. */
  private static int wordEdge(String text, int from, int limit) {
    int step = Integer.signum(limit - from);
    for (int at = from; Math.abs(at - from) <= LONGEST_WORD; at += step) {
      if (at == limit || Character.isWhitespace(text.charAt(at))) {
        return at;
      }
    }
    return from;
  }
}
