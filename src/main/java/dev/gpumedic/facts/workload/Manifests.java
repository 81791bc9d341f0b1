package dev.gpumedic.facts.workload;

import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.kube.ApiObject;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Meta;
import dev.gpumedic.evidence.kube.PodSpec;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.document.Malformed;
import dev.gpumedic.support.document.Tree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * The workloads that manifests would create, and the objects beside them that bear on where those
 * run.
 */
public final class Manifests {
  /** The YAML parser's own limit, which is also twice what the API server takes in one object. */
  private static final int LIMIT_CHARACTERS = 3 << 20;

  private static final List<Kind<?>> SUPPORTING =
      List.of(
          Kinds.RUNTIME_CLASS,
          Kinds.DEVICE_CLASS,
          Kinds.RESOURCE_CLAIM,
          Kinds.RESOURCE_CLAIM_TEMPLATE);

  private final String defaultNamespace;
  private final List<PlannedWorkload> workloads = new ArrayList<>();
  private final Map<Ref, Tree> objects = new HashMap<>();
  private final List<Consumer<Snapshot.Builder>> supporting = new ArrayList<>();

  public Manifests(String defaultNamespace) {
    this.defaultNamespace = defaultNamespace;
  }

  /** {@code file} is for messages. A text that is no manifest is a {@link Failure}. */
  public Manifests read(String file, String text) {
    if (text.length() > LIMIT_CHARACTERS) {
      throw Failure.usage(file + " is over the limit of 3 MiB; pass only the workloads.");
    }
    try {
      PlacedTree.documents(text).stream()
          .filter(document -> !document.tree().isNull() && !document.tree().equals(Tree.of("")))
          .forEach(document -> readObject(file, document));
    } catch (Malformed malformed) {
      throw new Malformed(malformed.line(), malformed.problem() + hint(text)).in(file);
    }
    return this;
  }

  /** What pasted text often holds, and the parser does not name. */
  private static String hint(String text) {
    if (text.contains("\u00a0")) {
      return "; replace its non-breaking spaces with plain ones";
    } else if (text.contains("```")) {
      return "; remove the Markdown fence around it";
    }
    return text.contains("{{") && !text.contains("\"{{")
        ? "; if this is a Helm template, pipe \"helm template\" into \"-f -\""
        : "";
  }

  public List<PlannedWorkload> workloads() {
    return List.copyOf(workloads);
  }

  /** The whole document that a workload is part of. */
  public Tree object(Ref ref) {
    return objects.getOrDefault(ref, Tree.none());
  }

  /** The cluster as it would be with the classes and claims that the manifests bring. */
  public ClusterFacts appliedTo(ClusterFacts cluster) {
    Snapshot.Builder snapshot = cluster.snapshot().toBuilder();
    supporting.forEach(addition -> addition.accept(snapshot));
    return new ClusterFacts(snapshot.build(), cluster.vendors());
  }

  private void readObject(String file, PlacedTree object) {
    String kind = object.tree().at("kind").text();
    if (kind.isEmpty()) {
      throw new Malformed(object.line(), "this is not a Kubernetes object: it has no \"kind\"");
    }
    if (!kind.matches("[A-Z][A-Za-z0-9]*")) {
      throw new Malformed(
          object.at("kind").line(),
          "\"" + kind + "\" is not a kind; write one such as Deployment or Job");
    }
    if (kind.endsWith("List")) {
      object.at("items").children().forEach(item -> readObject(file, item));
      return;
    }
    Meta metadata = object.at("metadata").as(Meta.class);
    String namespace = metadata.namespace().isEmpty() ? defaultNamespace : metadata.namespace();
    SUPPORTING.stream()
        .filter(each -> each.name().equals(kind))
        .forEach(each -> support(each, object, namespace));
    String name =
        metadata.name().isEmpty()
            ? object.tree().at("metadata", "generateName").text()
            : metadata.name();
    objects.put(new Ref(kind, namespace, name), object.tree());
    int before = workloads.size();
    if (!kind.equals("CustomResourceDefinition")) {
      findPods(file, new Ref(kind, namespace, name), object.at("spec"), object, 1);
    }
    if (workloads.size() > before && name.isEmpty()) {
      throw new Malformed(object.at("metadata").line(), "this " + kind + " has no metadata.name");
    }
    if (workloads.size() == before
        && (kind.equals("Pod")
            || kind.equals("CronJob")
            || Kinds.CONTROLLERS.stream().anyMatch(each -> each.name().equals(kind)))) {
      throw new Malformed(
          object.at("spec", "template", "spec").line(),
          "this "
              + kind
              + " has no \"containers\" in its pod's spec; check the spelling and the indentation");
    }
  }

  /** Any kind may hold pod templates, at any depth, each under its own counts of replicas. */
  private void findPods(String file, Ref ref, PlacedTree place, PlacedTree parent, long replicas) {
    if (place.tree().fields().containsKey("containers")) {
      PodSpec spec = place.as(PodSpec.class);
      if (spec.containers().isEmpty()) {
        throw new Malformed(place.at("containers").line(), "\"containers\" is empty");
      }
      workloads.add(
          new PlannedWorkload(
              ref,
              partOf(place),
              file + ", line " + place.line(),
              replicas,
              parent.at("metadata").as(Meta.class).labels(),
              place.tree(),
              SpecMistakes.in(file, place)));
      return;
    }
    long count = Math.min(Integer.MAX_VALUE, replicas * countIn(place));
    place.children().forEach(child -> findPods(file, ref, child, place, count));
  }

  private static long countIn(PlacedTree place) {
    long completions = number(place.at("completions")).orElse((long) Integer.MAX_VALUE);
    return number(place.at("replicas"))
        .or(() -> number(place.at("parallelism")).map(count -> Math.min(count, completions)))
        .orElse(1L);
  }

  private static Optional<Long> number(PlacedTree field) {
    if (!field.tree().isNull() && !field.tree().text().matches("\\d{1,9}")) {
      throw new Malformed(
          field.line(), "\"" + field.key() + "\" should be a whole number from 0 to 999999999");
    }
    return field.tree().isNull()
        ? Optional.empty()
        : Optional.of(Long.parseLong(field.tree().text()));
  }

  /** What tells one template of an object from another, such as pytorchReplicaSpecs.Worker. */
  private static String partOf(PlacedTree podSpec) {
    List<String> path = podSpec.path();
    return path.subList(path.indexOf("spec"), path.size()).stream()
        .filter(key -> !Set.of("spec", "template", "jobTemplate").contains(key))
        .collect(Collectors.joining("."));
  }

  private <T extends ApiObject> void support(Kind<T> kind, PlacedTree object, String namespace) {
    Tree placed =
        object
            .tree()
            .with(
                "metadata",
                object.tree().at("metadata").with("namespace", kind.namespaced() ? namespace : ""));
    T read = new PlacedTree(placed, object.lines(), object.path()).as(kind.type());
    supporting.add(snapshot -> snapshot.objects(kind, List.of(read), List.of()));
  }
}
