package dev.gpumedic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gpumedic.cli.Cli;
import dev.gpumedic.lab.Programs;
import dev.gpumedic.support.text.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ShellScriptsTest {
  private static final Pattern SHELL = Pattern.compile("#!.*\\b(ba)?sh|# shellcheck shell=.*");

  @Test
  void everyShellScriptPassesShellcheck() throws IOException {
    boolean installed =
        Programs.run(Map.of(), "", List.of("sh", "-c", "command -v shellcheck")).exit() == 0;
    assumeTrue(installed || "true".equals(System.getenv("CI")), "shellcheck is not installed");
    List<String> command = new ArrayList<>(List.of("shellcheck"));
    for (String root :
        List.of(
            "gpumedic",
            ".ci",
            "packaging",
            "src/main/resources",
            "src/test/lab",
            "src/test/benchmark")) {
      try (Stream<Path> files = Files.walk(Path.of(root))) {
        files
            .filter(Files::isRegularFile)
            .filter(ShellScriptsTest::isShell)
            .map(Path::toString)
            .forEach(command::add);
      }
    }

    assertThat(command)
        .contains(
            "gpumedic", "src/main/resources/host-script.sh", "src/main/resources/node-job.sh");
    assertThat(Programs.run(Map.of(), "", command)).isEqualTo(new Cli.Result(0, "", ""));
  }

  private static boolean isShell(Path file) {
    return SHELL.matcher(TextFile.read(file).lines().findFirst().orElse("")).matches();
  }
}
