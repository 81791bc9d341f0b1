package dev.gpumedic.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.cli.Cli;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.testing.Manifest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What needs no cluster. */
class FixCommandTest {
  @TempDir Path home;

  @BeforeEach
  void saveEvidence() throws IOException {
    Manifest plugin =
        Manifest.devicePlugin()
            .label("helm.sh/chart", "nvidia-device-plugin-0.20.0")
            .merge("metadata: {annotations: {meta.helm.sh/release-name: nvdp}}");
    Path objects = Files.createDirectories(home.resolve("bundle/objects"));
    Map<Kind<?>, List<Manifest>> saved =
        Map.of(
            Kinds.NODE,
            List.of(Manifest.gpuNode("gpu-1", 0).taint("sku", "gpu", "NoSchedule")),
            Kinds.DAEMON_SET,
            List.of(plugin));
    for (Kind<?> kind : Kinds.all()) {
      Tree items = Tree.list(saved.getOrDefault(kind, List.of()), Manifest::tree);
      Files.writeString(
          objects.resolve(kind.resource() + ".json"),
          items.under("items").with("kind", "List").json());
    }
  }

  @Test
  void aDryRunOnSavedEvidenceShowsTheSourceFirst() {
    Cli.Result result = fix("--dry-run");

    assertThat(result.exit()).as(result.err()).isZero();
    assertThat(result.out())
        .containsSubsequence(
            "1. To make it last, change the values of Helm release nvdp",
            "2. Patch daemonset/",
            "key: sku",
            "nothing was changed");
  }

  @Test
  void anExportWritesFilesAndOverwritesNothingElse() throws IOException {
    Path folder = home.resolve("out");
    Path values =
        folder.resolve("daemonset-kube-system-nvidia-device-plugin-daemonset.values.yaml");

    assertThat(fix("--export", folder.toString()).exit()).isZero();
    assertThat(fix("--export", folder.toString()).exit()).as("again").isZero();

    assertThat(values).content().contains("\ntolerations:\n", "key: sku");
    assertThat(folder.resolve("daemonset-kube-system-nvidia-device-plugin-daemonset.patch.yaml"))
        .content()
        .startsWith("apiVersion: apps/v1\nkind: DaemonSet\n");
    assertThat(folder.resolve("commands.sh"))
        .content()
        .contains("helm -n kube-system upgrade nvdp");
    Files.writeString(values, "mine");
    assertThat(fix("--export", folder.toString()).exit()).isEqualTo(2);
    assertThat(values).hasContent("mine");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--yes | --from contacts no cluster",
        "--yes --read-only | --read-only forbids",
        "--dry-run -o junit | no -o junit",
        "--dry-run --fix other | has no fix \"other\"",
        "--dry-run --restore-after 1s | from 10s to 5m",
        "--dry-run node/gpu-2 | There is no node/gpu-2"
      })
  void wrongUsageIsOneSentence(String flags, String said) {
    Cli.Result result = fix(flags.split(" ", -1));

    assertThat(result.exit()).isEqualTo(2);
    assertThat(result.err().lines()).last().asString().startsWith("gpumedic: ").contains(said);
  }

  @Test
  void anEmptyHistoryNeedsNoCluster() {
    assertThat(new Cli(home).run("history"))
        .isEqualTo(new Cli.Result(0, "No fix has been applied from this machine.\n", ""));
  }

  private Cli.Result fix(String... flags) {
    return new Cli(home)
        .run(
            Stream.concat(
                    Stream.of(
                        "fix",
                        "plugin.taint-not-tolerated",
                        "--from",
                        home.resolve("bundle").toString()),
                    Stream.of(flags))
                .toArray(String[]::new));
  }
}
