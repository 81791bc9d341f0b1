package dev.gpumedic.source.archive;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gpumedic.cli.Cli;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Node;
import dev.gpumedic.source.archive.input.InputLimits;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.testing.Manifest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BadInputTest {
  private static final List<String> DUMPS =
      List.of("get.yaml", "cluster-info-dump.txt", "describe-nodes.txt", "describe-pod.txt");

  @TempDir Path folder;

  @Test
  void filesAsPeopleSaveThemEqualCleanOnes() throws IOException {
    for (String name : DUMPS.subList(0, 3)) {
      String clean = Saved.dump(name);
      List<byte[]> variants =
          List.of(
              clean.replace("\n", "\r\n").getBytes(UTF_8),
              ("\ufeff" + clean).getBytes(UTF_8),
              ("\ufeff" + clean.replace("\n", "\r\n")).getBytes(UTF_16LE),
              ("[me@box ~]$ kubectl get\nWarning: deprecated\n" + clean + "[me@box ~]$ ")
                  .getBytes(UTF_8),
              ("PS C:\\> kubectl get\n\n" + clean + "\nme@box:~$ exit\n").getBytes(UTF_8),
              clean.replaceAll("(?m)^(.+)$", "\u001b[1;33m$1\u001b[0m").getBytes(UTF_8),
              clean.strip().getBytes(UTF_8),
              new Saved().with("ticket\\" + name, clean).with("__MACOSX/._x", "\0").zip(),
              new Saved().with("inner.tgz", new Saved().with(name, clean).tarGz()).zip());
      for (byte[] variant : variants) {
        assertThat(Saved.contents(Saved.read(variant)))
            .as(name + ", variant " + variants.indexOf(variant))
            .isEqualTo(Saved.contents(Saved.read(clean)));
      }
    }
  }

  @Test
  void readsSeveralDocumentsWithOrWithoutDashes() {
    Tree one = Manifest.node("one").tree();
    Tree two = Manifest.node("two").tree();

    for (String text :
        List.of(
            one.yaml() + "---\n" + two.yaml(),
            one.yaml() + two.yaml(),
            one.json() + two.json(),
            one.prettyJson() + "\n" + two.yaml())) {
      assertThat(Saved.read(text).seen(Kinds.NODE))
          .extracting(Node::name)
          .containsExactly("one", "two");
    }
  }

  @Test
  void textCopiedFromTerminalOrTicketKeepsItsLogsAndColumns() {
    assertThat(Saved.read(Saved.dump("cluster-info-dump.txt").replace("\n", "  \n")).outputs())
        .hasSize(3);
    String nodes = Saved.dump("describe-nodes.txt");
    assertThat(Saved.contents(Saved.read(nodes.replace("  ", "\u00a0 "))))
        .isEqualTo(Saved.contents(Saved.read(nodes)));
  }

  @Test
  void refusesEndlessYamlLine() {
    assertThatThrownBy(
            () ->
                Saved.read(
                    "apiVersion: v1\n#" + " ".repeat(10) + "\nkind: [" + "a, ".repeat(2 << 20)))
        .hasMessageContaining("line 3 exceeds the limit of 4 MiB");
  }

  @Test
  void readsListOnOneVeryLongLine() {
    Manifest[] nodes =
        IntStream.range(0, 500).mapToObj(at -> Manifest.node("n" + at)).toArray(Manifest[]::new);

    assertThat(Saved.read(Saved.list(nodes).json()).list(Kinds.NODE)).hasSize(500);
  }

  @Test
  void truncatedFileIsNamedAndExits2() throws IOException {
    for (String name : DUMPS) {
      String clean = Saved.dump(name);
      Path cut =
          Files.writeString(
              folder.resolve(name),
              clean.substring(0, clean.indexOf('\n', clean.length() / 2) + 1));

      Cli.Result result = new Cli(folder).run("diagnose", "--from", cut.toString());

      assertThat(result.exit()).as(name).isEqualTo(2);
      assertThat(result.err()).contains(cut.toString(), "cut short").hasLineCount(1);
      assertThat(result.out()).isEmpty();
    }
  }

  @Test
  void truncatedArchiveIsRefused() throws IOException {
    Saved saved = new Saved().with("get.yaml", Saved.dump("get.yaml"));
    for (byte[] whole : List.of(saved.tarGz(), saved.zip())) {
      for (int length : List.of(whole.length / 2, whole.length - 4)) {
        assertThatThrownBy(() -> Saved.read(Arrays.copyOf(whole, length)))
            .isInstanceOf(Failure.class)
            .hasMessageContaining("cut short");
      }
    }
  }

  @Test
  void unknownFileIsRefused() {
    String manifest = "apiVersion: v1\nkind: Pod\nmetadata: {name: train}\nspec: {}\n";
    for (String text :
        List.of("", "hello\n", "{\"a\": 1}", "[]", "NAME STATUS\ngpu-1 Ready\n", manifest)) {
      assertThatThrownBy(() -> Saved.read(text))
          .as(text)
          .hasMessageContaining("standard input contains no");
    }
  }

  @Test
  void emptyObjectsFileIsNotAnEmptyList() {
    assertThatThrownBy(() -> new Saved().with("objects/pods.yaml", "").read())
        .hasMessageContaining("objects/pods.yaml, line 1: it contains no list of pods");
  }

  @Test
  void namesWhatItSkipsAndFollowsNoLink() throws IOException {
    Path ticket =
        new Saved()
            .with("nodes.txt", Saved.dump("describe-nodes.txt"))
            .with("notes.txt", "hello")
            .folder(folder.resolve("ticket"));
    Files.createSymbolicLink(
        ticket.resolve("get.yaml"),
        Files.writeString(folder.resolve("outside"), Saved.dump("get.yaml")));

    Cli.Result result = new Cli(folder).run("diagnose", "--from", ticket.toString());

    assertThat(result.err()).contains("kubectl describe output", "Skipped", "notes.txt");
    assertThat(Saved.open(ticket).start().seen(Kinds.POD)).isEmpty();
  }

  @Test
  void refusesInputPastEachLimit() throws IOException {
    InputLimits limits = new InputLimits(1 << 20, 3, 2, 100, 5);
    byte[] nested =
        new Saved().with("a", new Saved().with("b", new Saved().with("c", "").zip()).tarGz()).zip();
    Map<String, Saved> past =
        Map.of(
            "1 MiB unpacked", new Saved().with("zeros", new byte[2 << 20]),
            "3 files", new Saved().with("a", "").with("b", "").with("c", "").with("d", ""),
            "2 archives inside each other", new Saved().with("nested", nested),
            "100 bytes of logs", new Saved().with("logs/a/b/c.log", "x".repeat(200)),
            "5 objects", new Saved().with("get.yaml", Saved.dump("get.yaml")));

    for (Map.Entry<String, Saved> input : past.entrySet()) {
      for (byte[] archive : List.of(input.getValue().tarGz(), input.getValue().zip())) {
        assertThatThrownBy(() -> Saved.open(archive, limits))
            .hasMessageContaining("limit of " + input.getKey());
      }
    }
  }
}
