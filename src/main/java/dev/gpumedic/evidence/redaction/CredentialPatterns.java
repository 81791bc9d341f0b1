package dev.gpumedic.evidence.redaction;

import dev.gpumedic.support.Lazy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds credentials in free text. Quotes and line ends stay, so that a file still parses. */
final class CredentialPatterns {
  /** Where a secret stands. One that {@code needsQuotes} is a bare value in a document. */
  record Span(int start, int end, boolean needsQuotes) {}

  private static final Pattern LINE_CONTENT = Pattern.compile("\\S[^\\r\\n]*+");
  private static final List<RedactionRules.Shape> SHAPES = RedactionRules.builtIn().shapes();
  private static final List<Lazy<Pattern>> PATTERNS =
      SHAPES.stream().map(shape -> new Lazy<>(() -> Pattern.compile(shape.pattern()))).toList();

  /** A hint means the index of a shape, or this one for the name of a setting. */
  private static final int NAME = SHAPES.size();

  private static final LiteralScanner<Integer> HINTS = hints();

  private final String text;
  private final List<Span> spans = new ArrayList<>();

  /** For each shape and for names, so that no part of the text is searched twice. */
  private final int[] searchedTo = new int[NAME + 1];

  private CredentialPatterns(String text) {
    this.text = text;
  }

  static String mask(String text) {
    return mask(text, find(text), 0, text.length());
  }

  /** Whether a field or a flag of this name holds a secret. Most names have no hint of one. */
  static boolean namesSecret(String name) {
    List<Integer> hints = new ArrayList<>();
    HINTS.find(name, (meaning, position) -> hints.add(meaning));
    return hints.contains(NAME) && NamedSetting.namesSecret(name);
  }

  /** In the order of the text, and not overlapping. */
  static List<Span> find(String text) {
    CredentialPatterns search = new CredentialPatterns(text);
    HINTS.find(text, search::lookAt);
    return search.merged();
  }

  /** A part of the text, with what it holds of the spans masked. */
  static String mask(String text, List<Span> spans, int from, int to) {
    if (spans.isEmpty()) {
      return text.substring(from, to);
    }
    StringBuilder masked = new StringBuilder();
    int at = from;
    for (Span span : spans) {
      int start = Math.max(from, span.start());
      int end = Math.min(to, span.end());
      if (start < end) {
        String mask = span.needsQuotes() ? '"' + Redaction.MASK + '"' : Redaction.MASK;
        masked
            .append(text, at, start)
            .append(LINE_CONTENT.matcher(text.substring(start, end)).replaceAll(mask));
        at = end;
      }
    }
    return masked.append(text, at, to).toString();
  }

  private static LiteralScanner<Integer> hints() {
    LiteralScanner<Integer> hints = new LiteralScanner<>();
    for (int shape = 0; shape < SHAPES.size(); shape++) {
      for (String hint : SHAPES.get(shape).hints()) {
        hints.add(hint, shape);
      }
    }
    RedactionRules.builtIn().nameHints().forEach(hint -> hints.add(hint, NAME));
    return hints;
  }

  private void lookAt(int meaning, int position) {
    if (position < searchedTo[meaning]) {
      return;
    }
    if (meaning == NAME) {
      NamedSetting setting = NamedSetting.around(text, position);
      List<Span> secret = setting.secret().stream().toList();
      spans.addAll(secret);
      searchedTo[NAME] = secret.isEmpty() ? setting.end() : secret.get(0).end();
    } else if (SHAPES.get(meaning).spansLines()) {
      search(meaning, position, text.length());
    } else {
      int lineEnd = text.indexOf('\n', position);
      search(meaning, text.lastIndexOf('\n', position) + 1, lineEnd < 0 ? text.length() : lineEnd);
    }
  }

  private void search(int shape, int from, int to) {
    Matcher match = PATTERNS.get(shape).get().matcher(text).region(from, to);
    while (match.find()) {
      spans.add(new Span(match.start(1), match.end(1), false));
    }
    searchedTo[shape] = to;
  }

  private List<Span> merged() {
    if (spans.size() < 2) {
      return spans;
    }
    spans.sort(
        Comparator.comparingInt(Span::start)
            .thenComparingInt(span -> -span.end())
            .thenComparing(span -> !span.needsQuotes()));
    List<Span> merged = new ArrayList<>();
    for (Span span : spans) {
      int last = merged.size() - 1;
      if (last < 0 || span.start() > merged.get(last).end()) {
        merged.add(span);
      } else if (span.end() > merged.get(last).end()) {
        Span open = merged.get(last);
        merged.set(last, new Span(open.start(), span.end(), open.needsQuotes()));
      }
    }
    return merged;
  }
}
