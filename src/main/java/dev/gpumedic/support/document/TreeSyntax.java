package dev.gpumedic.support.document;

import java.io.StringWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.dataformat.yaml.YAMLFactory;
import tools.jackson.dataformat.yaml.YAMLWriteFeature;
import tools.jackson.dataformat.yaml.util.StringQuotingChecker;

/** Reads and writes a {@link Tree} through Jackson's streaming interfaces. */
final class TreeSyntax {
  private TreeSyntax() {}

  static Tree read(JsonParser parser) {
    switch (parser.currentToken()) {
      case START_OBJECT -> {
        Map<String, Tree> fields = new LinkedHashMap<>();
        for (String key = parser.nextName(); key != null; key = parser.nextName()) {
          parser.nextToken();
          fields.put(key, read(parser));
        }
        return new Tree.Fields(fields);
      }
      case START_ARRAY -> {
        List<Tree> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          items.add(read(parser));
        }
        return new Tree.Items(items);
      }
      case VALUE_NULL -> {
        return Tree.none();
      }
      case VALUE_TRUE, VALUE_FALSE -> {
        return Tree.of(parser.getBooleanValue());
      }
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> {
        return new Tree.Literal(parser.getNumberValue().toString());
      }
      default -> {
        return Tree.of(parser.getString());
      }
    }
  }

  static String json(Tree tree) {
    return escaped(
        written(tree, text -> Documents.JSON.createGenerator(ObjectWriteContext.empty(), text)));
  }

  static String prettyJson(Tree tree) {
    ObjectWriteContext indented =
        new ObjectWriteContext.Base() {
          @Override
          public PrettyPrinter getPrettyPrinter() {
            DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
            Separators separators =
                Separators.createDefaultInstance()
                    .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                    .withArrayEmptySeparator("")
                    .withObjectEmptySeparator("");
            return new DefaultPrettyPrinter(separators)
                .withObjectIndenter(indenter)
                .withArrayIndenter(indenter);
          }
        };
    return escaped(written(tree, text -> Documents.JSON.createGenerator(indented, text)));
  }

  static String yaml(Tree tree) {
    String plain =
        written(tree, text -> Yaml.FACTORY.createGenerator(ObjectWriteContext.empty(), text));
    // YAML has escapes only between double quotes.
    return plain.chars().noneMatch(TreeSyntax::isControl)
        ? plain
        : escaped(
            written(tree, text -> Yaml.QUOTING.createGenerator(ObjectWriteContext.empty(), text)));
  }

  /** The libraries leave some characters raw that a terminal obeys, or that reorder a line. */
  private static String escaped(String document) {
    if (document.chars().noneMatch(TreeSyntax::isControl)) {
      return document;
    }
    StringBuilder shown = new StringBuilder();
    document
        .chars()
        .forEach(
            each ->
                shown.append(
                    isControl(each) ? "\\u%04x".formatted(each) : String.valueOf((char) each)));
    return shown.toString();
  }

  private static boolean isControl(int character) {
    return character != '\n'
        && switch (Character.getType(character)) {
          case Character.CONTROL,
              Character.FORMAT,
              Character.LINE_SEPARATOR,
              Character.PARAGRAPH_SEPARATOR ->
              character != '\t';
          default -> false;
        };
  }

  private static String written(Tree tree, Function<Writer, JsonGenerator> open) {
    StringWriter text = new StringWriter();
    try (JsonGenerator generator = open.apply(text)) {
      write(tree, generator);
    }
    return text.toString();
  }

  private static void write(Tree tree, JsonGenerator generator) {
    if (tree instanceof Tree.Fields) {
      generator.writeStartObject();
      tree.fields().forEach((key, value) -> write(value, generator.writeName(key)));
      generator.writeEndObject();
    } else if (tree instanceof Tree.Items) {
      generator.writeStartArray();
      tree.items().forEach(item -> write(item, generator));
      generator.writeEndArray();
    } else if (tree instanceof Tree.Text) {
      generator.writeString(tree.text());
    } else {
      switch (tree.text()) {
        case "" -> generator.writeNull();
        case "true", "false" -> generator.writeBoolean(tree.text().equals("true"));
        default -> generator.writeNumber(tree.text());
      }
    }
  }

  /** Loaded only when YAML is written. */
  private static final class Yaml {
    /** Kubernetes reads YAML 1.1, where more than the library expects is a number or a boolean. */
    private static final Pattern NOT_TEXT =
        Pattern.compile("(?i)[-+.]?\\d[\\d_.:eox+-]*|[-+]?\\.(inf|nan)|y|n|yes|no|on|off|~");

    static final YAMLFactory FACTORY =
        YAMLFactory.builder()
            .disable(YAMLWriteFeature.WRITE_DOC_START_MARKER, YAMLWriteFeature.SPLIT_LINES)
            .enable(YAMLWriteFeature.MINIMIZE_QUOTES, YAMLWriteFeature.LITERAL_BLOCK_STYLE)
            .stringQuotingChecker(
                new StringQuotingChecker.Default() {
                  @Override
                  public boolean needToQuoteValue(String value) {
                    return super.needToQuoteValue(value) || NOT_TEXT.matcher(value).matches();
                  }
                })
            .build();

    static final YAMLFactory QUOTING =
        YAMLFactory.builder()
            .disable(
                YAMLWriteFeature.WRITE_DOC_START_MARKER,
                YAMLWriteFeature.SPLIT_LINES,
                YAMLWriteFeature.MINIMIZE_QUOTES)
            .stringQuotingChecker(
                new StringQuotingChecker.Default() {
                  @Override
                  public boolean needToQuoteName(String name) {
                    return true;
                  }
                })
            .build();
  }
}
