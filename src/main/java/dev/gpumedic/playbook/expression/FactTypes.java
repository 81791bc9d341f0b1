package dev.gpumedic.playbook.expression;

import com.google.common.collect.ImmutableCollection;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import dev.cel.common.CelFunctionDecl;
import dev.cel.common.CelOverloadDecl;
import dev.cel.common.types.CelType;
import dev.cel.common.types.CelTypeProvider;
import dev.cel.common.types.ListType;
import dev.cel.common.types.MapType;
import dev.cel.common.types.SimpleType;
import dev.cel.common.types.StructType;
import dev.cel.common.types.StructTypeReference;
import dev.gpumedic.facts.published.PublishedFacts;
import dev.gpumedic.facts.published.SubjectKind;
import dev.gpumedic.support.Fact;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The published facts as CEL types, so that a wrong field or type fails to compile. */
@SuppressWarnings("Immutable") // Only the constructor fills its maps.
public final class FactTypes implements CelTypeProvider {
  private final Map<String, Class<?>> classes = new TreeMap<>();
  private final Map<String, CelType> structs = new HashMap<>();
  private final List<CelFunctionDecl> functions = new ArrayList<>();

  public FactTypes() {
    SubjectKind.ALL.forEach(kind -> typeOf(kind.type()));
  }

  /** The facts of a class that take a text, such as {@code file(path)}. */
  public static List<Method> functions(Class<?> type) {
    return Stream.of(type.getMethods())
        .filter(method -> method.getParameterCount() == 1 && method.isAnnotationPresent(Fact.class))
        .sorted(Comparator.comparing(Method::getName))
        .toList();
  }

  /** How expressions and the fact reference name a class. */
  public static String nameOf(Class<?> type) {
    return type.getName()
        .substring(type.getPackageName().length() + 1)
        .replace("$", "")
        .replaceFirst("Facts", "");
  }

  /** Every class that a playbook can reach, by that name. */
  public Map<String, Class<?>> classes() {
    return Collections.unmodifiableMap(classes);
  }

  @Override
  public ImmutableCollection<CelType> types() {
    return ImmutableList.copyOf(structs.values());
  }

  @Override
  public Optional<CelType> findType(String name) {
    return Optional.ofNullable(structs.get(name));
  }

  /** Each has one overload, whose id is the class's name, a dot and its own. */
  List<CelFunctionDecl> functions() {
    return functions;
  }

  CelType typeOf(Type type) {
    if (type instanceof ParameterizedType generic) {
      Type[] arguments = generic.getActualTypeArguments();
      CelType element = typeOf(arguments[arguments.length - 1]);
      if (generic.getRawType() == Optional.class) {
        return element;
      }
      return arguments.length == 2
          ? MapType.create(typeOf(arguments[0]), element)
          : ListType.create(element);
    }
    Class<?> plain = (Class<?>) type;
    return scalar(plain).orElseGet(() -> struct(plain));
  }

  /** The CEL type of a class that has no fields. */
  public static Optional<CelType> scalar(Class<?> type) {
    return Optional.ofNullable(
        switch (type.isEnum() ? "String" : type.getSimpleName()) {
          case "String" -> SimpleType.STRING;
          case "boolean", "Boolean" -> SimpleType.BOOL;
          case "int", "long", "Integer", "Long" -> SimpleType.INT;
          case "double", "Double" -> SimpleType.DOUBLE;
          case "Instant" -> SimpleType.TIMESTAMP;
          case "Duration" -> SimpleType.DURATION;
          case "Dynamic" -> SimpleType.DYN;
          default -> null;
        });
  }

  private CelType struct(Class<?> type) {
    String name = nameOf(type);
    Class<?> known = classes.putIfAbsent(name, type);
    if (known == null) {
      Map<String, CelType> fields = new HashMap<>();
      PublishedFacts.of(type)
          .forEach((fact, method) -> fields.put(fact, typeOf(method.getGenericReturnType())));
      for (Method method : functions(type)) {
        CelOverloadDecl overload =
            CelOverloadDecl.newMemberOverload(
                name + "." + method.getName(),
                typeOf(method.getGenericReturnType()),
                StructTypeReference.create(name),
                SimpleType.STRING);
        functions.add(CelFunctionDecl.newFunctionDeclaration(method.getName(), overload));
      }
      structs.put(
          name,
          StructType.create(
              name,
              ImmutableSet.copyOf(fields.keySet()),
              fact -> Optional.ofNullable(fields.get(fact))));
    } else if (known != type) {
      throw new IllegalStateException(known + " and " + type + " are both published as " + name);
    }
    return StructTypeReference.create(name);
  }
}
