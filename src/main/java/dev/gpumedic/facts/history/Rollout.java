package dev.gpumedic.facts.history;

import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.kube.Controller;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Meta;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.PodFacts;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The step from a controller's previous template to the one that made a pod.
 *
 * @param at when it reached that pod
 */
record Rollout(Ref owner, long from, long to, Instant at, List<String> edits) {
  private static final String DEPLOYMENT_REVISION = "deployment.kubernetes.io/revision";
  private static final String RESTARTED = "kubectl.kubernetes.io/restartedAt";

  private record Revision(Meta metadata, long number, Controller.Template template) {}

  /** Empty for a first revision, and for a controller that keeps no history. */
  static Optional<Rollout> of(PodFacts pod) {
    Ref owner = PodFacts.ownerOf(pod.object());
    String hash =
        pod.labels()
            .getOrDefault(
                "controller-revision-hash", pod.labels().getOrDefault("pod-template-hash", ""));
    if (hash.isEmpty()) {
      return Optional.empty();
    }
    List<Revision> revisions = revisions(pod.cluster().snapshot(), owner);
    for (int index = 1; index < revisions.size(); index++) {
      Revision before = revisions.get(index - 1);
      Revision own = revisions.get(index);
      if (own.metadata().name().endsWith(hash)) {
        Instant made = own.metadata().creationTimestamp();
        // A rollback renumbers an old revision, so only its pods tell when that was.
        boolean rolledBack = made.isBefore(before.metadata().creationTimestamp());
        Instant at = rolledBack ? pod.object().metadata().creationTimestamp() : made;
        return Optional.of(
            new Rollout(
                owner,
                before.number(),
                own.number(),
                at,
                edits(before.template(), own.template())));
      }
    }
    return Optional.empty();
  }

  private static List<String> edits(Controller.Template before, Controller.Template after) {
    List<String> edits =
        SpecDifference.between(before.spec(), after.spec()).stream()
            .map(SpecDifference::asChange)
            .toList();
    if (!edits.isEmpty()) {
      return edits;
    }
    String restarted = after.metadata().annotations().getOrDefault(RESTARTED, "");
    return List.of(
        restarted.equals(before.metadata().annotations().getOrDefault(RESTARTED, ""))
            ? "changed something that gpumedic does not compare, such as a variable's value"
            : "restarted its pods");
  }

  /** The oldest first. */
  private static List<Revision> revisions(Snapshot snapshot, Ref owner) {
    Scope scope = new Scope.InNamespace(owner.namespace());
    Stream<Revision> all =
        owner.is(Kinds.DEPLOYMENT)
            ? snapshot.list(Kinds.REPLICA_SET, scope).stream()
                .map(set -> new Revision(set.metadata(), number(set), set.spec().template()))
            : snapshot.list(Kinds.CONTROLLER_REVISION, scope).stream()
                .map(
                    each ->
                        new Revision(
                            each.metadata(), each.revision(), each.data().spec().template()));
    return all.filter(each -> each.number() > 0 && belongsTo(owner, each.metadata()))
        .sorted(Comparator.comparing(Revision::number))
        .toList();
  }

  private static boolean belongsTo(Ref owner, Meta metadata) {
    return metadata
        .controller()
        .filter(each -> new Ref(each.kind(), owner.namespace(), each.name()).equals(owner))
        .isPresent();
  }

  private static long number(Controller replicaSet) {
    String text = replicaSet.metadata().annotations().getOrDefault(DEPLOYMENT_REVISION, "");
    return text.matches("\\d{1,18}") ? Long.parseLong(text) : 0;
  }
}
