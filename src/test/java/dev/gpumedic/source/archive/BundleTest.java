package dev.gpumedic.source.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gpumedic.cli.Cli;
import dev.gpumedic.evidence.CommandOutput;
import dev.gpumedic.evidence.HostEvidence;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.ServicePage;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.Unread;
import dev.gpumedic.evidence.declaration.PodCommand;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Node;
import dev.gpumedic.evidence.read.HostEntries;
import dev.gpumedic.source.archive.bundle.BundleWriter;
import dev.gpumedic.source.archive.bundle.WholeObjects;
import dev.gpumedic.source.archive.merge.SavedEvidence;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.testing.Manifest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BundleTest {
  /** Never edit this fixture: every later version must open it as it is. */
  private static final Path FORMAT_1 = Saved.resource("bundle-format-1");

  @TempDir Path folder;

  @Test
  void opensFormat1() {
    assertIsTheFixture(Saved.open(FORMAT_1));
  }

  @Test
  void readsBackWhatItWroteAsFolderAndArchive() {
    SavedEvidence saved = Saved.open(FORMAT_1);
    Snapshot asked =
        saved.fetch(
            saved.start(),
            Set.of(new Need.Listing(Kinds.DAEMON_SET, Scope.ALL), new Need.OnHost("gpu-2")));
    for (String name : List.of("copy", "copy.tar.gz")) {
      try (BundleWriter writer = new BundleWriter(folder.resolve(name))) {
        writer.write(asked, saved);
      }
      assertIsTheFixture(Saved.open(folder.resolve(name)));
    }
  }

  @Test
  void collectGivesTheFindingsOfItsSourceAndOnlyItsOwnerReadsIt() throws IOException {
    Cli cli = new Cli(folder);
    String demo = Saved.resource("demo").toString();
    Path bundle = folder.resolve("bundle.tar.gz");

    assertThat(cli.run("collect", bundle.toString(), "--from", demo).exit()).isZero();

    Tree findings = cli.run("diagnose", "-o", "json", "--from", demo).json().at("findings");
    assertThat(findings.items()).isNotEmpty();
    assertThat(cli.run("diagnose", "-o", "json", "--from", bundle.toString()).json().at("findings"))
        .isEqualTo(findings);
    assertThat(
            java.nio.file.attribute.PosixFilePermissions.toString(
                Files.getPosixFilePermissions(bundle)))
        .isEqualTo("rw-------");
  }

  @Test
  void collectNeverOverwrites() throws IOException {
    Path existing = Files.writeString(folder.resolve("bundle.tar.gz"), "mine");

    Cli.Result result =
        new Cli(folder).run("collect", existing.toString(), "--from", FORMAT_1.toString());

    assertThat(result.exit()).isEqualTo(2);
    assertThat(result.err()).contains("never overwrites");
    assertThat(existing).hasContent("mine");
  }

  @Test
  void writingThatBreaksOffLeavesNothing() {
    WholeObjects breaking =
        new WholeObjects() {
          @Override
          public <T> List<T> list(Kind<?> kind, Scope scope, Function<Tree, T> keep) {
            if (kind.equals(Kinds.POD)) {
              throw Failure.cannotRun("The server is gone.");
            }
            return List.of();
          }
        };
    try (BundleWriter writer = new BundleWriter(folder.resolve("bundle"))) {
      assertThatThrownBy(() -> writer.write(Saved.open(FORMAT_1).start(), breaking))
          .hasMessage("The server is gone.");
    }
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void collectLeavesOutConfigMapsThatNoPlaybookNames() {
    Manifest settings =
        Manifest.of(Kinds.CONFIG_MAP, "shop", "settings").merge("data: {colour: red}");
    Path bundle = folder.resolve("bundle");

    new Cli(folder)
        .reading(
            Saved.list(Manifest.node("cpu-1"), settings)
                .json()
                .getBytes(java.nio.charset.StandardCharsets.UTF_8))
        .run("collect", bundle.toString(), "--from", "-");

    assertThat(Saved.open(bundle).start().seen(Kinds.NODE)).hasSize(1);
    assertThat(Saved.open(bundle).start().seen(Kinds.CONFIG_MAP)).isEmpty();
  }

  @Test
  void refusesLaterFormat() {
    assertThatThrownBy(() -> new Saved().with("bundle.json", "{\"format\": 2}").read())
        .hasMessageContaining("format 2");
  }

  @Test
  void hostEvidenceJoinsAnotherSource() throws IOException {
    byte[] output = new Saved().with("./hosts/gpu-1/commands/pci.txt", "0000:17:00.0\n").tarGz();
    HostEvidence host = HostEntries.read(new ByteArrayInputStream(output)).get(0);
    assertThat(Saved.read(output).hosts()).containsExactly(Map.entry("gpu-1", host));

    Snapshot start =
        new WithHostEvidence(Saved.open(Saved.resource("dumps/get.yaml")), Map.of("gpu-1", host))
            .start();

    assertThat(start.host("gpu-1").commands())
        .containsEntry("pci", new CommandOutput("0000:17:00.0\n", 0));
    assertThat(start.seen(Kinds.POD)).hasSize(3);
  }

  private static void assertIsTheFixture(SavedEvidence saved) {
    Snapshot snapshot = saved.start();
    assertThat(snapshot.now()).isEqualTo("2026-01-31T09:00:00Z");
    assertThat(snapshot.list(Kinds.NODE)).extracting(Node::name).containsExactly("gpu-1");
    assertThat(snapshot.inventory(Kinds.POD).coverage())
        .containsExactlyInAnyOrder(
            new Scope.InNamespace("ml"), new Scope.OnNode("gpu-1"), new Scope.Named("ci", "gone"));
    assertThat(snapshot.list(Kinds.CLUSTER_POLICY)).isEmpty();
    assertThatThrownBy(() -> snapshot.list(Kinds.PROMETHEUS)).isInstanceOf(Unknown.class);
    assertThat(snapshot.log(new Need.Log("ml", "train", "main", true)))
        .isEqualTo("CUDA out of memory\n");
    assertThat(snapshot.exec(new Need.Exec("ml", "train", "main", PodCommand.named("nvidia-smi"))))
        .isEqualTo(new CommandOutput("sh: nvidia-smi: not found\n", 127));
    assertThat(snapshot.page(new Need.Http("monitoring", "dcgm-exporter", ServicePage.METRICS)))
        .contains("GPU_TEMP");
    assertThat(snapshot.host("gpu-1"))
        .isEqualTo(
            new HostEvidence(
                "gpu-1",
                Map.of("/etc/containerd/config.toml", "version = 2\n"),
                Map.of("docker-info", new CommandOutput("sh: docker: not found\n", 127)),
                Map.of("/etc/cdi/nvidia.yaml", "it is too large"),
                List.of("/etc/containerd/*")));
    assertThat(why(saved, new Need.Listing(Kinds.DAEMON_SET, Scope.ALL)))
        .isEqualTo(Unread.failed("forbidden"));
    assertThat(why(saved, new Need.OnHost("gpu-2")))
        .isEqualTo(Unread.unavailable("Pod Security refused the pod"));
    assertThat(why(saved, new Need.Log("ml", "train", "main", false)).why())
        .endsWith("kubectl logs -n ml train -c main > train_main.log");
  }

  private static Unread why(SavedEvidence saved, Need need) {
    return saved.fetch(saved.start(), Set.of(need)).whyUnread(need).orElseThrow();
  }
}
