package dev.gpumedic.change;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.cli.Cli;
import dev.gpumedic.lab.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrintedEditTest {
  @TempDir Path folder;
  private List<Path> files = List.of();

  /** Two of one name, as the runtime's and the toolkit's are, and a new one. */
  @BeforeEach
  void plant() throws IOException {
    files =
        Stream.of("it's \"$HOME\" `a` \\n/config.toml", "b/config.toml", "c/new.toml")
            .map(folder::resolve)
            .toList();
    for (int at = 0; at < 2; at++) {
      Files.createDirectories(files.get(at).getParent());
      Files.writeString(files.get(at), "old = " + at + "\n");
    }
  }

  @Test
  void theCommandThatItPrintsTakesTheEditBack() {
    Cli.Result edited = run("systemctl() { :; }\n" + script());
    assertThat(files).allSatisfy(file -> assertThat(file).hasContent("new = 1"));

    run("systemctl() { :; }\n" + edited.out().substring(edited.out().indexOf(": ") + 2));

    assertAsBefore();
  }

  @Test
  void aServiceThatDoesNotStartGetsItsFilesBackAndStartsAgain() {
    Cli.Result result =
        run("systemctl() { grep -q old " + files.get(1) + " && echo started; }\n" + script());

    assertThat(result.exit()).isEqualTo(1);
    assertThat(result.out()).endsWith("started\n");
    assertThat(result.err()).contains("taken back");
    assertAsBefore();
  }

  @Test
  void noFileIsTouchedIfALaterOneHasChanged() throws IOException {
    Files.writeString(files.get(1), "old = 1\nmore = 2\n");

    assertThat(run("systemctl() { :; }\n" + script()).err()).contains("has changed");
    assertThat(files.get(0)).hasContent("old = 0");
  }

  @Test
  void noFileIsTouchedIfALineToReplaceHasChanged() throws IOException {
    Files.writeString(files.get(1), "mended = 1\n");

    assertThat(run("systemctl() { :; }\n" + script()).err()).contains("has changed");
    assertThat(files.get(0)).hasContent("old = 0");
    assertThat(files.get(1)).hasContent("mended = 1");
  }

  @Test
  void aFileKeepsItsModeAndANewOneIsReadable() throws IOException {
    Files.setPosixFilePermissions(files.get(0), PosixFilePermissions.fromString("rw-r-----"));

    assertThat(run("systemctl() { :; }\n" + script()).exit()).isZero();

    assertThat(Files.getPosixFilePermissions(files.get(0)))
        .isEqualTo(PosixFilePermissions.fromString("rw-r-----"));
    assertThat(Files.getPosixFilePermissions(files.get(2)))
        .isEqualTo(PosixFilePermissions.fromString("rw-r--r--"));
  }

  private void assertAsBefore() {
    assertThat(files.get(0)).hasContent("old = 0");
    assertThat(files.get(1)).hasContent("old = 1");
    assertThat(files.get(2)).doesNotExist();
  }

  private String script() {
    List<FileEdit> edits =
        files.stream().<FileEdit>map(file -> new Rewrite(file.toString())).toList();
    Map<String, String> seen =
        Map.of(files.get(0).toString(), "old = 0\n", files.get(1).toString(), "old = 1\n");
    String command =
        PrintedEdit.command("sh", new HostChange("n", edits, Optional.of("containerd"), seen));
    // Without the here-document around it, so that it sees the test's systemctl.
    return command
        .substring(command.indexOf('\n'), command.lastIndexOf('\n'))
        .replace("/var/lib/gpumedic", folder.toString());
  }

  private record Rewrite(@Override String path) implements FileEdit {
    @Override
    public String apply(String before) {
      return "new = 1\n";
    }
  }

  private static Cli.Result run(String script) {
    return Programs.run(Map.of(), script, List.of("sh"));
  }
}
