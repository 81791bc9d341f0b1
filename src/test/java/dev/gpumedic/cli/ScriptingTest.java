package dev.gpumedic.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.testing.Manifest;
import dev.gpumedic.testing.Site;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Element;

/** The formats, the gate and the config file, on two nodes that a site's rule warns about. */
class ScriptingTest {
  private static final String HOSTILE = "\u001b[31m<b>&</b> ``` [x](y) *z* \"q\" \\ @all";

  @TempDir Path home;

  @BeforeEach
  void writeClusterAndRule() throws IOException {
    Tree note = Tree.of(HOSTILE).under("metadata", "annotations", "note");
    Tree nodes =
        Tree.list(List.of("gpu-1", "gpu-2"), name -> Manifest.gpuNode(name, 4).merge(note).tree());
    Files.writeString(
        home.resolve("nodes.json"),
        Tree.mapping().with("apiVersion", "v1").with("kind", "List").with("items", nodes).json());
    Files.createDirectories(home.resolve(".config/gpumedic/playbooks"));
    Files.writeString(
        home.resolve(".config/gpumedic/playbooks/site.yaml"),
        Site.playbook(
                "site",
                "node",
                "{ask: Q, ok: 'false', otherwise: site.odd, saw: {text: '{{ node.annotations.note }}'}}")
            + Site.cause("site.odd", "node", "severity: warning")
                .replace("site.odd on {{ node.name }}", "odd: {{ node.annotations.note }}"));
  }

  @ParameterizedTest
  @CsvSource({
    "--no-color, 0",
    "--fail-on warning, 1",
    "--fail-on advice, 1",
    "--fail-on never, 0",
    "--fail-on warning --ignore site.odd, 0",
    "--fail-on warning --ignore site.odd:node/gpu-1, 1",
    "--fail-on warning --ignore site.odd:node/gpu-1 --ignore site.odd:gpu-2, 0",
    "--fail-on warning -l kubernetes.io/hostname=gpu-1 --ignore site.odd:gpu-1, 0",
    "--fail-on fatal, 2",
    "--ignore site.od, 2",
    "--wait 5s, 2",
    "-o xml, 2"
  })
  void theExitCodeFollowsTheGate(String flags, int exit) {
    assertThat(diagnose(flags).exit()).isEqualTo(exit);
  }

  @ParameterizedTest
  @CsvSource({
    "-o xml, is not a format; use text",
    "--probe, --probe does nothing with --from",
    "pods.json, A file goes after --from"
  })
  void aSlipOnTheCommandLineIsNamed(String words, String says) {
    assertThat(diagnose(words).err()).contains(says);
  }

  @Test
  void anIgnoredFindingIsStillListed() {
    Tree finding = diagnose("-o json --ignore site.odd").json().at("findings").items().get(0);

    assertThat(finding.at("cause").text()).isEqualTo("site.odd");
    assertThat(finding.at("ignored")).isEqualTo(Tree.of(true));
  }

  @Test
  void jsonFitsThePublishedSchemaAndYamlSaysTheSame() throws IOException {
    Cli.Result json = diagnose("-o json");

    assertThat(
            SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(Files.readString(Path.of("docs/report.schema.json")))
                .validate(json.out(), InputFormat.JSON))
        .isEmpty();
    assertThat(diagnose("-o yaml").json().at("findings")).isEqualTo(json.json().at("findings"));
  }

  @Test
  void clusterTextStaysTextInATerminal() {
    assertThat(diagnose("-o text").out()).doesNotContain("\u001b").contains("\\x1b[31m<b>");
  }

  @Test
  void clusterTextStaysTextInMarkdown() {
    assertThat(diagnose("-o markdown").out())
        .contains(
            "## WARNING: odd: \\\\x1b\\[31m\\<b\\>\\&\\</b\\> \\`\\`\\` \\[x\\](y) \\*z\\* \"q\" \\\\ \\@all")
        .contains("````text\n\\x1b[31m<b>&</b> ``` [x](y)");
  }

  @Test
  void junitIsWellFormedAndFailsWhatTheGateFails() throws Exception {
    String xml = diagnose("-o junit --fail-on warning").out();

    Element suite =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new ByteArrayInputStream(xml.getBytes(UTF_8)))
            .getDocumentElement();

    assertThat(suite.getAttribute("failures")).isEqualTo("1");
    assertThat(((Element) suite.getElementsByTagName("failure").item(0)).getAttribute("message"))
        .contains("<b>&</b>");
  }

  @Test
  void prometheusHasASeriesForEachSubject() {
    assertThat(diagnose("-o prometheus").out().lines())
        .contains(
            "gpumedic_finding{cause=\"site.odd\",severity=\"warning\",confidence=\"confirmed\",subject=\"node/gpu-2\",ignored=\"false\"} 1",
            "gpumedic_findings{severity=\"error\"} 0",
            "gpumedic_devices_advertised 8");
  }

  @Test
  void aContextsDefaultsWinOverTheCommonOnesAndFlagsOverBoth() throws IOException {
    config(
        "\uFEFFversion: 1\r\ndefaults: {failOn: never}\r\ncontexts:\r\n  prod: {failOn: warning}\r\n");

    assertThat(diagnose("--context test").exit()).isZero();
    assertThat(diagnose("--context prod").exit()).isEqualTo(1);
    assertThat(diagnose("--context prod --fail-on error").exit()).isZero();
  }

  @Test
  void theCurrentContextCanBeMadeReadOnly() throws IOException {
    config("contexts: {prod: {readOnly: true}}");
    Path kubeconfig =
        Files.writeString(
            home.resolve("kubeconfig"),
            "current-context: prod\ncontexts: [{name: dev, context: {}}, {name: prod, context: {}}]");

    Cli.Result result =
        new Cli(home).run("shell", "gpu-1", "--kubeconfig", kubeconfig.toString(), "--", "true");

    assertThat(result.exit()).isEqualTo(2);
    assertThat(result.err()).contains("--read-only");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "defaults: {probeimage: x}|line 1: unknown field \"probeimage\"; use probeImage",
        "defaults: {probeTimeout: soon}|not a duration",
        "version: 2|upgrade gpumedic",
        "defaults: {failOn: warn}|line 1: failOn takes",
        "defaults: {playbooks: ~/mine}|write the whole path",
        "'version: 1\n---\ndefaults: {readOnly: true}'|line 3: this starts a second document",
        "defaults: [|line 1"
      })
  void aMistakeInTheConfigFileIsNamed(String text, String says) throws IOException {
    config(text);

    Cli.Result result = diagnose("-o json");

    assertThat(result.exit()).isEqualTo(2);
    assertThat(result.err()).contains("config.yaml").contains(says);
  }

  private void config(String text) throws IOException {
    Files.writeString(home.resolve(".config/gpumedic/config.yaml"), text);
  }

  private Cli.Result diagnose(String flags) {
    return new Cli(home)
        .run(
            Stream.concat(
                    Stream.of("diagnose", "--from", home.resolve("nodes.json").toString()),
                    Stream.of(flags.split(" ", -1)))
                .toArray(String[]::new));
  }
}
