package dev.gpumedic.facts.workload;

import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.kube.ApiObject;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Meta;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ClusterFacts;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.document.Malformed;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.support.text.PastedText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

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
  private final List<SkippedDocument> skipped = new ArrayList<>();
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
      PlacedTree.documents(PastedText.spaced(text)).stream()
          .filter(document -> !document.tree().isNull() && !document.tree().equals(Tree.of("")))
          .forEach(document -> readObject(file, document));
    } catch (Malformed malformed) {
      throw new Malformed(malformed.line(), malformed.problem() + hint(text)).in(file);
    }
    return this;
  }

  /** What pasted text often holds, and the parser does not name. */
  private static String hint(String text) {
    if (text.contains("```")) {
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

  /**
   * Every object that is neither a workload nor a class or claim, and the requests that were not
   * understood.
   */
  public List<SkippedDocument> skipped() {
    return List.copyOf(skipped);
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
    Ref ref = new Ref(kind, namespace, name);
    objects.put(ref, object.tree());
    if (SUPPORTING.stream().anyMatch(each -> each.name().equals(kind))) {
      return;
    }
    if (ManifestShapes.builtIn().askForNothing().contains(kind)) {
      skipped.add(
          new SkippedDocument(ref, file + ", line " + object.line(), "it makes no pods", false));
    } else {
      readPods(file, ref, object);
    }
  }

  private void readPods(String file, Ref ref, PlacedTree object) {
    String kind = object.tree().at("kind").text();
    boolean builtIn =
        !object.tree().at("apiVersion").text().contains(".")
            && (kind.equals("Pod")
                || kind.equals("CronJob")
                || Kinds.CONTROLLERS.stream().anyMatch(each -> each.name().equals(kind)));
    PodTemplates templates = new PodTemplates(file, ref, object, !builtIn);
    List<PlannedWorkload> found = templates.workloads();
    if (!found.isEmpty() && ref.name().isEmpty()) {
      throw new Malformed(object.at("metadata").line(), "this " + kind + " has no metadata.name");
    }
    if (found.isEmpty() && builtIn) {
      throw new Malformed(
          object.at("spec", "template", "spec").line(),
          "this "
              + kind
              + " has no \"containers\" in its pod's spec; check the spelling and the indentation");
    }
    workloads.addAll(found);
    List<PlacedTree> stray = builtIn ? List.of() : templates.strayRequests();
    stray.forEach(
        request ->
            skipped.add(
                new SkippedDocument(
                    ref,
                    file + ", line " + request.line(),
                    request.key()
                        + " is not under a container's resources.limits, so gpumedic cannot tell which pods request it",
                    true)));
    if (found.isEmpty() && stray.isEmpty()) {
      boolean makesPods = ManifestShapes.builtIn().makePods().contains(kind);
      skipped.add(
          new SkippedDocument(
              ref,
              file + ", line " + object.line(),
              makesPods
                  ? "its pods are described in another object"
                  : "it contains no pod template",
              makesPods));
    }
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
