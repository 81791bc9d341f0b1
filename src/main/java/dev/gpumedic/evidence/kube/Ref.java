package dev.gpumedic.evidence.kube;

import dev.gpumedic.support.Fact;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Names an object: {@code kind/name} or {@code kind/namespace/name}, the kind in lower case. */
public record Ref(
    @Fact("The kind, in lower case") String kind,
    @Fact("Empty for a cluster-scoped object") String namespace,
    @Fact("The object's name") String name)
    implements OfKind, Comparable<Ref> {

  public Ref {
    kind = kind.toLowerCase(Locale.ROOT);
  }

  public static Ref node(String name) {
    return new Ref("node", "", name);
  }

  public static Ref pod(String namespace, String name) {
    return new Ref("pod", namespace, name);
  }

  public static Optional<Ref> parse(String text) {
    List<String> parts = List.of(text.split("/", -1));
    if (parts.contains("") || parts.size() < 2 || parts.size() > 3) {
      return Optional.empty();
    }
    String namespace = parts.size() == 3 ? parts.get(1) : "";
    return Optional.of(new Ref(parts.get(0), namespace, parts.get(parts.size() - 1)));
  }

  @Override
  public int compareTo(Ref other) {
    return toString().compareTo(other.toString());
  }

  @Override
  public String toString() {
    return namespace.isEmpty() ? kind + "/" + name : kind + "/" + namespace + "/" + name;
  }
}
