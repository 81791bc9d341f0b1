package dev.gpumedic.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.cli.Cli;
import dev.gpumedic.playbook.Knowledge;
import dev.gpumedic.testing.Manifest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WalkCommandTest {
  private static final String DEMO = "src/main/resources/demo";

  @TempDir Path home;

  @Test
  void withNoArgumentsItAsksForTheSymptomAndTheTarget() {
    Cli.Result result = walk("nonsense\nnode-health\ngpu-9\ngpu-3\n", "--from", DEMO);

    assertThat(result.out())
        .containsSubsequence(
            "what you see",
            "No playbook matches",
            "Which node?",
            "There is no node/gpu-9",
            "Step 1 of",
            "failed",
            "runtime.not-configured");
    assertThat(result.exit()).isEqualTo(1);
  }

  @Test
  void theMenuFitsOneScreenAndLeadsWithThisClusterAndThenTheCommonest() {
    String menu = walk("quit\n", "--from", DEMO).out();

    assertThat(menu.lines()).hasSizeLessThan(24);
    assertThat(menu)
        .containsSubsequence(
            "What is wrong now",
            "1. gpu-3: ",
            "what you see",
            title("pod-waiting"),
            title("job-queued"));
  }

  @Test
  void enterWalksToTheWorstFinding() {
    assertThat(walk("\n", "--from", DEMO).out()).contains("node-health on node/gpu-3");
  }

  @Test
  void allListsEverySymptomAndLeavesTheCatchAllsOut() {
    assertThat(walk("all\nquit\n", "--from", DEMO).out())
        .contains("(cordon)", "(job-failing)")
        .doesNotContain("(node-unaccounted)", "(host-alone)");
  }

  @ParameterizedTest
  @CsvSource({"job-failing, workload.gpu-memory", "job-queued, queue.waiting"})
  void aJobsSymptomEndsAtItsCause(String playbook, String cause) {
    assertThat(walk(playbook + "\n", "--from", DEMO).out()).containsPattern("Cause +" + cause);
  }

  private static String title(String playbook) {
    return Knowledge.builtIn().requirePlaybook(playbook).title();
  }

  @Test
  void backSkipWhyAndQuitMoveThroughTheSteps() {
    Cli.Result result =
        walk("\nb\nwhat\nskip\nwhy\nquit\n", "node-health", "gpu-3", "--from", DEMO);

    assertThat(result.out())
        .containsSubsequence(
            "Step 1 of", "Step 2 of", "Step 1 of", "Answer one of", "failed", "Tests for", "> quit")
        .endsWith("quit\n");
    assertThat(result.exit()).isZero();
  }

  @Test
  void aPastedLogIsEvidence() throws IOException {
    Path playbooks = Files.createDirectory(home.resolve("playbooks"));
    Files.writeString(
        playbooks.resolve("site.yaml"),
        """
        id: site-log
        title: The plugin complains
        for: pod
        when: pod.stalled
        steps:
          - {ask: "What does it say?", signatures: site, read: pod.trouble.logs}
        ---
        signature: site-fault
        in: site
        matches: out of gremlins
        means: It ran out.
        candidates: component.unexplained
        """);
    Path pods =
        Files.writeString(
            home.resolve("pods.yaml"),
            Manifest.devicePlugin().replica("a").crashingOn("gpu-1", "Error", 1).tree().yaml());

    Cli.Result result =
        walk(
            "starting\r\nfatal: out of gremlins\r\n.\n",
            "site-log",
            "nvidia-device-plugin-daemonset-a",
            "--from",
            pods.toString(),
            "--playbooks",
            playbooks.toString());

    assertThat(result.out())
        .as(result.err())
        .containsSubsequence(
            "unknown",
            "kubectl -n kube-system logs nvidia-device-plugin-daemonset-a",
            "(pasted)",
            "failed",
            "fatal: out of gremlins");
  }

  @Test
  void aPasteThatIsCutShortIsRefusedAndTheStepStaysUnknown() throws IOException {
    Path nodes =
        Files.writeString(home.resolve("nodes.yaml"), Manifest.gpuNode("gpu-1", 0).tree().yaml());

    Cli.Result result =
        walk("H4sIAAAAAAAAA+3B\n.\n", "driver", "gpu-1", "--from", nodes.toString());

    assertThat(result.out())
        .containsSubsequence(
            "gpumedic host-script | ssh gpu-1",
            "not the command's whole output (it ends too early)",
            "could not be checked");
  }

  @ParameterizedTest
  @CsvSource({
    "node-helth, gpu-3, Did you mean node-health",
    "node-health, pod/ml/train-0, runs on a node"
  })
  void aWrongPlaybookOrTargetGetsOneSentence(String playbook, String target, String sentence) {
    Cli.Result result = walk("", playbook, target, "--from", DEMO);

    assertThat(result.err()).containsPattern("gpumedic: .*" + sentence + ".*\n$");
    assertThat(result.exit()).isEqualTo(2);
  }

  private Cli.Result walk(String answers, String... arguments) {
    return new Cli(home)
        .reading(answers.getBytes(UTF_8))
        .run(Stream.concat(Stream.of("walk"), Stream.of(arguments)).toArray(String[]::new));
  }
}
