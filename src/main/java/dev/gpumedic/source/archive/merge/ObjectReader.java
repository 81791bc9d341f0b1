package dev.gpumedic.source.archive.merge;

import dev.gpumedic.evidence.kube.ApiObject;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.source.archive.input.InputLimits;
import dev.gpumedic.support.document.Binder;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Malformed;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.support.text.TextFile;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectWriteContext;

/** Reads a bare object, a List, a typed list or a bare array, one object at a time. */
final class ObjectReader {
  private record Header(String apiVersion, String kind) {}

  private record Kindless(String json, int line) {}

  /** Fields near the end of an object as kubectl prints it. YAML that is cut short still parses. */
  private static final Map<String, List<String>> LATE_FIELDS =
      Map.of(
          "Pod", List.of("status", "phase"),
          "Node", List.of("status", "nodeInfo", "osImage"),
          "DaemonSet", List.of("status", "numberReady"),
          "Deployment", List.of("status"),
          "ReplicaSet", List.of("status"),
          "StatefulSet", List.of("status"),
          "Job", List.of("status"));

  private static final Pattern WHOLE_NUMBER = Pattern.compile("0|-?[1-9]\\d{0,17}");

  private final JsonParser parser;
  private final boolean yaml;
  private final Optional<Kind<?>> expected;
  private final MergedInputs inputs;
  private final Map<Kind<?>, Set<String>> namespaces = new LinkedHashMap<>();
  private final List<Kindless> kindless = new ArrayList<>();

  /** {@code expected} is the kind that the file's place in a layout promises. */
  ObjectReader(JsonParser parser, boolean yaml, Optional<Kind<?>> expected, MergedInputs inputs) {
    this.parser = parser;
    this.yaml = yaml;
    this.expected = expected;
    this.inputs = inputs;
  }

  /** Reads the document at the parser's current token. Empty if no cluster printed it. */
  Optional<SavedDocument> read() {
    if (parser.currentToken() == JsonToken.START_ARRAY) {
      readItems();
      return expected.isEmpty() && namespaces.isEmpty()
          ? Optional.empty()
          : Optional.of(new SavedDocument("List", true, namespaces));
    }
    if (parser.currentToken() != JsonToken.START_OBJECT) {
      return Optional.empty();
    }
    Tree top = Tree.mapping();
    boolean hasItems = false;
    for (String name = parser.nextName(); name != null; name = parser.nextName()) {
      JsonToken value = parser.nextToken();
      if (name.equals("items") && value == JsonToken.START_ARRAY) {
        readItems();
      } else if (name.matches("apiVersion|kind|metadata|spec|status") || top.fields().size() < 64) {
        top = top.with(name, Documents.read("[" + copy() + "]", Tree.class).items().get(0));
      } else {
        parser.skipChildren();
      }
      hasItems |= name.equals("items");
    }
    return hasItems ? list(top) : single(top);
  }

  private Optional<SavedDocument> list(Tree top) {
    String kindName = top.at("kind").text();
    if (!kindName.endsWith("List")) {
      boolean ours = !top.at("apiVersion").isNull() || !namespaces.isEmpty();
      if (yaml && ours) {
        throw Malformed.at(parser, "the list ends before its \"kind: List\", so it is cut short");
      }
      if (!ours && expected.isEmpty()) {
        return Optional.empty();
      }
    }
    SavedDocument document =
        new SavedDocument(kindName, top.at("metadata", "continue").text().isEmpty(), namespaces);
    document
        .listed()
        .filter(kind -> isOfGroup(kind, top.at("apiVersion").text()))
        .ifPresent(kind -> kindless.forEach(item -> add(kind, item.json(), item.line())));
    return Optional.of(document);
  }

  private Optional<SavedDocument> single(Tree object) {
    String kindName = object.at("kind").text();
    boolean fromCluster =
        !object.at("metadata", "uid").isNull()
            || !object.at("metadata", "resourceVersion").isNull()
            || !object.at("status").fields().isEmpty();
    Optional<Kind<?>> kind = kindOf(new Header(object.at("apiVersion").text(), kindName));
    if (kindName.isEmpty() || (!fromCluster && (expected.isEmpty() || !kind.equals(expected)))) {
      return Optional.empty();
    }
    List<String> late = LATE_FIELDS.getOrDefault(kindName, List.of());
    if (yaml && kind.isPresent() && object.at(late.toArray(String[]::new)).isNull()) {
      throw Malformed.at(
          parser,
          "the %s ends before its %s, so it is cut short"
              .formatted(kindName, String.join(".", late)));
    }
    kind.ifPresent(known -> add(known, object.json(), 1));
    return Optional.of(new SavedDocument(kindName, false, namespaces));
  }

  private void readItems() {
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      int line = parser.currentTokenLocation().getLineNr();
      if (parser.currentToken() != JsonToken.START_OBJECT) {
        if (expected.isPresent() || parser.currentToken() == null) {
          throw Malformed.at(parser, "this item is not an object");
        }
        parser.skipChildren();
      } else if (expected.isPresent() && !inputs.keepsWhole()) {
        stream(expected.get());
      } else {
        readItem(copy(), line);
      }
    }
  }

  private void readItem(String json, int line) {
    Header header = bind(json, Header.class, line);
    if (!header.kind().isEmpty()) {
      kindOf(header).ifPresent(kind -> add(kind, json, line));
    } else if (expected.isPresent()) {
      add(expected.get(), json, line);
    } else {
      // A typed list in YAML names its kind after its items.
      inputs.hold(json.length());
      kindless.add(new Kindless(json, line));
    }
  }

  private <T extends ApiObject> void stream(Kind<T> kind) {
    T object = Binder.LENIENT.read(parser, kind.type());
    note(kind, object, parser.currentTokenLocation().getLineNr());
    inputs.add(kind, object, Optional.empty());
  }

  private <T extends ApiObject> void add(Kind<T> kind, String json, int line) {
    T object = bind(json, kind.type(), line);
    note(kind, object, line);
    inputs.add(kind, object, Optional.of(json));
  }

  private void note(Kind<?> kind, ApiObject object, int line) {
    if (object.name().isEmpty()) {
      throw new Malformed(line, "this " + kind.name() + " has no metadata.name");
    }
    namespaces.computeIfAbsent(kind, unused -> new TreeSet<>()).add(object.namespace());
  }

  private static <T> T bind(String json, Class<T> type, int line) {
    try {
      return Documents.read(json, type);
    } catch (Malformed malformed) {
      throw new Malformed(line, "in the object that starts here, " + malformed.problem());
    }
  }

  /** Kyverno has a ClusterPolicy too, and Knative a Service. */
  private Optional<Kind<?>> kindOf(Header header) {
    return inputs.kinds().stream()
        .filter(kind -> kind.name().equals(header.kind()) && isOfGroup(kind, header.apiVersion()))
        .findFirst();
  }

  private static boolean isOfGroup(Kind<?> kind, String apiVersion) {
    return apiVersion.isEmpty()
        || apiVersion.substring(0, Math.max(apiVersion.indexOf('/'), 0)).equals(kind.group());
  }

  /** The current value as compact JSON, without managed fields, which are half of a pod. */
  private String copy() {
    StringWriter json = new StringWriter();
    try (JsonGenerator out = Documents.JSON.createGenerator(ObjectWriteContext.empty(), json)) {
      int depth = copyToken(out);
      while (depth > 0) {
        parser.nextToken();
        depth += copyToken(out);
        if (json.getBuffer().length() > TextFile.LIMIT_BYTES) {
          throw Malformed.at(
              parser, "one object exceeds the limit of " + InputLimits.size(TextFile.LIMIT_BYTES));
        }
      }
    }
    return json.toString();
  }

  /** Returns the change of depth. */
  private int copyToken(JsonGenerator out) {
    JsonToken token = parser.currentToken();
    if (token == null) {
      throw Malformed.at(parser, "the document is cut short");
    }
    if (token == JsonToken.PROPERTY_NAME && parser.currentName().equals("managedFields")) {
      parser.nextToken();
      parser.skipChildren();
    } else if (yaml && token.isNumeric() && !WHOLE_NUMBER.matcher(parser.getString()).matches()) {
      // A hash such as 5e1234 or a version such as 1.10 keeps its spelling.
      out.writeString(parser.getString());
    } else {
      out.copyCurrentEventExact(parser);
    }
    return token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
  }
}
