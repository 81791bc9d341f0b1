package dev.gpumedic.change.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gpumedic.change.FileEdit;
import dev.gpumedic.change.HostChange;
import dev.gpumedic.change.Workstation;
import dev.gpumedic.evidence.redaction.Redaction;
import dev.gpumedic.lab.Programs;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.document.JsonText;
import dev.gpumedic.support.document.Toml;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.support.text.TextFile;
import dev.gpumedic.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import net.jqwik.api.*;

/** Edits keep all that they do not set, and their printed form does what they do. */
class FileEditTest {
  private static final List<String> CRI =
      List.of("plugins", "io.containerd.grpc.v1.cri", "containerd");
  private static final List<FileSetting> SETTINGS =
      List.of(
          FileSetting.of(CRI, Tree.of("nvidia"), "default_runtime_name"),
          FileSetting.of(
              CRI,
              Tree.of("/usr/bin/nvidia-container-runtime"),
              "runtimes",
              "nvidia",
              "options",
              "BinaryName"),
          FileSetting.of(CRI, Tree.of(true), "runtimes", "nvidia", "options", "SystemdCgroup"));
  private static final FileEdit TOML = new TomlEdit("/etc/containerd/config.toml", SETTINGS);
  private static final FileEdit JSON =
      new JsonEdit(
          "/etc/docker/daemon.json",
          List.of(
              FileSetting.of(List.of(), Tree.of("nvidia"), "default-runtime"),
              FileSetting.of(
                  List.of("runtimes", "nvidia"), Tree.of("nvidia-container-runtime"), "path")));

  /** Tables in any order, as people write them, some with text that only looks like a setting. */
  @Provide
  Arbitrary<String> containerdConfigs() {
    List<Arbitrary<String>> tables =
        List.of(
            Arbitraries.of(
                "",
                "[CRI]\n# keep one\nsandbox_image = 'pause'\n",
                "[ CRI ] # keep two\nnote = '''\n[CRI.containerd]\ndefault_runtime_name = 'x'\n'''\n"),
            Arbitraries.of(
                "",
                "[CRI.containerd]\n",
                "  [CRI.containerd]\n    default_runtime_name=\"runc\" # keep three\n",
                "[CRI.containerd]\n\n'default_runtime_name' = 'a#b|$&'\n"),
            Arbitraries.of("", "[CRI.containerd.runtimes.runc.options]\n\tSystemdCgroup = false\n"),
            Arbitraries.of(
                "",
                "[CRI.containerd.runtimes.nvidia]\n",
                "[CRI.containerd.runtimes.nvidia]\noptions.BinaryName = '/old'\n",
                "[CRI.containerd.runtimes.\"nvidia\".options]\nSystemdCgroup = false\nx = [\n  [1], # keep four\n]\n"),
            Arbitraries.of(
                "",
                "[[hooks]]\nname = 'a'\n[[hooks]]\nname = 'b'\n",
                "#[CRI.containerd] keep five\n"));
    Arbitrary<String> body =
        Combinators.combine(tables)
            .as(List::copyOf)
            .flatMap(Arbitraries::shuffle)
            .map(parts -> String.join("", parts));
    return Combinators.combine(
            body,
            Arbitraries.of("\"", "'"),
            Arbitraries.of("\n", "\r\n"),
            Arbitraries.of(true, false))
        .as(
            (text, quote, newline, bare) -> {
              String file =
                  ("version = 2\n" + text)
                      .replace("CRI", "plugins." + quote + CRI.get(1) + quote)
                      .replace("\n", newline);
              return bare ? file.stripTrailing() : file;
            });
  }

  @Provide
  Arbitrary<String> daemonConfigs() {
    List<Arbitrary<String>> members =
        List.of(
            Arbitraries.of("", "\"default-runtime\" : \"runc\"", "\"default-runtime\":null"),
            Arbitraries.of(
                "",
                "\"runtimes\": {}",
                "\"runtimes\": {\"kata\": {\"path\": \"k\"}}",
                "\"runtimes\": {\"nvidia\": {\"args\": [], \"path\": \"old\"}}",
                "\"runtimes\": null"),
            Arbitraries.of(
                "",
                "\"labels\": [\"runtimes\", \"ü}\"]",
                "\"log-opts\": {\"default-runtime\": \"x\", \"max\": 1.50}"));
    return Combinators.combine(
            Combinators.combine(members).as(List::copyOf).flatMap(Arbitraries::shuffle),
            Arbitraries.of("", "\n  ", "\r\n\t"))
        .as(
            (parts, gap) ->
                parts.stream()
                    .filter(part -> !part.isEmpty())
                    .collect(Collectors.joining("," + gap, "{" + gap, "\n}\n")));
  }

  @Property(seed = "1", tries = 300)
  void tomlEditedTwiceEqualsOnceAndNothingElseChanges(@ForAll("containerdConfigs") String before) {
    String after = TOML.apply(before);

    assertThat(TOML.apply(after)).isEqualTo(after);
    assertThat(SETTINGS).allMatch(setting -> setting.holdsIn(Toml.read(after)));
    assertThat(after.lines())
        .containsSubsequence(
            before
                .lines()
                .filter(
                    line -> !line.matches(".*(default_runtime_name|BinaryName|SystemdCgroup).*"))
                .toList());
    assertThat(after.lines().filter(line -> line.contains("keep")))
        .hasSameSizeAs(before.lines().filter(line -> line.contains("keep")).toList());
    assertThat(Toml.read(after).at("plugins", CRI.get(1), "note"))
        .isEqualTo(Toml.read(before).at("plugins", CRI.get(1), "note"));
    assertThat(after.contains("\r\n") && after.replace("\r\n", "").contains("\n")).isFalse();
  }

  @Property(seed = "1", tries = 150)
  void jsonEditedTwiceEqualsOnceAndNothingElseChanges(@ForAll("daemonConfigs") String before) {
    String after = JSON.apply(before);
    Tree old = JsonText.read(before);
    Tree edited = JsonText.read(after);

    assertThat(JSON.apply(after)).isEqualTo(after);
    assertThat(edited.at("default-runtime").text()).isEqualTo("nvidia");
    assertThat(edited.at("runtimes", "nvidia").without("path").fields())
        .isEqualTo(old.at("runtimes", "nvidia").without("path").fields());
    assertThat(edited.at("runtimes", "kata")).isEqualTo(old.at("runtimes", "kata"));
    assertThat(edited.without("default-runtime").without("runtimes"))
        .isEqualTo(old.without("default-runtime").without("runtimes"));
  }

  @Property(seed = "1", tries = 30)
  void thePrintedScriptMakesTheSameTomlEdit(@ForAll("containerdConfigs") String before)
      throws IOException {
    assertThat(Toml.read(printed(TOML, before))).isEqualTo(Toml.read(TOML.apply(before)));
  }

  @Property(seed = "1", tries = 15)
  void thePrintedScriptMakesTheSameJsonEdit(@ForAll("daemonConfigs") String before)
      throws IOException {
    assertThat(JsonText.read(printed(JSON, before))).isEqualTo(JsonText.read(JSON.apply(before)));
  }

  @Example
  void aByteOrderMarkStays() {
    assertThat(TOML.apply("\uFEFFversion = 2\n")).startsWith("\uFEFFversion = 2\n");
    assertThat(JSON.apply("\uFEFF{\"a\": 1}")).startsWith("\uFEFF{");
  }

  @Example
  void whatCannotBeEditedSafelyIsRefused() {
    assertThatThrownBy(
            () ->
                TOML.apply(
                    "[plugins.'io.containerd.grpc.v1.cri']\ncontainerd = {snapshotter = 'zfs'}\n"))
        .isInstanceOf(Failure.class)
        .hasMessageContaining("inline table");
    assertThatThrownBy(() -> TOML.apply("[oops"))
        .isInstanceOf(Failure.class)
        .hasMessageContaining("not valid TOML");
    assertThatThrownBy(() -> JSON.apply("{\"a\": 1,}"))
        .isInstanceOf(Failure.class)
        .hasMessageContaining("not valid JSON");
    assertThatThrownBy(() -> new NewFile("/etc/x", "a\n").apply("b\n")).isInstanceOf(Failure.class);
  }

  @Example
  void aRedactedValueIsNeverPrintedIntoAFile() {
    Workstation workstation = TestCluster.WORKSTATION;
    String secret = "\"proxy\": \"http://u:" + Redaction.MASK + "@p\"";
    HostChange apart =
        new HostChange(
            "n",
            List.of(JSON),
            Optional.of("docker"),
            Map.of(JSON.path(), "{\n  " + secret + "\n}\n"));
    HostChange inline =
        new HostChange(
            "n", List.of(JSON), Optional.of("docker"), Map.of(JSON.path(), "{" + secret + "}\n"));

    assertThat(apart.commands(workstation).get(0))
        .contains("default-runtime")
        .doesNotContain(Redaction.MASK);
    assertThat(inline.commands(workstation).get(0)).startsWith("#").doesNotContain("\n");
  }

  private record Moved(@Override String path, FileEdit edit) implements FileEdit {
    @Override
    public String apply(String before) {
      return edit.apply(before);
    }
  }

  /** Runs the script on a file in a folder of its own, which also takes the backup. */
  private static String printed(FileEdit edit, String raw) throws IOException {
    Path folder = Files.createTempDirectory("edit");
    try {
      Path file = Files.writeString(folder.resolve("it's a file"), raw);
      String seen = TextFile.read(file);
      HostChange change =
          new HostChange(
              "n",
              List.of(new Moved(file.toString(), edit)),
              Optional.empty(),
              Map.of(file.toString(), seen));
      String script =
          change.onNode().lines().get(0).replace("/var/lib/gpumedic", folder.toString());
      Programs.output(Map.of(), script, List.of("sh", "-e"));
      return Files.readString(file);
    } finally {
      org.apache.commons.io.FileUtils.deleteDirectory(folder.toFile());
    }
  }
}
