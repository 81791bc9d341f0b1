package dev.gpumedic.playbook.fix;

import dev.gpumedic.evidence.kube.ApiObject;
import dev.gpumedic.evidence.kube.DeclaredObject;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.support.document.Binder;
import dev.gpumedic.support.document.Quantity;
import dev.gpumedic.support.document.Tree;
import java.lang.reflect.RecordComponent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What the evidence holds of an object, in the shape of its manifest, for the left side of a diff.
 */
final class KnownManifest {
  private static final Map<Class<?>, RecordComponent[]> COMPONENTS = new ConcurrentHashMap<>();

  private KnownManifest() {}

  /** Empty if it does not exist, is of a kind that is not read, or could not be read. */
  static Optional<ApiObject> object(ClusterFacts cluster, Ref ref) {
    return Kinds.named(ref.kind())
        .flatMap(
            kind ->
                cluster
                    .<Optional<ApiObject>>askForAny(
                        List.of(
                            () ->
                                cluster
                                    .snapshot()
                                    .find(kind, ref.namespace(), ref.name())
                                    .map(ApiObject.class::cast),
                            Optional::empty))
                    .get(0));
  }

  /** Null for a value that is absent, which the readers give as an empty one. */
  static Tree tree(Object value) {
    if (value instanceof Tree tree) {
      return tree;
    } else if (value instanceof DeclaredObject object) {
      return object.fields();
    } else if (value instanceof Optional<?> optional) {
      return optional
          .map(
              present ->
                  present instanceof Number number ? Tree.of(number.longValue()) : tree(present))
          .orElse(Tree.none());
    } else if (value instanceof Number number) {
      return number.longValue() == 0 ? Tree.none() : Tree.of(number.longValue());
    } else if (value instanceof Boolean truth) {
      return truth ? Tree.of(true) : Tree.none();
    } else if (value instanceof List<?> items) {
      return items.isEmpty() ? Tree.none() : Tree.list(items, KnownManifest::tree);
    } else if (value instanceof Map<?, ?> entries) {
      Map<String, Tree> fields = new LinkedHashMap<>();
      entries.forEach(
          (key, each) ->
              fields.put(key.toString(), each instanceof String text ? Tree.of(text) : tree(each)));
      return mapping(fields);
    } else if (value instanceof Record record && !(value instanceof Quantity)) {
      return components(record);
    }
    return value.toString().isEmpty() ? Tree.none() : Tree.of(value.toString());
  }

  private static Tree components(Record record) {
    Map<String, Tree> fields = new LinkedHashMap<>();
    for (RecordComponent component :
        COMPONENTS.computeIfAbsent(record.getClass(), Class::getRecordComponents)) {
      try {
        fields.put(Binder.key(component), tree(component.getAccessor().invoke(record)));
      } catch (ReflectiveOperationException exception) {
        throw new LinkageError(component + " is not public", exception);
      }
    }
    return mapping(fields);
  }

  private static Tree mapping(Map<String, Tree> fields) {
    fields.values().removeIf(Tree::isNull);
    return fields.isEmpty() ? Tree.none() : new Tree.Fields(fields);
  }
}
