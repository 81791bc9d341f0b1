package dev.gpumedic.source.cluster;

import dev.gpumedic.evidence.declaration.Declarations;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.KindDeclaration;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Tree;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The least that each use of gpumedic needs. Each role includes the one before it. */
public enum RbacRoles {
  READ,
  PROBE,
  FIX;

  /** A fix may add one of these, and its undo removes it. */
  private static final List<Kind<?>> CREATED =
      List.of(
          Kinds.RUNTIME_CLASS,
          Kinds.DAEMON_SET,
          Kinds.JOB,
          Kinds.CONFIG_MAP,
          Kinds.SERVICE,
          Kinds.SERVICE_MONITOR,
          Kinds.POD_MONITOR,
          Kinds.RESOURCE_QUOTA);

  private static final List<Kind<?>> ONLY_PATCHED =
      List.of(
          Kinds.NODE,
          Kinds.NAMESPACE,
          Kinds.POD,
          Kinds.DEPLOYMENT,
          Kinds.REPLICA_SET,
          Kinds.STATEFUL_SET,
          Kinds.PROMETHEUS);

  public String roleName() {
    return "gpumedic-" + Words.of(this);
  }

  public Tree manifest(Declarations declarations) {
    List<Tree> rules = new ArrayList<>(rules(declarations.allKinds(), "get", "list", "watch"));
    rules.add(rule("", List.of("pods/log", "services/proxy"), "get"));
    if (this != READ) {
      rules.add(rule("", List.of("pods"), "create", "delete"));
      rules.add(rule("", List.of("pods/exec"), "create", "get"));
      rules.addAll(rules(List.of(Kinds.RESOURCE_CLAIM), "create"));
    }
    if (this == FIX) {
      rules.addAll(rules(ONLY_PATCHED, "patch"));
      rules.add(rule("", List.of("pods/eviction"), "create"));
      rules.addAll(rules(CREATED, "create", "patch", "delete"));
      for (KindDeclaration kind : declarations.kinds()) {
        if (!kind.fixVerbs().isEmpty()) {
          String[] verbs = kind.fixVerbs().stream().map(Words::of).toArray(String[]::new);
          rules.add(rule(kind.group(), List.of(kind.plural()), verbs));
        }
      }
    }
    return Tree.mapping()
        .with("apiVersion", "rbac.authorization.k8s.io/v1")
        .with("kind", "ClusterRole")
        .with("metadata", Tree.of(roleName()).under("name"))
        .with("rules", new Tree.Items(rules));
  }

  private static List<Tree> rules(List<Kind<?>> kinds, String... verbs) {
    Map<String, Set<String>> byGroup = new TreeMap<>();
    kinds.forEach(
        kind ->
            byGroup.computeIfAbsent(kind.group(), unused -> new TreeSet<>()).add(kind.plural()));
    return byGroup.entrySet().stream()
        .map(group -> rule(group.getKey(), group.getValue(), verbs))
        .toList();
  }

  private static Tree rule(String group, Collection<String> resources, String... verbs) {
    return Tree.mapping()
        .with("apiGroups", Tree.texts(List.of(group)))
        .with("resources", Tree.texts(resources))
        .with("verbs", Tree.texts(List.of(verbs)));
  }
}
