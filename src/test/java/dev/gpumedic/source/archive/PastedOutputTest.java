package dev.gpumedic.source.archive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import dev.gpumedic.cli.Cli;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.support.text.PastedManifests;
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

  private static String margin(String prefix, String text) {
    return text.lines().map(line -> prefix + line + "\n").collect(Collectors.joining());
  }
}
