package dev.gpumedic.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.testing.Manifest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NewPlaybookTest {
  @TempDir Path home;

  @ParameterizedTest
  @CsvSource({
    "workload.unexplained, RuntimeError: CUDA error: flange %s isn't {{ straight }}",
    "workload.own-error, ValueError: flange %s isn't {{ straight }}",
    "component.unexplained, panic: flange %s isn't {{ straight }}"
  })
  void theSecondIncidentOfAKindIsExplainedAndAnotherKindIsNot(String cause, String words)
      throws IOException {
    boolean inStack = cause.startsWith("component");
    String first = incident("first", inStack, words.formatted("3 at /data/a"));
    String second = incident("second", inStack, words.formatted("41 at /mnt/b/c"));
    String other = incident("other", inStack, words.replace("flange", "sprocket").formatted("3"));
    assertThat(causes(second)).containsExactly(cause);

    Cli.Result started = run("playbooks", "new", "--name", "site.bent-flange", "--from", first);

    assertThat(started.out()).as(started.err()).contains("site.bent-flange.yaml");
    assertThat(run("playbooks", "check").out()).contains("No problem in 1 file");
    assertThat(causes(second)).containsExactly("site.bent-flange");
    assertThat(run("diagnose", "--from", second).out()).contains("flange 41 at /mnt/b/c");
    assertThat(causes(other)).containsExactly(cause);
    assertThat(run("explain", Path.of(second, "said.txt").toString()).out())
        .contains("site.bent-flange");
    assertThat(run("playbooks", "new", "--from", second).err()).contains("finds site.bent-flange");
    assertThat(run("playbooks", "new", "--name", "site.bent-flange", "--from", other).err())
        .contains("already");
  }

  @Test
  void aDryRunABadNameAndASilentFailureWriteNothing() throws IOException {
    String said = incident("said", false, "ValueError: the flange is bent");
    String silent = incident("silent", false, "");

    assertThat(run("playbooks", "new", "pod/ml/said", "--dry-run", "--from", said).out())
        .contains("matches: 'ValueError: the flange is bent'");
    assertThat(run("playbooks", "new", "--name", "../up", "--from", said).exit()).isEqualTo(2);
    assertThat(run("playbooks", "new", "--from", silent).err()).contains("no message");
    assertThat(home.resolve(".config")).doesNotExist();
  }

  @Test
  void walkOffersWhatIsUnwellAndNeverEndsWithoutItsFinding() throws IOException {
    String bundle = incident("train", false, "RuntimeError: CUDA error: the flange is bent");

    Cli.Result offered = new Cli(home).reading("1\n".getBytes(UTF_8)).run("walk", "--from", bundle);
    Cli.Result named = run("walk", "pod-failing", "train", "--from", bundle);

    assertThat(offered.out())
        .containsSubsequence("1. train: ", "Step 1 of", "workload.unexplained", "flange");
    assertThat(named.out()).contains("workload.unexplained", "flange");
    assertThat(named.exit()).isEqualTo(1);
  }

  /** A bundle in which one pod crashes with these words. */
  private String incident(String name, boolean inStack, String words) throws IOException {
    String node = "gpu-" + name;
    Manifest plugin = Manifest.devicePlugin();
    Manifest pod =
        (inStack ? plugin.replica(name) : Manifest.gpuPod("ml", name, 1))
            .crashingOn(node, "Error", 1);
    Path bundle = home.resolve(name);
    write(
        bundle.resolve("bundle.json"),
        "{\"format\": 1, \"collectedAt\": \"2026-09-14T09:00:00Z\"}");
    List<Manifest> objects =
        Stream.concat(
                Stream.of(plugin, pod, Manifest.gpuNode(node, inStack ? 0 : 4)),
                inStack ? Stream.empty() : Stream.of(plugin.podOn(node)))
            .toList();
    for (Kind<?> kind : Kinds.all()) {
      write(
          bundle.resolve("objects/" + kind.resource() + ".json"),
          objects.stream()
              .filter(each -> each.kind().equals(kind))
              .map(each -> each.tree().json())
              .collect(
                  Collectors.joining(
                      ",", "{\"apiVersion\":\"v1\",\"kind\":\"List\",\"items\":[", "]}")));
    }
    String log =
        Path.of("logs", pod.ref().namespace(), pod.ref().name(), pod.containerName()).toString();
    write(bundle.resolve(log + ".log"), words + "\n");
    write(bundle.resolve(log + ".previous.log"), words + "\n");
    write(bundle.resolve("said.txt"), words + "\n");
    return bundle.toString();
  }

  private static void write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }

  private List<String> causes(String bundle) {
    return run("diagnose", "--from", bundle, "-o", "json").json().at("findings").items().stream()
        .filter(finding -> !finding.at("severity").text().equals("advice"))
        .map(finding -> finding.at("cause").text())
        .toList();
  }

  private Cli.Result run(String... arguments) {
    return new Cli(home).run(arguments);
  }
}
