package dev.gpumedic.source.archive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;

import dev.gpumedic.cli.Cli;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.support.text.PastedManifests;
import dev.gpumedic.testing.Manifest;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Text as it arrives in a ticket reads as the clean file does. */
class PastedOutputTest {
  private static final String MANIFEST =
      """
      apiVersion: v1
      kind: Pod
      metadata:
        name: small
      spec:
        containers:
        - name: main
          resources: {limits: {nvidia.com/gpu: 1}}
      """;

  @TempDir Path home;

  static Stream<Named<UnaryOperator<String>>> wrappings() {
    return Stream.of(
        named("indented", text -> "Here it is:\n\n" + margin("    ", text) + "\nThanks\n"),
        named("quoted twice", text -> margin("> > ", text).replace("> > \n", "> >\n")),
        named("GitHub's stamps", text -> margin("2026-12-25T17:43:48.1234567Z ", text)),
        named("Jenkins's stamps", text -> margin("[2026-12-25T17:43:48.123Z]  ", text)),
        named("Markdown's fences", text -> "```yaml\n" + text + "```\n"),
        named("Jira's fences", text -> "{code:yaml}\n" + text + "{code}\n"),
        named("quoted fences", text -> margin("> ", "```\n" + text + "```\n")),
        named("Slack's fences", text -> "```" + text.stripTrailing() + "```\n"),
        named("a fence after words", text -> "See: ```" + text.stripTrailing() + "```\n"),
        named("HTML", text -> "<pre><code>" + escaped(text).stripTrailing() + "</code></pre>\n"),
        named("quoted, then HTML", text -> escaped(margin("> ", text))),
        named("HTML's spaces", text -> text.replace("  ", "&nbsp; ")),
        named("no-break spaces", text -> text.replace(' ', '\u00a0')),
        named("a prompt", text -> "ops@bastion:~$ cat saved\n" + text));
  }

  static Stream<Named<UnaryOperator<String>>> respacings() {
    return Stream.of(
        named("one space", text -> text.replaceAll("(?<=\\S) {2,}", " ")),
        named("tabs", text -> text.replaceAll("(?<=\\S) {2,}", "\t")),
        named("double-spaced", text -> text.replace("\n", "\n\n")));
  }

  @ParameterizedTest
  @MethodSource("wrappings")
  void aWrappedDumpReadsTheSame(UnaryOperator<String> form) {
    for (String dump : List.of("get.yaml", "cluster-info-dump.txt", "describe-nodes.txt")) {
      assertReadsTheSame(Saved.dump(dump), form);
    }
  }

  @ParameterizedTest
  @MethodSource("respacings")
  void aRespacedDescriptionReadsTheSame(UnaryOperator<String> form) {
    assertReadsTheSame(Saved.dump("describe-nodes.txt") + Saved.dump("describe-pod.txt"), form);
  }

  @Test
  void curlyQuotesAreStraightened() {
    UnaryOperator<String> curled = text -> text.replaceAll("\"([^\"\n]*)\"", "“$1”");

    assertReadsTheSame(Saved.dump("get.yaml"), curled);
    assertReadsTheSame(Saved.dump("cluster-info-dump.txt"), curled);
    assertThat(PastedManifests.clean("gpu: “1”\n")).isEqualTo("gpu: \"1\"\n");
  }

  @Test
  void entitiesAndCurlyQuotesWithinCleanStringsStay() {
    String note = "a &quot;b&quot; “c”";
    Manifest node = Manifest.node("n").merge("metadata: {annotations: {note: '" + note + "'}}");

    assertThat(
            Saved.read(Saved.list(node).prettyJson())
                .seen(Kinds.NODE)
                .get(0)
                .metadata()
                .annotations())
        .containsEntry("note", note);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"describe-nodes.txt", "describe-pod.txt", "get.yaml", "cluster-info-dump.txt"})
  void wrappedLinesAreNamed(String dump) {
    for (int width : List.of(64, 72, 76, 80)) {
      for (String text :
          List.of(betweenWords(Saved.dump(dump), width), atColumn(Saved.dump(dump), width))) {
        assertThatThrownBy(() -> Saved.read(text)).hasMessageContaining("wrapped");
      }
    }
  }

  @Test
  void aWrappedBlockOfJsonWithinYamlIsNamed() {
    String text =
        "apiVersion: v1\nitems:\n- kind: Pod\n  metadata:\n    annotations:\n      a: |\n        \n{\"%s\":1}\n    name: p\nkind: List\n"
            .formatted("b".repeat(70));

    assertThatThrownBy(() -> Saved.read(text))
        .hasMessageContaining("line 7: a long line is wrapped");
  }

  @Test
  void yamlWhoseIndentationChangedSaysSo() {
    String yaml = Saved.dump("get.yaml");

    assertThatThrownBy(() -> Saved.read(yaml.replaceAll(" +", " ")))
        .hasMessageContaining("indentation is wrong");
    assertThatThrownBy(() -> Saved.read(yaml.replace(" ".repeat(8), "\t")))
        .hasMessageContaining("with tabs");
  }

  @Test
  void aWrappedEventIsJoinedAgain() {
    String text =
        Saved.dump("describe-nodes.txt")
            + "\n"
            + Saved.dump("describe-pod.txt").stripTrailing()
            + " and afterwards something else".repeat(20)
            + "\n";

    assertReadsTheSame(text, whole -> betweenWords(whole, 200));
    assertReadsTheSame(text, whole -> atColumn(whole, 200));
    assertReadsTheSame(text, whole -> whole + "ops@bastion:~$\n");
  }

  @Test
  void aMessageOfSeveralLinesIsNotTakenForWrapping() {
    String text =
        Saved.dump("describe-pod.txt")
            .replace("\nIP:", "\nMessage: " + "failed ".repeat(90) + "\nsecond line\nIP:");

    assertThat(Saved.read(text).seen(Kinds.POD).get(0).status().message()).endsWith("second line");
  }

  @Test
  void aDescriptionWithoutItsIndentationIsRefused() {
    Cli.Result result =
        new Cli(home)
            .reading(Saved.dump("describe-pod.txt").replaceAll(" +", " ").getBytes(UTF_8))
            .run("diagnose", "--from", "-");

    assertThat(result.exit()).isEqualTo(2);
    assertThat(result.err()).contains("indentation");
  }

  @ParameterizedTest
  @MethodSource("wrappings")
  void aWrappedManifestReadsTheSame(UnaryOperator<String> form) {
    assertThat(content(PastedManifests.clean(form.apply(MANIFEST)))).isEqualTo(content(MANIFEST));
  }

  @Test
  void helmsBannerAndNotesAreNoManifests() {
    String printed =
        "NAME: a\nUSER-SUPPLIED VALUES:\nkind: small\nHOOKS:\nMANIFEST:\n---\n"
            + MANIFEST
            + "NOTES:\nRun: this\n";

    assertThat(content(PastedManifests.clean(printed))).isEqualTo(content(MANIFEST));
  }

  @Test
  void anObjectWithinOtherYamlHasNoMargin() {
    String list = "items:\n" + margin("  ", MANIFEST) + "kind: List\n";

    assertThat(PastedManifests.clean(list)).isEqualTo(list);
  }

  private static void assertReadsTheSame(String text, UnaryOperator<String> form) {
    Snapshot clean = Saved.read(text);

    assertThat(clean.seen(Kinds.NODE)).isNotEmpty();
    assertThat(Saved.contents(Saved.read(form.apply(text)))).isEqualTo(Saved.contents(clean));
  }

  private static List<String> content(String yaml) {
    return yaml.lines().filter(line -> !line.isBlank() && !line.equals("---")).toList();
  }

  private static String escaped(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;")
        .replace("'", "&#39;");
  }

  private static String betweenWords(String text, int width) {
    return text.replaceAll("(?m)(?=.{%d})(.{0,%d}\\S) +".formatted(width + 1, width - 1), "$1\n");
  }

  private static String atColumn(String text, int width) {
    return text.replaceAll("(.{%d})(?=.)".formatted(width), "$1\n");
  }

  private static String margin(String prefix, String text) {
    return text.lines().map(line -> prefix + line + "\n").collect(Collectors.joining());
  }
}
