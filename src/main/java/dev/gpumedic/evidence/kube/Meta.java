package dev.gpumedic.evidence.kube;

import dev.gpumedic.evidence.redaction.Redaction;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** An object's metadata. */
public record Meta(
    String name,
    String namespace,
    String uid,
    Map<String, String> labels,
    Map<String, String> annotations,
    List<Owner> ownerReferences,
    List<String> finalizers,
    Instant creationTimestamp,
    Optional<Instant> deletionTimestamp,
    List<FieldManager> managedFields) {

  public Meta {
    if (!managedFields.isEmpty()) {
      managedFields = List.copyOf(managedFields.stream().filter(FieldManager::matters).toList());
    }
    annotations = Redaction.fields(annotations);
  }

  /** An owner reference. */
  public record Owner(String apiVersion, String kind, String name, boolean controller)
      implements OfKind {
    /** It does not say where it is: beside what it owns, or in no namespace (""). */
    public Ref in(String namespace) {
      return new Ref(kind, namespace, name);
    }
  }

  /** The program that wrote this field of the spec, of those that {@link FieldManager} reads. */
  public Optional<String> managerOf(String field) {
    return managersOf(field).findFirst();
  }

  /** Several own a field that they applied with the same value. */
  public Stream<String> managersOf(String field) {
    return managedFields.stream().filter(each -> each.wrote(field)).map(FieldManager::manager);
  }

  public Meta withoutAnnotations(List<String> keys) {
    Map<String, String> rest = new LinkedHashMap<>(annotations);
    keys.forEach(rest::remove);
    return new Meta(
        name,
        namespace,
        uid,
        labels,
        rest,
        ownerReferences,
        finalizers,
        creationTimestamp,
        deletionTimestamp,
        managedFields);
  }

  public Optional<Owner> controller() {
    for (Owner owner : ownerReferences) {
      if (owner.controller()) {
        return Optional.of(owner);
      }
    }
    return Optional.empty();
  }

  /** Its controller, which is taken to be in the same namespace. */
  public Optional<Ref> controllerRef() {
    return controller().map(owner -> owner.in(namespace));
  }
}
