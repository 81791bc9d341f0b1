package dev.gpumedic.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.cli.build.ManPages;
import dev.gpumedic.cli.wiring.Console;
import dev.gpumedic.cli.wiring.Options;
import dev.gpumedic.cli.wiring.Session;
import dev.gpumedic.testing.Manifest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

class HelpTest {
  @TempDir Path home;

  @Test
  void theOverviewFitsOneScreenAndNamesEveryCommand() {
    String overview = new Cli(home).run("--help").out();

    assertThat(overview.lines()).hasSizeLessThan(24).allMatch(line -> line.length() <= 80);
    assertThat(overview).contains(Commands.NAMES.stream().map(name -> "  " + name + "  ").toList());
  }

  @Test
  void theReferenceNamesEveryCommandAndEveryCommonFlag() {
    Session session = new Session(new Options(), Console.ofProcess());
    List<String> flags =
        Commands.line(List.of(), session).getCommandSpec().options().stream()
            .map(OptionSpec::longestName)
            .toList();

    assertThat(new Cli(home).run("help", "all").out())
        .contains(flags)
        .contains(Commands.NAMES.stream().map(name -> "\n  " + name + " ").toList());
  }

  @Test
  void everyCommandHasItsOwnHelpWithoutACluster() {
    for (String name : Commands.NAMES) {
      Cli.Result result = new Cli(home).run(name, "--help");

      assertThat(result.exit()).as(name).isZero();
      assertThat(result.out()).startsWith("Usage: gpumedic " + name);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "diagnos|Did you mean diagnose?",
        "diagnos --wait 1s|Did you mean diagnose?",
        "diagnose --prob|Did you mean --probe?",
        "plan aks --count 1|--size",
        "diagnose --wait soon|not a duration",
        "completion tcsh|bash, zsh"
      })
  void wrongUsageIsOneSentenceAndExitTwo(String words, String says) {
    Cli.Result result = new Cli(home).run(words.split(" ", -1));

    assertThat(result.exit()).isEqualTo(2);
    assertThat(result.err()).hasLineCount(1).contains(says);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "host|host-script",
        "diagnose --wa|--wait",
        "fix runtime.not-c|runtime.not-configured",
        "diagnose -o ju|junit",
        "playbooks show node-h|node-health",
        "plan nu|numspot"
      })
  void completesCommandsFlagsAndNames(String typed, String expected) {
    assertThat(new Cli(home).run(("__complete " + typed).split(" ", -1)).out().lines())
        .containsExactly(expected);
  }

  @Test
  void theShortCutsOfCompletionAgreeWithTheCommands() {
    CommandLine line =
        Commands.line(Commands.NAMES, new Session(new Options(), Console.ofProcess()));

    Completions.FIRST_ARGUMENT.forEach(
        (name, label) ->
            assertThat(
                    line.getSubcommands()
                        .get(name)
                        .getCommandSpec()
                        .positionalParameters()
                        .get(0)
                        .paramLabel())
                .isEqualTo(label));
  }

  @Test
  void completesNodesFromTheEvidence() throws IOException {
    Path node =
        Files.writeString(home.resolve("node.json"), Manifest.gpuNode("gpu-7", 1).tree().json());

    assertThat(
            new Cli(home)
                .run("__complete", "diagnose", "--from", node.toString(), "node/g")
                .out()
                .lines())
        .containsExactly("node/gpu-7");
  }

  @Test
  void thereIsAManPageForEachCommand() throws IOException {
    ManPages.main(new String[] {home.toString()});

    assertThat(Commands.NAMES)
        .allMatch(name -> Files.exists(home.resolve("gpumedic-" + name + ".1")));
    assertThat(home.resolve("gpumedic-plan-aks.1")).content().contains(".B \\&\\-\\-size SIZE");
  }
}
