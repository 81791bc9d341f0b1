package dev.gpumedic.evidence.kube;

import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Table;
import dev.gpumedic.support.document.Tables;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.support.text.Resources;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * A pod that is root on its node, whether gpumedic starts it or prints it.
 *
 * @param life after this long the kubelet ends it
 * @param readOnly whether the host's files, at /host, are mounted read-only
 */
public record HostPod(
    String node, String image, Optional<String> pullSecret, Duration life, boolean readOnly) {
  public static final String CONTAINER = "gpumedic";
  public static final String MANAGED_BY = "app.kubernetes.io/managed-by";
  public static final String PURPOSE = "gpumedic.dev/purpose";

  /** Runs the script on its input in the host's namespaces. */
  public static final List<String> HOST_SHELL =
      List.of("nsenter", "-t", "1", "-m", "-u", "-i", "-n", "-p", "/bin/sh", "-s");

  private static final Tree SPEC =
      Documents.read(Resources.text("diagnostic-pod.yaml"), Tree.class);

  /** What each vendor's runtime must be told about such a pod. */
  @Table(value = "diagnostic-pod", fixed = true)
  record VendorSettings(List<Tree> env) {}

  /** By these {@code cleanup} finds a pod that was left behind. */
  public static Tree labels(String purpose) {
    return Tree.mapping().with(MANAGED_BY, "gpumedic").with(PURPOSE, purpose);
  }

  /** The names of the pod's variables, which are not meant for the host's programs. */
  public static List<String> variables() {
    return env().stream().map(each -> each.at("name").text()).toList();
  }

  /** With {@code input}, the command reads from the first client that attaches. */
  public Tree spec(List<String> command, boolean input) {
    Tree mount =
        Tree.of("host")
            .under("name")
            .with("mountPath", "/host")
            .with("readOnly", Tree.of(readOnly));
    Tree container =
        SPEC.at("containers")
            .items()
            .get(0)
            .with("env", new Tree.Items(env()))
            .with("name", CONTAINER)
            .with("image", image)
            .with("command", Tree.texts(command))
            .with("volumeMounts", one(mount));
    Tree spec =
        SPEC.with("nodeName", node)
            .with("activeDeadlineSeconds", Tree.of(life.toSeconds()))
            .with(
                "containers",
                one(
                    input
                        ? container.with("stdin", Tree.of(true)).with("stdinOnce", Tree.of(true))
                        : container));
    return pullSecret
        .map(secret -> spec.with("imagePullSecrets", one(Tree.of(secret).under("name"))))
        .orElse(spec);
  }

  private static List<Tree> env() {
    return Tables.BUILT_IN.get(VendorSettings.class).env();
  }

  private static Tree one(Tree item) {
    return new Tree.Items(List.of(item));
  }
}
