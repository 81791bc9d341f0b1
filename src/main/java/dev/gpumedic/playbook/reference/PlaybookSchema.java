package dev.gpumedic.playbook.reference;

import dev.gpumedic.evidence.declaration.HostCommand;
import dev.gpumedic.evidence.declaration.HostFiles;
import dev.gpumedic.evidence.declaration.HostSoftware;
import dev.gpumedic.evidence.declaration.PodCommand;
import dev.gpumedic.evidence.kube.KindDeclaration;
import dev.gpumedic.facts.model.Vendor;
import dev.gpumedic.playbook.expression.FactTypes;
import dev.gpumedic.playbook.spec.Cause;
import dev.gpumedic.playbook.spec.Playbook;
import dev.gpumedic.playbook.spec.Signature;
import dev.gpumedic.playbook.spec.TableTypes;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Binder;
import dev.gpumedic.support.document.Located;
import dev.gpumedic.support.document.Tree;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Writes the JSON Schema of a playbook document from the records that read it, for editors. */
public final class PlaybookSchema {
  private static final List<Class<?>> DOCUMENTS =
      List.of(
          Playbook.class,
          Cause.class,
          Signature.class,
          Vendor.class,
          KindDeclaration.class,
          HostFiles.class,
          HostCommand.class,
          HostSoftware.class,
          PodCommand.class);

  private final Map<String, Tree> definitions = new TreeMap<>();

  private PlaybookSchema() {}

  public static Tree tree() {
    PlaybookSchema schema = new PlaybookSchema();
    Tree documents =
        Tree.list(
            DOCUMENTS,
            type ->
                schema
                    .of(type)
                    .with(
                        "required",
                        Tree.texts(List.of(Binder.key(type.getRecordComponents()[0])))));
    Tree table =
        Tree.texts(TableTypes.names())
            .under("properties", "table", "enum")
            .with("required", Tree.texts(List.of("table")));
    return Tree.mapping()
        .with("$schema", "https://json-schema.org/draft/2020-12/schema")
        .with("title", "A document of a gpumedic playbook file")
        .with(
            "oneOf",
            new Tree.Items(Stream.concat(documents.items().stream(), Stream.of(table)).toList()))
        .with("$defs", new Tree.Fields(schema.definitions));
  }

  private Tree of(Type type) {
    if (type instanceof ParameterizedType generic) {
      Type[] arguments = generic.getActualTypeArguments();
      Tree element = of(arguments[arguments.length - 1]);
      if (generic.getRawType() == Optional.class) {
        return element;
      }
      return arguments.length == 2
          ? typed("object").with("additionalProperties", element)
          : anyOf(typed("array").with("items", element), element);
    }
    Class<?> plain = (Class<?>) type;
    if (plain.isEnum()) {
      return Tree.list(List.of(plain.getEnumConstants()), each -> Tree.of(Words.of((Enum<?>) each)))
          .under("enum");
    } else if (plain == Tree.class) {
      return Tree.mapping();
    } else if (plain == boolean.class || plain == Boolean.class) {
      return typed("boolean");
    } else if (plain == int.class) {
      return typed("integer");
    } else if (plain == Located.class || !plain.isRecord()) {
      return Tree.texts(List.of("string", "number", "boolean")).under("type");
    }
    String name = FactTypes.nameOf(plain);
    if (!definitions.containsKey(name)) {
      definitions.put(name, record(plain));
    }
    return Tree.mapping().with("$ref", "#/$defs/" + name);
  }

  private Tree record(Class<?> type) {
    Map<String, Tree> properties = new LinkedHashMap<>();
    for (RecordComponent component : type.getRecordComponents()) {
      properties.put(Binder.key(component), of(component.getGenericType()));
    }
    Tree full =
        typed("object")
            .with("additionalProperties", Tree.of(false))
            .with("properties", new Tree.Fields(properties));
    return Binder.Shorthand.class.isAssignableFrom(type)
        ? anyOf(full, properties.values().iterator().next())
        : full;
  }

  private static Tree typed(String type) {
    return Tree.mapping().with("type", type);
  }

  private static Tree anyOf(Tree one, Tree other) {
    return new Tree.Items(List.of(one, other)).under("anyOf");
  }
}
