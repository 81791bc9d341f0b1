package dev.gpumedic.support.text;

import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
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
          "(?:```|~~~)[\\w-]*+\\s*+$|```|\\{(?:code|noformat)(?::[^}]*+)?}|(?:</?(?:pre|code)(?: [^>]*+)?>)++"
              + "|\\w[^`]*+```(?=Name: |apiVersion: |\\{$)");
  private static final List<String> LINE_ENDS =
      List.of("```", "{code}", "{noformat}", "</pre>", "</code>", "<br>", "<br/>", "<br />");
  private static final Pattern PROMPT =
      Pattern.compile(
          "(?:\\(\\S+\\) )?(?:\\[?[\\w.-]+@[^$#%]{1,200}[$#%]|PS [^>]{1,200}>|[$%❯➜])(?: |$)");
  private static final Pattern ENTITY =
      Pattern.compile("&(?:(lt|gt|amp|quot|apos|nbsp)|#(\\d{2,4})|#[xX](\\p{XDigit}{2,4}));");
  private static final Map<String, Character> ENTITIES =
      Map.of("lt", '<', "gt", '>', "amp", '&', "quot", '"', "apos", '\'', "nbsp", ' ');
  private static final Pattern OTHER_SPACE =
      Pattern.compile("[\\u00a0\\u2000-\\u200a\\u202f\\u3000]");
  private static final String TYPOGRAPHIC = "“”„«»‘’‚\u00a0\u202f\u2011–";
  private static final String TYPED = "\"\"\"\"\"'''  --";

  private PastedText() {}

  /** Without colour codes. */
  public static String clean(String text) {
    return text.indexOf('\u001b') < 0 ? text : COLOUR.matcher(text).replaceAll("");
  }

  /** A line without the mark that opens or closes a block of code in Markdown, Slack or Jira. */
  public static String unfenced(String line) {
    String rest = line;
    if (!line.startsWith(" ")) {
      Matcher fence = FENCE.matcher(line);
      rest = fence.lookingAt() ? line.substring(fence.end()) : line;
    }
    for (String end : LINE_ENDS) {
      // One that stands alone and indented belongs to a text within the YAML.
      if (rest.endsWith(end) && !rest.stripLeading().equals(end)) {
        rest = rest.substring(0, rest.length() - end.length());
      }
    }
    return rest;
  }

  /** Whether the line starts with a shell's prompt. */
  public static boolean isPrompt(String line) {
    return PROMPT.matcher(line).lookingAt();
  }

  /** Without HTML's entities; those of quotes stay unless {@code quotesToo}. */
  public static String unescaped(String text, boolean quotesToo) {
    return ENTITY
        .matcher(text)
        .replaceAll(
            entity -> {
              char meant = meaning(entity);
              boolean stays = meant < ' ' || (!quotesToo && (meant == '"' || meant == '\''));
              return Matcher.quoteReplacement(stays ? entity.group() : String.valueOf(meant));
            });
  }

  private static char meaning(MatchResult entity) {
    if (entity.group(1) != null) {
      return ENTITIES.getOrDefault(entity.group(1), '&');
    }
    return (char)
        (entity.group(2) != null
            ? Integer.parseInt(entity.group(2))
            : Integer.parseInt(entity.group(3), 16));
  }

  /** Web pages and chats indent with spaces that JSON and YAML do not take for spaces. */
  public static String spaced(String text) {
    for (int at = 0; at < text.length(); at++) {
      if (text.charAt(at) >= 0xa0) {
        return OTHER_SPACE.matcher(text).replaceAll(" ").replace("\u200b", "");
      }
    }
    return text;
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
