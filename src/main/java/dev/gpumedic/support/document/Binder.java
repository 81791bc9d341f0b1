package dev.gpumedic.support.document;

import com.google.re2j.PatternSyntaxException;
import dev.gpumedic.support.Spelling;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.text.Timestamps;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * Streams a document into records that hold only the fields they name, and never a null. An absent
 * field is empty: "", 0, false, the epoch, an enum's first constant, no items, a record of such
 * values, or an empty {@code Optional} where absent and empty differ. Jackson's data binding gives
 * neither that nor the start-up time.
 */
public final class Binder {
  /** Skips unknown fields, as readers of Kubernetes objects must. */
  public static final Binder LENIENT = new Binder(false);

  /** Refuses unknown fields and suggests the right one, for files that people write. */
  public static final Binder STRICT = new Binder(true);

  private static final int SHARED_TEXT_LENGTH = 96;

  /** Big clusters repeat the same labels, images and states: keep one copy of the recent ones. */
  private static final @Nullable String[] RECENT_TEXT = new String[1 << 13];

  private static final AtomicReferenceArray<@Nullable Map<String, Object>> RECENT_MAPS =
      new AtomicReferenceArray<>(1 << 10);

  /** Marks a record that may be written as just the value of its first component. */
  public interface Shorthand {}

  /** Marks a class whose constructor takes the whole value, as a {@link Tree}. */
  public interface Whole {}

  private record Shape(Object empty, Function<JsonParser, Object> reader) {
    Object read(JsonParser parser) {
      return parser.currentToken() == JsonToken.VALUE_NULL ? empty : reader.apply(parser);
    }
  }

  private final boolean strict;
  private final Map<Type, Shape> shapes = new ConcurrentHashMap<>();

  private Binder(boolean strict) {
    this.strict = strict;
  }

  /** Reads the value that starts at the parser's current token. */
  public <T> T read(JsonParser parser, Class<T> type) {
    return type.cast(shape(type).read(parser));
  }

  public <T> T empty(Class<T> type) {
    return type.cast(shape(type).empty());
  }

  private Shape shape(Type type) {
    Shape shape = shapes.get(type);
    if (shape == null) {
      shape =
          type instanceof ParameterizedType generic ? container(generic) : plain((Class<?>) type);
      shapes.put(type, shape);
    }
    return shape;
  }

  private Shape plain(Class<?> type) {
    if (type == String.class) {
      return new Shape("", Binder::text);
    } else if (type == boolean.class || type == Boolean.class) {
      return new Shape(false, Binder::truth);
    } else if (type == int.class || type == Integer.class) {
      return new Shape(0, parser -> (int) number(parser));
    } else if (type == long.class || type == Long.class) {
      return new Shape(0L, Binder::number);
    } else if (type == Instant.class) {
      return new Shape(Instant.EPOCH, Binder::instant);
    } else if (type == Quantity.class) {
      return new Shape(Quantity.ZERO, Binder::quantity);
    } else if (type == Regex.class) {
      return new Shape(Regex.anyOf(List.of()), this::regex);
    } else if (type == Tree.class) {
      return new Shape(Tree.none(), Tree::read);
    } else if (type == Located.class) {
      return new Shape(
          Located.NOTHING,
          parser -> new Located(text(parser), parser.currentTokenLocation().getLineNr()));
    }
    if (Whole.class.isAssignableFrom(type)) {
      Constructor<?> constructor = constructor(type, new Class<?>[] {Tree.class});
      return new Shape(
          create(constructor, new Object[] {Tree.mapping()}),
          parser -> create(constructor, new Object[] {Tree.read(parser)}));
    }
    return type.isEnum() ? choice(type) : record(type);
  }

  private static Shape choice(Class<?> type) {
    Map<String, Object> constants = new LinkedHashMap<>();
    for (Object constant : type.getEnumConstants()) {
      constants.put(Words.of((Enum<?>) constant), constant);
    }
    return new Shape(
        type.getEnumConstants()[0],
        parser -> {
          Object constant = constants.get(text(parser));
          if (constant == null) {
            throw wrongShape(parser, "one of " + String.join(", ", constants.keySet()));
          }
          return constant;
        });
  }

  private Shape container(ParameterizedType type) {
    Type[] arguments = type.getActualTypeArguments();
    Shape element = shape(arguments[arguments.length - 1]);
    if (type.getRawType() == Optional.class) {
      return new Shape(Optional.empty(), parser -> Optional.of(element.read(parser)));
    }
    if (type.getRawType() == List.class) {
      return new Shape(List.of(), parser -> list(parser, element));
    }
    return new Shape(Map.of(), parser -> map(parser, element));
  }

  private List<Object> list(JsonParser parser, Shape element) {
    if (strict && parser.currentToken() != JsonToken.START_ARRAY) {
      return List.of(element.read(parser)); // People may write one item without the brackets.
    }
    expect(parser, JsonToken.START_ARRAY, "a list");
    List<Object> items = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      items.add(element.read(parser));
    }
    return List.copyOf(items);
  }

  private Map<String, Object> map(JsonParser parser, Shape element) {
    expect(parser, JsonToken.START_OBJECT, "a mapping");
    Map<String, Object> entries = new LinkedHashMap<>(4);
    for (String key = parser.nextName(); key != null; key = parser.nextName()) {
      parser.nextToken();
      entries.put(key, element.read(parser));
    }
    return strict || element.empty() instanceof Tree
        ? Collections.unmodifiableMap(entries)
        : shared(entries);
  }

  /** Replicas have the same labels and resources. */
  private static Map<String, Object> shared(Map<String, Object> entries) {
    int slot = Arrays.hashCode(entries.values().toArray()) & (RECENT_MAPS.length() - 1);
    Map<String, Object> recent = RECENT_MAPS.get(slot);
    if (recent != null
        && Arrays.equals(recent.keySet().toArray(), entries.keySet().toArray())
        && entries.equals(recent)) {
      return recent;
    }
    Map<String, Object> fresh = Collections.unmodifiableMap(entries);
    RECENT_MAPS.set(slot, fresh);
    return fresh;
  }

  private Shape record(Class<?> type) {
    RecordComponent[] components = type.getRecordComponents();
    Map<String, Integer> positions = new HashMap<>();
    Shape[] fields = new Shape[components.length];
    Object[] empties = new Object[components.length];
    Class<?>[] types = new Class<?>[components.length];
    for (int at = 0; at < components.length; at++) {
      positions.put(key(components[at]), at);
      fields[at] = shape(components[at].getGenericType());
      empties[at] = fields[at].empty();
      types[at] = components[at].getType();
    }
    Constructor<?> constructor = constructor(type, types);
    Set<String> header = strict && type.isAnnotationPresent(Table.class) ? Tables.HEADER : Set.of();
    boolean hasShorthand = Shorthand.class.isAssignableFrom(type);
    return new Shape(
        create(constructor, empties),
        parser -> {
          Object[] values = empties.clone();
          if (hasShorthand && parser.currentToken() != JsonToken.START_OBJECT) {
            values[0] = fields[0].read(parser);
            return create(constructor, values);
          }
          expect(parser, JsonToken.START_OBJECT, "a mapping");
          for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            Integer at = positions.get(name);
            if (at == null && strict && !header.contains(name)) {
              throw Malformed.at(parser, unknownField(name, positions.keySet()));
            }
            parser.nextToken();
            if (at == null) {
              parser.skipChildren();
            } else {
              values[at] = fields[at].read(parser);
            }
          }
          return create(constructor, values);
        });
  }

  /** The field that a component is written as. */
  public static String key(RecordComponent component) {
    Key key = component.getAnnotation(Key.class);
    return key == null ? component.getName() : key.value();
  }

  private Regex regex(JsonParser parser) {
    try {
      return Regex.anyOf(
          list(parser, shape(String.class)).stream().filter(form -> !"".equals(form)).toList());
    } catch (PatternSyntaxException exception) {
      throw wrongShape(parser, "an RE2 pattern: " + exception.getDescription());
    }
  }

  private static String unknownField(String name, Set<String> known) {
    List<String> near = Spelling.names(name, known);
    return "unknown field \"%s\"; use %s"
        .formatted(
            name,
            near.isEmpty() ? "one of " + String.join(", ", new TreeSet<>(known)) : near.get(0));
  }

  private static Constructor<?> constructor(Class<?> type, Class<?>[] types) {
    try {
      Constructor<?> constructor = type.getDeclaredConstructor(types);
      constructor.setAccessible(true);
      return constructor;
    } catch (NoSuchMethodException exception) {
      throw new IllegalArgumentException(type + " is not a record", exception);
    }
  }

  private static Object create(Constructor<?> constructor, Object[] values) {
    try {
      return constructor.newInstance(values);
    } catch (InvocationTargetException
        | InstantiationException
        | IllegalAccessException exception) {
      throw new IllegalStateException("Cannot create " + constructor.getName(), exception);
    }
  }

  private static String text(JsonParser parser) {
    if (parser.currentToken() == null || !parser.currentToken().isScalarValue()) {
      throw wrongShape(parser, "a single value");
    }
    String text = parser.getString();
    if (text.length() > SHARED_TEXT_LENGTH) {
      return text;
    }
    int slot = text.hashCode() & (RECENT_TEXT.length - 1);
    String recent = RECENT_TEXT[slot];
    if (recent != null && recent.equals(text)) {
      return recent;
    }
    RECENT_TEXT[slot] = text;
    return text;
  }

  private static boolean truth(JsonParser parser) {
    return switch (text(parser).toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on" -> true;
      case "false", "no", "off", "" -> false;
      default -> throw wrongShape(parser, "true or false");
    };
  }

  private static long number(JsonParser parser) {
    try {
      return Long.parseLong(text(parser).strip());
    } catch (NumberFormatException exception) {
      throw wrongShape(parser, "a whole number");
    }
  }

  private static Instant instant(JsonParser parser) {
    return Timestamps.parse(text(parser))
        .orElseThrow(() -> wrongShape(parser, "a time such as 2026-01-31T09:00:00Z"));
  }

  private static Quantity quantity(JsonParser parser) {
    return Quantity.parse(text(parser))
        .orElseThrow(() -> wrongShape(parser, "a quantity such as 2, 500m or 1Gi"));
  }

  private static void expect(JsonParser parser, JsonToken token, String wanted) {
    if (parser.currentToken() != token) {
      throw wrongShape(parser, wanted);
    }
  }

  private static Malformed wrongShape(JsonParser parser, String wanted) {
    String field = parser.currentName();
    return Malformed.at(
        parser, (field == null ? "this" : '"' + field + '"') + " should be " + wanted);
  }
}
