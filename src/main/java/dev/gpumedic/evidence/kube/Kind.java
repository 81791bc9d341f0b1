package dev.gpumedic.evidence.kube;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A kind of object, and the record that holds it.
 *
 * @param versions the API versions to try, the preferred first
 * @param custom whether a CustomResourceDefinition provides it
 */
public record Kind<T extends ApiObject>(
    String name,
    String plural,
    String group,
    List<String> versions,
    boolean namespaced,
    boolean custom,
    Class<T> type) {

  /** As kubectl and bundle file names spell it: {@code pods}, {@code daemonsets.apps}. */
  public String resource() {
    return group.isEmpty() ? plural : plural + "." + group;
  }

  public Ref ref(ApiObject object) {
    return new Ref(name, object.namespace(), object.name());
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
