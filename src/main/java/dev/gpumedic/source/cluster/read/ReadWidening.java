package dev.gpumedic.source.cluster.read;

import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Turns many narrow reads of one kind into a few wide ones. */
final class ReadWidening {
  /** From here on, one list is cheaper for the server than a request each. */
  static final int MANY = 12;

  private ReadWidening() {}

  /** Each scope to read, with the scopes that it stands for. */
  static Map<Scope, List<Scope>> plan(Kind<?> kind, List<Scope> asked) {
    if (asked.contains(Scope.ALL)) {
      return Map.of(Scope.ALL, asked);
    }
    // ConfigMaps are large, and may hold what is none of our business.
    boolean widens = !kind.equals(Kinds.CONFIG_MAP);
    Map<Scope, List<Scope>> byNamespace = new LinkedHashMap<>();
    for (Scope scope : asked) {
      Scope around =
          kind.namespaced() && scope instanceof Scope.Named named
              ? new Scope.InNamespace(named.namespace())
              : scope;
      byNamespace.computeIfAbsent(around, unused -> new ArrayList<>()).add(scope);
    }
    Map<Scope, List<Scope>> plan = new LinkedHashMap<>();
    byNamespace.forEach(
        (around, scopes) -> {
          if (scopes.contains(around) || (widens && scopes.size() >= MANY)) {
            plan.put(around, scopes);
          } else {
            scopes.forEach(scope -> plan.put(scope, List.of(scope)));
          }
        });
    return widens && plan.size() >= MANY ? Map.of(Scope.ALL, asked) : plan;
  }
}
