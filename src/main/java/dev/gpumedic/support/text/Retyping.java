package dev.gpumedic.support.text;

import java.util.regex.Pattern;

/**
 * The characters that a web page or an editor has replaced throughout a text. Clean JSON and YAML
 * may hold the same replacements within strings, where putting a quote back would break them.
 *
 * @param escaped whether it has HTML's entities
 * @param quotesEscaped whether those stand for its quotes too
 * @param curled whether its quotes are typographic
 */
public record Retyping(boolean escaped, boolean quotesEscaped, boolean curled) {
  private static final Pattern ANGLE_ENTITY = Pattern.compile("&(?:[lg]t|nbsp|#0*6[02]|#160);");
  private static final Pattern QUOTE_ENTITY = Pattern.compile("&(?:quot|#0*34|#x22);");

  /** A replacement counts where it outnumbers the character that it stands for. */
  public static Retyping of(String sample) {
    long quotes = count(sample, "\"");
    long quoteEntities = QUOTE_ENTITY.matcher(sample).results().count();
    boolean escaped =
        quoteEntities > quotes
            || ANGLE_ENTITY.matcher(sample).results().count() > count(sample, "<");
    return new Retyping(
        escaped, escaped && quoteEntities >= quotes, count(sample, "“”„‘") > quotes);
  }

  /** The text as it was typed, with ordinary spaces. */
  public String undo(String text) {
    String typed = escaped ? PastedText.unescaped(text, quotesEscaped) : text;
    return PastedText.spaced(curled ? PastedText.plain(typed) : typed);
  }

  private static long count(String text, String characters) {
    return text.chars().filter(each -> characters.indexOf(each) >= 0).count();
  }
}
