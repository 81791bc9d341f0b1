package dev.gpumedic.assistant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gpumedic.evidence.CommandOutput;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.declaration.PodCommand;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.TestCluster;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ManualEvidenceTest {
  private static final Need.Exec EXEC =
      new Need.Exec("ml", "train", "main", PodCommand.named("nvidia-smi"));

  @Test
  void aCommandsOutputKeepsItsExitStatus() {
    Snapshot read =
        ManualEvidence.read(EXEC, "sh: nvidia-smi: not found\nexit status 127\n", TestCluster.NOW);

    assertThat(read.exec(EXEC))
        .isEqualTo(new CommandOutput("sh: nvidia-smi: not found\n", CommandOutput.NOT_INSTALLED));
  }

  @Test
  void outputWithoutItsLastLineIsRefused() {
    assertThatThrownBy(() -> ManualEvidence.read(EXEC, "GPU 0: NVIDIA L40S\n", TestCluster.NOW))
        .isInstanceOf(Failure.class)
        .hasMessageContaining("exit status");
  }

  @Test
  void aPastedListCoversOnlyWhatItsCommandAskedFor() {
    Need.Listing need = new Need.Listing(Kinds.POD, new Scope.InNamespace("ml"));
    String list = new Tree.Items(List.of(Manifest.pod("ml", "train").tree())).under("items").yaml();

    Snapshot read = ManualEvidence.read(need, list, TestCluster.NOW);

    assertThat(ManualEvidence.command(need, TestCluster.WORKSTATION, read))
        .isEqualTo("kubectl get pods -o yaml -n ml");
    assertThat(read.list(Kinds.POD, need.scope())).extracting(Pod::name).containsExactly("train");
    assertThat(read.has(new Need.Listing(Kinds.POD, Scope.ALL))).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "Error from server (Forbidden): pods is forbidden",
        "00:06.0 3D controller: NVIDIA"
      })
  void somethingElseIsNoListAndNoHost(String text) {
    for (Need need : List.of(new Need.Listing(Kinds.POD, Scope.ALL), new Need.OnHost("gpu-1"))) {
      assertThatThrownBy(() -> ManualEvidence.read(need, text, TestCluster.NOW))
          .isInstanceOf(Failure.class)
          .hasMessageContaining("whole output");
    }
  }
}
