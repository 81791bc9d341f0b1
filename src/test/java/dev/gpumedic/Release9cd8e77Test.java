package dev.gpumedic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.cli.Cli;
import dev.gpumedic.lab.Programs;
import dev.gpumedic.remedy.journal.Journal;
import dev.gpumedic.remedy.step.HostEdit;
import dev.gpumedic.source.cluster.write.HostFile;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What release 9cd8e77 shipped, wrote or accepted keeps working. Never change its files: the
 * reports among them are what that release itself printed for the others.
 */
class Release9cd8e77Test {
  private static final Path RELEASE = Path.of("src/test/resources/release-9cd8e77");
  private static final String BUNDLE = RELEASE.resolve("bundle.tar.gz").toString();
  private static final String DEMO = RELEASE.resolve("demo.tar.gz").toString();

  @TempDir Path home;

  @BeforeEach
  void unpackItsPlaybooks() {
    Programs.output(
        Map.of(), "", List.of("tar", "-xzf", RELEASE + "/playbooks.tar.gz", "-C", home.toString()));
  }

  @Test
  void itsBundleGivesTheSameFindings() throws IOException {
    Cli.Result result = diagnose(BUNDLE);

    assertThat(findings(result.json())).isEqualTo(findings(saved("report.json")));
    assertThat(result.json().at("unchecked").items()).isEmpty();
    assertThat(result.exit()).isEqualTo(1);
  }

  @Test
  void itsPlaybooksLoadAsAUsersFolderAndGiveTheSameFindings() throws IOException {
    Cli.Result result =
        diagnose(
            DEMO,
            "--playbooks=" + home + "/playbooks",
            "--playbooks=" + home + "/examples/playbooks");

    assertThat(result.exit()).as(result.err()).isEqualTo(1);
    assertThat(result.out()).doesNotContain("mistake in the playbook");
    assertThat(findings(result.json())).isEqualTo(findings(saved("demo-report.json")));
  }

  @Test
  void itsJournalIsListedAndKeepsTheBytesForAnUndo() throws IOException {
    Path state = home.resolve("gpumedic");
    PathUtils.copyDirectory(
        RELEASE.resolve("journal"), Files.createDirectories(state.resolve("journal")));

    Cli.Result history = cli().run("history", "-o", "json");

    assertThat(history.json().at("entries").items().get(0).fields())
        .containsAllEntriesOf(saved("history.json").at("entries").items().get(0).fields());
    HostEdit edit = (HostEdit) new Journal(state).read().entries().get(0).steps().get(0).action();
    HostFile file = edit.job().files().get(0);
    assertThat(file.before().orElseThrow()).contains("runc").doesNotContain("nvidia");
    assertThat(file.after().orElseThrow())
        .startsWith(file.before().orElseThrow())
        .contains("nvidia");
  }

  @Test
  void itsConfigFileSetsTheSameDefaults() throws IOException {
    Path folder = Files.createDirectories(home.resolve("gpumedic"));
    Files.copy(RELEASE.resolve("config.yaml"), folder.resolve("config.yaml"));

    Cli.Result result = diagnose(BUNDLE, "--context=prod-eu");

    assertThat(result.causes()).containsExactly("runtime.not-configured", "site.no-pool");
    assertThat(result.out()).contains("registry.example.com/busybox:1.37", "-n ops", "mirror-key");
    assertThat(result.exit()).as("failOn: warning").isEqualTo(1);
    assertThat(diagnose(BUNDLE, "--context=prod-eu", "--fail-on=error").exit())
        .as("ignore")
        .isZero();
    assertThat(cli().run("shell", "lab-node", "--context=prod-eu", "--from", BUNDLE).err())
        .contains("--read-only forbids");
  }

  private Cli cli() {
    return new Cli(home)
        .with("XDG_CONFIG_HOME", home.toString())
        .with("XDG_STATE_HOME", home.toString());
  }

  private Cli.Result diagnose(String bundle, String... flags) {
    return cli()
        .run(
            Stream.concat(Stream.of("diagnose", "-o", "json", "--from", bundle), Stream.of(flags))
                .toArray(String[]::new));
  }

  private static Tree saved(String name) throws IOException {
    return Documents.read(Files.readString(RELEASE.resolve(name)), Tree.class);
  }

  /** What scripts depend on. Wording may improve. */
  private static List<String> findings(Tree report) {
    return report.at("findings").items().stream()
        .map(
            finding ->
                Stream.of("cause", "severity", "confidence", "subjects", "affected")
                        .map(field -> finding.at(field).json())
                        .toList()
                    + " fixed by "
                    + finding.at("fixes").items().stream().map(fix -> fix.at("id").text()).toList())
        .toList();
  }
}
