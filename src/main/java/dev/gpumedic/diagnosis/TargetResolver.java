package dev.gpumedic.diagnosis;

import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.health.SubjectSelection;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.facts.model.Focus;
import dev.gpumedic.facts.model.Subject;
import dev.gpumedic.facts.published.SubjectKind;
import dev.gpumedic.facts.stack.ComponentPlacement;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.Spelling;
import dev.gpumedic.support.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the objects that the user names on a command line. */
final class TargetResolver {
  private static final Map<String, String> SHORT_NAMES =
      Map.of(
          "no",
          "node",
          "po",
          "pod",
          "ds",
          "daemonset",
          "deploy",
          "deployment",
          "sts",
          "statefulset",
          "lws",
          "leaderworkerset",
          "rs",
          "replicaset");

  private final Diagnostician diagnostician;
  private final Optional<String> namespace;

  TargetResolver(Diagnostician diagnostician, Optional<String> namespace) {
    this.diagnostician = diagnostician;
    this.namespace = namespace;
  }

  /** The subject that a playbook of this kind would run on. */
  static Optional<Subject> subject(SubjectSelection survey, SubjectKind kind, Ref target) {
    return survey.askFor(() -> find(survey.cluster(), kind, target)).flatMap(found -> found);
  }

  private static Optional<? extends Subject> find(
      ClusterFacts cluster, SubjectKind kind, Ref target) {
    if (kind.equals(SubjectKind.CLUSTER)) {
      return Optional.of(cluster);
    } else if (kind.equals(SubjectKind.NODE)) {
      return cluster.node(target.name());
    } else if (kind.equals(SubjectKind.PLACEMENT)) {
      return cluster.node(target.name()).map(ComponentPlacement::plugin);
    } else if (kind.equals(SubjectKind.POD)) {
      return cluster
          .snapshot()
          .find(Kinds.POD, target.namespace(), target.name())
          .map(cluster::pod);
    } else if (kind.equals(SubjectKind.CONTROLLER)) {
      return cluster.controller(target);
    }
    return kind.select().apply(new SubjectSelection(cluster, Focus.EVERYTHING)).stream()
        .filter(each -> each.ref().equals(target))
        .findFirst();
  }

  Diagnostician.Answer<List<Ref>> resolve(List<String> words) {
    Diagnostician.Answer<Optional<List<Ref>>> answer =
        diagnostician.ask(
            diagnostician.source().start(),
            (facts, wants) -> Unknown.mapAll(words, word -> resolve(word, facts)));
    // Where they cannot be read, the diagnosis says so; it is no reason to call them unknown.
    List<Ref> refs = answer.value().orElseGet(() -> words.stream().map(this::parse).toList());
    return new Diagnostician.Answer<>(refs, answer.facts(), answer.unchecked());
  }

  static boolean isAbsent(Ref ref, Snapshot snapshot) {
    return Unknown.ifKnown(() -> snapshot.find(kindOf(ref), ref.namespace(), ref.name()).isEmpty())
            .orElse(false)
        && namesakes(kindOf(ref))
            .noneMatch(
                other -> snapshot.seen(other).stream().map(other::ref).anyMatch(ref::equals));
  }

  /** Findings write Volcano's Job as they do Kubernetes' own. */
  private static Stream<Kind<?>> namesakes(Kind<?> kind) {
    return Kinds.all().stream()
        .filter(other -> other.name().equals(kind.name()) && !other.equals(kind));
  }

  Ref parse(String word) {
    Ref ref =
        Ref.parse(word)
            .orElseThrow(
                () ->
                    Failure.usage(
                        "\""
                            + word
                            + "\" is not an object reference; write node/NAME, pod/NAME or KIND/NAMESPACE/NAME. A file goes after --from."));
    Kind<?> kind = kindOf(ref);
    String within =
        ref.namespace().isEmpty()
            ? namespace.orElse(diagnostician.source().defaultNamespace())
            : ref.namespace();
    return new Ref(kind.name(), kind.namespaced() ? within : "", ref.name());
  }

  private Ref resolve(String word, ClusterFacts cluster) {
    Snapshot snapshot = cluster.snapshot();
    Ref ref = parse(word);
    Kind<?> kind = kindOf(ref);
    if (snapshot.find(kind, ref.namespace(), ref.name()).isPresent()
        || namesakes(kind)
            .anyMatch(
                other ->
                    cluster
                        .askFor(() -> snapshot.find(other, ref.namespace(), ref.name()).isPresent())
                        .orElse(false))) {
      return ref;
    }
    List<Ref> all = snapshot.list(kind).stream().map(kind::ref).toList();
    List<Ref> elsewhere = all.stream().filter(each -> each.name().equals(ref.name())).toList();
    if (elsewhere.size() == 1
        && namespace.isEmpty()
        && !word.contains("/" + ref.namespace() + "/")) {
      return elsewhere.get(0);
    }
    String hint =
        elsewhere.isEmpty()
            ? Spelling.hint(ref.name(), all.stream().map(Ref::name).toList())
            : " Did you mean "
                + Words.list(elsewhere.stream().map(Ref::toString).toList())
                    .replace(" and ", " or ")
                + "?";
    throw Failure.usage(
        "There is no "
            + ref
            + "."
            + (hint.isEmpty()
                ? " \"kubectl get "
                    + kind.plural()
                    + (kind.namespaced() ? " -A" : "")
                    + "\" lists them."
                : hint));
  }

  private static Kind<?> kindOf(Ref ref) {
    String name = SHORT_NAMES.getOrDefault(ref.kind(), ref.kind());
    return Kinds.named(name)
        .or(
            () ->
                Kinds.all().stream()
                    .filter(
                        kind -> kind.name().equalsIgnoreCase(name) || kind.plural().equals(name))
                    .findFirst())
        .orElseThrow(
            () ->
                Failure.usage(
                    "gpumedic does not know the kind \""
                        + ref.kind()
                        + "\"; name a node, a pod, a job, or a pod's controller."));
  }
}
