package dev.gpumedic.support.document;

import dev.gpumedic.support.text.Resources;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tools.jackson.core.JsonParser;

/**
 * The knowledge that Java computes with. A table is read and bound when it is first asked for. Its
 * documents add up, a user's first: lists and patterns are joined, and of single values the first
 * wins. One with {@code replace: true} drops the later ones for the same vendor.
 */
public final class Tables {
  public static final Tables BUILT_IN = new Tables(List.of());

  /** The fields that every table's document may have. */
  static final Set<String> HEADER = Set.of("table", "vendor", "replace");

  private final List<Tree> users;
  private final Map<Class<?>, List<Tree>> documents = new ConcurrentHashMap<>();
  private final Map<List<?>, Object> bound = new ConcurrentHashMap<>();

  public Tables(List<Tree> users) {
    this.users = List.copyOf(users);
  }

  /** Where the build stores a table's built-in documents. */
  public static String resource(String table) {
    return "playbooks/tables/" + table + ".json";
  }

  /** The sum of all its documents, every vendor's too. */
  public <T> T get(Class<T> type) {
    return sum(List.of(type), type, vendor -> true);
  }

  /** The sum of this vendor's documents and then of those that name no vendor. */
  public <T> T get(Class<T> type, String vendor) {
    return sum(List.of(type, vendor), type, each -> each.isEmpty() || each.equals(vendor));
  }

  /** As {@link #get(Class, String)}, if the vendor has a document of its own. */
  public <T> Optional<T> find(Class<T> type, String vendor) {
    return vendors(type).contains(vendor) ? Optional.of(get(type, vendor)) : Optional.empty();
  }

  /** One for each vendor that has a document. A component named "vendor" says whose it is. */
  public <T> List<T> perVendor(Class<T> type) {
    return vendors(type).stream().map(vendor -> get(type, vendor)).toList();
  }

  private List<String> vendors(Class<?> type) {
    return documents(type).stream()
        .map(Tables::vendor)
        .filter(vendor -> !vendor.isEmpty())
        .distinct()
        .toList();
  }

  private <T> T sum(List<?> key, Class<T> type, Predicate<String> wanted) {
    Object known = bound.get(key);
    if (known == null) {
      List<Tree> parts = new ArrayList<>(documents(type));
      parts.removeIf(each -> !wanted.test(vendor(each)));
      if (key.size() > 1) {
        parts.sort((one, other) -> Boolean.compare(vendor(one).isEmpty(), vendor(other).isEmpty()));
      }
      Tree sum =
          parts.stream().reduce((one, other) -> add(type, one, other)).orElse(Tree.mapping());
      try (JsonParser parser = Documents.json(sum.json())) {
        parser.nextToken();
        known = Binder.STRICT.read(parser, type);
      }
      bound.put(key, known);
    }
    return type.cast(known);
  }

  private List<Tree> documents(Class<?> type) {
    return documents.computeIfAbsent(type, unused -> read(type.getAnnotation(Table.class).value()));
  }

  private List<Tree> read(String table) {
    List<Tree> all = new ArrayList<>(users);
    all.addAll(Documents.read(Resources.text(resource(table)), Tree.class).items());
    List<Tree> kept = new ArrayList<>();
    List<String> replaced = new ArrayList<>();
    for (Tree document : all) {
      if (document.at("table").text().equals(table) && !replaced.contains(vendor(document))) {
        kept.add(document);
        if (document.at("replace").text().matches("(?i)true|yes|on")) {
          replaced.add(vendor(document));
        }
      }
    }
    return kept;
  }

  private static String vendor(Tree document) {
    return document.at("vendor").text();
  }

  private static Tree add(Type type, Tree first, Tree second) {
    if (first.isNull() || second.isNull()) {
      return first.isNull() ? second : first;
    }
    Type raw = type instanceof ParameterizedType generic ? generic.getRawType() : type;
    if (raw == List.class || raw == Regex.class) {
      return new Tree.Items(
          Stream.of(first, second)
              .flatMap(each -> each instanceof Tree.Items ? each.items().stream() : Stream.of(each))
              .toList());
    }
    if (!(first instanceof Tree.Fields)) {
      return first;
    }
    Tree sum = first;
    for (Map.Entry<String, Tree> field : second.fields().entrySet()) {
      String name = field.getKey();
      sum = sum.with(name, add(fieldType(type, name), first.at(name), field.getValue()));
    }
    return sum;
  }

  private static Type fieldType(Type type, String name) {
    if (type instanceof ParameterizedType generic) {
      Type[] arguments = generic.getActualTypeArguments();
      return arguments.length == 2 ? arguments[1] : fieldType(arguments[0], name);
    }
    Class<?> plain = (Class<?>) type;
    return Stream.of(plain.isRecord() ? plain.getRecordComponents() : new RecordComponent[0])
        .filter(component -> Binder.key(component).equals(name))
        .map(RecordComponent::getGenericType)
        .findFirst()
        .orElse(Tree.class);
  }
}
