package dev.gpumedic.plan;

import dev.gpumedic.support.Failure;
import dev.gpumedic.support.document.Binder;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Malformed;
import dev.gpumedic.support.text.PastedText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Reads the JSON of {@code az vm list-usage} and {@code az vm list-skus}. */
public final class AzureOutput {
  /** One quota. The CLI gives the numbers as strings, the REST API as numbers. */
  record Usage(Name name, long currentValue, Optional<Long> limit) {
    String displayName() {
      return name.localizedValue().isEmpty() ? name.value() : name.localizedValue();
    }
  }

  /** {@code value} is {@code cores} or a family. */
  record Name(String value, String localizedValue) {}

  /** A size in one region. */
  record Sku(
      String resourceType,
      String name,
      String family,
      List<String> locations,
      List<Location> locationInfo,
      List<Capability> capabilities,
      List<Restriction> restrictions) {
    Optional<String> capability(String wanted) {
      return capabilities.stream()
          .filter(each -> each.name().equals(wanted))
          .map(Capability::value)
          .findFirst();
    }

    Optional<Integer> number(String wanted) {
      return capability(wanted).filter(value -> value.matches("\\d{1,6}")).map(Integer::parseInt);
    }
  }

  /** The zones of a region that have the size. */
  record Location(String location, List<String> zones) {}

  /** Such as vCPUs or GPUs. */
  record Capability(String name, String value) {}

  /** {@code type} is Location or Zone. */
  record Restriction(String type, String reasonCode, List<String> values, Where restrictionInfo) {}

  /** What a restriction covers. */
  record Where(List<String> locations, List<String> zones) {}

  /** A command's output, and its name for messages. */
  public record Text(String name, String content) {}

  private static final Pattern START = Pattern.compile("(?m)^\\s*(\\[\\s*[{\\]]|\\{)");

  private AzureOutput() {}

  static List<Usage> usages(Text text) {
    List<Usage> usages = items(text, Usage.class, "az vm list-usage");
    if (usages.stream().noneMatch(usage -> usage.limit().isPresent())) {
      throw notFrom(text, "az vm list-usage", "it contains no quota");
    }
    return usages;
  }

  static List<Sku> skus(Text text) {
    List<Sku> skus = items(text, Sku.class, "az vm list-skus");
    if (!skus.isEmpty() && skus.stream().allMatch(sku -> sku.locations().isEmpty())) {
      throw notFrom(text, "az vm list-skus", "it contains no size");
    }
    return skus.stream()
        .filter(
            sku ->
                sku.resourceType().isEmpty()
                    || sku.resourceType().equalsIgnoreCase("virtualMachines"))
        .toList();
  }

  private static <T> List<T> items(Text text, Class<T> type, String command) {
    String content = PastedText.clean(text.content());
    Matcher start = START.matcher(content);
    if (!start.find()) {
      throw notFrom(text, command, "it contains no JSON");
    }
    // A prompt or a warning may stand above; blank lines in its place keep the line numbers true.
    String json =
        content.substring(0, start.start()).replaceAll(".+", "") + content.substring(start.start());
    List<T> items = new ArrayList<>();
    try (JsonParser parser = Documents.json(json)) {
      if (parser.nextToken() == JsonToken.START_OBJECT && !skipToValue(parser)) {
        throw notFrom(text, command, "it is not a list");
      }
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(Binder.LENIENT.read(parser, type));
      }
    } catch (JacksonException exception) {
      throw notFrom(text, command, Malformed.of(exception).getMessage());
    } catch (Malformed malformed) {
      throw notFrom(text, command, malformed.getMessage());
    }
    return items;
  }

  /** The REST API wraps the list in {@code value}. */
  private static boolean skipToValue(JsonParser parser) {
    for (String field = parser.nextName(); field != null; field = parser.nextName()) {
      if (parser.nextToken() == JsonToken.START_ARRAY && field.equals("value")) {
        return true;
      }
      parser.skipChildren();
    }
    return false;
  }

  private static Failure notFrom(Text text, String command, @Nullable String problem) {
    return Failure.usage(
        text.name() + " is not the whole output of \"" + command + " -o json\": " + problem + ".");
  }
}
