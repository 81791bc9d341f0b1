package dev.gpumedic.evidence.kube;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A kind of object, and the record that holds it.
 *
 * @param versions the API versions to try, the preferred first
 * @param declaration empty for a kind that Java names itself
 */
public record Kind<T extends ApiObject>(
    String name,
    String plural,
    String group,
    List<String> versions,
    boolean namespaced,
    Optional<KindDeclaration> declaration,
    Class<T> type) {

  /** As kubectl and bundle file names spell it: {@code pods}, {@code daemonsets.apps}. */
  public String resource() {
    return group.isEmpty() ? plural : plural + "." + group;
  }

  /** Whether a CustomResourceDefinition provides it. */
  public boolean custom() {
    return group.contains(".") && !group.endsWith(".k8s.io");
  }

  /**
   * Whether this is its name in any case, its plural, or its plural and group. Several projects use
   * the same names for their jobs and queue entries, so those answer only to the last.
   */
  public boolean answersTo(String text) {
    return resource().equalsIgnoreCase(text)
        || ((name.equalsIgnoreCase(text) || plural.equalsIgnoreCase(text))
            && role() == KindDeclaration.Role.OTHER);
  }

  public KindDeclaration.Role role() {
    return declaration.map(KindDeclaration::role).orElse(KindDeclaration.Role.OTHER);
  }

  /**
   * The kind as it is read and kept. A declared one is kept whole, whatever record is bound to it.
   */
  public Kind<?> stored() {
    return isBound() ? declaration.orElseThrow().as(DeclaredObject.class) : this;
  }

  /** Whether it is a declared kind, seen through a record. */
  public boolean isBound() {
    return declaration.isPresent() && type != DeclaredObject.class;
  }

  public Ref ref(ApiObject object) {
    return ref(object.namespace(), object.name());
  }

  public Ref ref(String namespace, String objectName) {
    return new Ref(name, namespace, objectName);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Kind<?> kind && kind.plural.equals(plural) && kind.group.equals(group);
  }

  @Override
  public int hashCode() {
    return plural.hashCode();
  }

  @Override
  public String toString() {
    return resource();
  }
}
