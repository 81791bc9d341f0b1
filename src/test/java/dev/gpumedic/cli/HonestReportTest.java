package dev.gpumedic.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Tree;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A report claims no more than its evidence shows, and no success that it did not have. */
class HonestReportTest {
  private static final Path DEMO = Path.of("src/main/resources/demo");

  @TempDir Path home = Path.of("");

  private Path copyOf(String part) throws IOException {
    Path bundle = home.resolve("saved");
    try (Stream<Path> files = Files.walk(DEMO.resolve(part))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path copy = bundle.resolve(DEMO.relativize(file));
        Files.createDirectories(copy.getParent());
        Files.copy(file, copy);
      }
    }
    return bundle;
  }

  @ParameterizedTest
  @CsvSource({"-l, pool=nowhere", "-n, serach"})
  void aFlagThatMatchesNothingIsNamedAndFailsNothing(String flag, String value) throws IOException {
    Path nodes = home.resolve("nodes.json");
    Files.writeString(
        nodes,
        """
        {"kind": "List", "items": [{"apiVersion": "v1", "kind": "Node", "metadata": {"name": "cpu-1"}}]}
        """);
    Cli cli = new Cli(home);

    Cli.Result text = cli.run("diagnose", "--from", nodes.toString(), flag, value);
    Cli.Result json = cli.run("diagnose", "--from", nodes.toString(), flag, value, "-o", "json");

    assertThat(text.exit()).isZero();
    assertThat(text.out())
        .contains("Nothing matches " + flag + " " + value)
        .doesNotContain("No problem found");
    assertThat(json.json().at("unchecked").json()).contains(flag + " " + value);
  }

  @Test
  void aNamespaceThatMatchesIsNotNamed() {
    assertThat(new Cli(home).run("diagnose", "--from", DEMO.toString(), "-n", "ml").out())
        .contains("ml/")
        .doesNotContain("-n ml:");
  }

  @Test
  void aHostAloneIsDiagnosed() throws IOException {
    Path bundle = copyOf("hosts");
    Path bus = bundle.resolve("hosts/gpu-3/commands/pci.txt");
    Files.writeString(bus, Files.readString(bus).replace(" nvidia", " nouveau"));

    Cli.Result result = new Cli(home).run("diagnose", "--from", bundle.toString(), "-o", "json");

    assertThat(result.exit()).isEqualTo(1);
    assertThat(result.causes()).containsExactly("driver.other-driver-bound");
    assertThat(result.json().at("findings").items().get(0).at("subjects").json())
        .isEqualTo("[\"node/gpu-3\"]");
    assertThat(result.err()).doesNotContain("is not used");
  }

  @Test
  void aSoundHostAloneSaysWhatWasAndWasNotChecked() throws IOException {
    Path bundle = copyOf("hosts/gpu-4");
    Cli cli = new Cli(home);

    assertThat(cli.run("diagnose", "--from", bundle.toString()).out())
        .contains("the runtime of 1 host.")
        .doesNotContain("0 accelerator nodes");

    Files.writeString(bundle.resolve("hosts/gpu-4/commands/pci.txt"), "");
    Files.writeString(bundle.resolve("hosts/gpu-4/commands/listing.txt"), "");
    assertThat(
            cli.run("diagnose", "--from", bundle.toString(), "-o", "json")
                .json()
                .at("unchecked")
                .json())
        .contains("pci", "listing");
  }

  @Test
  void aClockThatWasBehindChangesNoFinding() throws IOException {
    Path bundle = copyOf("");
    Cli cli = new Cli(home);
    List<String> causes = cli.run("diagnose", "--from", bundle.toString(), "-o", "json").causes();
    Files.writeString(
        bundle.resolve("bundle.json"),
        "{\"format\": 1, \"collectedAt\": \"2001-01-01T00:00:00Z\"}");

    Cli.Result behind = cli.run("diagnose", "--from", bundle.toString(), "-o", "json");

    assertThat(behind.causes()).isEqualTo(causes);
    assertThat(behind.err()).contains("created after 2001-01-01");
    assertThat(Words.age(Duration.ofHours(-6))).isEqualTo("0 s");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--version", "completion bash", "host-script", "rbac", "playbooks list"})
  void outputThatCannotBeWrittenIsNoSuccess(String command) {
    OutputStream full =
        new OutputStream() {
          @Override
          public void write(int value) throws IOException {
            throw new IOException("No space left on device");
          }
        };
    ByteArrayOutputStream err = new ByteArrayOutputStream();

    int exit =
        Gpumedic.run(
            List.of(command.split(" ", -1)),
            Map.of("HOME", home.toString()),
            InputStream.nullInputStream(),
            full,
            err);

    assertThat(exit).isEqualTo(2);
    assertThat(err.toString(UTF_8)).contains("could not be written");
  }

  @ParameterizedTest
  @ValueSource(ints = {0x1b, 0x7f, 0x85, 0x9b, 0x200f, 0x2028, 0x202e, 0x2066, 0xfeff})
  void controlCharactersAreEscapedAndReadBack(int point) {
    String raw = Character.toString(point);
    Tree tree = Tree.mapping().with("a" + raw, "b" + raw).with("lines", "one\\\n" + raw + "two\n");

    for (String document : List.of(tree.json(), tree.prettyJson(), tree.yaml())) {
      assertThat(document).doesNotContain(raw);
      assertThat(Documents.read(document, Tree.class)).isEqualTo(tree);
    }
  }
}
