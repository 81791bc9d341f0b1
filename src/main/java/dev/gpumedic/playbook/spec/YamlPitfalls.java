package dev.gpumedic.playbook.spec;

import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Malformed;
import java.io.StringReader;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.dataformat.yaml.YAMLParser;

/**
 * Catches where YAML reads an expression or a template as its own syntax, and says how to write it.
 */
final class YamlPitfalls {
  private static final String QUOTE_IT = "put the whole value in double quotes";
  private static final Pattern NEEDS_QUOTES =
      Pattern.compile(
          "\\s*+(?:- )?(?:\\w++: ++)?(?:\\{\\{|[!@`%*&]|'[^']*+' *+\\S|\"[^\"]*+\" *+\\S|[^\"'{\\[].*: ).*");

  private YamlPitfalls() {}

  /**
   * Reads the text through.
   *
   * @throws Malformed at the first pitfall or syntax error
   */
  static void refuse(String text) {
    try (YAMLParser parser = (YAMLParser) Documents.yaml(new StringReader(text))) {
      while (parser.nextToken() != null) {
        // Both parse, and would change a condition without a word: "! node.ready" loses its "!".
        if (parser.getRawTag() != null) {
          throw Malformed.at(parser, "YAML takes a leading ! for a tag; " + QUOTE_IT);
        }
        if (parser.isCurrentAlias()) {
          throw Malformed.at(parser, "YAML aliases are not read here; write the value out");
        }
      }
    } catch (JacksonException exception) {
      throw advised(Malformed.of(exception), text);
    }
  }

  private static Malformed advised(Malformed malformed, String text) {
    String line = text.lines().skip(malformed.line() - 1L).findFirst().orElse("");
    if (malformed.problem().startsWith("Duplicate")) {
      return new Malformed(
          malformed.line(),
          "this field is given twice; put a line of --- between documents, and a dash before each step");
    }
    return NEEDS_QUOTES.matcher(line).matches() && !line.contains("\t")
        ? new Malformed(malformed.line(), "this is not YAML; check the indentation, or " + QUOTE_IT)
        : malformed;
  }
}
