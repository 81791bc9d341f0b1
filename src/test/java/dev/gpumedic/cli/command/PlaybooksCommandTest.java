package dev.gpumedic.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.gpumedic.cli.Cli;
import dev.gpumedic.playbook.spec.PlaybookFile;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.support.text.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlaybooksCommandTest {
  @TempDir Path home;

  /** The page of facts also pins them: a removed or retyped fact shows in its diff. */
  @ParameterizedTest
  @CsvSource({
    "docs/facts.md, playbooks facts",
    "docs/playbook.schema.json, playbooks schema",
    "docs/causes.md, explain -o markdown"
  })
  void aGeneratedPageIsCurrent(String page, String command) throws IOException {
    boolean current =
        Files.readString(Path.of(page)).equals(new Cli(home).run(command.split(" ", -1)).out());

    assertThat(current).withFailMessage("Run: ./gpumedic %s > %s", command, page).isTrue();
  }

  @Test
  void aFolderWithoutPlaybooksDoesNotPassTheCheck() throws IOException {
    Files.writeString(home.resolve("site.yaml.txt"), "id: site");
    Cli.Result result = new Cli(home).run("playbooks", "check", home.toString());

    assertThat(result.exit()).isEqualTo(2);
    assertThat(result.err()).contains("contains no playbook");
  }

  @Test
  void theSchemaAcceptsEveryShippedDocumentAndRefusesAWrongField() throws IOException {
    Schema schema =
        SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
            .getSchema(new Cli(home).run("playbooks", "schema").out());
    List<Tree> documents = new ArrayList<>();
    try (Stream<Path> builtIn = Files.walk(Path.of("playbooks"));
        Stream<Path> examples = Files.walk(Path.of("examples/playbooks"))) {
      Stream.concat(builtIn, examples)
          .filter(file -> file.toString().endsWith(".yaml"))
          .forEach(
              file ->
                  PlaybookFile.tree("", TextFile.read(file))
                      .fields()
                      .values()
                      .forEach(sort -> documents.addAll(sort.items())));
    }

    assertThat(documents)
        .hasSizeGreaterThan(100)
        .allSatisfy(
            document -> assertThat(schema.validate(document.json(), InputFormat.JSON)).isEmpty());
    assertThat(schema.validate("{\"id\": \"x\", \"stepz\": []}", InputFormat.JSON)).isNotEmpty();
  }

  @Test
  void checkGivesFileAndLineAndExitTwo() throws IOException {
    Path file =
        Files.writeString(
            home.resolve("site.yaml"),
            "id: site\ntitle: T\nfor: node\nwhen: node.redy\nsteps: {follow: node-health}\n");

    Cli.Result result = new Cli(home).run("playbooks", "check", file.toString());

    assertThat(result.exit()).isEqualTo(2);
    assertThat(result.out()).startsWith(file + ":4: ").contains("Did you mean ready?");
  }

  @Test
  void theExamplesAreSoundAndListed() {
    assertThat(new Cli(home).run("playbooks", "check", "examples/playbooks").exit()).isZero();
    assertThat(new Cli(home).run("playbooks", "list", "--playbooks", "examples/playbooks").out())
        .contains("site-gpu-pool", "node-health");
  }

  @Test
  void showDrawsTheFollowedPlaybooks() {
    assertThat(new Cli(home).run("playbooks", "show", "node-health").out())
        .contains("follow driver", "driver.not-installed");
  }
}
