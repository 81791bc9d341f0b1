package dev.gpumedic.source.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.cli.Cli;
import dev.gpumedic.lab.Lab;
import dev.gpumedic.lab.OnLab;
import dev.gpumedic.support.document.Tree;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The main job on a real node, each step by a user who has only the role that it needs. */
@OnLab(Lab.Shape.GPU_NODE)
class UnsetRuntimeLabTest {
  private static final String IMAGE = "--probe-image=" + Lab.IMAGE;
  private static final String CAUSE = "runtime.not-configured";

  @Test
  void fromASuspicionToAWorkingPodAndExporter(Lab lab) {
    lab.script("exporter");
    lab.apply(lab.cli().run("rbac").out());
    lab.script("exporter");

    Tree suspected = onlyError(as(lab, RbacRoles.READ).run("diagnose", "-o", "json"));
    assertThat(suspected.at("confidence").text()).isEqualTo("likely");

    String exporter =
        lab.kubectl(
            "-n",
            "kube-system",
            "get",
            "pods",
            "-l",
            "app.kubernetes.io/name=dcgm-exporter",
            "-o",
            "jsonpath={.items[0].metadata.name}");

    Tree proved =
        onlyError(as(lab, RbacRoles.PROBE).run("diagnose", "-o", "json", "--probe", IMAGE));
    assertThat(proved.at("cause").text()).isEqualTo(CAUSE);
    assertThat(proved.at("confidence").text()).isEqualTo("confirmed");
    assertThat(proved.at("subjects").items()).containsExactly(Tree.of("node/lab-node"));
    assertThat(proved.at("affected").items())
        .contains(Tree.of("pod/default/train"), Tree.of("pod/kube-system/" + exporter));
    assertThat(lab.diagnosticPods()).isEmpty();

    assertDone(as(lab, RbacRoles.FIX).run("fix", CAUSE, "--yes", "--probe", IMAGE));
    lab.awaitRunning("default", "train");
    lab.kubectl(
        "-n", "kube-system", "rollout", "status", "daemonset/dcgm-exporter", "--timeout=3m");
    assertThat(lab.kubectl("-n", "kube-system", "logs", "daemonset/dcgm-exporter"))
        .doesNotContain("NVML");

    assertDone(lab.viewerCli().run("undo", "--yes", IMAGE));
    assertThat(lab.diagnosticPods()).isEmpty();
  }

  private static Cli as(Lab lab, RbacRoles role) {
    lab.kubectl("delete", "clusterrolebinding", "viewer", "--ignore-not-found");
    lab.kubectl(
        "create",
        "clusterrolebinding",
        "viewer",
        "--clusterrole=" + role.roleName(),
        "--user=viewer");
    return lab.viewerCli();
  }

  private static Tree onlyError(Cli.Result result) {
    assertThat(result.exit()).as(result.err()).isEqualTo(1);
    assertThat(result.out()).doesNotContain("forbidden");
    List<Tree> errors =
        result.json().at("findings").items().stream()
            .filter(finding -> finding.at("severity").text().equals("error"))
            .toList();
    assertThat(errors).as(result.causes().toString()).hasSize(1);
    return errors.get(0);
  }

  private static void assertDone(Cli.Result result) {
    assertThat(result.exit()).as(result.out() + result.err()).isZero();
  }
}
