package dev.gpumedic.source.cluster.pod;

import dev.gpumedic.evidence.kube.HostPod;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Tree;
import java.time.Duration;
import java.util.List;
import java.util.UUID;

/** A diagnostic pod as a value. */
public final class PodManifest {
  static final String OWNER = "gpumedic.dev/owner";

  private static final int NODE_PART = 36;

  private PodManifest() {}

  static String newName(String node, DiagnosticPod.Purpose purpose) {
    String part = node.substring(0, Math.min(node.length(), NODE_PART)).replace('.', '-');
    return "gpumedic-"
        + Words.of(purpose)
        + "-"
        + part
        + "-"
        + UUID.randomUUID().toString().substring(0, 8);
  }

  public static Tree of(
      String name,
      String node,
      DiagnosticPod.Purpose purpose,
      PodSettings settings,
      PodCreator owner) {
    Tree metadata = metadata(name, settings.namespace(), Words.of(purpose), owner);
    Duration life = purpose.life(settings);
    boolean readOnly = purpose == DiagnosticPod.Purpose.PROBE;
    Tree spec =
        new HostPod(node, settings.image(), settings.pullSecret(), life, readOnly)
            .spec(
                List.of("sh", "-c", "trap exit TERM; sleep " + life.toSeconds() + " & wait"),
                false);
    return Tree.mapping()
        .with("apiVersion", "v1")
        .with("kind", "Pod")
        .with("metadata", metadata)
        .with("spec", spec);
  }

  static Tree metadata(String name, String namespace, String purpose, PodCreator owner) {
    return Tree.mapping()
        .with("name", name)
        .with("namespace", namespace)
        .with("labels", HostPod.labels(purpose))
        .with("annotations", Tree.mapping().with(OWNER, owner.toString()));
  }
}
