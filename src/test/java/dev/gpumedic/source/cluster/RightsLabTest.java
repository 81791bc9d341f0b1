package dev.gpumedic.source.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gpumedic.cli.Cli;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.Unread;
import dev.gpumedic.evidence.declaration.Declarations;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.lab.Lab;
import dev.gpumedic.lab.OnLab;
import dev.gpumedic.source.cluster.connect.ConnectionFlags;
import dev.gpumedic.source.cluster.read.LiveSource;
import dev.gpumedic.support.document.Tree;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What users with few rights get, and what a diagnosis asks of the server. */
@OnLab(Lab.Shape.CONTROL_PLANE)
class RightsLabTest {
  @BeforeAll
  static void fill(Lab lab) {
    SmallCluster.create(lab);
    lab.apply(lab.cli().run("rbac").out());
    lab.kubectl("create", "clusterrole", "only-nodes", "--verb=get,list", "--resource=nodes");
  }

  @AfterEach
  void unbind(Lab lab) {
    lab.kubectl("delete", "clusterrolebinding", "viewer", "--ignore-not-found");
    lab.kubectl("-n", "ml", "delete", "rolebinding/viewer", "pod/greedy", "--ignore-not-found");
  }

  @Test
  void aDiagnosisOnlyReadsAndNeverASecret(Lab lab) {
    lab.apply(SmallCluster.pod("ml", "greedy", 1));
    lab.kubectl(
        "create", "clusterrolebinding", "viewer", "--clusterrole=cluster-admin", "--user=viewer");
    lab.kubectl("-n", "ml", "wait", "--for=condition=PodScheduled=false", "pod/greedy");
    int before = lab.audit().size();

    assertThat(lab.viewerCli().run("diagnose").exit()).isEqualTo(1);

    List<Tree> events = lab.audit().stream().skip(before).toList();
    assertThat(events)
        .extracting(event -> event.at("verb").text())
        .contains("list")
        .isSubsetOf("get", "list");
    assertThat(events)
        .extracting(event -> event.at("objectRef", "resource").text())
        .contains("nodes", "pods")
        .doesNotContain("secrets");
    assertThat(events)
        .extracting(event -> event.at("objectRef", "subresource").text())
        .doesNotContain("exec");
  }

  @Test
  void oneNamespace(Lab lab) {
    lab.kubectl(
        "-n",
        "ml",
        "create",
        "rolebinding",
        "viewer",
        "--clusterrole=gpumedic-read",
        "--user=viewer");
    assertThat(lab.viewerCli().run("diagnose", "-n", "ml").exit()).isEqualTo(3);

    try (ClusterApi cluster =
        new ClusterApi(
            ConnectionFlags.of(
                Map.of("KUBECONFIG", lab.viewerKubeconfig().toString()), lab.kubeconfig()),
            true)) {
      LiveSource source =
          new LiveSource(
              cluster,
              Optional.of("ml"),
              false,
              () -> LiveSources.pods(cluster, Duration.ZERO),
              Declarations::builtIn,
              LiveSources.STRICT);
      Need pods = new Need.Listing(Kinds.POD, Scope.ALL);
      Snapshot known =
          source.fetch(
              source.start(), Set.of(pods, new Need.Listing(Kinds.CLUSTER_POLICY, Scope.ALL)));

      assertThat(known.list(Kinds.POD, new Scope.InNamespace("ml")))
          .extracting(Pod::name)
          .containsExactly("c", "d", "e");
      assertThat(known.whyUnread(pods).orElseThrow().reason()).isEqualTo(Unread.Reason.FAILED);
      assertThat(known.list(Kinds.CLUSTER_POLICY)).as("denied, but not installed").isEmpty();
    }
  }

  @Test
  void onlyNodes(Lab lab) {
    lab.kubectl(
        "create", "clusterrolebinding", "viewer", "--clusterrole=only-nodes", "--user=viewer");

    Cli.Result result = lab.viewerCli().run("diagnose", "-o", "json");

    assertThat(result.exit()).isEqualTo(3);
    assertThat(result.causes()).isEmpty();
    assertThat(result.json().at("unchecked").json())
        .contains("pods is forbidden", "gpumedic rbac")
        .doesNotContain("nodes is forbidden");
  }

  @Test
  void readOnlySendsNoChange(Lab lab) {
    try (ClusterApi cluster =
        new ClusterApi(ConnectionFlags.of(lab.environment(), lab.kubeconfig()), true)) {
      assertThatThrownBy(
              () -> cluster.send(WriteRequest.delete(ApiPath.pod("ml", "c"), Tree.mapping())))
          .hasMessageContaining("--read-only");
      assertThat(cluster.find(Kinds.POD, "ml", "c")).isPresent();
    }
    assertThat(lab.cli().run("shell", "cpu-1", "--read-only").exit()).isEqualTo(2);
    assertThat(lab.cli().run("cleanup", "--read-only").exit()).isEqualTo(2);
  }
}
