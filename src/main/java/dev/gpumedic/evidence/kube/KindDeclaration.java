package dev.gpumedic.evidence.kube;

import dev.gpumedic.support.document.Key;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A {@code kind} document: a kind of object that playbooks read.
 *
 * @param versions the API versions to try, the preferred first
 * @param plural by default the name in lower case, with an s
 * @param fixVerbs what the fix role of {@code gpumedic rbac} may do with it
 */
public record KindDeclaration(
    @Key("kind") String name,
    String group,
    List<String> versions,
    String plural,
    boolean clusterScoped,
    Role role,
    List<Verb> fixVerbs) {
  /** A job makes pods. A queue entry stands for a job in a queue of a batch scheduler. */
  public enum Role {
    OTHER,
    JOB,
    QUEUE_ENTRY,
    QUEUE
  }

  /** What a fix and its undo can need. */
  public enum Verb {
    CREATE,
    PATCH,
    DELETE
  }

  public KindDeclaration {
    plural = plural.isEmpty() ? name.toLowerCase(Locale.ROOT) + "s" : plural;
  }

  /** The kind, with its objects held as {@code type}. */
  public <T extends ApiObject> Kind<T> as(Class<T> type) {
    return new Kind<>(name, plural, group, versions, !clusterScoped, Optional.of(this), type);
  }

  /** Its words go into paths and roles, so none may hold a slash or a star. */
  public Optional<String> problem() {
    if (!name.matches("[A-Z][A-Za-z0-9]*") || !plural.matches("[a-z][a-z0-9]*")) {
      return Optional.of("write a name such as ClusterQueue, and a plural such as clusterqueues");
    } else if (!group.matches("([a-z0-9][a-z0-9.-]*)?")
        || versions.isEmpty()
        || !versions.stream().allMatch(version -> version.matches("[a-z][a-z0-9-]*"))) {
      return Optional.of("write a group such as kueue.x-k8s.io, and versions such as [v1]");
    }
    return name.equals("Secret") || plural.equals("secrets")
        ? Optional.of("gpumedic never reads Secrets")
        : Optional.empty();
  }
}
