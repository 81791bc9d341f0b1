package dev.gpumedic.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.playbook.Explainer;
import dev.gpumedic.playbook.Knowledge;
import dev.gpumedic.support.document.Tree;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExplainTest {
  private static final Path CAPTURES = Path.of("src/test/lab/captures");

  @TempDir Path home;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[523807.3] NVRM: Xid (PCI:0000:17:00): 13, pid=88213, name=python3, Graphics SM Warp Exception",
        "\"path\": \"nvidia-container-runtime\"",
        "listen tcp :8080: bind: address already in use",
        "{\"status\": 404, \"message\": \"no such gpu profile\"}",
        """
      [core@gpu-1 ~]$ sudo cat /etc/containerd/config.toml
      version = 2
        [plugins."io.containerd.grpc.v1.cri".containerd]
          default_runtime_name = "nvidia"
      [plugins."io.containerd.grpc.v1.cri".containerd.runtimes.nvidia]
        runtime_type = "io.containerd.runc.v2"
      [plugins."io.containerd.grpc.v1.cri".containerd.runtimes.nvidia.options]
          BinaryName = "/usr/bin/nvidia-container-runtime"
        root@gpu-1:~#"""
      })
  void harmlessTextIsBlamedOnNothing(String text) {
    Tree answer = explain(text.getBytes(UTF_8));
    assertThat(causes(answer)).isEmpty();
    assertThat(answer.json()).doesNotContain("numspot");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "no runtime for \"nvidia\" is configured;runtime.not-configured",
        "RuntimeHandler \"nvidia\" not supported;runtime.class-unsupported",
        "bash: nvidia-smi: command not found;driver.not-installed",
        "|ERR!   37C    P0    ERR! / 700W |;device.faulty",
        "Remapping Failure Occurred : Yes;device.faulty",
        "<remapped_row_pending>Yes</remapped_row_pending>;device.faulty",
        "|  No MIG devices found  |;device.mig-layout",
        "RuntimeError: No CUDA GPUs are available;workload.devices-hidden",
        "failed (exitcode: -9) local_rank: 0;workload.host-memory",
        "KeyError: 'lr';workload.own-error",
        "RuntimeError: CUDA error: flux;workload.unexplained",
        "Xid 79;device.fallen-off-bus",
        "XID error: 48;device.faulty",
        "no runtime for “nvidia” is\u00a0configured;runtime.not-configured",
        "ERROR_LIBRARY_NOT_FOUND;runtime.not-configured"
      })
  void theLikeliestCauseComesFirst(String text, String cause) {
    assertThat(causes(new Cli(home).run("explain", text, "-o", "json").json())).startsWith(cause);
  }

  @Test
  void aLineThatTwoProgramsPrintGetsTheCausesOfBoth() {
    assertThat(causes(explain("Failed to initialize NVML: Unknown Error".getBytes(UTF_8))))
        .contains("device.faulty", "toolkit.device-access-lost");
  }

  @ParameterizedTest
  @ValueSource(strings = {"text", "json", "markdown"})
  void aCredentialInTheDecisiveLineIsMasked(String format) {
    assertThat(
            new Cli(home)
                .run("explain", "https://bob:hunter2@registry: driver not loaded", "-o", format)
                .out())
        .contains("bob:[redacted]@registry")
        .doesNotContain("hunter2");
  }

  @Test
  void aCompressedLogIsNotTakenForUnknownText() {
    assertThat(
            new Cli(home).reading(new byte[] {0x1f, (byte) 0x8b, 8, 0}).run("explain", "-").err())
        .contains("is not text");
  }

  @Test
  void aCauseGetsItsPage() {
    assertThat(new Cli(home).run("explain", "runtime.not-restarted").out())
        .startsWith("runtime.not-restarted: ")
        .contains("How to tell", "Fixes");
  }

  @Test
  void aPluginsLogGivesItsDecisiveLineAndTheCausesInOrder() {
    Tree answer =
        new Cli(home)
            .run(
                "explain",
                CAPTURES.resolve("device-plugin/v0.20.0-no-nvml.log").toString(),
                "-o",
                "json")
            .json();

    assertThat(answer.at("lines").json()).contains("ERROR_LIBRARY_NOT_FOUND");
    assertThat(causes(answer))
        .startsWith("runtime.not-configured")
        .contains("driver.not-installed");
    assertThat(answer.at("causes").items().get(0).at("checks").items()).isNotEmpty();
  }

  @Test
  void aHealthyLogPointsAtNoCause() {
    assertThat(
            causes(
                new Cli(home)
                    .run(
                        "explain",
                        CAPTURES.resolve("device-plugin/v0.20.0-healthy.log").toString(),
                        "-o",
                        "json")
                    .json()))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "[ 81.2] NVRM: Xid (PCI:0000:3b:00): 79, pid=1, GPU has fallen off the bus.|device.fallen-off-bus",
        "Failed to initialize NVML: Driver/library version mismatch|driver.version-mismatch",
        "Warning FailedScheduling 0/3 nodes are available: 3 Insufficient nvidia.com/gpu.|workload.devices-in-use",
        "[plugins.\"io.containerd.grpc.v1.cri\".containerd.runtimes.runc]|runtime.not-configured"
      })
  void pastedTextPointsAtItsCause(String text, String cause) {
    assertThat(causes(explain(text.getBytes(UTF_8)))).contains(cause);
  }

  @Test
  void aSavedTerminalGivesTheSameAsCleanText() {
    String line = "Failed to initialize NVML: Driver/library version mismatch";
    byte[] saved =
        ("\uFEFF$ kubectl logs x\r\n2026-01-31T09:00:00.1Z \u001b[31m" + line + "\u001b[0m\r\n")
            .getBytes(StandardCharsets.UTF_16LE);

    assertThat(explain(saved)).isEqualTo(explain(line.getBytes(UTF_8)));
  }

  @Test
  void aMessageNeedsNoQuotesButTwoFilesAreRefused() {
    assertThat(new Cli(home).run("explain", "Xid", "79").out()).contains("device.fallen-off-bus");
    assertThat(new Cli(home).run("explain", "a.log", "b.log").err()).contains("a.log");
  }

  @Test
  void severalLogsOrPrefixesNameTheRankThatFailedFirst() {
    String logs = "src/test/resources/ranks/rank-raises.node";
    String prefixed =
        """
        [pod/a-0/main] RuntimeError: [gloo/pair.cc:534] Connection closed by peer [10.0.0.2]:4411
        [pod/a-1/main] KeyError: 'label'
        """;

    assertThat(new Cli(home).run("explain", logs + "0.log", logs + "1.log", "-o", "json").out())
        .contains("The first failure is in " + logs + "1.log", "workload.own-error");
    assertThat(new Cli(home).run("explain", prefixed).out())
        .contains("The first failure is in a-1.");
  }

  @Test
  void aPasteWrappedAtAnyWidthHasTheCausesOfTheLine() {
    Explainer explainer = new Explainer(Knowledge.builtIn());
    String line =
        "Failed to create pod sandbox: rpc error: code = Unknown desc = failed to get sandbox"
            + " runtime: no runtime for \"nvidia\" is configured";
    List<Explainer.Candidate> clean = explainer.explain(line).candidates();
    assertThat(clean).isNotEmpty();
    for (int width = 40; width < line.length(); width++) {
      String atColumn = line.replaceAll("(.{" + width + "})", "$1\n");
      String atWords = line.replaceAll("(.{1," + width + "})( |$)", "$1\n");
      for (String wrapped :
          List.of(
              atColumn,
              atWords,
              atWords.replaceAll("(?m)^", "> "),
              atWords.indent(4),
              "We see this:\n\n" + atColumn + "\n\nAny idea?")) {
        assertThat(explainer.explain(wrapped).candidates()).as(wrapped).isEqualTo(clean);
      }
    }
  }

  @Test
  void twoRecordsOfOneLengthAreNotReadAsOne() {
    String log =
        """
        I0914 08:57:39.690 failed to connect to the cache
        I0914 08:57:39.691 now waiting for the kubelet ok
        """;
    assertThat(causes(explain(log.getBytes(UTF_8)))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"text", "json", "markdown"})
  void anUnknownErrorIsShownAsTheDecisiveLine(String format) {
    String log =
        "step 1\nRuntimeError: CUDA error: flux of https://bob:hunter2@x\nINFO shutting down";
    assertThat(new Cli(home).run("explain", log, "-o", format).out())
        .contains("RuntimeError: CUDA error: flux", "No signature matches this error")
        .doesNotContain("hunter2", "shutting down");
  }

  @Test
  void aLongLogIsSearchedWholeAndItsLineIsMasked() {
    String half = "step 100 loss 0.250 tokens/s 18432\n".repeat(10_000);
    String line = "https://bob:hunter2@registry: \u001b[31mdriver\u001b[0m not loaded\n";
    Tree answer = explain((half + line + half).getBytes(UTF_8));
    assertThat(answer).isEqualTo(explain(line.getBytes(UTF_8)));
    assertThat(answer.json()).contains("bob:[redacted]@registry");
  }

  @Test
  void itSaysSoWhenItKnowsNothing() {
    assertThat(new Cli(home).run("explain", "the cat sat on the mat").out())
        .contains("recognises none of these lines");
  }

  @ParameterizedTest
  @CsvSource({
    "runtime.not-configurd, Did you mean runtime.not-configured?",
    "missing/plugin.txt, it does not exist",
    "-, is empty"
  })
  void badInputIsNamed(String topic, String says) {
    Cli.Result result = new Cli(home).run("explain", topic);

    assertThat(result.exit()).isEqualTo(2);
    assertThat(result.err()).contains(says);
  }

  private Tree explain(byte[] pasted) {
    return new Cli(home).reading(pasted).run("explain", "-", "-o", "json").json();
  }

  private static List<String> causes(Tree answer) {
    return answer.at("causes").items().stream().map(each -> each.at("cause").text()).toList();
  }
}
