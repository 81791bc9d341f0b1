package dev.gpumedic.source.archive.merge;

import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * What one document of a file held.
 *
 * @param kindName its own {@code kind}, such as Pod, List or PodList
 * @param list whether it is a list with all of its pages
 * @param namespaces those of its objects, by kind; "" for cluster-scoped objects
 */
public record SavedDocument(String kindName, boolean list, Map<Kind<?>, Set<String>> namespaces) {
  /** The kind that a typed list, such as a PodList, is of. */
  public Optional<Kind<?>> listed() {
    return kindName.endsWith("List")
        ? Kinds.named(kindName.substring(0, kindName.length() - "List".length()))
        : Optional.empty();
  }

  public Set<String> allNamespaces() {
    return namespaces.values().stream()
        .flatMap(Set::stream)
        .filter(namespace -> !namespace.isEmpty())
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
