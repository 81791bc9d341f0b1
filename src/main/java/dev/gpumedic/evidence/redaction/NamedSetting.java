package dev.gpumedic.evidence.redaction;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A word of a text that may name a secret, and the value after it in any common syntax: a shell's,
 * a flag's, a header's, a connection string's, JSON, YAML, TOML or XML.
 */
record NamedSetting(String text, int start, int end) {
  private static final RedactionRules RULES = RedactionRules.builtIn();
  private static final Pattern SECRET_NAME = Pattern.compile(RULES.secretNames());
  private static final Pattern HARMLESS_NAME = Pattern.compile(RULES.harmlessNames());
  private static final Pattern PASSWORD_NAME = Pattern.compile(RULES.passwordNames());
  private static final Pattern HARMLESS_VALUE = Pattern.compile(RULES.harmlessValues());
  private static final Pattern WORD_BREAK = Pattern.compile("(?<=[a-z\\d])(?=[A-Z])|[-./ ]");

  /** What a name is decided by lies at its end. */
  private static final int LONGEST_NAME = 80;

  private static final String QUOTE = "\\\\{0,3}+[\"']";

  private static final Pattern SIGN =
      Pattern.compile(
          // A pod's variable or an XML attribute, whose name and value are two fields.
          "(?<pair>(?:Q)?[,\\s]{1,64}+(?:Q)?[Vv]alue(?:Q)?[:=] ?+)".replace("Q", QUOTE)
              + "|(?<equals>(?:Q]?)?[ \\t]*+(?:=>|:?=)[ \\t]*+)".replace("Q", QUOTE)
              + "|(?<colon>(?:Q)?[ \\t]*+:[ \\t]*+)".replace("Q", QUOTE)
              + "|(?<element>>(?:<!\\[CDATA\\[)?)"
              + "|(?<item>Q, ?+(?=Q)|(?:Q)?\\r?\\n *+- ++| ++\\\\\\r?\\n\\s*+)".replace("Q", QUOTE)
              + "|(?<space> ++(?:is:? )?)");

  private static final Pattern VALUE =
      Pattern.compile(
          "(?:\\[[ \\t]*+(?=[\"'])|[bu](?=[\"']))?"
              + "(?:\"\"\"(?<long>(?s:.{0,16384}?))\"\"\""
              + "|'''(?<longLiteral>(?s:.{0,16384}?))'''"
              + "|\"(?<quoted>(?:[^\"\\\\\\n]++|\\\\.){0,512}+)"
              + "|\\\\{1,3}+\"(?<escaped>[^\"\\\\\\n]*+)"
              + "|'(?<literal>(?:[^'\\n]++|''){0,512}+(?=')|[^\\s\"'\\\\]*+)"
              + "|(?<==)\\{(?<braced>[^\\s\"'}][^\\n\"'}]*+)}"
              // Punctuation belongs to a bare value, unless another setting follows it.
              + "|(?<bare>[^\\s\"'\\\\,;&{\\[}\\]|>=](?:[^\\s\"'\\\\,;&}\\]]++"
              + "|[,;&}\\]](?=[^\\s\"'\\\\,;&{}\\]])(?!\\w++(?: \\w++)?=|\\w++:)){0,64}+))");

  private static final List<String> QUOTINGS =
      List.of("long", "longLiteral", "quoted", "escaped", "literal", "braced");

  private static final Pattern REST_OF_LINE = Pattern.compile("[^\\s\"'{\\[|>#](?:.*\\S)?");
  private static final Pattern BLOCK_START = Pattern.compile("[|>][-+]?\\r?(?=\\n)");
  private static final Pattern ELEMENT_TEXT = Pattern.compile("[^<\\]]{1,4096}+(?=</|]]>)");
  private static final Pattern PUNCTUATION = Pattern.compile("[\\s,:{}\\[\\]]*+");
  private static final Pattern WORD = Pattern.compile("[A-Za-z][a-z]*+[.:]?|\\S+:|.{1,5}");
  private static final Pattern TAG_OR_PORT = Pattern.compile("v?\\d++(?:[./@:-].*)?|latest");

  /** No word of a sentence, and no name of an object, is spelled like this. */
  private static final Pattern RANDOM =
      Pattern.compile(
          "(?=.{6})(?=.*[a-z\\d])(?!(?:[A-Z][a-z]++)++\\W?$).+[A-Z].*|(?=.*\\d)\\w{16,}");

  /** The whole name of which the character at {@code position} is a part. */
  static NamedSetting around(String text, int position) {
    int start = position;
    int end = position + 1;
    while (start > 0 && isOfName(text.charAt(start - 1))) {
      start--;
    }
    while (end < text.length() && isOfName(text.charAt(end))) {
      end++;
    }
    return new NamedSetting(text, start, end);
  }

  static boolean namesSecret(String name) {
    String words = words(name);
    return SECRET_NAME.matcher(words).find() && !HARMLESS_NAME.matcher(words).find();
  }

  static boolean isHarmless(String value) {
    return HARMLESS_VALUE.matcher(value).matches();
  }

  Optional<CredentialPatterns.Span> secret() {
    if (end == text.length() || "\\\"', \t\r\n:=>".indexOf(text.charAt(end)) < 0) {
      return Optional.empty();
    }
    Matcher sign = at(SIGN, end);
    if (!sign.lookingAt() || !namesSecret(name())) {
      return Optional.empty();
    }
    return valueAfter(sign).filter(span -> !isHarmless(text.substring(span.start(), span.end())));
  }

  private Optional<CredentialPatterns.Span> valueAfter(Matcher sign) {
    if (sign.group("element") != null) {
      return before() == '<' || before() == ':'
          ? whole(at(ELEMENT_TEXT, sign.end()), false)
          : Optional.empty();
    }
    if (sign.group("item") != null && !isFlag()) {
      return Optional.empty();
    }
    if (sign.group().matches(": +") && indent() >= 0) {
      Matcher block = at(BLOCK_START, sign.end());
      Optional<CredentialPatterns.Span> field =
          block.lookingAt()
              ? Optional.of(blockBelow(block.end()))
              : whole(at(REST_OF_LINE, sign.end()), true);
      if (field.isPresent()) {
        return field;
      }
    }
    Matcher value = at(VALUE, sign.end());
    if (!value.lookingAt()) {
      return Optional.empty();
    }
    String form =
        QUOTINGS.stream().filter(each -> value.group(each) != null).findFirst().orElse("bare");
    boolean bare = form.equals("bare");
    String found = value.group(form);
    // Only punctuation follows a quote that closes a JSON string such as "password=".
    if (PUNCTUATION.matcher(found).matches() || isProse(sign, found, bare, value.end())) {
      return Optional.empty();
    }
    boolean inDocument =
        sign.group().matches("\" *: *") || (sign.group().matches(" += *") && indent() >= 0);
    return Optional.of(
        new CredentialPatterns.Span(value.start(form), value.end(form), bare && inDocument));
  }

  /** "failed to fetch token: unexpected status" and "vault-auth:1.2" give nothing away. */
  private boolean isProse(Matcher sign, String value, boolean bare, int after) {
    if (sign.group("space") != null || sign.group("item") != null) {
      return isFlag()
          ? value.startsWith("-") || value.startsWith(",")
          : !RANDOM.matcher(value).matches();
    }
    if (sign.group().equals("= ") && bare) {
      return value.startsWith("-") || value.contains("=");
    }
    if (!bare
        || !sign.group().startsWith(":")
        || sign.group("colon") == null
        || PASSWORD_NAME.matcher(words(name())).find()) {
      return false;
    }
    if (sign.group().length() == 1 && (before() == '/' || TAG_OR_PORT.matcher(value).matches())) {
      return true;
    }
    boolean inMapping = before() == '{' || text.startsWith("}", after);
    boolean oneWord = !words(name()).contains("_");
    return !inMapping && WORD.matcher(value).matches() && (oneWord || text.startsWith(" ", after));
  }

  /** The lines of a YAML block, which are indented more than its field. */
  private CredentialPatterns.Span blockBelow(int from) {
    String deeper = "\n" + " ".repeat(indent() + 1);
    int to = from;
    while (text.startsWith(deeper, to)) {
      int next = text.indexOf('\n', to + 1);
      to = next < 0 ? text.length() : next;
    }
    return new CredentialPatterns.Span(from, to, false);
  }

  /** The name's column if it begins its line or a list's item, as a field does; otherwise -1. */
  private int indent() {
    int at = text.startsWith("- ", start - 2) ? start - 2 : start;
    while (at > 0 && (text.charAt(at - 1) == ' ' || text.charAt(at - 1) == '\t')) {
      at--;
    }
    return at == 0 || text.charAt(at - 1) == '\n' ? start - at : -1;
  }

  /** People write "API key" as two words. */
  private String name() {
    String name = text.substring(Math.max(start, end - LONGEST_NAME), end);
    if (name.equalsIgnoreCase("key") && before() == ' ' && start > 1) {
      return (text.substring(around(text, start - 2).start(), start - 1) + name)
          .toLowerCase(Locale.ROOT);
    }
    return name;
  }

  private boolean isFlag() {
    return text.charAt(start) == '-';
  }

  private char before() {
    return start == 0 ? '\n' : text.charAt(start - 1);
  }

  private Matcher at(Pattern pattern, int position) {
    return pattern.matcher(text).region(position, text.length()).useTransparentBounds(true);
  }

  private static Optional<CredentialPatterns.Span> whole(Matcher match, boolean needsQuotes) {
    return match.lookingAt()
        ? Optional.of(new CredentialPatterns.Span(match.start(), match.end(), needsQuotes))
        : Optional.empty();
  }

  private static String words(String name) {
    return WORD_BREAK.matcher(name).replaceAll("_").toLowerCase(Locale.ROOT);
  }

  private static boolean isOfName(char character) {
    return Character.isLetterOrDigit(character) || "_-.".indexOf(character) >= 0;
  }
}
