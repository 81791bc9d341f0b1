package dev.gpumedic.source.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.lab.Lab;
import dev.gpumedic.lab.OnLab;
import dev.gpumedic.source.cluster.connect.ApiError;
import dev.gpumedic.source.cluster.read.LiveSource;
import dev.gpumedic.support.document.Tree;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

@OnLab(Lab.Shape.GPU_NODE)
class ClusterApiLabTest {
  @Test
  void readsListsAndLogs(Lab lab) {
    try (ClusterApi cluster = lab.cluster()) {
      LiveSource source = LiveSources.over(cluster);
      Set<Need> all =
          Kinds.all().stream()
              .map(kind -> new Need.Listing(kind, Scope.ALL))
              .collect(Collectors.toSet());
      Snapshot snapshot = source.fetch(source.start(), all);
      assertThat(snapshot.unread()).isEmpty();
      assertThat(snapshot.list(Kinds.NODE))
          .extracting(node -> node.name())
          .containsExactly(Lab.NODE);
      assertThat(snapshot.list(Kinds.CLUSTER_POLICY)).isEmpty();

      Pod plugin = snapshot.list(Kinds.POD, new Scope.InNamespace("kube-system")).get(0);
      Need.Log log = new Need.Log("kube-system", plugin.name(), "nvidia-device-plugin-ctr", false);
      Lab.await(
          "the plugin's log",
          () ->
              Unknown.ifKnown(() -> source.fetch(snapshot, Set.of(log)).log(log))
                  .orElse("")
                  .contains("NVML"));
    }
  }

  @Test
  void writesAndDryRuns(Lab lab) {
    try (ClusterApi cluster = lab.cluster()) {
      Tree map = Tree.of("settings").under("metadata", "name");
      String path = cluster.path(Kinds.CONFIG_MAP, "default", "settings");
      WriteRequest create =
          WriteRequest.create(cluster.path("v1", "ConfigMap", "default", "").orElseThrow(), map);
      cluster.send(create.dryRun());
      assertThat(cluster.get(path)).isEmpty();

      cluster.send(create);
      cluster.send(WriteRequest.patch(path, "merge", Tree.of("é").under("data", "key")));
      cluster.send(WriteRequest.delete(path, Tree.mapping()).dryRun());
      assertThat(cluster.get(path).orElseThrow().at("data", "key").text()).isEqualTo("é");
      assertThatThrownBy(() -> cluster.send(create))
          .isInstanceOfSatisfying(ApiError.class, error -> assertThat(error.isConflict()).isTrue());

      cluster.send(WriteRequest.delete(path, Tree.mapping()));
      assertThatThrownBy(() -> cluster.send(WriteRequest.patch(path, "merge", map)))
          .hasMessage("configmaps \"settings\" not found");
    }
  }
}
