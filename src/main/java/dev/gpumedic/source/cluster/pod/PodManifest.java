package dev.gpumedic.source.cluster.pod;

import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Tree;
import java.util.List;
import java.util.UUID;

/** A diagnostic pod as a value. */
public final class PodManifest {
  static final String CONTAINER = "gpumedic";
  static final String MANAGED_BY = "app.kubernetes.io/managed-by";
  static final String PURPOSE = "gpumedic.dev/purpose";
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
    long life = purpose.life(settings).toSeconds();
    Tree spec =
        Tree.mapping()
            .with("nodeName", node)
            .with("hostPID", Tree.of(true))
            .with("hostNetwork", Tree.of(true))
            .with("dnsPolicy", "Default")
            .with("restartPolicy", "Never")
            .with("activeDeadlineSeconds", Tree.of(life))
            .with("terminationGracePeriodSeconds", Tree.of(0))
            .with("automountServiceAccountToken", Tree.of(false))
            .with("enableServiceLinks", Tree.of(false))
            .with("tolerations", one(Tree.of("Exists").under("operator")))
            .with(
                "volumes",
                one(Tree.of("host").under("name").with("hostPath", Tree.of("/").under("path"))))
            .with(
                "containers",
                one(container(settings.image(), life, purpose == DiagnosticPod.Purpose.PROBE)));
    Tree pulling =
        settings
            .pullSecret()
            .map(secret -> spec.with("imagePullSecrets", one(Tree.of(secret).under("name"))))
            .orElse(spec);
    return Tree.mapping()
        .with("apiVersion", "v1")
        .with("kind", "Pod")
        .with("metadata", metadata)
        .with("spec", pulling);
  }

  static Tree metadata(String name, String namespace, String purpose, PodCreator owner) {
    return Tree.mapping()
        .with("name", name)
        .with("namespace", namespace)
        .with("labels", Tree.mapping().with(MANAGED_BY, "gpumedic").with(PURPOSE, purpose))
        .with("annotations", Tree.mapping().with(OWNER, owner.toString()));
  }

  private static Tree container(String image, long life, boolean readOnly) {
    return Tree.mapping()
        .with("name", CONTAINER)
        .with("image", image)
        .with("imagePullPolicy", "IfNotPresent")
        .with(
            "command", Tree.texts(List.of("sh", "-c", "trap exit TERM; sleep " + life + " & wait")))
        .with("env", one(Tree.of("NVIDIA_VISIBLE_DEVICES").under("name").with("value", "void")))
        // Written out, so that no default makes it too big for a full node.
        .with("resources", Tree.mapping().with("cpu", "0").with("memory", "0").under("requests"))
        .with("securityContext", Tree.of(true).under("privileged").with("runAsUser", Tree.of(0)))
        .with(
            "volumeMounts",
            one(
                Tree.of("host")
                    .under("name")
                    .with("mountPath", "/host")
                    .with("readOnly", Tree.of(readOnly))));
  }

  private static Tree one(Tree item) {
    return new Tree.Items(List.of(item));
  }
}
