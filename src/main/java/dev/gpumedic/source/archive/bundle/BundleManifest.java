package dev.gpumedic.source.archive.bundle;

import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Unread;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.redaction.Redaction;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Binder;
import dev.gpumedic.support.document.Tree;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A bundle's {@code bundle.json}.
 *
 * @param coverage by objects file; one that is not named covers the whole cluster
 */
public record BundleManifest(
    Optional<Integer> format,
    Optional<Instant> collectedAt,
    Map<String, Covered> coverage,
    List<Missed> unread,
    List<String> watched) {

  public static final int FORMAT = 1;
  public static final BundleManifest NONE = Binder.LENIENT.empty(BundleManifest.class);

  /**
   * What a list is complete for. A bare list stands for its namespaces.
   *
   * @param nodes "" stands for the pods that wait for a node
   * @param names with the namespace and a slash before each, if it has one; such an object exists
   *     only if it is listed
   */
  record Covered(List<String> namespaces, List<String> nodes, List<String> names)
      implements Binder.Shorthand {
    List<Scope> scopes() {
      return Stream.<Stream<Scope>>of(
              namespaces.stream().map(Scope.InNamespace::new),
              nodes.stream().map(Scope.OnNode::new),
              names.stream().map(Covered::named))
          .flatMap(scopes -> scopes)
          .toList();
    }

    static Tree tree(List<Scope> scopes) {
      Map<String, List<String>> parts = new TreeMap<>();
      for (Scope scope : scopes) {
        if (scope instanceof Scope.InNamespace in) {
          parts.computeIfAbsent("namespaces", unused -> new ArrayList<>()).add(in.namespace());
        } else if (scope instanceof Scope.OnNode on) {
          parts.computeIfAbsent("nodes", unused -> new ArrayList<>()).add(on.node());
        } else if (scope instanceof Scope.Named named) {
          parts
              .computeIfAbsent("names", unused -> new ArrayList<>())
              .add(
                  named.namespace().isEmpty()
                      ? named.name()
                      : named.namespace() + "/" + named.name());
        }
      }
      Map<String, Tree> fields = new LinkedHashMap<>();
      parts.forEach((part, values) -> fields.put(part, Tree.texts(values)));
      return new Tree.Fields(fields);
    }

    private static Scope named(String name) {
      int slash = name.indexOf('/');
      return new Scope.Named(name.substring(0, Math.max(slash, 0)), name.substring(slash + 1));
    }
  }

  /**
   * A read that did not succeed.
   *
   * @param path where the bundle would have had it, without the extension
   */
  public record Missed(String what, String why, String path, Unread.Reason reason) {
    static Tree tree(Need need, Unread why) {
      return Tree.mapping()
          .with("what", need.describe())
          .with("why", Redaction.text(why.why()))
          .with("path", pathOf(need))
          .with("reason", Words.of(why.reason()));
    }
  }

  /** Where a bundle keeps what meets the need, without the extension. */
  public static String pathOf(Need need) {
    if (need instanceof Need.Listing listing) {
      return "objects/" + listing.kind().resource();
    } else if (need instanceof Need.Log log) {
      return String.join("/", "logs", log.namespace(), log.pod(), log.container())
          + (log.previous() ? ".previous" : "");
    } else if (need instanceof Need.Exec exec) {
      return String.join(
          "/", "exec", exec.namespace(), exec.pod(), exec.container(), exec.command().name());
    } else if (need instanceof Need.Http http) {
      return String.join("/", "http", http.namespace(), http.service(), http.page().fileName());
    }
    return "hosts/" + ((Need.OnHost) need).node();
  }

  public List<Scope> scopesOf(Kind<?> kind) {
    return coverage.entrySet().stream()
        .filter(file -> kind.answersTo(file.getKey().replaceAll("^objects/|\\.(json|ya?ml)$", "")))
        .findFirst()
        .map(file -> file.getValue().scopes())
        .orElse(List.of(Scope.ALL));
  }
}
