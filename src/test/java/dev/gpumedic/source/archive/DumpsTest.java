package dev.gpumedic.source.archive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.cli.Cli;
import dev.gpumedic.support.document.Tree;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One broken cluster, saved in several ways by real tools: its node has no NVIDIA runtime. */
class DumpsTest {
  private static final String PLUGIN = "pod/gpu-operator/nvidia-device-plugin-daemonset-p75v9";

  @TempDir Path home;

  @ParameterizedTest
  @ValueSource(strings = {"Events:", "  Warning"})
  void pendingPodThatIsCutBeforeItsEventsIsNotHealthy(String cutAt) {
    String whole = Saved.dump("describe-pod.txt");
    Cli.Result result = diagnoseText(whole.substring(0, whole.indexOf(cutAt)));

    assertThat(result.exit()).isEqualTo(2);
    assertThat(result.err()).contains("cut short");
  }

  @Test
  void waitingPodWithoutCauseIsNotCalledNoProblem() {
    String whole = Saved.dump("describe-pod.txt");

    assertThat(
            diagnoseText(whole.substring(0, whole.indexOf("Events:")) + "Events:  <none>\n").out())
        .contains("in the part that was saved", "workload.unexplained, likely");
  }

  @Test
  void evidenceWithNeitherNodesNorPodsIsNotHealthy() {
    Cli.Result result =
        diagnoseText(
            """
        {"apiVersion": "v1", "kind": "Service", "metadata": {"name": "a", "namespace": "b", "uid": "c"}}
        """);

    assertThat(result.exit()).isEqualTo(2);
    assertThat(result.err()).contains("contains no nodes or pods");
  }

  @Test
  void everyDumpWithThePluginGivesTheOneLikelyCause() {
    for (String dump :
        List.of(
            "cluster-info-dump.tar.gz",
            "cluster-info-dump.txt",
            "get.yaml",
            "gpu-operator-must-gather")) {
      Cli.Result result = diagnose(dump);

      assertThat(result.causes()).as(dump).containsExactly("runtime.not-configured");
      Tree finding = result.json().at("findings").items().get(0);
      assertThat(finding.at("confidence").text()).isEqualTo("likely");
      assertThat(finding.at("subjects").items()).containsExactly(Tree.of("node/lab-node"));
      assertThat(finding.at("affected").items()).contains(Tree.of(PLUGIN));
      assertThat(finding.at("alternatives").items()).contains(Tree.of("toolkit.not-installed"));
    }
  }

  @Test
  void withoutTheLogItGivesTheCommandThatFetchesIt() {
    assertThat(diagnose("get.yaml").json().at("unchecked").json())
        .contains("kubectl logs -n gpu-operator nvidia-device-plugin-daemonset-p75v9");
  }

  @Test
  void dumpWithoutPodsIsNeitherHealthyNorProofOfNoPlugin() {
    Cli.Result result = diagnose("describe-nodes.txt", "describe-pod.txt");

    assertThat(result.exit()).isEqualTo(1);
    assertThat(result.causes()).hasSize(1).doesNotContain("plugin.not-installed");
    assertThat(result.json().at("unchecked").json()).contains("kubectl get pods -A");
  }

  private Cli.Result diagnoseText(String text) {
    return new Cli(home).reading(text.getBytes(UTF_8)).run("diagnose", "--from", "-");
  }

  private Cli.Result diagnose(String... dumps) {
    return new Cli(home)
        .run(
            Stream.concat(
                    Stream.of("diagnose", "-o", "json"),
                    Stream.of(dumps).map(dump -> "--from=" + Saved.resource("dumps/" + dump)))
                .toArray(String[]::new));
  }
}
