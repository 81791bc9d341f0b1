package dev.gpumedic.support.text;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Takes out of copied terminal output what the program did not mean as content. Every line keeps
 * its place.
 */
public final class PastedText {
  private static final Pattern COLOUR = Pattern.compile("\u001b\\[[0-9;?]*[A-Za-z]");
  private static final Pattern TIMESTAMP =
      Pattern.compile("(?m)^\\d{4}-\\d\\d-\\d\\dT[\\d:.]+(Z|[+-]\\d\\d:\\d\\d) ");

  private static final Pattern FENCE =
      Pattern.compile(
          "(?:```|~~~)[\\w-]*+\\s*+$|```|\\{(?:code|noformat)(?::[^}]*+)?}|</?(?:pre|code)>");
  private static final String TYPOGRAPHIC = "“”„«»‘’‚\u00a0\u202f\u2011–";
  private static final String TYPED = "\"\"\"\"\"'''  --";

  private PastedText() {}

  /** Without colour codes. */
  public static String clean(String text) {
    return text.indexOf('\u001b') < 0 ? text : COLOUR.matcher(text).replaceAll("");
  }

  /** A line without the mark that opens or closes a block of code in Markdown, Slack or Jira. */
  public static String unfenced(String line) {
    if (line.isEmpty() || "`~{<".indexOf(line.charAt(0)) < 0) {
      return line;
    }
    Matcher fence = FENCE.matcher(line);
    return fence.lookingAt() ? line.substring(fence.end()) : line;
  }

  /** With the quotes, dashes and spaces that a chat or a word processor has replaced. */
  public static String plain(String text) {
    String plain = text;
    for (int at = 0; at < TYPOGRAPHIC.length(); at++) {
      plain = plain.replace(TYPOGRAPHIC.charAt(at), TYPED.charAt(at));
    }
    return plain.replace("\u200b", "");
  }

  /** Without colour codes and the timestamps of {@code kubectl logs --timestamps}. */
  public static String log(String text) {
    return TIMESTAMP.matcher(clean(text)).replaceAll("");
  }
}
